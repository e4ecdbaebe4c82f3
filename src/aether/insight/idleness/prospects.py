"""Each motive and goal of one character, with what comes of it as things stand."""

from collections.abc import Iterable, Iterator

from aether import Character, World
from aether.agency.changes import EndGoal
from aether.agency.intents import Motive
from aether.agency.preview import Idle, Preview
from aether.core.clock import MINUTE
from aether.domain.tables import tables_of
from aether.engine.registries import ModuleRegistry
from aether.insight.conditions import some
from aether.insight.idleness import hindrances
from aether.journal.tables import pair
from aether.language.en import decisions as outcomes
from aether.language.en.times import moment
from aether.language.templates import fill_line, sentence
from aether.mind.beliefs import hindsight
from aether.mind.records import GoalRow
from aether.mind.views import View

_IN_THE_PRESENT = {
    outcomes.OUTWEIGHED: "it matters less",
    outcomes.PUT_OFF: "it is put off",
    outcomes.NO_WAY: "no way to do it is known",
    outcomes.NO_OTHER_WAY: "no other way to do it is known",
    outcomes.NOTHING_TO_DO: "there is nothing to do about it",
    outcomes.MUST_STAY: "it would mean leaving",
    outcomes.OUT_OF_PATIENCE: "patience has run out",
}


class Prospect(View):
    motive: str
    goal_id: str | None = None
    score: float | None = None
    """None for a goal that is not weighed at all."""
    outcome: str
    """`chosen`, or why not."""
    because: list[str]


def of_the_present(preview: Preview, *, is_asleep: bool) -> Iterator[Prospect]:
    """The motives, the strongest first, and then the active goals that give none."""
    for motive in preview.motives:
        outcome = _outcome(preview, motive)
        if is_asleep and outcome != outcomes.CHOSEN:
            continue  # staying in bed is a motive with no plan, and nothing stands in its way
        yield Prospect(
            motive=str(motive.label),
            goal_id=motive.goal_id,
            score=motive.score,
            outcome=_IN_THE_PRESENT.get(outcome, outcome),
            because=_sentences(_reasons(preview, motive, outcome)),
        )
    weighed = {motive.goal_id for motive in preview.motives}
    for goal in (each for each in preview.view.goals if each.id not in weighed):
        yield _of_goal(goal, *_unweighed(preview, goal))


def _outcome(preview: Preview, motive: Motive) -> str:
    """A character in the middle of a plan, or waiting for its chance, does not weigh the lesser motives."""
    found = (each.outcome for each in reversed(preview.intent.weighed) if each.motive == motive.label)
    return next(found, outcomes.OUTWEIGHED)


def _reasons(preview: Preview, motive: Motive, outcome: str) -> Iterator[str]:
    view, intent = preview.view, preview.intent
    name, goal = view.name(view.id), next((each for each in view.goals if each.id == motive.goal_id), None)
    if outcome == outcomes.OUTWEIGHED and intent.motive:
        yield f"“{intent.motive.label}” comes first, with a score of {intent.motive.score:.0f}"
    elif outcome == outcomes.MUST_STAY:
        post = next(
            each for each in preview.motives if each.stays and _outcome(preview, each) == outcomes.NOTHING_TO_DO
        )
        yield f"“{post.label}”, with a score of {post.score:.0f}, keeps {name} here"
    elif outcome == outcomes.PUT_OFF and goal and (until := preview.put_off_until(goal.id)):
        yield f"{name} found no chance to do it, and will come back to it by {moment(until)}"
    elif outcome == outcomes.NOTHING_TO_DO and goal and goal.want:
        if view.believes(goal.want):
            yield f"{name} believes that {view.phrase(goal.want)} already"
        elif view.kind(goal.want.value) == "character" and view.sees(str(goal.want.value)):
            yield f"{name} is with {view.name(goal.want.value)} already"
    elif outcome.endswith(outcomes.WATCHED):
        yield f"{name} is waiting to be out of the sight of {some(map(view.name, view.company))}"
    stopping = [*hindrances.sentences(view, preview.hindrances(motive))]
    if outcome == outcomes.NO_WAY and goal and not stopping:
        yield f"a goal of the kind `{goal.kind}` offers no step here and now, planning by `{view.settings.planning}`"
    yield from stopping


