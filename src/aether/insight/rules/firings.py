"""When a rule fired."""

from collections.abc import Iterator

from aether import Character, World
from aether.language.en.decisions import RULES
from aether.language.templates import fill_line


def answers_by_rule(world: World, who: Character) -> Iterator[tuple[str, int]]:
    """Each request that a rule answered, with its minute. Such a rule leaves a decision, and no count of firings."""
    wording = world.template("motive.rule") or RULES["motive.rule"]
    names = [name for name, rule in world.rules.items() if "requested" in rule.get("on", ())]
    motives = {fill_line(wording, {"name": name}): name for name in names}
    for decision in who.decisions(None) if motives else ():
        if decision.why in motives:
            yield motives[decision.why], decision.minute
