"""One character's place in a world, in words, for clients that show only text. Nothing here is the author's view."""

from typing import NamedTuple

from aether import Aether, Character, Session, World, ai
from aether.language.en.times import time_of_day
from aether.language.words import name_words, words_of
from aether.play.narration import notebook, scene
from aether.play.narration.introduction import introduction, verdict
from aether.play.narration.wording import VOICES, Wording
from aether.play.options import Option, options_for_words
from aether.play.parser.grammar import grammar
from aether.play.parser.typed_line import first_words
from aether.play.scope import Scope
from aether.play.transcript.reading import unseen
from aether.server.views import SECOND_PERSON

LATEST_MEMORIES = 8


class TextSeat(NamedTuple):
    aether: Aether
    world: World
    session: Session
    actor_id: str

    @property
    def character(self) -> Character:
        return self.world.characters[self.actor_id]

    def status(self) -> str:
        """Such as "Hall · 22:05 · turn 3"."""
        scope = self._scope()
        place = self.world.locations[scope.room].name if scope.room else "Nowhere" if scope.aware else "Somewhere"
        return f"{place} · {time_of_day(self.world.clock.minute)} · turn {self.session.turn_count}"

    def opening(self) -> str:
        return introduction(self._scope().say)

    def unseen(self, lines_back: int = 0) -> str:
        """What the character has perceived since the player's last line, through others' turns or time passing."""
        return unseen(self.world, self.session, self.actor_id, SECOND_PERSON, lines_back=lines_back)

    def story(self, entries: int) -> str:
        told = self.aether.transcript(self.world, self.session, self.actor_id, style=SECOND_PERSON, limit=entries)
        return paragraphs(*(each.text if each.line is None else f"> {each.line}\n{each.text}" for each in told.entries))

    def scene(self) -> str:
        return ai.describe(self.world, self.actor_id, SECOND_PERSON)

    def inventory(self) -> str:
        return " ".join(scene.inventory(self._scope()))

    def notes(self, about: str = "") -> str:
        return paragraphs(*notebook.notes(self._scope(), words_of(about)))

    def recollection(self) -> str:
        """The character's goals and notes, and its latest memories."""
        latest = self.character.memory.episodic[-LATEST_MEMORIES:]
        lately = "".join(f"\n- {each.perspective} ({each.age})" for each in latest)
        return paragraphs(self.notes(), lately and f"Lately:{lately}")

    def vocabulary(self) -> frozenset[str]:
        """The words that a command can open with, and those in the names of whom and what the character knows."""
        scope = self._scope()
        names = (word for each in scope.known if each != self.actor_id for word in name_words(scope.label(each)))
        return first_words(grammar(self.aether.engine.modules)).union(names)

    def options(self, words: str = "") -> list[Option]:
        return options_for_words(self.aether.engine, self.world, self.actor_id, words)

    def verdict(self) -> str:
        """Empty until the story has ended."""
        ending = self.world.ending
        return verdict(self._scope().say) if ending else ""

    def _scope(self) -> Scope:
        return Scope(Wording(self.world, self.actor_id, VOICES[SECOND_PERSON.pov]))


def paragraphs(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))
