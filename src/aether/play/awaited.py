"""The everyday deeds that a world's own rules wait for."""

from aether.agency.rules.book import book_of
from aether.engine.step import RuntimeEngine
from aether.language.en.deeds import infinitive
from aether.play.scope import Scope
from aether.rules.conditions import ME
from aether.rules.rule import DEED_DONE


def deeds_awaited(scope: Scope) -> dict[str, list[tuple[str, ...]]]:
    """By verb, what each rule wants it done to. No condition is looked at, since that could tell what is so."""
    engine, found = scope.world.engine, dict[str, list[tuple[str, ...]]]()
    assert isinstance(engine, RuntimeEngine)
    own = scope.tables.rules.rows
    for rule in book_of(scope.tables, engine.modules.rules).order if own else ():
        if rule.moment and rule.moment.what == DEED_DONE and rule.enabled and rule.name in own:
            parts = dict(rule.moment.parts)
            things = tuple(str(parts[slot]) for slot in ("thing", "other") if slot in parts)
            if ME not in things:
                found.setdefault(str(parts.get("deed")).removeprefix(infinitive("")), []).append(things)
    return found
