"""A belief's evidence, drawn as a tree."""

from rich.text import Text

from aether import BeliefStatus, World
from aether.cli.screen import Branch, counted, styled
from aether.insight import names, topics
from aether.insight.evidence import Explained, Ground, untraced
from aether.mind.beliefs import HELD
from aether.mind.clock import moment
from aether.mind.phrasing import sentence
from aether.mind.records import MemoryType
from aether.mind.views import Belief

COLOURS = dict(zip(BeliefStatus, ("green", "yellow", "red", "blue", "dim"), strict=True))


def drawn(world: World, explained: Explained, lead: str = "", *, past: bool = False) -> Branch:
    """A `past` belief is one that mattered earlier, and may since have ended."""
    below = [_drawn_ground(world, each, "For") for each in explained.support]
    below += [_drawn_ground(world, each, "Against") for each in explained.against]
    if explained.left_out and not past:
        below.append(Branch(styled((f"{counted(explained.left_out, 'more reason')}; --all shows them.", "dim"))))
    more = f"; {counted(explained.left_out, 'more reason')}" if explained.left_out and past else ""
    standing = styled("  (", "now " * past, _standing(explained.belief), more, "; see above" * explained.repeated, ")")
    return Branch(styled(lead, (explained.statement, "" if past else "bold"), standing), below)


def _drawn_ground(world: World, ground: Ground, side: str) -> Branch:
    reason, below = ground.reason, []
    if memory := ground.memory:
        verb = "Has forgotten" if memory.type is MemoryType.FORGOTTEN else "Remembers"
        below.append(Branch(styled((f"{verb} {memory.id}: ", "dim"), memory.perspective)))
    teller = names.label(world, reason.tellers[-1]) if reason.tellers else ""
    if ground.lie:
        below.append(Branch(styled((f"This was a lie by {teller}.", "red"))))
    if ground.teller:
        below.append(drawn(world, ground.teller, f"What {teller} believed: ", past=True))
    elif teller and not ground.lie:
        below.append(Branch(styled((f"No belief of {teller} is shown behind this.", "dim"))))
    below += [drawn(world, each, "Premise: ", past=True) for each in ground.premises]
    below += [Branch(f"Premise: {sentence(world.phrase(each))}") for each in untraced(reason.premises, ground.premises)]
    claim = f" {reason.statement}" if side == "Against" else ""
    line = f" {topics.origin(world, reason, f', on {moment(reason.learned_minute)}')}.{claim}"
    return Branch(styled((f"{side}:", "red" if side == "Against" else "green"), line), below)


def _standing(belief: Belief) -> Text:
    sureness = f", {belief.confidence:.0%} sure" if belief.status in HELD else ""
    return styled((f"{belief.status}{sureness}", COLOURS[belief.status]))
