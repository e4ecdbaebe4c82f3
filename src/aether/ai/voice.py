"""A stored turn, told again by a model: one renderer for deeds, one for speech, and the templates behind both."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from itertools import islice, takewhile
from typing import NamedTuple

from aether.agency.floor import FREE
from aether.ai import prose_checks
from aether.ai.client import Caller, NoReply, Prompt
from aether.ai.flourishes import Manner
from aether.ai.mind_in_words import clipped
from aether.ai.projection import project
from aether.ai.reasoning import without_reasoning
from aether.ai.semantic_state import SemanticState
from aether.domain.presentation import PresentationStyle
from aether.domain.session import Session
from aether.domain.tables import tables_of
from aether.domain.world import World
from aether.language.en import prompts
from aether.mind.memory.memory import newest_first
from aether.mind.records import SPOKEN_OF
from aether.play.narration.story import Beat
from aether.play.narration.wording import VOICES

EXTRA_SENTENCES = {"terse": 0, "default": 1, "expansive": 3}
MOST_DEEDS = 4
MEMORIES_OF_A_TURN = 20
LONGEST_VOICED = 400
WORDS_GIVEN = 6
"""Of the first deed, for a narrator to begin with. Left to choose its own start, a small model tells another story."""

_INTRODUCED = re.compile(r'^[^"“”]*[:,] (?=["“][^"“”]*["”]$)')
"""As in: Arthur would say, "..."."""


class _Brief(NamedTuple):
    prompt: Prompt
    grounds: str
    """The text whose names the prose may use."""
    manner: Manner = Manner()


class Retelling:
    """All that it needs of the world is read when it is made, under the lock. Calls come later, with none held."""

    def __init__(
        self, caller: Caller, world: World, session: Session, beats: Sequence[Beat], style: PresentationStyle
    ) -> None:
        self._caller, self._world, self._beats, self._style = caller, world, beats, style
        self._reader, self._pins = session.actor_id or "", [pin.text for pin in session.pinned_facts]
        self._censor = prose_checks.Censor(world)
        self._briefs: dict[int, _Brief] = {}
        first = next((place for place, beat in enumerate(beats) if beat.names is not None), len(beats))
        self._deeds = list(takewhile(lambda beat: beat.names is not None, beats[first : first + MOST_DEEDS]))
        settings = tables_of(world).settings()
        # A free voice's answer is the turn's one call, and in an open scene the player is the narrator.
        is_left_to_replies = settings.voice == FREE and (settings.open_scene or any(beat.line for beat in beats))
        is_narrated = style.mode != "dialogue" and not is_left_to_replies
        if self._deeds and is_narrated and self._reader in world.characters:
            self._briefs[first] = self._narration_brief()
        for place, beat in enumerate(beats if style.mode != "narrative" else ()):
            if len(self._briefs) <= caller.limits.max_calls and (brief := self._speech_brief(beat)):
                self._briefs[place] = brief

    def beats(self, stands: Callable[[], bool]) -> Iterator[Beat]:
        """The turn as it is to be read. A reply that comes when the turn no longer `stands` is dropped."""
        place = 0
        while place < len(self._beats):
            beat, brief = self._beats[place], self._briefs.get(place)
            if brief and beat.line is None:
                yield from self._narrated(brief, stands)
                place += len(self._deeds)
            else:
                yield self._voiced(beat, brief, stands) if brief else beat
                place += 1

    def _opening(self, role: str) -> str:
        style = self._style
        rules = [role, prompts.TONE.format(tone=style.tone), prompts.SAFE_FOR_WORK * style.sfw, style.rails]
        return " ".join(filter(None, rules))

    def _narration_brief(self) -> _Brief:
        deeds, style = " ".join(clipped(beat.text) for beat in self._deeds), self._style
        budget, voice = self._caller.limits.context_tokens, VOICES[style.pov]
        mind = project(self._world, self._reader, token_budget=budget, directives=self._pins, voice=voice)
        # Given memories, a narrator tells them as if they were happening; given "I", it writes "I".
        notes = SemanticState(situation=mind.situation, directives=mind.directives).render()
        role = prompts.NARRATOR.format(pov=style.pov, you=prompts.AS_YOU * (style.pov == "second"))
        most = len(self._deeds) + EXTRA_SENTENCES[style.length]
        length = prompts.ONE_SENTENCE if most == 1 else prompts.SENTENCES.format(most=most)
        start = " ".join(clipped(self._deeds[0].text).rstrip(".").split()[:WORDS_GIVEN])
        body = prompts.NARRATE.format(notes=notes, deeds=deeds, length=length, start=start)
        return _Brief(Prompt(self._opening(role), body), notes)

    def _speech_brief(self, beat: Beat) -> _Brief | None:
        """Players' words are their own, and are never reworded."""
        line, world = beat.line, self._world
        if line is None or self._reader not in world.characters:
            return None
        body = world.taken_for(self._reader, line.character_id) or line.character_id
        if body not in world.characters or tables_of(world).worn_guise(body):  # its own voice would give it away
            return None
        speaker = world.characters[body]
        if tables_of(world).settings(speaker.id).voice == FREE:  # what it said by rule is an author's line
            return None
        if speaker.is_player or line.text not in beat.shown or len(line.text) > LONGEST_VOICED:
            return None
        bodies = [self._reader, *(who.id for who in world.visible_characters(speaker.id))]
        hearers = [world.perceived_as(speaker.id, each) for each in bodies]
        budget = self._caller.limits.context_tokens
        mind = project(world, speaker.id, token_budget=budget, about=line.text, listeners=hearers)
        task = prompts.ACT.format(notes=mind.render(), line=clipped(line.text, LONGEST_VOICED), speaker=speaker.name)
        grounds = f"{beat.shown} {world.label(hearers[0])} {self._spoken_of(line.text)}"
        manner = Manner(speaker.personality.speaking_style or "", speaker.identity.background)
        return _Brief(Prompt(self._opening(prompts.ACTOR), task), grounds, manner)

    def _spoken_of(self, words: str) -> str:
        """The name behind a line's "it" or "she", which a new wording may use."""
        lately = islice(newest_first(tables_of(self._world), self._reader), MEMORIES_OF_A_TURN)
        heard = (dict(episode.texts) for _, episode in lately)
        return next((str(texts.get(SPOKEN_OF, "")) for texts in heard if str(texts.get("words")) == words), "")

    def _narrated(self, brief: _Brief, stands: Callable[[], bool]) -> Iterator[Beat]:
        deeds, told = " ".join(beat.text for beat in self._deeds), list[str]()
        gap, fault = self._deeds[0].gap, None

        def may_be_reasoning(first: str) -> bool:
            tells_the_deed = any(_covers(first, beat) for beat in self._deeds)
            is_narration = tells_the_deed and not self._censor.narration(first, deeds, brief.grounds)
            return self._caller.habits.begins_in_reasoning or not is_narration

        try:
            with closing(self._caller.write(brief.prompt)) as pieces:
                for sentence in prose_checks.sentences(pieces, may_be_reasoning):
                    _require(stands)
                    if wrong := self._censor.narration(sentence, deeds, brief.grounds):
                        raise NoReply(wrong)
                    if not told and not any(_covers(sentence, beat) for beat in self._deeds):
                        raise NoReply("it did not tell what happened")
                    told.append(sentence)
                    yield Beat(gap, sentence, sentence)
                    gap = " "
                    if len(told) == len(self._deeds) + EXTRA_SENTENCES[self._style.length]:
                        break
        except NoReply as error:
            fault = str(error)
        missed = [beat for beat in self._deeds if not told or not _covers(" ".join(told), beat)]
        if fault or missed:
            self._caller.fell_back("narration", fault or ("it left something out" if told else "the reply was empty"))
        yield from (beat._replace(gap=" " if place else gap) for place, beat in enumerate(missed))

    def _voiced(self, beat: Beat, brief: _Brief, stands: Callable[[], bool]) -> Beat:
        assert beat.line is not None
        try:
            _require(stands)
            voiced = " ".join(without_reasoning("".join(self._caller.write(brief.prompt))).split())
            _require(stands)
            voiced = _INTRODUCED.sub("", voiced).removeprefix(f"{beat.line.character_name}:").strip(' "“”`')
            if not voiced:
                raise NoReply("the reply was empty")
            if wrong := self._censor.speech(voiced, beat.line.text, brief.grounds, brief.manner):
                raise NoReply(wrong)
        except NoReply as error:
            self._caller.fell_back("dialogue", error)
            return beat
        shown = voiced.join(beat.shown.rsplit(beat.line.text, 1))
        return beat._replace(shown=shown, line=beat.line.model_copy(update={"text": voiced}))


def _require(stands: Callable[[], bool]) -> None:
    if not stands():
        raise NoReply("the turn was taken back before the reply came")


def _covers(text: str, deed: Beat) -> bool:
    names = deed.names or ()
    return all(prose_checks.mentions(text, name) for name in names) and prose_checks.keeps_the_verb(
        text, deed.text, names
    )
