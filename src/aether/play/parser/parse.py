"""One typed command as actions. Every phrase is tried, and the reading that explains the words best wins."""

import re
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any, NamedTuple

from aether.core.clock import MINUTES_A_DAY
from aether.core.verb_phrases import NOUNS, PEOPLE, SPEECH
from aether.domain.actions import Action
from aether.engine.roles import Role
from aether.language.en.money import is_no_whole_sum, read_sum
from aether.language.en.parser import commands as english
from aether.language.en.parser.idioms import (
    AskingFor,
    asking_for,
    wonders,
)
from aether.language.en.parser.remarks import asks_a_favour
from aether.language.en.spoken_times import deadline, duration
from aether.language.words import Word, is_quoted, tokens, unquoted, words_of
from aether.play import common_sense
from aether.play.attempts import Fillers
from aether.play.parser import slips
from aether.play.parser.claims import Speech
from aether.play.parser.complaints import complaint_about
from aether.play.parser.grammar import Grammar, Phrase, Slot, fits, placed
from aether.play.parser.lists import one_by_one
from aether.play.parser.nouns import Filler, Nouns, Several
from aether.play.parser.readings import Failure, Fitting, Reading, Score, Tried
from aether.play.parser.rewording import Rewording
from aether.play.parser.typed_line import first_words
from aether.play.scope import DIRECTIONS, WONDERING, NotUnderstood, Scope

SLIP = 1.5
"""What a typo costs a reading, where each word that is left as free text costs 1."""

_FACT_BY_KIND = {"statement": "claim", "question": "about"}
"""The parameter that takes the fact which such words are read as."""


class Deed(NamedTuple):
    action: Action
    fillers: Fillers


class Command(NamedTuple):
    deeds: list[Deed]
    """One for each thing of a list, as in "take all"."""
    mentions: list[str]
    wording: str
    """The command in full, as it was understood."""
    confirm: bool
    greets: str | None = None
    things: Sequence[str] = ()
    """Those of a list, which "them" then means."""


