"""The step: check an action, run its handler, and have its events perceived. Whole or nothing."""

from collections.abc import Callable, Collection, Iterable, Sequence
from math import inf
from typing import Any, NamedTuple, Protocol

from pydantic import ValidationError

from aether.core.clock import MINUTE
from aether.core.facts import Fact
from aether.core.unchecked import maker_of
from aether.domain import sight
from aether.domain.actions import Action, Barred, Refusal
from aether.domain.events import WorldEvent, record_event
from aether.domain.interactions import SimulationResult
from aether.domain.presence import Presence
from aether.domain.recognition import named_as
from aether.domain.tables import UnknownIdError, WorldTables, tables_of
from aether.domain.world import World
from aether.engine import onlookers
from aether.engine.aiming import aimed
from aether.engine.host_events import spec_of
from aether.engine.host_verbs import modules_in
from aether.engine.registries import EventSpec, ModuleRegistry
from aether.engine.roles import Role
from aether.engine.tick import Tick, TickReport, refusals
from aether.engine.verbs import ActionSpec
from aether.errors import AetherError, AetherValidationError, RepositoryError, RuleError
from aether.journal.component import explain
from aether.journal.guard import ORDERLY
from aether.language import templates
from aether.limits import check_size
from aether.mind.naming import label
from aether.mind.records import Episode
from aether.mind.views import RelationshipDelta


class CognitiveResult(NamedTuple):
    perception_count: int = 0
    memory_count: int = 0
    beliefs_formed: int = 0
    announced: Collection[str | None] = ()
    """The entities whose move the witnesses were told of, so that nobody need look round for it."""


class Intake:
    """What minds have taken in, added up as they do."""

    memories = beliefs = 0
    announced: list[str | None]
    """As in `CognitiveResult`."""


_result = maker_of(SimulationResult)


class Observer(Protocol):
    """What the engine needs of cognition."""

    def witness(self, world: World, events: Sequence[WorldEvent], intake: Intake) -> None: ...

    def look_round(self, world: World, since: int, announced: Collection[str | None] = ()) -> None:
        """Have characters take in the open changes from number `since` on, and the passing of time."""

    def understand(self, world: World, speaker: str, said: Episode, claim: Fact, listeners: Sequence[str]) -> None:
        """Have those who heard some words weigh a claim that has since been found in them."""

    def note_failure(self, world: World, actor_id: str, refusal: AetherError) -> None: ...


class Consequences(Protocol):
    """What the engine needs of mind rules and triggers."""

    def has_rules(self, tables: WorldTables) -> bool: ...

    def check_the_way(self, tables: WorldTables, walker: str, place: str) -> None:
        """Raise `Barred` if a rule has someone stand in the way."""

    def follow(
        self,
        world: World,
        since: int,
        happened: Sequence[WorldEvent],
        perceive: Callable[[list[WorldEvent], int], None],
    ) -> list[WorldEvent]:
        """Fire what the open changes from number `since` on have set off, and return the events that came of it."""


