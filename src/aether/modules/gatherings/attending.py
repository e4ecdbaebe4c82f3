"""The guest's part: thinking it over again when the hour comes, going, and staying until the end."""

from collections.abc import Iterable, Iterator

from pydantic import Field

from aether.agency import Cooldown, GoalRow, Mark, MindView, Motive, Plan
from aether.agency.changes import EndGoal
from aether.core.deferred import DeferredModel
from aether.domain.tables import tables_of
from aether.journal.tables import pair
from aether.modules.base import (
    LOCATION,
    Action,
    Fact,
    MemoryCategory,
    ModuleRegistry,
    Refusal,
    Viewpoint,
    World,
    WorldEvent,
    event,
    worded,
)
from aether.modules.gatherings.guest_lists import (
    GUEST_LISTS,
    About,
    Gathering,
    amend_list,
    as_words,
    check_gathering,
    hours_of,
)
from aether.modules.gatherings.invitations import JOIN, PRIORITY, PROMISED, host_of, keenness
from aether.modules.shared.dealings import AT_A_GATHERING, rows_of

STAY_AWAY = "stay_away"
SETS_OUT = 20
"""A host sets out this many minutes early."""
RESOLVED, JOINED = Cooldown("resolved"), Cooldown("joined")


class JoinParams(DeferredModel):
    gathering: Gathering | None = None
    """By default, whichever is under way here."""


class Excuse(About):
    reason: str = Field(default="", max_length=200)


def declare(registry: ModuleRegistry, module: str) -> None:
    verb, happening, social = registry.actions.register, registry.events.register, MemoryCategory.SOCIAL
    verb(
        JOIN,
        module,
        JoinParams,
        join,
        phrases=["join [in] the party"],
        roles={JOIN: {}},
        worth_offering=lambda _: False,
    )
    verb(STAY_AWAY, module, Excuse, stay_away, roles={STAY_AWAY: {}})
    for name, model in (("gathering_joined", About), ("gathering_missed", About), ("stayed_away", Excuse)):
        happening(name, module, model, importance=0.3, category=social, free_text=["reason"], viewpoints=naming_it)
    registry.goal_kinds.register("attend", plan=attending, met=has_seen_it_out, needs_want=True, check=check_gathering)
    registry.motives.register("staying to the end", staying)


def attending(view: MindView, goal: GoalRow) -> Plan | None:
    """It goes where it now believes that the gathering is."""
    if (gathering := goal.want) is None:
        return None
    start, end = hours_of(gathering)
    held = view.holding(gathering.subject, gathering.attribute)
    place = str(held.value if held and held.fact.at == gathering.at else gathering.value)
    view.cite(gathering._replace(value=place))
    if view.tried(resolved := RESOLVED.of(start, end)):
        return being_there(view, gathering._replace(value=place))
    if view.minute < start:
        return None
    if reason := _second_thoughts(view, gathering):
        step = view.step(STAY_AWAY, gathering=gathering, reason=view.line(f"stayed_away.{reason}"))
        return [step._replace(changes=(EndGoal(goal.id, met=False),))]
    plan = being_there(view, gathering._replace(value=place))
    return plan and [plan[0]._replace(changes=(Mark(resolved, end - view.minute + 1),)), *plan[1:]]


def _second_thoughts(view: MindView, gathering: Fact) -> str | None:
    """Why it stays away after all, if it does."""
    weights = keenness(view, gathering, host_of(view, gathering) or view.id)
    weights |= {"promise": 15 * view.tried(PROMISED.of(*hours_of(gathering))), "tiredness": -60 * (1 - view.energy)}
    weights["mood"] *= 1.6
    return None if sum(weights.values()) >= 0 else min(weights, key=weights.__getitem__)


def being_there(view: MindView, gathering: Fact) -> Plan | None:
    if view.here != gathering.value:
        return view.plan(Fact(view.id, LOCATION, gathering.value))
    if view.tried(JOINED.of(*hours_of(gathering))):
        return ()
    return [view.step(JOIN, gathering=gathering)]


def staying(view: MindView) -> Iterator[Motive]:
    if view.tried(AT_A_GATHERING):
        yield Motive(view.line("motive.stay_on"), PRIORITY, tuple, stays=True)


def has_seen_it_out(view: MindView, goal: GoalRow) -> bool:
    if goal.want is None or not view.tried(JOINED.of(*hours_of(goal.want))):
        return False
    return view.minute >= hours_of(goal.want)[1] or not view.tried(AT_A_GATHERING)


def join(world: World, action: Action) -> list[WorldEvent]:
    """A host opens its own gathering. Anyone else finds one only if its host is here."""
    tables, who, wanted = tables_of(world), action.actor_id, JoinParams(**action.data.parameters).gathering
    room, now, lists = world.location_of(who), world.clock.minute, rows_of(world, GUEST_LISTS).rows
    if wanted and any(goal.kind == "host" and goal.want == wanted for goal in world.characters[who].goals.active):
        amend_list(world, who, wanted)
    hosted = ((host, each.gathering) for host in world.determine_witnesses(who) for each in lists.get(host, ()))
    here = (each for each in hosted if each[1].value == room and wanted in (None, each[1]))
    under_way = (each for each in here if hours_of(each[1])[0] - 2 * SETS_OUT <= now <= hours_of(each[1])[1])
    host, gathering = next(under_way, (None, wanted))
    if gathering is None:
        raise Refusal("join.nothing")
    end = hours_of(gathering)[1]
    tables.tried.set(pair(who, JOINED.of(*hours_of(gathering))), end + 3 * 60)
    if host is None:
        return [event(world, who, "gathering_missed", gathering=gathering)]
    tables.tried.set(pair(who, AT_A_GATHERING), end + (60 if who == host else 2))
    if who != host:
        amend_list(world, host, gathering, came=world.perceived_as(host, who))
    return [event(world, who, "gathering_joined", targets=[host] * (who != host), gathering=gathering)]


def stay_away(world: World, action: Action) -> list[WorldEvent]:
    excuse = Excuse(**action.data.parameters)
    excuse.reason = excuse.reason.strip() or worded(world, "stayed_away.mood")
    return [event(world, action.actor_id, "stayed_away", witnesses=[action.actor_id], **dict(excuse))]


def naming_it(world: World, happened: WorldEvent) -> Iterable[Viewpoint]:
    is_the_host = happened.type == "gathering_joined" and not happened.target_ids
    name = as_words(world, About(gathering=happened.data.attributes["gathering"]).gathering)
    yield Viewpoint(wording="gathering_joined.host" if is_the_host else None, slots={"name": name})
