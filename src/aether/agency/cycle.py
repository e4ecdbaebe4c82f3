"""A mind's cycle, as the systems of a tick: attend, reflect, review goals, then decide and act."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from aether.agency import attention, audits, changing, feelings, goals, kept_intents, quests, reasoning
from aether.agency.attention import Percept
from aether.agency.carry_out import ONSTAGE, carry_out
from aether.agency.changes import Change, Feel
from aether.agency.cooldowns import LURKING
from aether.agency.decide import by_priority, decide
from aether.agency.floor import Floor
from aether.agency.indexes import indexes_of
from aether.agency.intentions.forming import would_talk_over
from aether.agency.intentions.withdrawing import still_stands, withdraw_the_void
from aether.agency.intents import Intent
from aether.agency.planner import strategies
from aether.agency.schedule import run_schedule
from aether.agency.trace import note_stance
from aether.agency.view.mind_view import MindView
from aether.agency.view.senses import dice
from aether.agency.waking import commitments
from aether.core.clock import MINUTE
from aether.core.facts import Fact
from aether.domain.tables import WorldTables, tables_of
from aether.domain.world import World
from aether.engine.host_verbs import modules_in
from aether.engine.registries import ModuleRegistry
from aether.engine.tick import THOUGHTS, Phase, Tick
from aether.errors import AetherValidationError
from aether.language.en.decisions import GOALS
from aether.language.templates import check_slots, slots_of
from aether.limits import quoted
from aether.mind.demands import Demand, Stance
from aether.mind.duties import DUTIES_KEPT
from aether.mind.records import Agent

TIDY_EVERY = 360
LURKING_GLANCE = 4
"""Minutes between the looks of someone who is waiting for a chance."""

_NEW = Agent()


class _Thought(NamedTuple):
    """One character's way through one tick."""

    view: MindView
    considered: int
    percepts: list[Percept]
    changes: int
    """How many changes were open when the view was made. With no more, it is still good."""


def view_of(tables: WorldTables, modules: ModuleRegistry, who: str) -> MindView:
    return MindView(tables, modules, indexes_of(tables), who)


def thinkers(tick: Tick) -> list[str]:
    """Who has something to think about in this tick."""
    return [thought.view.id for thought in tick.shared[THOUGHTS]]


