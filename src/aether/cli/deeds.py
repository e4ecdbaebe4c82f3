"""A decision, drawn with what it saw, weighed and rested on."""

from collections.abc import Callable, Sequence

from aether import Character, NotFoundError, World
from aether.cli import evidence, idleness, screen
from aether.cli.screen import Branch, styled
from aether.engine.registries import ModuleRegistry
from aether.insight import deeds
from aether.insight.evidence import Explainer
from aether.insight.idleness.outlook import outlook
from aether.journal.history import DroppedHistoryError
from aether.language.en.times import moment
from aether.mind.decisions import Considered, Decision

EARLIER_STEPS = 5


def explain(
    world: World,
    rules: Callable[[], ModuleRegistry],
    who: Character,
    words: str,
    minute: int | None,
    instead: str | None,
    *,
    whole: bool,
    as_json: bool,
) -> None:
    everything = who.decisions(None)
    fitting = deeds.fitting(who, [each for each in everything if minute is None or each.minute <= minute], words)
    if words and not fitting:
        when = "" if minute is None else f" by {moment(minute)}"
        latest = "".join(f"\n  {each.id}  {moment(each.minute)}  {each.choice or each.why}" for each in everything[-5:])
        reason = " A player's deeds are not decided by the engine." if who.is_player else ""
        problem = f"{who.name} has made no decision that fits {words!r}{when}.{reason}"
        raise NotFoundError(f"{problem}{latest and ' The latest:'}{latest}")
    # Words name one deed of the past. Without them, how things stand now matters as much as what was last done.
    try:
        now = None if words else outlook(world, rules(), who, instead, minute)
    except DroppedHistoryError:
        if not fitting:
            raise
        now = None  # a decision outlasts the history of its time
    found: dict[str, object] = {"character_id": who.id, "decision": None, "beliefs": [], "earlier": [], "now": now}
    # Asked only why not, the telling moment is the last at which it was weighed and set aside.
    passed_over = [each for each in fitting if any(o.outcome != "chosen" for o in deeds.weighed(each, instead))]
    decision = next(reversed(passed_over if passed_over and not words and minute is None else fitting), None)
    weighed = deeds.weighed(decision, instead) if decision else []
    if decision:
        deed = deeds.explained(world, who, decision, Explainer(world, whole=whole))
        earlier = deeds.leading_to(decision, everything)
        found |= {"decision": decision, "beliefs": deed.beliefs, "earlier": earlier}
    if as_json:
        screen.data(found | ({} if instead is None else {"instead": weighed}))
        return
    if decision:
        screen.tree(_drawn(world, who, deed, earlier if whole else earlier[:EARLIER_STEPS]))
    if instead is not None and decision and (weighed or not (now and now.words_fit)):
        screen.heading(f"Why not {instead!r}?")
        lines = [*map(_option, weighed)]
        screen.say(*lines or [f"It was not weighed: no goal, duty or habit of {who.name} suggested it then."])
    if now and (instead is not None or decision is None or now.next_step is None):
        if decision:
            screen.say()
        screen.tree(idleness.drawn(who, now, instead))
    if len(fitting) > 1 and words:
        screen.say()
        screen.note(f"This is the latest of {len(fitting):,} decisions that fit. --at TIME picks an earlier one.")


def _drawn(world: World, who: Character, deed: deeds.Deed, earlier: Sequence[Decision]) -> Branch:
    decision, noticed, beliefs, untraced, outcome = deed
    lists: dict[str, list[Branch]] = {
        "Having just noticed": [Branch(styled((f"{each.id}: ", "dim"), each.perspective)) for each in noticed],
        "Believing": [*(evidence.drawn(world, each, past=True) for each in beliefs), *map(Branch, untraced)],
        "Having weighed": [Branch(_option(each)) for each in decision.options] if len(decision.options) > 1 else [],
        "Earlier, to the same end": [Branch(briefly(each)) for each in earlier],
    }
    lines = {
        "Motive": decision.why + (f" ({decision.goal_id})" if decision.goal_id else ""),
        "Set aside": decision.options[0].outcome if len(decision.options) == 1 and not decision.choice else "",
        "Plan": "; then ".join(decision.plan) if len(decision.plan) > 1 else "",
        "It failed": decision.rejection,
        "Outcome": " ".join(outcome),
    }
    below = [Branch(styled((f"{title}: ", "cyan"), text)) for title, text in lines.items() if text]
    below += [Branch(styled((title, "cyan")), branches) for title, branches in lists.items() if branches]
    choice = f"{who.name} chose: {decision.choice}" if decision.choice else f"{who.name} did nothing"
    return Branch(styled((choice, "bold"), (f"  ({moment(decision.minute)}; {decision.id})", "dim")), below)


def _option(option: Considered) -> screen.Line:
    colour = "green" if option.outcome == "chosen" else "yellow"
    return styled(option.motive, (f"  (score {option.score:.0f}): ", "dim"), (option.outcome, colour))


def briefly(decision: Decision) -> screen.Line:
    failure = f". It failed: {decision.rejection}" if decision.rejection else ""
    return styled(
        (f"{moment(decision.minute)}  ", "dim"), decision.choice or "nothing", failure, (f"  ({decision.id})", "dim")
    )