def _unweighed(preview: Preview, goal: GoalRow) -> tuple[str, list[str]]:
    match preview.idle(goal):
        case Idle.NOT_STARTED:
            return "it has not started", [f"it starts on {moment(goal.start or 0)}"]
        case Idle.UNKNOWN_KIND:
            return "it is not pursued", [f"no installed module has goals of the kind `{goal.kind}`"]
        case Idle.DOES_NOT_APPLY if goal.want is None:
            return "it is not pursued", ["it has no `want`, and only a language model can act on a description alone"]
        case Idle.DOES_NOT_APPLY | Idle.NEVER_PLANNED:
            return "it is not pursued", [f"a goal of the kind `{goal.kind}` gives nothing to do as things stand"]
    return "it must wait", [f"{preview.view.name(preview.view.id)} is not awake"]


def of_ended_goals(world: World, modules: ModuleRegistry, who: Character, goals: list[GoalRow]) -> list[Prospect]:
    """Each as things stood just before it ended. One rewind passes them all."""
    tables = tables_of(world)
    found = {goal.id: _of_goal(goal, _ending(goal), []) for goal in goals}

    def active_again(waiting: list[GoalRow]) -> list[GoalRow]:
        rows = ((goal, tables.goals.rows.get(pair(who.id, goal.id))) for goal in waiting)
        return [goal for goal, row in rows if row is None or row.status == "active"]

    def way_back() -> hindsight.Stops:
        waiting = list(goals)
        while waiting:
            yield lambda: bool(active_again(waiting))
            for goal in active_again(waiting):
                waiting.remove(goal)
                minute = tables.now // MINUTE
                reasons = _given_up(Preview(tables, modules, who.id), goal) if goal.status == "failed" else []
                reasons = dropped.get((goal.id, minute)) or reasons
                found[goal.id] = _of_goal(goal, f"{_ending(goal)} on {moment(minute)}", reasons)

    dropped = _dropped_by_rules(world, who, [goal for goal in goals if goal.status == "failed"])
    hindsight.visit(tables, way_back())
    return list(found.values())


def _ending(goal: GoalRow) -> str:
    return "it was given up" if goal.status == "failed" else "it was achieved"


def _given_up(preview: Preview, goal: GoalRow) -> list[str]:
    view = preview.view
    motive = next((each for each in preview.motives if each.goal_id == goal.id), None)
    stopping = [*hindrances.sentences(view, preview.hindrances(motive))] if motive else []
    then = ". What follows is how things stood then" * bool(stopping)
    if goal.deadline is not None and goal.deadline <= view.minute:
        return ["its deadline came" + then, *stopping]
    if motive and EndGoal(goal.id, met=False) in preview.intent.changes:
        outcome = _outcome(preview, motive)
        return [(outcomes.OUT_OF_PATIENCE if outcome == outcomes.NO_WAY else outcome) + then, *stopping]
    return ["it could no longer be achieved"] if preview.is_lost(goal) else []


def _dropped_by_rules(world: World, who: Character, goals: list[GoalRow]) -> dict[tuple[str, int], list[str]]:
    wording = world.template("rule.drop") or outcomes.RULES["rule.drop"]
    choices = {goal.id: fill_line(wording, {"goal": str(goal.description)}) for goal in goals}
    return {
        (goal_id, decision.minute): [f"that was to {decision.why}"]
        for decision in (who.decisions(None) if goals else ())
        for goal_id, choice in choices.items()
        if choice in (decision.choice or "")
    }


def _of_goal(goal: GoalRow, outcome: str, reasons: Iterable[str]) -> Prospect:
    return Prospect(motive=str(goal.description), goal_id=goal.id, outcome=outcome, because=_sentences(reasons))


def _sentences(clauses: Iterable[str]) -> list[str]:
    return [*map(sentence, clauses)]
