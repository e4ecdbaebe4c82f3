"""Routes for the author: scenarios, worlds, sessions and time."""

import hashlib
from datetime import UTC, datetime
from importlib.metadata import version
from typing import Annotated, Any

from fastapi import APIRouter, Depends
from fastapi.responses import JSONResponse
from pydantic import Base64Bytes, ConfigDict, Field

from aether import Aether, Character, DuplicateError, World
from aether.content.cards.importing import DEFAULT_USER
from aether.domain.other_names import open_role
from aether.domain.tables import tables_of
from aether.insight.names import Named
from aether.insight.past import Limb, limbs
from aether.journal.commits import WorldInfo as StoredWorld
from aether.server.access import Anyone, Hosting, Paging, SessionId, Tokens, WorldId, author
from aether.server.errors import Refused
from aether.server.hosting import Host, Read
from aether.server.idempotency import Once, Receipts
from aether.server.intentions import Intention, Thought
from aether.server.limits import UPLOADS, Limits
from aether.server.seats import Seat, open_seat, open_seat_of, renew_salt, salt_of, seat_in_play, seats_in
from aether.server.shapes import Body, Page, Shape
from aether.server.uploads import read_uploads
from aether.server.views import Clock, Outcome

public = APIRouter(tags=["server"])
router = APIRouter(tags=["worlds"], dependencies=[Depends(author)])


class ServerInfo(Shape):
    version: str
    has_model: bool
    """Whether a language model reads and words turns, so that they can be rerolled."""
    limits: Limits
    is_author: bool
    world_id: str | None
    """For a player's token, its world."""
    session_id: str | None
    """For a player's token, its session."""


class ScenarioInfo(Named):
    description: str


class NewWorld(Body):
    scenario: str | None = None
    """The id of one of the server's scenarios. By default, the first."""
    document: dict[str, Any] | None = None
    """Or a whole scenario, as a JSON file would hold it. It can name no file, and only modules that are loaded."""
    id: Annotated[str, Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9_.:-]{0,99}$")] | None = None
    """An id of your choosing, such as the name of a save slot."""
    seed: int = Field(default=0, ge=0, le=2**53)
    hosted: bool = False
    """Or, with neither, an empty world whose space belongs to your game."""


class SentFile(Body):
    name: str = Field(max_length=200, examples=["inn.yaml"])
    content: Base64Bytes


class Upload(Body):
    files: list[SentFile] = Field(min_length=1, max_length=200)
    user: str = Field(default=DEFAULT_USER, min_length=1, max_length=100)
    """With cards, the player's name."""


class WorldEntry(Named):
    changed_at: datetime
    """When its story last moved."""


class Page_Named_(Page[WorldEntry]):
    """A page of worlds. Generated clients know it by this name."""


class WorldInfo(Named):
    description: str
    intro: str
    seed: int
    clock: Clock
    branch_id: str
    ending: Outcome | None
    revision: int
    """Rises with every write."""
    actions: list[str]
    """The types of action that its modules offer."""


class CastMember(Named):
    role: str
    open_role: str
    """The role, or nothing if it would give something away."""
    is_player: bool
    """Whether it waits for someone to play it."""

    @classmethod
    def of(cls, world: World, who: Character) -> "CastMember":
        shown = open_role(tables_of(world), who.id)
        return cls(id=who.id, name=who.name, role=who.role, open_role=shown, is_player=who.is_player)


class NewSession(Body):
    character_id: str | None = Field(default=None, max_length=200)
    """By default, the character whose role is "player". From now on it never acts by itself."""
    player: str | None = Field(default=None, max_length=200)
    """Your own name for whoever plays."""


class SessionInfo(Shape):
    id: str
    world_id: str
    world_name: str
    intro: str
    """What a player reads first."""
    player: str | None
    character: Named
    branch_id: str
    turn_count: int

    @classmethod
    def of(cls, world: World, seat: Seat) -> "SessionInfo":
        return cls(
            id=seat.session.id,
            world_id=world.id,
            world_name=world.name,
            intro=world.metadata.intro,
            player=seat.session.external_player_id,
            character=Named(id=seat.character_id, name=world.characters[seat.character_id].name),
            branch_id=seat.session.current_branch_id,
            turn_count=seat.session.turn_count,
        )


