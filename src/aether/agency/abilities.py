"""What the built-in verbs need and achieve. Walking and asking are the planner's own."""

from aether.engine.faculties import AbilityRegistry
from aether.mind.facts import LOCATION, Fact


def declare(abilities: AbilityRegistry) -> None:
    def near(thing: str) -> Fact:
        return Fact("?actor", "near", thing)

    def is_a(thing: str, kind: str) -> Fact:
        return Fact(thing, "kind", kind)

    item, held = is_a("?item_id", "item"), Fact("?item_id", LOCATION, "?actor")
    abilities.register("pick_up_item", needs=[item, near("?item_id")], achieves=[held])
    abilities.register("hide", needs=[item, held], achieves=[Fact("?item_id", "hidden", True)])
    for verb, holder, kind, ready in (
        ("give_item", "?target", "character", []),
        ("drop_item", "?room", "location", []),
        ("put_in", "?container_id", "item", [Fact("?container_id", "open", True)]),
    ):
        needs = [item, is_a(holder, kind), held, near(holder), *ready]
        abilities.register(verb, needs=needs, achieves=[Fact("?item_id", LOCATION, holder)])
    for thing, kind, suffix in (("?passage_id", "passage", ""), ("?container_id", "item", "_container")):
        fits, key = is_a(thing, kind), [Fact(thing, "key", "?key"), Fact("?key", LOCATION, "?actor")]
        unlocked, closed = Fact(thing, "locked", False), Fact(thing, "open", False)
        abilities.register(f"open{suffix}", needs=[fits, unlocked, near(thing)], achieves=[Fact(thing, "open", True)])
        abilities.register(f"close{suffix}", needs=[fits, near(thing)], achieves=[closed])
        abilities.register("unlock", needs=[fits, *key, near(thing)], achieves=[unlocked])
        abilities.register("lock", needs=[fits, *key, closed, near(thing)], achieves=[Fact(thing, "locked", True)])