class Parser:
    def __init__(self, phrases: Grammar, scope: Scope, *, doer: str | None = None) -> None:
        """With a `doer`, the command is one that the actor asks of someone else."""
        self._phrases, self._scope, self._say, self._doer = phrases, scope, scope.say, doer
        self._roles = phrases.roles
        self._nouns = Nouns(scope, from_memory=doer is not None)
        self._rewording = Rewording(phrases, scope, self._nouns)

    def parse(self, text: str) -> Command:
        text, words = _without_politeness(text)
        if not words:
            raise NotUnderstood(self._say("parser.empty"))
        if self._doer is None and (plainer := self._rewording.beforehand(text[words[0].start :])):
            return self.parse(plainer)
        if self._doer is None and wonders(text):
            raise NotUnderstood(self._say("parser.no_telling"), asks=WONDERING)
        if leaving := self._rewording.as_leaving([word.text for word in words], is_asked=self._doer is not None):
            text, words = leaving, tokens(leaving)
        if Role.ASK_TO_ACT in self._roles and (wish := asking_for(text)):
            return self._request_or_question(wish)
        guesses, tried = slips.verbs_meant(words[0].text, first_words(self._phrases)), Tried()
        for fitting in self._fittings(text, words, guesses):
            self._read(fitting, tried)
        if not (best := tried.best()):
            if self._doer is None and (plainer := self._rewording.on_failing(text)):
                return self.parse(plainer)
            raise complaint_about(self._scope, self._phrases, self._nouns, text, words, guesses, tried.failures)
        return self._command(self._pick(best))

    def _request_or_question(self, wish: AskingFor) -> Command:
        try:
            request = self.parse(wish.as_request)
            if any(slot.kind == "command" for slot in request.deeds[0].fillers):
                return request
        except NotUnderstood as complaint:
            if complaint.asks == "which":
                raise
        return self.parse(wish.as_question)  # an alibi, or a thing that was only heard of

    def _fittings(self, text: str, words: list[Word], guesses: list[str]) -> Iterator[Fitting]:
        """With the first word as it was typed, and then as each verb that it may be a slip for."""
        first = words[0].text
        for verb in (first, *guesses):
            typed = [words[0]._replace(text=verb), *words[1:]]
            texts = [word.text for word in typed]
            for phrase in self._phrases.opened_by(verb):
                if (verb == first or verb in phrase.verbs) and self._can_be_meant(phrase):
                    for spans in fits(phrase.pieces, texts):
                        yield Fitting(text, typed, phrase, spans, float(verb != first))

    def _can_be_meant(self, phrase: Phrase) -> bool:
        """Nobody is asked to say a bare hello. Nor does one tell oneself to stay, where that can mean to wait."""
        if self._doer is None:
            return not (Role.REMAIN in phrase.spec.roles and Role.PASS_TIME in self._roles)
        return not (phrase.given or _is_a_greeting(phrase))

    def _read(self, fitting: Fitting, tried: Tried) -> None:
        phrase = fitting.phrase
        choices: dict[Slot, list[Filler]] = {}
        complaints: list[NotUnderstood] = []
        for slot in sorted(fitting.spans, key=lambda slot: slot.kind not in NOUNS):
            typed, raw = fitting.typed(slot), fitting.raw(slot)
            if slot.kind in SPEECH and not _is_speech(phrase, slot, typed, raw):
                if choices and not complaints and phrase.verbs:
                    usage = NotUnderstood(self._say("parser.usage", usage=f"“{phrase.usage}”"), weight=1)
                    tried.failures.append(Failure(fitting.free_words, usage))
                return
            try:
                if slot.kind in NOUNS:
                    choices[slot] = self._nouns.resolve(slot.kind, typed)
                elif not complaints:
                    choices[slot] = [self._filler(slot, typed, raw, choices)]
            except NotUnderstood as complaint:
                complaints.append(self._set_aside(complaint, slot, typed))
        if not complaints:
            for each in product(*choices.values()):
                self._weigh(fitting, self._reading(fitting, dict(zip(choices, each, strict=True))), tried)
        # Words that no verb introduces are not worth a complaint, unless they plainly name someone or a way.
        elif phrase.verbs or complaints[0].weight >= 3 or choices:
            cost = fitting.free_words + len(complaints) * 0.1 + fitting.slips + phrase.is_everyday
            # That a door is no chest is beside the point, if the key that was named is not here either.
            telling = min(complaints, key=lambda each: each.weight) if not complaints[0].asks else complaints[0]
            tried.failures.append(Failure(cost, telling))

    def _weigh(self, fitting: Fitting, reading: Reading, tried: Tried) -> None:
        verb, scope = fitting.words[0].text, self._scope
        uses_up = Role.USE in reading.phrase.spec.roles and verb in english.USING_UP
        if uses_up and (
            thing := common_sense.unchanged_by_use(scope, reading.fillers, swallowed=verb in english.SWALLOWING)
        ):
            complaint = NotUnderstood(self._say("parser.wrong_kind", thing=scope.label(thing)), weight=2)
            tried.failures.append(Failure(fitting.slips, complaint))
        else:
            tried.readings.append(reading)

    def _set_aside(self, complaint: NotUnderstood, slot: Slot, typed: list[str]) -> NotUnderstood:
        """A complaint waits while other readings are tried. A question of which is meant does not."""
        if complaint.asks == "which" and slot.kind != "whereabouts":
            raise complaint
        if (
            slot.kind == "command"
            and not complaint.asks
            and (typed[0] in self._phrases.verbs or typed[0] in DIRECTIONS)
        ):
            # "Keep calm" and "pull yourself together" are only talk, though "keep quiet" is an order.
            opened = [each for each in self._phrases if typed[0] in each.verbs]
            is_talk = bool(opened) and all(each.is_everyday or each.habit for each in opened)
            complaint.asks = "" if is_talk or asks_a_favour(" ".join(typed)) else "order"
        return complaint

    def _reading(self, fitting: Fitting, chosen: dict[Slot, Filler]) -> Reading:
        phrase, fillers = fitting.phrase, {slot: filler.value for slot, filler in chosen.items()}
        slips = fitting.slips + sum(filler.slips for filler in chosen.values())
        looseness = sum(filler.looseness for filler in chosen.values())
        can_judge = self._doer is None and not any(isinstance(value, Several) for value in fillers.values())
        score = Score(
            cost=fitting.free_words + slips * SLIP + sum(filler.cost for filler in chosen.values()),
            is_guesswork=looseness > 0 or len(chosen) != 1,
            is_pointless=can_judge and common_sense.is_pointless(self._scope, phrase, fillers),
            looseness=looseness,
            oddness=phrase.habit + any(slot.name == "_" for slot in fillers),
        )
        return Reading(score, slips, phrase, fillers)

    def _filler(self, slot: Slot, typed: list[str], raw: str, nouns: dict[Slot, list[Filler]]) -> Filler:
        if slot.kind in SPEECH:
            asked = slot.kind == "question" and english.sounds_asked(typed, raw)
            return Filler(unquoted(raw), cost=-0.1 if asked else 0.1 * (slot.kind == "question"))
        if slot.kind == "duration":
            minutes = duration(typed, self._scope.world.clock.minute)
            if minutes is None or not 1 <= minutes <= MINUTES_A_DAY:
                raise NotUnderstood(self._say("parser.no_duration"), weight=2)
            return Filler(minutes)
        if slot.kind == "number":
            if not re.fullmatch(r"-?[0-9]{1,15}(\.[0-9]+)?", raw := raw.rstrip(".").replace(",", "")):
                raise NotUnderstood("")
            return Filler(float(raw) if "." in raw else int(raw))
        if slot.kind == "money":
            if is_no_whole_sum(raw):
                raise NotUnderstood(self._say("parser.no_sum"), weight=2)
            if (amount := read_sum(self._scope.world.template, typed)) is None:
                raise NotUnderstood("")
            return Filler(amount, cost=0.1)  # a coin that is an item comes first
        if slot.kind == "deadline":
            if (minutes := deadline(typed, self._scope.world.clock.minute)) is None:
                raise NotUnderstood("")
            return Filler(minutes)
        doer = next((fillers[0].value for each, fillers in nouns.items() if each.kind == "person"), None)
        if self._doer is not None or not isinstance(doer, str):
            raise NotUnderstood("")
        parser = Parser(self._phrases.for_requests, self._scope, doer=doer)
        try:
            action = parser.parse(unquoted(raw)).deeds[0].action
        except NotUnderstood as complaint:
            complaint.weight = max(complaint.weight, 2)  # the rest of the line was a request beyond doubt
            raise
        self._nouns.guessed |= parser._nouns.guessed
        spoken = any(name in action.data.parameters for name in ("topic", "claim", "about"))
        errand = {"type": action.type, "parameters": action.data.parameters, "target_id": action.target_id}
        return Filler(errand, cost=len(typed) - 1.5 if spoken else 0.25)

    def _pick(self, readings: list[Reading]) -> Reading:
        """Of equally good readings, the one that is meant. They are told apart noun by noun."""
        for place in range(max(len(_nouns_of(reading)) for reading in readings)):
            rivals = [nouns[place] for reading in readings if len(nouns := _nouns_of(reading)) > place]
            if rivals:
                meant = self._scope.choose(list(dict.fromkeys(rivals)))
                readings = [reading for reading in readings if _nouns_of(reading)[place : place + 1] == [meant]]
        return readings[0]

    def _command(self, reading: Reading) -> Command:
        scope, phrase, mentions = self._scope, reading.phrase, _nouns_of(reading)
        shown = {
            slot: scope.label(value) if value in mentions else str(value) for slot, value in reading.fillers.items()
        }
        each = list(one_by_one(scope, phrase, reading.fillers))
        if not each:
            raise NotUnderstood(self._say("parser.nothing", verb=(phrase.verbs or (english.ANY_VERB,))[0]))
        if len(each) > 1 and phrase.spec.confirm:
            raise NotUnderstood(self._say("parser.one_at_a_time"))
        each = list(
            {repr(placed(phrase.spec, fillers)): fillers for fillers in each}.values()
        )  # one search does for all
        deeds = [self._deed(phrase, fillers, mentions) for fillers in each]
        listed_slots = [slot for slot, value in reading.fillers.items() if isinstance(value, Several)]
        things = [fillers[slot] for slot in listed_slots[:1] for fillers in each]
        greeted = _listener(each[0]) if _is_a_greeting(phrase) else None
        return Command(
            deeds, mentions, phrase.worded(shown), phrase.spec.confirm and reading.slips > 0, greeted, things
        )

    def _deed(self, phrase: Phrase, given: dict[Slot, Any], mentions: list[str]) -> Deed:
        """Words are read for their fact, and what they speak of is added to `mentions`."""
        scope, spec, fillers = self._scope, phrase.spec, dict(given)
        fields, listener = spec.parameter_model.model_fields, _listener(given)
        more: dict[str, Any] = {"topic": self._say("parser.greeting")} if _is_a_greeting(phrase) else {}
        if Role.ASK in spec.roles and listener is None and self._doer is None:
            if not scope.people and not phrase.verbs:
                raise NotUnderstood(self._say("parser.nobody_to_ask"), asks=WONDERING)
            if len(scope.people) == 1 and not scope.is_senseless(listener := scope.people[0]):
                more |= spec.fill(Role.ASK, person=listener)[0]
        for slot, value in given.items():
            if slot.kind == "command":
                named = (each for each in value["parameters"].values() if isinstance(each, str))
                if called := next(filter(None, map(self._nouns.guessed.get, named)), None):
                    more |= {"called": called} if "called" in fields else {}
            fact_name = _FACT_BY_KIND.get(slot.kind)
            if fact_name and fact_name in fields:
                speech = Speech(scope, listener)
                said = speech.statement(value) if slot.kind == "statement" else speech.question(value)
                fillers[slot] = said.topic or ("" if not fields[slot.name].is_required() else value)
                more |= {fact_name: said.fact} if said.fact else {}
                if said.mentions and scope.familiar(said.mentions):
                    mentions.insert(0, said.mentions)
        return Deed(common_sense.action_of(self._doer or scope.actor, phrase, fillers, **more), fillers)


