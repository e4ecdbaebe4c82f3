"""A model as a character's planning strategy.

Before anyone acts in a tick, each such character's decision is previewed to see what it would ask. If there are
questions, the tick is taken back, they are all put at once with no lock held, and the tick is run again with the
answers. So the order in which replies arrive changes nothing.
"""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

from pydantic import TypeAdapter

from aether.agency import Cooldown, MindView, Plan, Step, decide
from aether.agency.advice import Adviser
from aether.agency.cycle import thinkers, view_of
from aether.agency.planner.strategies import BY_MODEL, by_means_and_ends
from aether.ai import choosing, recording
from aether.ai.choosing import NONE, Menu, Question
from aether.ai.client import Caller, ModelInUse, NoReply, Prompt
from aether.ai.mind_in_words import clipped
from aether.ai.projection import project
from aether.core.facts import LOCATION, Fact, FactField
from aether.domain.session import Session
from aether.domain.tables import WorldTables, tables_of
from aether.domain.world import World
from aether.engine import tick_runs
from aether.engine.faculties import NEAR
from aether.engine.registries import ModuleRegistry
from aether.engine.roles import Role
from aether.engine.step import RuntimeEngine
from aether.engine.tick import Tick, TickReport
from aether.engine.tick_runs import check_count, run_ticks
from aether.journal.guard import Retreat
from aether.language.catalogue import worded
from aether.language.en import prompts
from aether.language.en.facts import where
from aether.mind.atomic import atomic
from aether.mind.naming import phrase
from aether.play.narration.wording import Wording
from aether.play.options import Option, options
from aether.play.scope import Scope

MOST_AT_ONCE = 16
CHOSE = Cooldown("chose")

_FACT = TypeAdapter[Fact](FactField)

R = TypeVar("R")

_Moment = tuple[str, int, Fact]
"""Who wants what, and when."""


class NeedsCounsel(Retreat):
    """Ends the attempt at a tick, so that nothing is held while the model is asked."""


class Counsel:
    """A model's choices for characters, over one turn or one run of ticks."""

    def __init__(self, caller: Caller, world: World, *, budget_each_tick: bool = False) -> None:
        self._caller, self._world, self._budget_each_tick = caller, world, budget_each_tick
        self._answers: dict[_Moment, Option | NoReply | None] = {}
        self._waiting: dict[_Moment, Question] = {}
        self._asked_at: tuple[str, int] | None = None
        self._budgeted = -1
        self._rehearsing = False
        assert isinstance(world.engine, RuntimeEngine)
        self._engine, self._modules = world.engine, world.engine.modules

    def attend(self, attempt: Callable[[], R]) -> R:
        """Hold the world for one attempt, in which characters can find the answers so far."""
        return tables_of(self._world).journal.guard.run(self._attend, attempt)

    def _attend(self, attempt: Callable[[], R]) -> R:
        world = self._world
        if self._asked_at not in (None, place_in_story(world)):
            self._caller.fell_back("planning", "the story moved on before the reply came")
            self._answers.clear()
            self._caller.choices.clear()
        recording.keep(world, self._caller.choices)
        self._asked_at, derived = None, tables_of(world).derived
        try:
            derived[Adviser] = Adviser(self.look_ahead, self.plan)
            return attempt()
        except NeedsCounsel:
            self._asked_at = place_in_story(world)
            raise
        finally:
            derived.pop(Adviser, None)

    def ask(self) -> None:
        """Put the waiting questions. If the budget does not cover them all, it goes to the first by id."""
        waiting, self._waiting, caller = list(self._waiting.items()), {}, self._caller
        covered = caller.calls_left
        with ThreadPoolExecutor(MOST_AT_ONCE, "aether-planning") as pool:
            answers = list(pool.map(self._answer, [question for _, question in waiting[:covered]]))
        answers += [self._answer(question) for _, question in waiting[covered:]]
        for (moment, _), answer in zip(waiting, answers, strict=True):
            self._note(moment, answer)

    def look_ahead(self, tick: Tick) -> None:
        tables, self._rehearsing = tables_of(self._world), True
        try:
            for who in thinkers(tick):
                tick.character_id = who
                if who in tables.characters.rows and not tables.senseless(who) and _plans_by_model(tables, who):
                    with suppress(NeedsCounsel):
                        decide(view_of(tables, self._modules, who))
        finally:
            self._rehearsing = False
        if self._waiting:
            raise NeedsCounsel

    def plan(self, view: MindView, want: Fact) -> Plan | None:
        """The rules still say when a want is met, and walk a character to its appointments."""
        by_rule = None if want.subject is None else by_means_and_ends(view, want)
        met = by_rule is not None and not by_rule
        if met or (view.appointment and want == Fact(view.id, LOCATION, view.appointment.location_id)):
            return by_rule
        moment = view.id, view.minute, want
        if moment not in self._answers and self._rehearsing:
            self._raise(view, moment)
        if moment not in self._answers or isinstance(answer := self._answers[moment], NoReply):
            return by_rule
        return None if answer is None else [_step(view, answer, want)]

    def _raise(self, view: MindView, moment: _Moment) -> None:
        """Queue a question, unless its answer can be had on the spot."""
        caller = self._caller
        if self._budget_each_tick and view.minute != self._budgeted:
            self._budgeted = view.minute
            caller.renew_budget()
        if why := caller.why_spent:
            self._note(moment, NoReply(why))
        elif caller.recording is not None:
            self._note(moment, self._answer(self._question(view, moment[2])))
            recording.keep(self._world, caller.choices)
        else:
            self._waiting[moment] = self._question(view, moment[2])
            raise NeedsCounsel

    def _answer(self, question: Question) -> Option | NoReply | None:
        try:
            return choosing.accept(self._caller, question, choosing.ask(self._caller, question))
        except NoReply as why:
            return why

    def _note(self, moment: _Moment, answer: Option | NoReply | None) -> None:
        self._answers[moment] = answer
        # With no name, and once: a player reads these, and must not learn who is busy offstage.
        if isinstance(answer, NoReply) and f"planning: {answer}" not in self._caller.usage.fallbacks:
            self._caller.fell_back("planning", answer)

    def _question(self, view: MindView, want: Fact) -> Question:
        world, aim = self._world, clipped(_aim(tables_of(self._world), view, want))
        fit = [each for each in options(self._engine, world, view.id) if _is_fit(self._modules, view, each, want)]
        menu: Menu = {**choosing.nearest(self._modules, Scope(Wording(world, view.id)), aim, fit), NONE: None}
        mind = project(world, view.id, token_budget=self._caller.limits.context_tokens, about=aim)
        body = prompts.PLAN.format(notes=mind.render(), commands=choosing.listing(menu), aim=aim)
        return Question(Prompt(prompts.PLANNER, body), menu, view.minute)


