"""The host's part: having the idea, asking people, being there, and seeing who came."""

from collections.abc import Iterable, Iterator
from itertools import chain

from pydantic import Field

from aether.agency import Change, Cooldown, GoalRow, Mark, MindView, Motive, Plan, Step
from aether.agency.changes import EndGoal
from aether.core.deferred import DeferredModel
from aether.core.mere_words import as_a_word
from aether.domain.records import SLEEP
from aether.domain.tables import tables_of
from aether.journal.tables import pair
from aether.language.templates import fill_line
from aether.mind.beliefs.trail import Trail
from aether.modules.base import (
    LOCATION,
    MINUTES_A_DAY,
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
from aether.modules.bonds.company import OUTGOING, RETIRING
from aether.modules.bonds.hearts import heart_of
from aether.modules.gatherings import guest_lists
from aether.modules.gatherings.attending import SETS_OUT, being_there
from aether.modules.gatherings.guest_lists import (
    GUEST_LISTS,
    About,
    GuestList,
    amend_list,
    as_words,
    hours_of,
    list_for,
    name_of,
)
from aether.modules.gatherings.invitations import INVITE, when_in_words
from aether.modules.shared.dealings import AT_A_GATHERING, has_any, hour_of, never, once_met, rows_of, think

PLAN, SEE_OFF = "plan_gathering", "end_gathering"
PRIORITY = 55
"""Above an agenda's, and above an errand to a shop."""
PARTY_AT, PARTY_LASTS = 18 * 60 + 30, 150
MEETING_AT, MEETING_LASTS = 18 * 60, 60
MEETING_CHANCE, TRYST_CHANCE = 0.02, 0.25
"""On each day: of asking a friend out, and of asking someone whom it is sweet on."""
ASKED_FROM = 0.1
"""The affinity from which someone is asked to a party. The sociable ask anyone whom they do not dislike."""
ABSENCES_MINDED, FEWEST_GUESTS, A_FULL_ROOM = 2, 3, 6
HAD_IDEAS = Cooldown("had ideas")


class PlanParams(DeferredModel):
    place: str
    after: int = Field(ge=2 * SETS_OUT, le=365 * MINUTES_A_DAY)
    """Minutes until it starts."""
    minutes: int = Field(default=PARTY_LASTS, ge=30, le=MINUTES_A_DAY)
    guest: str | None = None
    """For a meeting of two, the other."""
    name: str | None = Field(default=None, pattern=r"\S", max_length=100)


class Planned(About):
    guest_id: str | None = None


class Ended(Planned):
    asked: int
    came: int


def declare(registry: ModuleRegistry, module: str) -> None:
    registry.actions.register(PLAN, module, PlanParams, plan_gathering, roles={PLAN: {}})
    registry.actions.register(SEE_OFF, module, About, end_gathering, roles={SEE_OFF: {}})
    happening, social = registry.events.register, MemoryCategory.SOCIAL
    happening("gathering_planned", module, Planned, importance=0.5, category=social, viewpoints=having_the_idea)
    happening("gathering_ended", module, Ended, importance=0.45, category=social, viewpoints=seeing_how_it_went)
    registry.motives.register("having ideas", having_ideas)
    registry.goal_kinds.register(
        "host",
        plan=hosting,
        met=never,
        lost=is_long_past,
        needs_want=True,
        check=guest_lists.check_gathering,
        alarms=_alarms,
    )


def having_ideas(view: MindView) -> Iterator[Motive | Change]:
    """Once a day it may think of giving a party, or of asking someone out."""
    if view.tried(HAD_IDEAS) or hour_of(view) < 8:
        return
    today = view.minute - view.minute % MINUTES_A_DAY
    yield Mark(HAD_IDEAS, today + MINUTES_A_DAY - view.minute)
    if view.is_a_child(view.id) or any(goal.kind == "host" for goal in view.goals):
        return
    if step := _a_party(view, today) or _a_meeting(view, today):
        yield Motive(view.line("motive.host"), 100, lambda: [step])


def _a_party(view: MindView, today: int) -> Step | None:
    keenness = 3.0 ** (bool(has_any(view, OUTGOING)) - bool(has_any(view, RETIRING)))
    place = view.home_of(view.id) or view.here
    if place is None or view.roll("party") >= view.settings.party_chance * keenness:
        return None
    start = today + (2 + int(2 * view.roll("which day"))) * MINUTES_A_DAY + PARTY_AT
    return view.step(PLAN, place=place, after=start - view.minute)


def _a_meeting(view: MindView, today: int) -> Step | None:
    heart, home, work = heart_of(view), view.home_of(view.id), view.work_of(view.id)
    if view.roll("meeting") >= (TRYST_CHANCE if heart.fancy else MEETING_CHANCE):
        return None
    friends = [who for who in view.friends() if view.home_of(who) != home and not view.is_a_child(who)]
    guest = heart.fancy or max(friends, key=lambda who: view.tie(who).affinity + view.roll(who), default=None)
    day = (view.appointment_at(hour * 60) for hour in range(8, 22))
    haunts = sorted({each.location_id for each in day if each and each.activity != SLEEP} - {home, work and work.at})
    place = haunts[int(view.roll("where") * len(haunts))] if haunts else view.here
    if guest is None or place is None:
        return None
    after = today + MINUTES_A_DAY + MEETING_AT - view.minute
    return view.step(PLAN, place=place, after=after, minutes=MEETING_LASTS, guest=guest)


def plan_gathering(world: World, action: Action) -> list[WorldEvent]:
    host, params = world.characters[action.actor_id], PlanParams(**action.data.parameters)
    place, start = world.locations[params.place].id, world.clock.minute + params.after
    if not (host.settings.knows_map or _has_come_across(world, host.id, place)):
        raise Refusal("refusal.not_here")
    is_someone_else = params.guest != host.id and params.guest in tables_of(world).people
    if params.guest is not None and not (is_someone_else and _has_come_across(world, host.id, params.guest)):
        raise Refusal("refusal.nobody")
    name = params.name or _a_fresh_name(world, host.id, params.guest)
    subject = as_a_word(name) if name in tables_of(world).names.rows else name
    attribute = guest_lists.MEETING_PLACE if params.guest else guest_lists.VENUE
    gathering = Fact(subject, attribute, place, (start, start + params.minutes))
    amend_list(world, host.id, gathering, guest=params.guest)
    host.add_goal(worded(world, "goal.host", gathering=name_of(gathering)), PRIORITY, want=gathering, kind="host")
    return [event(world, host.id, "gathering_planned", witnesses=[host.id], gathering=gathering, guest_id=params.guest)]


def _has_come_across(world: World, who: str, other: str) -> bool:
    """A person or a room. A guess at an id must not show that there is such a one."""
    tables = tables_of(world)
    trail, is_due_there = (
        Trail(tables, who),
        any(each.location_id == other for each in tables.agendas.rows.get(who, ())),
    )
    signs = chain(trail.newest_first((other, LOCATION)), trail.looks_into(other))
    return is_due_there or other in tables.ties_of(who) or next(signs, None) is not None


def _a_fresh_name(world: World, host: str, guest: str | None) -> str:
    """A host goes through them in turn, so that one occasion is not taken for the last."""
    key = "gathering.meetings" if guest else "gathering.parties"
    names, tables = (world.template(key) or "").split("|"), tables_of(world)
    name = names[(tables.order(host) * 5 + tables.next_number(host, key)) % len(names)]
    return fill_line(name, {"host": world.label(host), "guest": world.label(guest, host) if guest else ""})


def having_the_idea(world: World, planned: WorldEvent) -> Iterable[Viewpoint]:
    gathering = Planned(**planned.data.attributes).gathering
    slots = {"name": as_words(world, gathering), "place": gathering.value, "when": when_in_words(world, gathering)}
    yield Viewpoint(slots=slots, facts=[gathering])


def hosting(view: MindView, goal: GoalRow) -> Plan | None:
    if (gathering := goal.want) is None:
        return None
    (start, end), guests = hours_of(gathering), list_for(view.record(GUEST_LISTS), gathering)
    view.cite(gathering)
    is_off = guests.guest is not None and not guests.coming and (bool(guests.asked) or view.minute >= start - SETS_OUT)
    if is_off or (view.minute >= end and view.here == gathering.value):
        return [view.step(SEE_OFF, gathering=gathering)._replace(changes=(EndGoal(goal.id, met=not is_off),))]
    if view.minute >= start - SETS_OUT:
        return being_there(view, gathering)
    return _inviting(view, goal, guests)


def _alarms(goal: GoalRow) -> tuple[int, ...]:
    return (hours_of(goal.want)[0] - SETS_OUT, hours_of(goal.want)[1]) if goal.want else ()


def _inviting(view: MindView, goal: GoalRow, guests: GuestList) -> Plan | None:
    if guests.guest:
        step = view.step(INVITE, person=guests.guest, gathering=guests.gathering)
        plan = None if guests.asked else once_met(view, goal, guests.guest, step)
        return plan and [each._replace(changes=()) for each in plan]  # to have asked is not yet to have met
    rifts = [rift.other for rift in heart_of(view).rifts]
    least = 0.0 if has_any(view, OUTGOING) else ASKED_FROM
    unasked = (who for who in view.company if who not in guests.asked and who not in rifts)
    guest = next((who for who in unasked if view.tie(who).affinity >= least), None)
    return [view.step(INVITE, person=guest, gathering=guests.gathering)] if guest else None


def is_long_past(view: MindView, goal: GoalRow) -> bool:
    return goal.want is None or view.minute > hours_of(goal.want)[1] + 2 * 60


def end_gathering(world: World, action: Action) -> Iterator[WorldEvent]:
    host, gathering = action.actor_id, About(**action.data.parameters).gathering
    table = rows_of(world, GUEST_LISTS)
    guests = list_for(table.rows.get(host), gathering)
    table.set(host, tuple(each for each in table.rows.get(host, ()) if each is not guests) or None)
    tables_of(world).tried.set(pair(host, AT_A_GATHERING), None)
    witnesses = None if world.clock.minute >= hours_of(gathering)[0] else [host]
    ended = Ended(gathering=gathering, guest_id=guests.guest, asked=len(guests.asked), came=len(guests.came))
    yield event(world, host, "gathering_ended", witnesses=witnesses, **dict(ended))
    missed = [who for who in guests.coming if who not in guests.came]
    for who in sorted(missed, key=lambda who: -tables_of(world).tie(host, who).affinity)[:ABSENCES_MINDED]:
        think(world, host, "absence", person=who, name=as_words(world, gathering))


def seeing_how_it_went(world: World, happened: WorldEvent) -> Iterable[Viewpoint]:
    ended = Ended(**happened.data.attributes)
    if world.clock.minute < hours_of(ended.gathering)[0]:
        outcome, facts = "called_off", []
    elif ended.guest_id:
        outcome = "met" if ended.came else "waited"
        facts = [Fact(happened.actor_id, guest_lists.SEEN_OUT_WITH, ended.guest_id)] * bool(ended.came)
    else:
        outcome = "flop" if ended.came < min(A_FULL_ROOM, max(FEWEST_GUESTS, ended.asked / 3)) else "success"
        facts = [Fact(ended.gathering.subject, guest_lists.TURNED_OUT, worded(world, f"turned_out.{outcome}"))]
    yield Viewpoint(wording=f"gathering_ended.{outcome}", slots={"name": as_words(world, ended.gathering)}, facts=facts)