def _without_politeness(text: str) -> tuple[str, list[Word]]:
    words = tokens(text)
    while len(words) > 1 and words[0].text in english.POLITE:
        del words[0]
    while len(words) > 1 and words[-1].text in english.POLITE:
        text = text[: words.pop().start].rstrip()
    return text, words


def _listener(fillers: Fillers) -> str | None:
    return next((value for slot, value in fillers.items() if slot.kind in PEOPLE), None)


def _is_a_greeting(phrase: Phrase) -> bool:
    """A habit of a verb of speech that has no place for words, such as "talk to PERSON"."""
    speaks = not {Role.TELL, Role.ANNOUNCE}.isdisjoint(phrase.spec.roles) and phrase.spec.takes("topic")
    return phrase.habit and speaks and all(slot.kind in PEOPLE for slot in phrase.slots)


def _nouns_of(reading: Reading) -> list[str]:
    return [value for slot, value in reading.fillers.items() if slot.kind in NOUNS and isinstance(value, str)]


def _is_speech(phrase: Phrase, slot: Slot, typed: list[str], raw: str) -> bool:
    """Free text fits anything, so it must not swallow words that were meant as a name or a request."""
    if not words_of(raw) or english.says_nothing(typed):
        return False
    if any(each.kind in PEOPLE for each in phrase.slots):
        return slot.kind == "text" or not english.opens_an_order(typed[0])
    if slot.kind != "question":
        return len(typed) > 1 or not english.opens_an_order(typed[0])
    if not phrase.verbs:
        return english.is_a_question_by_itself(typed, raw)
    return english.can_follow_asking(typed[0]) or is_quoted(raw)