def place_in_story(world: World) -> tuple[str, int]:
    return world.branch_id, tables_of(world).journal.position.head


def tick(
    engine: RuntimeEngine,
    world: World,
    count: int,
    session: Session | None,
    model: ModelInUse,
    minds: int | None = None,
) -> TickReport:
    """`run_ticks`, stopping to ask the model. Without a session, each tick is stored before the next is asked about."""
    check_count(count)
    if not _anyone_plans_by_model(world):
        return run_ticks(world, engine, count, session, minds)
    caller = Caller(model, world)
    counsel, total = Counsel(caller, world, budget_each_tick=True), TickReport(model=caller.usage)
    while total.ticks < count:
        try:
            _add_to(total, counsel.attend(lambda: run_ticks(world, engine, count if session else 1, session, minds)))
        except NeedsCounsel:
            counsel.ask()
    return total


def think(engine: RuntimeEngine, world: World, minds: int | None, model: ModelInUse) -> TickReport:
    """A slice of thinking, stopping to ask the model."""
    if not _anyone_plans_by_model(world):
        return tick_runs.think(world, engine, minds)
    caller = Caller(model, world)
    counsel = Counsel(caller, world, budget_each_tick=True)
    while True:
        try:
            return counsel.attend(lambda: tick_runs.think(world, engine, minds)).model_copy(
                update={"model": caller.usage}
            )
        except NeedsCounsel:
            counsel.ask()


def _add_to(total: TickReport, later: TickReport) -> None:
    for name, more in later:
        if isinstance(more, int | list):
            vars(total)[name] += more
    total.still_to_think = later.still_to_think
    for system, seconds in later.seconds_by_system.items():
        total.seconds_by_system[system] = total.seconds_by_system.get(system, 0.0) + seconds


@atomic
def _anyone_plans_by_model(world: World) -> bool:
    return any(_plans_by_model(tables_of(world), who) for who in tables_of(world).chosen_settings.rows)


def _plans_by_model(tables: WorldTables, who: str) -> bool:
    return tables.settings(who).planning == BY_MODEL


def _aim(tables: WorldTables, view: MindView, want: Fact) -> str:
    subject, attribute, value = want.subject, want.attribute, want.value
    if subject is None:
        return attribute
    if value is None:
        name = view.name(subject)
        if attribute == LOCATION:
            return worded("aim.find", where=where(name))
        return worded("aim.learn", attribute=attribute, name=name)
    if attribute == NEAR or (subject, attribute) == (view.id, LOCATION):
        return worded("aim.reach", name=view.name(value))
    if (attribute, value) == (LOCATION, view.id):
        return worded("aim.obtain", name=view.name(subject))
    return worded("aim.bring_about", clause=phrase(tables, want, None, view.id))


def _step(view: MindView, option: Option, want: Fact) -> Step:
    action = option.action
    taking = view.has_role(action.type, Role.TAKE)
    again = () if view.has_role(action.type, Role.TRAVEL) else (CHOSE.of(option.id),)
    return Step(
        action.type,
        action.data.parameters,
        action.target_id,
        nature="take" if taking else "",
        marks=again,
        mark_minutes=view.settings.retry_after,
        pause=1 if want.subject else max(1, view.settings.idle_minutes // 4),
        searching=True,  # only the goal's being met shows that a model was getting anywhere
    )


def _is_fit(modules: ModuleRegistry, view: MindView, option: Option, want: Fact) -> bool:
    """A model cannot stop the clock, end the story, give a secret away or do the same thing over and over."""
    spec, step = modules.actions.get(option.action.type), _step(view, option, want)
    if spec.minutes or spec.confirm or view.tried(step.signature) or any(map(view.tried, step.marks)):
        return False
    claim = option.action.data.parameters.get("claim")
    return not (claim and any(view.touches(secret, _FACT.validate_python(claim)) for secret in view.secrets))