class Agency:
    def __init__(self, modules: ModuleRegistry) -> None:
        self._modules = modules

    def install(self) -> None:
        modules = self._modules
        system = modules.systems.register
        system("schedule", Phase.INITIALIZATION, run_schedule)
        system("perception", Phase.PERCEPTION, self._perceive)
        system("cognition", Phase.COGNITION, self._reflect, only_with=THOUGHTS)
        system("goals", Phase.PLANNING, self._review_goals, only_with=THOUGHTS)
        system("action", Phase.ACTION, self._act, only_with=THOUGHTS)
        system("quests", Phase.PRESENTATION, partial(quests.review, modules))
        system("tidying", Phase.SHUTDOWN, _tidy)
        modules.systems.begin_thought = self._begin_thought
        strategy = modules.strategies.register
        strategy("attention", "salience", attention.by_salience)
        strategy("retrieval", "relevance", attention.by_relevance)
        strategy("retrieval", "association", attention.by_association)
        strategy("reasoning", "suspicion", reasoning.by_suspicion)
        strategy("planning", "means_ends", strategies.by_means_and_ends)
        strategy("planning", "impulse", strategies.by_impulse)
        strategy("decision", "priority", by_priority)
        modules.audits.register("_values", audits.against_values)
        modules.audits.register("_watched", audits.against_onlookers)
        modules.motives.register("goals", goals.motives)
        feelings.declare(modules.responses)
        modules.templates.register(GOALS)

    def check_goal(self, kind: str, want: Fact | None) -> None:
        self._modules.goal_kinds.check(kind, want)

    def check_rule(self, rule: Any, tables: WorldTables) -> None:
        from aether.agency.rules.checking import check

        check(modules_in(tables, self._modules), rule, tables.verbs.rows, hosted=tables.is_hosted)

    def check_event(self, kind: str) -> None:
        from aether.agency.rules.checking import check_event

        check_event(self._modules, kind)

    def module_of_event(self, kind: str) -> str | None:
        spec = self._modules.events.specs.get(kind)
        return spec.module_name if spec else None

    def check_line(self, key: str, line: str) -> None:
        stock = self._modules.templates.wordings
        if f"line.{key}" not in stock:
            known = sorted(each.removeprefix("line.") for each in stock if each.startswith("line."))
            raise AetherValidationError(f"There is no stock line {quoted(key)}. There are: {', '.join(known)}.")
        check_slots(line, slots_of(stock[f"line.{key}"]), f"The line {key!r}")

    def manners(self) -> dict[str, dict[str, Any]]:
        return {name: written for name, (_, written) in self._modules.rules.manners().items()}

    def stance(self, tables: WorldTables, owner: str, demand: Demand) -> Stance:
        view = view_of(tables, self._modules, owner)
        stance = view.stance(demand)
        note_stance(view, demand, stance)
        return stance

    def _perceive(self, world: World, tick: Tick) -> None:
        tables = tables_of(world)
        if tables.is_hosted:
            withdraw_the_void(tables, tick)
            for place, who in enumerate(sorted(indexes_of(tables).waking.due(), key=partial(_order, tables))):
                tables.thinkers.set(who, place)
        elif due := indexes_of(tables).waking.due():
            tick.shared[THOUGHTS] = [self._attend(tables, tick, who) for who in due]

    def _begin_thought(self, world: World, tick: Tick, who: str) -> None:
        tables = tables_of(world)
        if indexes_of(tables).waking.is_due(who, tables.now // MINUTE):
            tick.shared[THOUGHTS] = [self._attend(tables, tick, who)]

    def _attend(self, tables: WorldTables, tick: Tick, who: str) -> _Thought:
        tick.character_id, indexes = who, indexes_of(tables)
        view = MindView(tables, self._modules, indexes, who)
        considered = tables.agents.rows.get(who, _NEW).considered
        noticed = attention.attend(view, considered) if indexes.waking.may_have_noticed(who, considered) else []
        return _Thought(view, tables.episodes.shelves[who].issued, noticed, len(tables.journal.changes))

    def _reflect(self, world: World, tick: Tick) -> None:
        for view, _, noticed, _ in tick.shared[THOUGHTS]:
            tick.character_id = view.id
            if noticed:
                self._take_to_heart(world, view, noticed)
            elif view.id in tables_of(world).affects.rows:
                feelings.feel(view, ())

    def _take_to_heart(self, world: World, view: MindView, noticed: Sequence[Percept]) -> None:
        kept_intents.drop(view._tables, view.id)
        changes: list[Change] = []
        for percept in noticed:
            for respond in self._modules.responses.for_event(percept.kind):
                changes += respond(view, percept) or ()
            changes += feelings.stirrings(view, percept, attention.echo(view, percept))
        feelings.feel(view, [each for each in changes if isinstance(each, Feel)])
        changing.make(world, view, [each for each in changes if not isinstance(each, Feel)])
        for conclusion in view._think("reasoning", noticed) or ():
            reasoning.accept(world, view.id, conclusion)

    def _review_goals(self, world: World, tick: Tick) -> None:
        for earlier, _, _, _ in tick.shared[THOUGHTS]:
            tables, who = tables_of(world), earlier.id
            if earlier.goals and who in tables.characters.rows:
                tick.character_id = who
                view = view_of(tables, self._modules, who)
                changing.make(world, view, list(goals.endings(view)))

    def _act(self, world: World, tick: Tick) -> None:
        """Each decides as its turn comes, so that it knows what those before it have just done."""
        thoughts: list[_Thought] = tick.shared[THOUGHTS]
        tables = tables_of(world)
        scene, was_over = tables.whereabouts.rows.get(tick.player_id or ""), len(tables.outcome.rows)
        for thought in (
            sorted(thoughts, key=lambda each: _order(tables, each.view.id)) if len(thoughts) > 1 else thoughts
        ):
            if len(tables.outcome.rows) > was_over:
                break
            who = tick.character_id = thought.view.id
            pause = self._take_turn(world, tick, thought, scene) if who in tables.characters.rows else None
            if who in tables.characters.rows:
                alarm = None if pause is None else thought.view.minute + max(1, pause)
                tables.agents.set(who, Agent(thought.considered, alarm, commitments(tables, who)))

    def _take_turn(self, world: World, tick: Tick, thought: _Thought, scene: str | None) -> int | None:
        """Return the minutes until it next thinks, or None if only something new will make it."""
        tables, who = tables_of(world), thought.view.id
        unchanged = len(tables.journal.changes) == thought.changes
        view, asleep = thought.view if unchanged else view_of(tables, self._modules, who), who in tables.unaware
        if tables.is_hosted:
            onstage = tick.player_id in tables.around(who) and not asleep
        else:
            onstage = scene is not None and view.here == scene and not asleep
        if onstage and tick.reactions <= 0:
            kept_intents.drop(tables, who)
            return 1
        intent, source = decide(view), ONSTAGE if onstage else "planner"
        if tables.intentions.rows and still_stands(tick, view, intent):
            return view._minutes_to_next_commitment()
        if tables.intentions.rows and intent.plan and would_talk_over(view, intent.plan[0]):
            return 1
        if onstage and (floor := tables.derived.get(Floor)) and floor.is_waited_for(view, intent):
            return 1
        carry_out(world, tick, view, intent, [each.number for each in thought.percepts], source)
        if onstage and intent.plan:
            tick.reactions -= 1
        if _goes_straight_on(view, intent):
            view, intent = self._go_straight_on(world, tick, view, source)
        if who in tables.intentions.rows:
            return view._minutes_to_next_commitment()
        if asleep and not intent.plan:
            return indexes_of(tables).day(who).minutes_to_change(view.minute) if intent.waiting else None
        return _pause_after(view, intent)

    def _go_straight_on(self, world: World, tick: Tick, view: MindView, source: str) -> tuple[MindView, Intent]:
        tables, intent = tables_of(world), Intent(None)
        for _ in range(DUTIES_KEPT if view.id in tables.characters.rows else 0):
            view = view_of(tables, self._modules, view.id)
            intent = decide(view)
            carry_out(world, tick, view, intent, (), source)
            if not (_goes_straight_on(view, intent) and view.id in tables.characters.rows):
                break
        return view, intent


def _order(tables: WorldTables, who: str) -> tuple[bool, float]:
    """Those who owe a reply go first."""
    return who not in tables.questions.rows and who not in tables.duties.rows, dice(tables, who, "order")


def _goes_straight_on(view: MindView, intent: Intent) -> bool:
    return bool(intent.plan) and intent.plan[0].at_once and view.id not in view._tables.intentions.rows


def _pause_after(view: MindView, intent: Intent) -> int | None:
    """Minutes until there could be something to do."""
    if (intent.plan and intent.plan[0].pause == 1) or (view.goals and goals.keeps_watch(view)):
        return 1
    if view.on_the_watch and not intent.plan:
        return 1
    settings, tables = view.settings, view._tables
    waits = [intent.plan[0].pause] if intent.plan else []
    if (commitment := view._minutes_to_next_commitment()) is not None:
        waits.append(commitment)
    if view.id in tables.emotions.rows and view.id in tables.affects.rows:
        waits.append(settings.affect_half_life)
    # A goal of an unknown kind is come back to, since its module may be installed at any time.
    if not intent.plan and (intent.waiting or not all(map(view._kind_of, view.goals))):
        idle = min(settings.idle_minutes, LURKING_GLANCE) if view.tried(LURKING) else settings.idle_minutes
        waits.append(round(idle * (0.5 + view.roll("idle"))))
    return min(waits) if waits else None


def _tidy(world: World, tick: Tick) -> None:
    """Marks that have run out mean nothing, and would otherwise pile up."""
    tables = tables_of(world)
    minute = tables.now // MINUTE
    if minute % TIDY_EVERY == 0:
        for key in sorted(key for key, until in tables.tried.rows.items() if until <= minute):
            tables.tried.set(key, None)
