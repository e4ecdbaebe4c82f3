"""From a character's motive back to the rule that gave it."""

from aether import World
from aether.domain.tables import tables_of
from aether.language.en.decisions import RULES
from aether.language.templates import fill_line

_NAME = "\0"


def rule_named_in(world: World, motive: str) -> str | None:
    """A decision keeps its motive only in words, which quote the rule's name."""
    for key in ("motive.rule", "motive.trigger"):
        before, slot, after = fill_line(world.template(key) or RULES[key], {"name": _NAME}).partition(_NAME)
        if slot and (before or after) and motive.startswith(before) and motive.endswith(after):
            return motive.removeprefix(before).removesuffix(after)
    return None


def rule_behind(world: World, who: str, motive: str, goal_id: str | None) -> str | None:
    """The rule that called for a deed, or else the one that lately gave the goal which it serves."""
    recent = tables_of(world).decisions.shelves[who].rows if goal_id else {}
    motives = (str(row.motive) for _, row in sorted(recent.items()) if row.goal_id == goal_id)
    return next(filter(None, (rule_named_in(world, each) for each in (motive, *motives))), None)