class Token(Shape):
    token: str
    """The player's token: good for this session only, and shown only what its character knows."""


class OpenedSession(Token, SessionInfo):
    pass


class Ticks(Body):
    count: int = Field(default=1, ge=1)
    """World minutes."""
    session_id: str | None = Field(default=None, max_length=200)
    """With a session, the ticks are one of its turns, which it can undo."""
    branch_id: str | None = Field(default=None, max_length=200)
    """If it is given, nothing passes unless the world is on this branch."""
    minds: int | None = Field(default=None, ge=0, le=2**31 - 1)
    """In a hosted world, how many characters think now. The rest wait for `think`, or for the next tick."""


def _thought_is_optional(schema: dict[str, Any]) -> None:
    schema["required"] = [name for name in schema["required"] if name not in Thought.model_fields]


class Ticked(Shape):
    model_config = ConfigDict(json_schema_extra=_thought_is_optional)

    ticks: int
    actions: int
    """How many actions were accepted."""
    events: int
    """How many events there were. They are in the feed."""
    clock: Clock
    ending: Outcome | None = None
    """Set once the story is over, after which no time passes."""
    intentions: list[Intention] = Field(default_factory=list)
    """In a hosted world only: those that were formed."""
    withdrawn: list[Intention] = Field(default_factory=list)
    """In a hosted world only: those that were given up."""
    still_to_think: int = 0
    """In a hosted world only: how many characters wait for `think`."""


@public.get("/server")
def get_server(host: Hosting, caller: Anyone) -> ServerInfo:
    """The server's version and limits, and whose token this is."""
    about = {"version": version("aether-minds"), "has_model": host.has_model, "limits": host.limits}
    return ServerInfo(**about, is_author=caller.is_author, **caller._asdict())


@router.get("/scenarios")
def list_scenarios(host: Hosting, window: Paging) -> Page[ScenarioInfo]:
    scenarios = ((name, scenario) for name, (scenario, _) in host.scenarios.items())
    found = [ScenarioInfo(id=name, name=each.name, description=each.description) for name, each in scenarios]
    return Page[ScenarioInfo].of(found, window)


@router.get("/worlds")
def list_worlds(host: Hosting, window: Paging) -> Page_Named_:
    """The worlds in the store, oldest first."""

    def entry(world: StoredWorld) -> WorldEntry:
        changed_at = datetime.fromtimestamp(host.store.commit(world.id, world.last_commit).created_at, UTC)
        return WorldEntry(id=world.id, name=world.name, changed_at=changed_at)

    return Page_Named_.of(host.store.list_worlds(), window, entry)


@router.post("/worlds", status_code=201)
def create_world(host: Hosting, once: Once, body: NewWorld = NewWorld()) -> WorldInfo:
    if body.scenario is not None and body.document is not None:
        raise Refused("invalid", "Give `scenario` or `document`, not both.")
    if body.hosted and (body.scenario is not None or body.document is not None):
        raise Refused("invalid", "`hosted` makes an empty world. A scenario says for itself whether it is hosted.")
    document = {"name": body.id or "Hosted world", "hosted": True} if body.hosted else body.document
    scenario = next(each for each in (document, body.scenario, *host.scenarios, "") if each is not None)
    return _created(host, once, scenario, body.id, body.seed)


@router.post(UPLOADS, status_code=201)
def upload_world(host: Hosting, once: Once, body: Upload) -> WorldInfo:
    """Make a world from files: a scenario with all that it names, or character cards to meet in one room."""
    if len(files := {each.name: each.content for each in body.files}) < len(body.files):
        raise Refused("invalid", "Two of the files have the same name.")
    return _created(host, once, read_uploads(files, body.user), None, 0)


def _created(
    host: Host, once: Receipts, scenario: str | dict[str, Any] | Read, named: str | None, seed: int
) -> WorldInfo:
    # A retry must arrive at the same id, since the receipt is kept in the world.
    world_id = named or (once.key and f"world_{hashlib.sha256(once.key.encode()).hexdigest()[:16]}")
    try:
        world_id = host.create(scenario, world_id=world_id, seed=seed, notes=once.receipt())
    except DuplicateError:
        if not (once.key and world_id and (note := host.store.note(world_id, once.note_key))):
            raise
        once.replay(note)
    return get_world(host, world_id)


