"""What is said, as facts: "the key is in the study" is a claim, and "where the key is" a question."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeGuard

from aether.core.facts import IDENTITY, LOCATION, At, Fact, Value
from aether.core.patterns import is_variable
from aether.domain.tables import SENSELESS
from aether.language.en import smalltalk
from aether.language.en.grammar import forms_of
from aether.language.en.guises import IMPOSTOR, who_is_who, who_wore_what
from aether.language.en.parser import claims as english
from aether.language.en.parser.claims import ASKING
from aether.language.en.parser.reported import to_the_listener
from aether.language.en.pronouns import ME, YOU
from aether.language.en.spoken_times import take_time
from aether.language.en.vocabulary import ONESELF, POSSESSIVE, PRONOUNS
from aether.language.templates import sentence
from aether.language.words import name_words, words_of
from aether.mind.beliefs.believer import Believer
from aether.mind.recall.text import stem
from aether.play import authored
from aether.play.parser.grammar import LONGEST_NOUN, Literal, Piece, Slot, fits
from aether.play.scope import TOPIC, Scope

_STATES: dict[str, tuple[str, Value]] = english.STATES | {status: ("status", status) for status in SENSELESS}
_SUBJECT, _VALUE = Slot("subject", "thing"), Slot("value", "thing")
_MARKUP = re.compile(r"\{(\w+)(?:'s)?\}|\[([^\]]+)\]|([^{\[]+)")


class Said(NamedTuple):
    topic: str
    fact: Fact | None = None
    mentions: str | None = None


class Speech:
    """Reads what one character says to another, or to the room."""

    def __init__(self, scope: Scope, listener: str | None) -> None:
        self._scope, self._listener = scope, listener
        self._asking = False
        self._spelling: dict[str, str] = {}

    def statement(self, text: str) -> Said:
        words = words_of(text)
        if len(words) > 1 and words[0] == english.ABOUT:
            return self._what_is_known_of(words[1:], text.split(None, 1)[-1])
        believed = Fact.proposition(text.rstrip(".!"))
        if self._scope.believes(believed):
            return Said(sentence(text), believed)
        plain, at = self._plain(self._unhailed(text))
        fact = None if text.endswith("?") else self._fact(plain, at) or self._find(plain)
        if fact is None or fact.value is None:
            return Said(text)
        # Only the fact shows whether "he" was the listener.
        said = self._as_spoken(text) if self._listener in (fact.subject, fact.value) else text
        # With no time named, "you were in the cellar" would be heard as "you are", and taken for a lie.
        is_undated = fact.attribute == LOCATION and at is None and english.names_the_past(words)
        if is_undated and fact.subject in (self._scope.actor, *self._scope.people):
            return Said(sentence(said))
        return Said(sentence(said), fact, fact.subject)

    def question(self, text: str) -> Said:
        self._asking = True
        unhailed = self._unhailed(text)
        said = self._question(unhailed)
        is_as_typed = said.topic.casefold() in ("", unhailed.casefold())
        return said._replace(topic=text) if unhailed != text and is_as_typed else said

    def _unhailed(self, text: str) -> str:
        names = self._scope.names(self._listener) if self._listener else ()
        rest = smalltalk.without_hail(text, map(" ".join, names))
        return rest if words_of(rest) else text

    def _find(self, words: list[str]) -> Fact | None:
        """To have found a thing is to know where it is. One who does not know is claiming to have it."""
        scope, thing = self._scope, self._entity(english.thing_found(words), ("item",))
        if thing is None:
            return None
        held = Believer(scope.trail).belief(thing, LOCATION)
        return Fact(thing, LOCATION, held.value if held and held.basis.first_hand else scope.actor)

    def _question(self, text: str) -> Said:
        scope, is_about = self._scope, words_of(text)[:1] == (english.ABOUT,)
        text = text.split(None, 1)[-1] if is_about else text
        words, bare = words_of(text), text.rstrip("?.! ") or text
        if not english.opens_a_question(words):
            return self._about(words, bare if is_about else text)
        fact = self._asked(*self._plain(text))
        if self._listener and fact == Fact(self._listener, LOCATION) and english.names_the_past(words):
            return self._alibi()  # no time is named, and the present is plain to see
        known = fact.subject if fact and fact.subject and scope.familiar(fact.subject) else None
        if fact and known and known != self._listener and fact == Fact(known, LOCATION) and not self._is_coy(words):
            return Said("", fact, known)
        # The asker's own words, so that the wording gives away nothing that the asker has not met.
        return Said(english.as_question(text, self._as_spoken(bare)), fact, known or self._ware_in(words))

    def _ware_in(self, words: Sequence[str]) -> str | None:
        """What a price is asked of, so that "buy it" can follow."""
        name = english.priced_thing(words)
        return self._entity(name, ("item",), strangers=False) if name else None

    def _as_spoken(self, typed: str) -> str:
        scope = self._scope
        theirs = scope.pronouns_for(self._listener) if self._listener else ()
        people = {each: scope.label(each).split()[0] for each in scope.known if scope.kind(each) == "character"}
        others = {name.lower(): scope.pronouns_for(who) for who, name in people.items() if who != self._listener}
        return english.with_capitals(to_the_listener(typed, theirs, others), people.values())

    def _as_a_topic(self, typed: str) -> str:
        if typed.endswith(("?", "？")):
            return typed
        return authored.topic_in_full(self._scope, self._as_spoken(typed), YOU.possessive)

    def _alibi(self) -> Said:
        has_an_answer = self._listener and authored.has_rule_for(self._scope, self._listener, smalltalk.WHEREABOUTS)
        return Said(smalltalk.WHEREABOUTS if has_an_answer else smalltalk.WHERE_WERE_YOU)

    def _about(self, words: Sequence[str], typed: str) -> Said:
        said, listener = self._about_what_is_meant(words, typed), self._listener
        if listener and authored.has_rule_for(self._scope, listener, typed):
            # Words that the listener has an answer for are not turned into a name or a fact that it has none for.
            is_kept = said.fact is None and authored.has_rule_for(self._scope, listener, said.topic)
            if not is_kept and said.topic != english.ABOUT_YOURSELF:
                return Said(self._as_a_topic(typed), mentions=said.mentions)
        return said

    def _about_what_is_meant(self, words: Sequence[str], typed: str) -> Said:
        plain, at = self._plain(typed)
        plain = [word for word in plain if word != POSSESSIVE]
        if plain and plain[-1] in (*english.WHERE_NOW, *english.WHERE_THEN):
            subject = self._entity(plain[:-1] or [english.YOU])
            if subject and subject == self._listener and at is None and plain[-1] in english.WHERE_THEN:
                return self._alibi()  # no time is named, and the present is plain to see
            if subject and (at is not None or plain[-1] in english.WHERE_NOW):
                return Said(english.ASKING_ABOUT.format(topic=self._as_spoken(typed)), Fact(subject, LOCATION, at=at))
        entity = self._entity(words, strangers=False)
        if entity is not None and entity == self._listener:
            return Said(english.ABOUT_YOURSELF, mentions=entity)
        if entity is not None:
            return Said(self._as_called(entity, words), mentions=entity)
        if not plain and at is not None and self._listener:  # "about last night"
            return Said(english.WHERE_WERE_YOU.format(time=typed), Fact(self._listener, LOCATION, at=at))
        fact = self._fact(english.what_is(plain), at) if plain else None
        topic = self._as_a_topic(typed)
        return Said(english.ASKING_ABOUT.format(topic=topic), fact) if fact and fact.value is None else Said(topic)

    def _as_called(self, entity: str, words: Sequence[str]) -> str:
        """A name stays a name where "me", or "the masked figure", would say who is behind a disguise."""
        scope = self._scope
        if entity == scope.actor and not self._is_coy(words):
            return ME.object
        return scope.world.label(entity) if scope.tables.worn_guise(scope.body(entity)) else scope.label(entity)

    def _is_coy(self, words: Sequence[str]) -> bool:
        """Whether the speaker is in a disguise, and speaks of itself by name as of someone else."""
        tables, speaker = self._scope.tables, self._scope.actor
        own_name = name_words(tables.entities.rows[speaker].name) if tables.worn_guise(speaker) else ()
        return any(word in own_name for word in words)

    def _what_is_known_of(self, words: Sequence[str], typed: str) -> Said:
        scope, entity = self._scope, self._entity(words, strangers=False)
        if entity is None or self._is_coy(words):
            return Said(english.TELLING_ABOUT.format(topic=self._as_a_topic(typed.rstrip("."))))
        believer = Believer(scope.trail)
        held = [each for topic in scope.trail.topics() if topic[0] == entity for each in believer.beliefs(*topic)]
        if not held:
            topic = {scope.actor: ME.reflexive, self._listener: YOU.reflexive}.get(entity) or scope.label(entity)
            return Said(english.TELLING_ABOUT.format(topic=topic), mentions=entity)
        best = max(held, key=lambda each: (each.fact.attribute not in (LOCATION, *_STATES), each.support[-1].seq))
        return Said("", best.fact, entity)

    def _plain(self, text: str) -> tuple[list[str], At]:
        """Words with tense, articles and contractions levelled, and the time that they name."""
        words = words_of(text)
        self._spelling = {"".join(words_of(each)): each for each in re.findall(r"[\w:]+", text)}
        rest, at = take_time(words, self._scope.world.clock.minute, past=english.could_be_past(words))
        return english.levelled(rest), at

    def _asked(self, words: list[str], at: At) -> Fact | None:
        if len(words) < 2:
            return None
        if asked := english.where_or_when(words):
            subject = self._entity(asked.subject)
            held = (name for name in asked.attributes if (subject, name) in self._scope.trail.topics())
            attribute = next(held, LOCATION if LOCATION in asked.attributes else None)
            return Fact(subject, attribute, at=at) if subject and attribute else None
        return next(filter(None, (self._fact(order, at) for order in english.as_statements(words))), None)

    def _fact(self, words: list[str], at: At) -> Fact | None:
        words, denied = english.without_denial(words)
        if len(words) > LONGEST_NOUN:
            return None
        if self._scope.tables.guises.rows and (identity := self._wearer(words) or self._identity(words)):
            return identity._replace(denied=denied != identity.denied)
        stems = _stems(words)
        for template, attribute, value, negative in self._wordings():
            pattern = self._pattern(template)
            # "{subject} {value}" would fit any sentence, so it stands only for a value that is known.
            only_known = not any(isinstance(piece, Literal) for piece in pattern)
            for spans in fits(pattern, stems):
                parts = {slot: words[start:end] for slot, (start, end) in spans.items()}
                subject = (
                    self._subject(parts[_SUBJECT], attribute) if _SUBJECT in parts else self._only_subject(attribute)
                )
                if subject is None:
                    continue
                if _VALUE in parts and self._asking and parts[_VALUE] in english.BLANKS:
                    if only_known:  # or "who is Tom?" would ask for whatever has that wording
                        continue
                    return Fact(subject, attribute, at=at)
                found = self._value(parts[_VALUE], subject, attribute, only_known) if _VALUE in parts else value
                if isinstance(found, bool):
                    return Fact(subject, attribute, found != (denied or negative), at)
                if found is not None:
                    return Fact(subject, attribute, found, at, denied or negative)
        return None

    def _identity(self, words: list[str]) -> Fact | None:
        """ "The masked figure is Pip", "I am Vesper", "this is Oda"; or, as a question, who someone is."""
        scope, parts = self._scope, who_is_who(words)
        if parts is None:
            return None
        subject, name = parts[::-1] if self._asking and parts[0] == english.WHO else parts
        if len(name) == 1 and name[0] in IMPOSTOR:
            return self._imposture(self._person(subject))
        named = None if name == english.WHO else self._person(name)
        someone = self._pointed_at(named) if subject in english.THIS_ONE else self._person(subject)
        if name == english.WHO:
            is_another = someone in scope.tables.guises.rows and someone != self._listener
            return Fact(someone, IDENTITY) if self._asking and is_another else None
        if named in scope.tables.guises.rows and someone not in scope.tables.guises.rows:
            someone, named = named, someone
        if named is None and someone == scope.actor and len(name) <= 2:
            typed = [self._spelling.get(word, word) for word in name]
            named = scope.as_known(" ".join(typed)) if all(word.istitle() for word in typed) else None
        return Fact(someone, IDENTITY, named) if someone and named else None

    def _wearer(self, words: list[str]) -> Fact | None:
        """To say who wore the mask is to say who the masked figure was."""
        scope, parts = self._scope, who_wore_what(words)
        item = parts and self._entity(parts[1], ("item",), strangers=False)
        guise = scope.tables.disguises.get(item or "")
        if parts is None or guise is None or not self._knows_of_guise(guise):
            return None
        if self._asking and parts[0] == english.WHO:
            return Fact(guise, IDENTITY)
        wearer = self._person(parts[0])
        return Fact(guise, IDENTITY, wearer) if wearer and wearer != guise else None

    def _imposture(self, someone: str | None) -> Fact | None:
        """ "The bishop is an impostor", from one who knows of an impostor."""
        tables = self._scope.tables
        for guise in filter(self._knows_of_guise, sorted(tables.impostures)):
            if someone in (guise, real := tables.guises.rows[guise].passes_as):
                return Fact(guise, IDENTITY, real, denied=True)
        return None

    def _knows_of_guise(self, guise: str) -> bool:
        scope = self._scope
        return scope.familiar(guise) and guise not in scope.tables.identities(scope.actor).fooled_by

    def _person(self, words: Sequence[str]) -> str | None:
        """Only by a sure name, since "is" joins all manner of things."""
        found = self._entity(words, ("character",))
        is_a_pronoun = len(words) == 1 and (words[0] in (*ONESELF, *english.LISTENER) or words[0] in PRONOUNS)
        fit = found and self._scope.fit(words, found)
        return found if is_a_pronoun or (fit and not fit.slips) else None

    def _pointed_at(self, named: str | None) -> str | None:
        """Whom "this" or "that" is: the one who is named, or else the only stranger."""
        people = self._scope.people
        unknown = [who for who in people if who != self._listener and self._scope.guise_shown(who)]
        return named if named in people else unknown[0] if len(unknown) == 1 else None

    def _wordings(self) -> Iterator[tuple[str, str, Value, bool]]:
        """Each way to put a fact: a template, the attribute, the value if it has no slot, and whether it denies."""
        declared = {**self._scope.tables.attributes_of_modules, **self._scope.tables.attributes.rows}
        believed = {attribute for subject, attribute in self._scope.trail.topics() if subject is not None}
        own = self._scope.tables.attributes.rows  # an author's wording comes before a module's
        for name, attribute in sorted(declared.items(), key=lambda each: (each[0] not in own, each[0])):
            for template, negative in ((attribute.wording, False), (attribute.denial, True)):
                if template:
                    yield template, name, True, negative
        yield from ((template, LOCATION, None, False) for template in english.WHEREABOUTS)
        yield from ((english.QUALITY.replace("%", word), name, value, False) for word, (name, value) in _STATES.items())
        in_rules, trail = authored.facts_in_rules(self._scope), self._scope.trail
        plain_values: list[tuple[str, str]] = []
        for name in sorted({*declared, *believed, *in_rules} - _STATES.keys()):
            spoken = " ".join(words_of(name))
            values = [each.stated.value for topic in trail.topics() if topic[1] == name for each in trail.told(topic)]
            values += [fact.value for fact in in_rules.get(name, ()) if fact.value is not None]
            quality = all(isinstance(value, bool) for value in values)
            others = [english.QUALITY] if quality else [*english.WITH_NO_SUBJECT]
            others += [english.RELATION] if not quality and name in in_rules and name not in declared else []
            for template in (*english.PROPERTIES, *others):
                yield template.replace("%", spoken), name, True, False
            plain_values += [(name, value) for value in dict.fromkeys(values) if self._is_plain_word(value)]
        # "Voss is drunk", where that is a value of his `state`.
        yield from ((english.QUALITY.replace("%", value), name, value, False) for name, value in plain_values)

    def _is_plain_word(self, value: Value) -> TypeGuard[str]:
        return isinstance(value, str) and value.isalpha() and value not in self._scope.tables.names.rows

    def _subject(self, words: Sequence[str], attribute: str) -> str | None:
        """A rule may be about someone or something that is only ever spoken of."""
        entity = self._entity(words)
        if entity is not None:
            return entity
        named = (str(fact.subject) for fact in authored.facts_in_rules(self._scope).get(attribute, ()))
        topics = (each for each in named if not is_variable(each) and self._scope.kind(each) == TOPIC)
        return next((each for each in topics if name_words(each.replace("_", " ")) == tuple(words)), None)

    def _pattern(self, template: str) -> list[Piece]:
        pieces: list[Piece] = []
        for slot, verb, literal in _MARKUP.findall(template):
            if slot:
                pieces.append(Slot(slot, "thing"))
            for forms in [forms_of(verb)] if verb else [[word] for word in words_of(literal)]:
                if plain := english.levelled_forms(forms):
                    pieces.append(Literal(tuple(_stems(plain))))
        return pieces

    def _only_subject(self, attribute: str) -> str | None:
        """Saying that Edith is the thief needs no subject while only one thing is known to have a thief."""
        subjects = [subject for subject, name in self._scope.trail.topics() if name == attribute]
        return subjects[0] if len(subjects) == 1 else None

    def _entity(self, words: Sequence[str], kinds: Sequence[str] = (), *, strangers: bool = True) -> str | None:
        scope, listener = self._scope, self._listener
        if not words or words[0] in ASKING:
            return None
        if len(words) == 1:
            word = words[0]
            if word in ONESELF:
                return scope.actor
            # In "ask Arthur where he was", "he" is Arthur.
            theirs = (
                self._asking
                and listener
                and word != english.NEVER_A_PERSON
                and PRONOUNS.get(word) in scope.pronouns_for(listener)
            )
            if word in english.LISTENER or theirs:
                return listener or (scope.people[0] if len(scope.people) == 1 else None)
        return scope.mentioned(words, kinds, to=([listener] if listener else scope.people) if strangers else None)

    def _value(self, words: list[str], subject: str, attribute: str, only_known: bool) -> Value:
        scope = self._scope
        if attribute == LOCATION:
            holders = ("location",) if scope.kind(subject) == "character" else ("location", "item", "character")
            if words in english.THIS_ROOM:
                return scope.room
            return self._entity(words, holders) or self._entity(english.innermost(words), holders)
        for evidence in scope.trail.newest_first((subject, attribute)):
            if name_words(str(evidence.fact.value)) == tuple(words):
                return evidence.fact.value
        if only_known or not ASKING.isdisjoint(words):
            return None
        typed = " ".join(self._spelling.get(word, word) for word in words)
        return self._entity(words) or (int(typed) if re.fullmatch(r"[0-9]{1,15}", typed) else scope.as_known(typed))


def _stems(words: Sequence[str]) -> list[str]:
    return [stem(word) for word in words]
