"""What a rule does to a mind. Words and deeds become urges, which the character acts on when its turn comes."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from aether.agency import feelings
from aether.agency.changes import Feel
from aether.agency.indexes import indexes_of
from aether.agency.rules import urges
from aether.agency.rules.matching import Match, as_met
from aether.agency.rules.occasions import Occasion
from aether.agency.trace import note_decision
from aether.agency.view.mind_view import MindView
from aether.cognition.inference import conclude
from aether.core.facts import Fact
from aether.core.patterns import filled
from aether.domain.tables import tables_of
from aether.domain.world import World
from aether.engine.registries import ModuleRegistry
from aether.errors import AetherValidationError, RuleError
from aether.journal.tables import pair
from aether.mind.records import Tie
from aether.rules import effects
from aether.rules.effects import Effect
from aether.rules.records import Grounds
from aether.rules.rule import Rule


class Occurrence(NamedTuple):
    """One firing of a rule."""

    rule: Rule
    match: Match
    occasion: Occasion
    times: int
    """How often it had fired before."""


@contextmanager
def blamed_on(rule: Rule) -> Iterator[None]:
    try:
        yield
    except AetherValidationError as error:
        raise RuleError(f"The rule {rule.name!r} failed. {error} That step was taken back.") from error


def change_minds(world: World, modules: ModuleRegistry, occurrence: Occurrence, listed: Iterable[Effect]) -> None:
    tables, minds = tables_of(world), dict[str, _Mind]()
    for effect in listed:
        assert isinstance(effect, effects.MindEffect)
        who = occurrence.match.value(effect.who)
        if who in tables.characters.rows:
            if who not in minds:
                minds[who] = _Mind(world, MindView(tables, modules, indexes_of(tables), who), occurrence)
            minds[who].take(effect)
    for mind in minds.values():
        mind.leave_a_trace()


class _Mind:
    def __init__(self, world: World, view: MindView, occurrence: Occurrence) -> None:
        self._world, self._tables, self._view, self._occurrence = world, tables_of(world), view, occurrence
        self._rule, self._match, occasion, _ = occurrence
        self._memory = occasion.memory if occasion.owner == view.id else None
        self._done: list[str] = []
        self._goal_id: str | None = None

    def take(self, effect: effects.MindEffect) -> None:
        match effect:
            case effects.Say() | effects.Try():
                urges.incur(self._view, effect, *self._occurrence)
            case effects.Conclude():
                self._conclude(effect)
            case effects.Stir(_, shifts):
                feelings.feel(self._view, [Feel(**shifts)])
                self._note("rule.feel", amounts=_amounts(shifts.items()))
            case effects.MoveTie():
                self._move_tie(effect)
            case effects.TakeUp():
                self._take_up(effect)
            case effects.Drop():
                self._drop(effect)

    def leave_a_trace(self) -> None:
        """Among its decisions, so that `why` finds what the rule did, and that any goal came of it."""
        if self._done:
            view = self._view
            motive, choice = urges.motive_of(view, self._rule), view.line("rule.and").join(self._done)
            note_decision(view, motive, choice, self._match.beliefs, self._memory, self._goal_id)

    def _conclude(self, effect: effects.Conclude) -> None:
        """What is concluded from a moment is about the past, so it stands even if the beliefs behind it do not."""
        view, fact, beliefs = self._view, self._filled(effect.fact), self._match.beliefs
        stands_alone = effect.lasts or self._rule.moment is not None
        seq = conclude(self._world, view.id, fact, () if stands_alone else beliefs, effect.confidence, beliefs)
        if seq is not None:
            grounds = Grounds(self._rule.name, self._memory, beliefs if stands_alone else ())
            self._tables.grounds.set(pair(view.id, str(seq)), grounds)

    def _move_tie(self, effect: effects.MoveTie) -> None:
        view, other = self._view, self._match.value(effect.to)
        if other != view.id and view.kind(other) == "character":
            self._tables.shift_tie(
                view.id,
                as_met(self._tables, view.id, self._match).value(effect.to),
                Tie(**effect.amounts),
                self._rule.name,
            )
            self._note("rule.tie", name=view.name(other), amounts=_amounts(effect.amounts.items()))

    def _take_up(self, effect: effects.TakeUp) -> None:
        view, description = self._view, urges.worded(self._view, effect.description, self._match.bindings)
        want = effect.want and self._filled(effect.want)
        kind = effect.kind or ("find_out" if want and want.value is None else "achieve")
        same = (goal for goal in view.goals if (goal.kind, goal.want) == (kind, want))
        if not any(want or str(goal.description) == description for goal in same):
            deadline = effect.within and view.minute + effect.within
            character = self._world.characters[view.id]
            want = effect.want and filled(effect.want, as_met(self._tables, view.id, self._match).bindings)
            self._goal_id = character.add_goal(description, effect.priority, want=want, kind=kind, deadline=deadline).id
            self._note("rule.goal", goal=description)

    def _drop(self, effect: effects.Drop) -> None:
        view, want = self._view, effect.want and self._filled(effect.want)
        description = effect.description and urges.worded(view, effect.description, self._match.bindings).casefold()
        for goal in view.goals:
            if str(goal.description).casefold() == description or (want and goal.want == want):
                self._world.characters[view.id].goals.fail(goal.id)
                self._note("rule.drop", goal=str(goal.description))

    def _filled(self, pattern: Fact) -> Fact:
        return filled(pattern, self._match.bindings)

    def _note(self, key: str, **slots: str) -> None:
        self._done.append(self._view.line(key, **slots))


def _amounts(shifts: Iterable[tuple[str, float]]) -> str:
    return ", ".join(f"{name} {amount:+g}" for name, amount in shifts)