@router.get("/worlds/{world_id}")
def get_world(host: Hosting, world_id: WorldId) -> WorldInfo:
    def about(aether: Aether, world: World) -> WorldInfo:
        return WorldInfo(
            id=world.id,
            name=world.name,
            description=world.metadata.description,
            intro=world.metadata.intro,
            seed=world.metadata.seed,
            clock=Clock.of(world.clock.minute),
            branch_id=world.branch_id,
            ending=Outcome.of(world),
            revision=tables_of(world).journal.revision,
            actions=aether.list_actions(),
        )

    return host.read(world_id, about)


@router.delete("/worlds/{world_id}", status_code=204)
def delete_world(host: Hosting, world_id: WorldId) -> None:
    """Delete a world with all its branches and sessions, for good."""
    host.delete(world_id)


@router.get("/worlds/{world_id}/cast")
def list_cast(host: Hosting, world_id: WorldId, window: Paging) -> Page[CastMember]:
    """The characters that a session can play."""

    def cast(_: Aether, world: World) -> list[CastMember]:
        return [CastMember.of(world, who) for who in world.characters.values()]

    return Page[CastMember].of(host.read(world_id, cast), window)


@router.get("/worlds/{world_id}/branches")
def list_branches(host: Hosting, world_id: WorldId, window: Paging) -> Page[Limb]:
    """Oldest first, each with the world minutes at which it can be read."""
    return Page[Limb].of(host.read(world_id, lambda _, world: limbs(world)), window)


@router.post("/worlds/{world_id}/ticks", response_model=Ticked)
def tick(host: Hosting, world_id: WorldId, once: Once, body: Ticks = Ticks()) -> JSONResponse:
    """Let world minutes pass, in which the characters live. They all pass, or none does."""
    if body.count > host.limits.ticks:
        raise Refused("invalid", f"One request may run {host.limits.ticks:,} ticks, not {body.count:,}.")

    def run(aether: Aether, world: World) -> Ticked:
        if body.branch_id not in (None, world.branch_id):
            raise Refused("other_branch", f"The world is now on the branch {world.branch_id!r}. No time has passed.")
        session = None if body.session_id is None else seat_in_play(world, body.session_id).session
        report = aether.tick(world, body.count, session=session, minds=body.minds)
        counts = {"ticks": report.ticks, "actions": report.actions, "events": len(report.events)}
        return Ticked(
            **counts, **dict(Thought.of(report)), clock=Clock.of(world.clock.minute), ending=Outcome.of(world)
        )

    def reply(aether: Aether, world: World) -> dict[str, Any]:
        unwanted = None if world.hosted else set(Thought.model_fields)
        return once(Ticked, run)(aether, world).model_dump(mode="json", exclude=unwanted)

    return JSONResponse(host.change(world_id, reply), headers=once.headers)


@router.get("/worlds/{world_id}/sessions")
def list_sessions(host: Hosting, world_id: WorldId, window: Paging) -> Page[SessionInfo]:
    def sessions(_: Aether, world: World) -> list[SessionInfo]:
        return [SessionInfo.of(world, seat) for seat in seats_in(world)]

    return Page[SessionInfo].of(host.read(world_id, sessions), window)


@router.post("/worlds/{world_id}/sessions", status_code=201)
def create_session(
    host: Hosting, tokens: Tokens, world_id: WorldId, once: Once, body: NewSession = NewSession()
) -> OpenedSession:
    """Give a character to a player."""

    def seat(aether: Aether, world: World) -> SessionInfo:
        return SessionInfo.of(world, open_seat(aether, world, body.character_id, body.player))

    session = host.change(world_id, once(SessionInfo, seat))
    token = tokens.token(world_id, session.id, salt_of(host.store, world_id, session.id) or "")
    return OpenedSession(**dict(session), token=token)


@router.post("/worlds/{world_id}/sessions/{session_id}/token")
def replace_token(host: Hosting, tokens: Tokens, world_id: WorldId, session_id: SessionId) -> Token:
    """Issue a new player's token. The old one stops working, on every worker."""
    salt = host.change(world_id, lambda _, world: renew_salt(world, open_seat_of(world, session_id)))
    return Token(token=tokens.token(world_id, session_id, salt))
