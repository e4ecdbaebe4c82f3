"""Whether the moment that a rule waits for can ever come."""

from collections.abc import Iterator

from aether.content.checking.cast import ANYONE, Someone
from aether.content.checking.reach import Reach
from aether.content.checking.worklist import Obstacle, first
from aether.core.facts import Value
from aether.engine.registries import ModuleRegistry
from aether.engine.roles import Role
from aether.rules.conditions import ME
from aether.rules.rule import DEED_DONE, Moment

SPEECH = (Role.TELL, Role.ANNOUNCE, Role.CONFIDE, Role.WRITE_TO, Role.REPLY)

_NEEDS: dict[str, tuple[str, tuple[str, ...]]] = {
    "asked": ("dialogue", (Role.ASK,)),
    "told": ("dialogue", (*SPEECH, Role.OWN_UP)),
    "requested": ("requests", (Role.ASK_TO_ACT, Role.BUY, Role.BORROW_MONEY, "press")),
}
"""For each kind of moment, the module that usually brings it, and the roles of the verbs that can."""

# Other events, such as a promise or a request, can name what nobody has ever seen.
_OF_WHAT_IS_HELD = {
    *("item_picked_up", "item_dropped", "item_given", "item_equipped", "item_unequipped", "item_put_in"),
    *("item_taken_from", "item_hidden", "item_lent", "evidence_presented"),
}
_OF_WHAT_IS_AT_HAND = {
    *("item_used", "examined", "location_searched", "character_moved", "agenda_moved", DEED_DONE),
    *(f"{thing}_{done}" for thing in ("passage", "container") for done in ("opened", "closed", "locked", "unlocked")),
}
_AT_HAND = ("item", "container", "passage", "thing", "location", "new_location", "previous_location")


class Moments:
    def __init__(self, reach: Reach, modules: ModuleRegistry) -> None:
        self._reach, self._cast, self._verbs = reach, reach.cast, modules.actions

    def obstacle(self, moment: Moment, holders: Someone) -> Obstacle | None:
        module, roles = _NEEDS.get(moment.kind, ("", ()))
        if roles and not any(map(self._verbs.with_role, roles)):
            return Obstacle(f"`{moment.kind}` needs `{module}` under `modules`")
        parts = dict(moment.parts)
        perceiver = self._cast.person(parts["who"]) if "who" in parts and holders is ANYONE else holders
        actor = self._taken_for(moment.what if moment.kind == "meets" else parts.get("actor"), moment, holders)
        if moment.kind in ("asked", "meets", "requested"):
            return self._to_meeting(perceiver, actor)
        if moment.kind != "event":
            return None
        return first(self._to_happening(str(moment.what).partition(".")[0], parts, actor, perceiver))

    def _taken_for(self, term: Value | object, moment: Moment, holders: Someone) -> Someone:
        if term == ME:
            return holders
        may_be_anyone = not isinstance(term, str) or (moment.perceived and self._cast.has_guises)
        return ANYONE if may_be_anyone else self._cast.person(str(term))

    def _to_meeting(self, one: Someone, other: Someone) -> Obstacle | None:
        if other.only:
            return self._reach.to_meeting(one, other.only)
        return self._reach.to_meeting(other, one.only) if one.only else None

    def _to_happening(
        self, event: str, parts: dict[str, Value], actor: Someone, perceiver: Someone
    ) -> Iterator[Obstacle | None]:
        reach, kind = self._reach, self._cast.kind
        if event in _OF_WHAT_IS_HELD and kind(item := str(parts.get("item"))) == "item":
            yield reach.to_holding(actor, item)
            yield reach.to_meeting(perceiver, item)
        if event in _OF_WHAT_IS_HELD or event in _OF_WHAT_IS_AT_HAND:
            named = [str(parts[part]) for part in _AT_HAND if part in parts]
            named += [str(parts["other"])] if kind(parts.get("other")) == "item" else []
            yield from (reach.to_reaching(actor, each) for each in named if kind(each) != "character")
        thing, _, done = event.partition("_")
        if thing in ("passage", "container") and kind(shut := str(parts.get(thing))) in ("passage", "item"):
            if done == "opened":
                yield reach.to_unlocking(shut)
            elif done == "unlocked":
                yield reach.to_turning_key(shut)
