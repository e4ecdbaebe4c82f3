"""An MCP server through which an agent plays one character, and learns only what that character does."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from threading import Lock
from typing import Annotated

from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import Field

from aether import Action, AetherError, InteractOptions, StaleWorldError, ai
from aether.domain.tables import tables_of
from aether.language.names import has_words, plain_words
from aether.server.text_seat import TextSeat, paragraphs
from aether.server.views import SECOND_PERSON

MOST_OPTIONS = 60

_OPTION_ID = re.compile(r"\S+-[0-9a-f]{12}")
_RULES = (
    "You know only what your character saw, was told or worked out, and others may lie to you. "
    "Begin with `look`. `options` lists things to try, `act` does one and lets time pass, and `recall` searches "
    "what you have learned. Only `act` changes anything. Every turn is saved, and you cannot take it back."
)

Words = Annotated[str, Field(max_length=ai.LONGEST_MESSAGE)]


def agent_server(seat: TextSeat) -> MCPServer:
    agent = _Agent(seat)
    server = MCPServer(
        "aether",
        title=seat.world.name,
        instructions=f"You are playing {seat.character.name} in {seat.world.name}. {_RULES}",
        version=version("aether-minds"),
        log_level="WARNING",
    )
    for tool in (agent.look, agent.options, agent.act, agent.recall, agent.transcript):
        hints = ToolAnnotations(read_only_hint=tool != agent.act, destructive_hint=False, open_world_hint=False)
        server.add_tool(
            tool, description=" ".join((tool.__doc__ or "").split()), annotations=hints, structured_output=False
        )
    return server


class _Agent:
    """Each public method is a tool, and its docstring is what the agent reads."""

    def __init__(self, seat: TextSeat) -> None:
        self._seat, self._lock = seat, Lock()
        self._told = ""

    def look(self) -> str:
        """See where you are, who and what is there, the ways out, and what you carry. It takes no time."""
        with self._present() as seat:
            opening = "" if seat.session.turn_count else seat.opening()
            news = self._news(seat)
            ending = seat.world.ending.text if seat.world.ending and seat.world.ending.text not in news else ""
            return paragraphs(seat.status(), opening, news, seat.scene(), seat.inventory(), ending, seat.verdict())

    def options(self, containing: Words = "", offset: Annotated[int, Field(ge=0)] = 0) -> str:
        """List things that you could try now, each with an id to give to `act`. One may still fail: a door may be
        locked. Give `containing`, such as "ask Mara" or "key", for only those with these words. They come 60 at a
        time: give `offset`, how many to skip, for the next. It takes no time."""
        with self._present() as seat:
            wanted = plain_words(containing)
            found = [each for each in seat.options(containing) if has_words(plain_words(each.label), wanted)]
            shown = _varied([each.action.type for each in found], offset)
            lines = [f"{each.id}: {each.label}" for place, each in enumerate(found) if place in shown]
            if (more := len(found) - offset - len(lines)) > 0:
                lines.append(f"There are {more} more. Narrow the list with `containing`.")
            return "\n".join(lines) or seat.verdict() or "No option fits. `act` also takes plain English."

    def act(self, command: Words) -> str:
        """Do something, and learn what came of it. `command` is an id from `options`, or plain English as typed in
        a text adventure: "north", "take the key", "ask Mara where she was at 9 pm". "help" lists the verbs."""
        with self._present() as seat:
            if seat.world.ending:
                raise ToolError(paragraphs(self._news(seat), f"{seat.verdict()} Nothing more can be done."))
            meant, news = _meant(seat, command.strip()), self._news(seat)
            options = InteractOptions(style=SECOND_PERSON, known_ids_only=True)
            result = seat.aether.interact(seat.world, seat.session, meant, seat.actor_id, options=options)
            self._told = ""
            return paragraphs(seat.status(), news, result.text, seat.verdict())

    def recall(self, about: Words = "") -> str:
        """Think back. With `about`, a person, a thing or some words: what you believe of it, on whose word, and
        what you remember. Without: your goals, your notes and your latest memories. It takes no time."""
        with self._present() as seat:
            return seat.notes(about) if plain_words(about) else seat.recollection()

    def transcript(self, entries: Annotated[int, Field(ge=1, le=1000)] = 20) -> str:
        """Read the latest part of the story again: what you did, what came of it, and what you perceived in
        between. It takes no time."""
        with self._present() as seat:
            return seat.story(entries)

    def _news(self, seat: TextSeat) -> str:
        """What others' turns have shown the character, less what this agent has been told of it."""
        before, self._told = self._told, seat.unseen()
        return self._told.removeprefix(before).strip()

    @contextmanager
    def _present(self) -> Iterator[TextSeat]:
        """Tools run on threads, and someone else may be playing in the same save."""
        with self._lock:
            try:
                self._catch_up()
                yield self._seat
            except StaleWorldError:
                raise ToolError("Someone else moved first, so that was not done. Look, and try again.") from None
            except AetherError as error:
                raise ToolError(str(error)) from None

    def _catch_up(self) -> None:
        aether, world, session, actor_id = self._seat
        if aether.store.info(world.id).revision != tables_of(world).journal.revision:
            world = aether.load_world(world.id)
            session = world.sessions[session.id]
            self._seat = TextSeat(aether, world, session, actor_id)
        if session.current_branch_id != world.branch_id:
            aether.checkout(world, session, world.branch_id)


def _meant(seat: TextSeat, command: str) -> str | Action:
    if not _OPTION_ID.fullmatch(command):
        return command
    if option := seat.aether.find_option(seat.world, seat.actor_id, command):
        return option.action
    raise ToolError(f"{command} is not one of your options now. Nothing was done. Call `options` again.")


def _varied(verbs: list[str], offset: int) -> set[int]:
    """The places to show, so that a long list still has every verb in it."""
    seen: dict[str, int] = {}
    ranks = []
    for place, verb in enumerate(verbs):
        seen[verb] = seen.get(verb, 0) + 1
        ranks.append((seen[verb], place))
    return {place for _, place in sorted(ranks)[offset : offset + MOST_OPTIONS]}