class RuntimeEngine:
    def __init__(self, modules: ModuleRegistry, observer: Observer, consequences: Consequences | None = None) -> None:
        self.modules = modules
        self._observer, self._consequences = observer, consequences

    def without_rules(self) -> "RuntimeEngine":
        """For a step that is only tried out."""
        return RuntimeEngine(self.modules, self._observer)

    def template(self, key: str) -> str | None:
        return self.modules.templates.wordings.get(key)

    def check_event(self, event: WorldEvent) -> None:
        _attributes(self.modules.events.get(event.data.type), event)

    def settle(self, world: World, since: int = 0) -> list[WorldEvent]:
        """Have the open changes from number `since` on be seen. Return the events of the triggers that they set off."""
        if len(tables_of(world).journal.changes) <= since:
            return []
        self._observer.look_round(world, since)
        return self._follow(world, since, ())

    def understand(
        self, world: World, speaker: str, said: Episode, claim: Fact, listeners: Sequence[str]
    ) -> list[WorldEvent]:
        """Take words that were already heard as having made a claim. Return the events that it sets off."""
        since = len(tables_of(world).journal.changes)
        self._observer.understand(world, speaker, said, claim, listeners)
        return self._follow(world, since, ())

    def _follow(
        self, world: World, since: int, happened: Sequence[WorldEvent], intake: Intake | None = None
    ) -> list[WorldEvent]:
        if self._consequences is None or not self._consequences.has_rules(tables_of(world)):
            return []

        def perceive(events: list[WorldEvent], unseen: int) -> None:
            self._happen_together(world, events, unseen, intake or Intake())

        tables_of(world).presence = None  # it was for the deed, and not for what that sets off
        return self._consequences.follow(world, since, happened, perceive)

    def execute(self, world: World, action: Action, *, perceive: bool = True, felt: bool = False) -> SimulationResult:
        """Run one action in the open transaction. If it fails and is `felt`, the actor remembers the failure."""
        if not isinstance(action, Action):
            raise AetherValidationError(f"Expected an Action, not {type(action).__name__}.")
        tables = tables_of(world)
        mark, outer, outer_presence = tables.journal.mark(), tables.deltas, tables.presence
        deltas: list[RelationshipDelta] = []
        tables.deltas = deltas
        spec = None
        try:
            spec = self._check(world, action)
            absent = {}
            if action.witnesses or action.unseen or action.distracted:
                presence = onlookers.presence_at(tables, action)
                absent, tables.presence = onlookers.memories_of_the_absent(tables, action), presence
            if tables.guises.rows:
                action = aimed(tables, spec, action)
            if not spec.covert and action.actor_id in tables.postures.rows:
                tables.postures.set(action.actor_id, None)
            if Role.TRAVEL in spec.roles and not tables.is_hosted:
                self._check_the_way(world, spec, action)
            result = self.happen(world, spec.handler(world, action), mark[0], perceive=perceive)
            if absent and perceive:
                onlookers.check_all_perceived(tables, action, absent)
            tables.counters.increment("version")
        except ORDERLY as error:
            tables.journal.rollback(mark)
            tables.presence = outer_presence
            if isinstance(error, UnknownIdError):  # its did-you-mean would name things that the actor cannot see
                error = Refusal("refusal.not_here")
            if not isinstance(error, AetherError) or isinstance(error, RepositoryError | RuleError):
                raise
            was_attempted = spec is not None or isinstance(error, Refusal)  # bad parameters are no part of the story
            return self.fail(world, action, error, felt=felt and was_attempted)
        finally:
            tables.deltas, tables.presence = outer, outer_presence
        fields = result.__dict__
        fields["action_id"], fields["relationship_deltas"] = action.id, deltas
        return result

    def fail(self, world: World, action: Action, error: AetherError, *, felt: bool = True) -> SimulationResult:
        """The result of an action that came to nothing. If it is `felt`, the actor remembers that."""
        tables = tables_of(world)
        if felt and action.actor_id in world.characters and not tables.senseless(action.actor_id):
            since = len(tables.journal.changes)
            self._observer.note_failure(world, action.actor_id, error)
            self._follow(world, since, ())
            if isinstance(error, Barred):
                since = len(tables.journal.changes)
                self.happen(world, error.aftermath(), since)
        return SimulationResult(accepted=False, reason=_reason(world, action, error), action_id=action.id)

    def report(self, world: World, presence: Presence, events: Callable[[], list[WorldEvent]]) -> SimulationResult:
        """Have what is nobody's action happen before these onlookers, in the open transaction."""
        tables, deltas = tables_of(world), list[RelationshipDelta]()
        since = len(tables.journal.changes)
        try:
            tables.presence, tables.deltas = presence, deltas
            result = self.happen(world, events(), since)
        finally:
            tables.presence = tables.deltas = None
        result.__dict__["relationship_deltas"] = deltas
        return result

    def tick(
        self,
        world: World,
        report: TickReport,
        player_id: str | None = None,
        reactions: int = 0,
        minds: int | None = None,
    ) -> None:
        self.modules.systems.run_tick(world, Tick(self, world, report, player_id, reactions), minds)

    def think(self, world: World, report: TickReport, minds: int | None) -> None:
        self.modules.systems.think(world, Tick(self, world, report, None, 0), minds)

    def verb(self, world: World, name: str) -> ActionSpec:
        """A host may take any verb's step itself, even one that it would not hear of from a mind."""
        tables = tables_of(world)
        is_the_hosts = name in tables.host_verbs.rows
        return (modules_in(tables, self.modules) if is_the_hosts else self.modules).actions.get(name)

    def play(
        self, world: World, action: Action, max_npc_actions: int, until: float = inf
    ) -> tuple[SimulationResult, TickReport]:
        """Within a turn: run the player's action, and then the ticks that it takes, up to the world minute `until`."""
        result = self.execute(world, action, felt=True)
        report = TickReport(decisions=refusals(result, "npc_react"))
        people = tables_of(world).characters.rows
        # Time passes for a player who is out cold too, or nothing could ever bring them round.
        if result.accepted or (action.actor_id in people and tables_of(world).senseless(action.actor_id)):
            minutes = self.verb(world, action.data.type).minutes if result.accepted else None
            remembered = _memories_so_far(tables_of(world), action.actor_id) if minutes else None
            for _ in range(minutes(action) if minutes else 1):
                if world.ending is None and world.clock.minute < until and action.actor_id in people:
                    self.tick(world, report, action.actor_id, max_npc_actions)
                if remembered is not None and _was_addressed_since(tables_of(world), action.actor_id, remembered):
                    break
        return result, report

    def happen(
        self, world: World, events: Iterable[WorldEvent] | None, since: int, *, perceive: bool = True
    ) -> SimulationResult:
        """Record events and have them perceived. Those of a generator are perceived as the world stands at each."""
        changes, total, start = tables_of(world).journal.changes, Intake(), since
        if type(events) is list:
            happened = [*events]
            self._happen_together(world, happened, since, total if perceive else None)
        elif isinstance(events, Iterable) and not isinstance(events, WorldEvent):
            happened = []
            for group in [events] if isinstance(events, list) else ([event] for event in events):
                happened += group
                self._happen_together(world, group, since, total if perceive else None)
                since = len(changes)
            if perceive and len(changes) > since:
                self._observer.look_round(world, since)
        else:
            raise AetherValidationError(f"A handler must return a list of WorldEvents, not {type(events).__name__}.")
        if perceive:
            happened += self._follow(world, start, happened, total)
        return _result(
            {
                "accepted": True,
                "reason": None,
                "action_id": None,
                "events": happened,
                "perception_count": total.memories,
                "memory_count": total.memories,
                "beliefs_formed": total.beliefs,
                "relationship_deltas": [],
            }
        )

    def _happen_together(self, world: World, events: list[WorldEvent], since: int, intake: Intake | None) -> None:
        """With no `intake`, nobody perceives them."""
        for event in events:
            self._record(world, event)
        if intake is not None:
            intake.announced = []
            self._observer.witness(world, events, intake)
        reactions = self.modules.reactions.specs
        for event in events:
            if event.data.type in reactions:
                for reaction in reactions[event.data.type].values():
                    reaction(world, event)
        if intake is not None:
            self._observer.look_round(world, since, intake.announced)

    def _check(self, world: World, action: Action) -> ActionSpec:
        tables, data = tables_of(world), action.data
        spec = self.verb(world, data.type) if tables.is_hosted else self.modules.actions.get(data.type)
        actor = tables.characters.rows.get(action.actor_id)
        if actor is None:
            raise AetherValidationError(f"There is no character {action.actor_id[:100]!r} to act.")
        if action.actor_id in tables.unaware:
            status = tables.statuses.rows[action.actor_id]
            if not (spec.while_asleep and status.casefold() == "asleep"):
                raise Refusal("refusal.senseless", status=status)
        if actor.capabilities and spec.required_capability not in actor.capabilities:
            raise Refusal("refusal.incapable", capability=repr(spec.required_capability))
        check_size(data.parameters)
        known = spec.known_parameters
        if known is not None and not known.issuperset(data.parameters):
            unknown = ", ".join(repr(name[:100]) for name in data.parameters if name not in known)
            takes = ", ".join(sorted(known)) or "none"
            raise AetherValidationError(f"{data.type} has no parameter {unknown}. Its parameters are: {takes}.")
        try:
            spec.parameter_model.__pydantic_validator__.validate_python(data.parameters)
        except ValidationError as error:
            raise AetherValidationError(f"Bad parameters for {data.type}: {explain(error)}.") from None
        if data.module is None:
            data.__dict__["module"] = spec.module_name
        return spec

    def _check_the_way(self, world: World, spec: ActionSpec, action: Action) -> None:
        tables, walker = tables_of(world), action.actor_id
        if self._consequences is not None and self._consequences.has_rules(tables):
            place = spec.part(Role.TRAVEL, "place", action.data.parameters, action.target_id)
            if place and world.leads_to(world.location_of(walker) or "", place):
                self._consequences.check_the_way(tables, walker, place)

    def _record(self, world: World, event: WorldEvent) -> None:
        if not isinstance(event, WorldEvent):
            raise AetherValidationError(f"A handler must return WorldEvents, not {type(event).__name__}.")
        data, tables, cause = event.data, tables_of(world), tables_of(world).journal.cause
        spec = spec_of(self.modules, event)
        attributes = _attributes(spec, event)
        # Straight into __dict__: Pydantic's __setattr__ would cost more than the rest of this method.
        data.__dict__["attributes"], data.__dict__["module"] = attributes, data.module or spec.module_name
        fields, journal = event.__dict__, tables.journal
        fields["world_id"], fields["branch_id"], fields["minute"] = world.id, journal.branch_id, tables.now // MINUTE
        fields["session_id"], fields["interaction_id"] = cause and cause.session_id, cause and cause.turn_id
        if presence := tables.presence:
            fields["witnessed_by"] = [*presence.openly(event.witnessed_by, event.target_ids), *presence.unseen]
        record_event(tables, event, spec.free_text)


