"""A belief's evidence, drawn as a tree."""

from rich.text import Text

from aether import BeliefStatus, World
from aether.cli.screen import Branch, counted, styled
from aether.domain.tables import tables_of
from aether.insight import names, topics
from aether.insight.evidence import Explained, Ground
from aether.language.en.times import moment
from aether.mind.beliefs.believer import HELD
from aether.mind.naming import label
from aether.mind.views import Belief

COLOURS = dict(zip(BeliefStatus, ("green", "yellow", "red", "blue", "dim"), strict=True))


def drawn(world: World, explained: Explained, lead: str = "", *, past: bool = False) -> Branch:
    """A `past` belief is shown as it stood when it was told, reasoned from or acted on."""
    below = [_drawn_ground(world, each, "For", past) for each in explained.support]
    below += [_drawn_ground(world, each, "Against", past) for each in explained.against]
    if explained.left_out and not past:
        below.append(Branch(styled((f"{counted(explained.left_out, 'more reason')}; --all shows them.", "dim"))))
    more = f"; {counted(explained.left_out, 'more reason')}" if explained.left_out and past else ""
    standing = styled("  (", "then " * past, _standing(explained.belief), more, "; see above" * explained.repeated, ")")
    return Branch(styled(lead, (explained.statement, "" if past else "bold"), standing), below)


def _drawn_ground(world: World, ground: Ground, side: str, past: bool) -> Branch:
    reason, below = ground.reason, []
    if memory := ground.memory:
        below.append(
            Branch(styled((f"{'Remembered' if past else 'Remembers'} {memory.id}: ", "dim"), memory.perspective))
        )
    if ground.rule:
        below.append(Branch(styled(("By the rule: ", "dim"), ground.rule)))
    if moment_of_it := ground.prompted_by:
        below.append(Branch(styled((f"On {moment_of_it.id}: ", "dim"), moment_of_it.perspective)))
    teller = names.label(world, reason.tellers[-1]) if reason.tellers else ""
    if ground.lie:
        below.append(Branch(styled((f"This was a lie by {teller}.", "red"))))
    if ground.slip:
        below.append(Branch(styled((ground.slip, "yellow"))))
    if ground.teller:
        teller = names.label(world, ground.teller.character_id)
        called = label(tables_of(world), ground.teller.character_id, reason.seq)
        who = teller if called == teller else f"{teller}, then called {called},"
        below.append(drawn(world, ground.teller, f"What {who} believed: ", past=True))
    elif ground.before_history:
        below.append(Branch(styled(("What was believed then was dropped when the save was compacted.", "dim"))))
    elif teller:
        below.append(Branch(styled((f"Nothing shows that {teller} had a view on it then.", "dim"))))
    below += [drawn(world, each, "Premise: ", past=True) for each in ground.premises]
    below += [Branch(f"Premise: {each}") for each in ground.other_premises]
    shaken = "By then in doubt, or given up: " if past else "Now in doubt, or given up: "
    below += [Branch(styled((shaken, "yellow"), each)) for each in ground.shaken_premises]
    claim = f" {reason.statement}" if side == "Against" else ""
    line = f" {topics.origin(world, reason, f', on {moment(reason.learned_minute)}')}.{claim}"
    return Branch(styled((f"{side}:", "red" if side == "Against" else "green"), line), below)


def _standing(belief: Belief) -> Text:
    sureness = f", {belief.confidence:.0%} sure" if belief.status in HELD else ""
    return styled((f"{belief.status}{sureness}", COLOURS[belief.status]))