def _memories_so_far(tables: WorldTables, who: str) -> int | None:
    """None for someone who waits on, whoever speaks."""
    is_alert = who in tables.characters.rows and tables.settings(who).wait_until_spoken_to
    return tables.episodes.shelves[who].issued if is_alert else None


def _was_addressed_since(tables: WorldTables, who: str, remembered: int) -> bool:
    shelf = tables.episodes.shelves[who]
    later = filter(None, map(shelf.rows.get, range(remembered + 1, shelf.issued + 1)))
    return any(each.addresses(who) and not each.is_deed_of(who) for each in later)


def _attributes(spec: EventSpec, event: WorldEvent) -> Any:
    try:
        model = spec.attribute_model  # its own validator and serializer, without two wrappers on every event
        checked = model.__pydantic_validator__.validate_python(event.data.attributes)
        return model.__pydantic_serializer__.to_python(checked, mode="json")
    except ValidationError as error:
        raise AetherValidationError(f"Bad attributes for the event {event.data.type}: {explain(error)}.") from None


def _reason(world: World, action: Action, error: AetherError) -> str:
    if not isinstance(error, Refusal):
        return str(error)
    tables, actor = tables_of(world), action.actor_id

    def as_seen(value: object) -> object:
        is_in_view = isinstance(value, str) and tables.guises.rows and sight.can_see(tables, actor, value)
        return named_as(tables, actor, str(value)) if is_in_view else value

    values = {slot: label(tables, as_seen(value)) for slot, value in error.slots.items()}
    own = ("actor", *(slot for slot, value in error.slots.items() if value == action.actor_id))
    return templates.render(world.template(error.template) or error.template, values, templates.ADDRESSED, own)
