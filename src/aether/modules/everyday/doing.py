"""What all everyday deeds share: their parameters, their one event, and how its wording is chosen."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Annotated, Any

from pydantic import Field

from aether.core.deferred import DeferredModel
from aether.core.verb_phrases import with_parameters
from aether.domain import scenery
from aether.domain.tables import tables_of
from aether.language.en.deeds import infinitive
from aether.language.en.grammar import singular
from aether.language.words import name_words
from aether.modules.base import Action, Attempt, Item, ModuleRegistry, Refusal, Role, World, WorldEvent, event
from aether.modules.shared.handling import expose
from aether.rules.rule import DEED_DONE

Named = Annotated[str, Field(max_length=200)]


class DeedParams(DeferredModel):
    thing_id: Named | None = None
    """An id, or a piece of scenery by its name: "the carpet"."""
    other_id: Named | None = None
    setting: Named | None = None
    """What a dial is turned to."""


class Doing:
    """One attempt at a deed, on things that the actor can see."""

    def __init__(self, world: World, action: Action, deed: str) -> None:
        params = DeedParams(**action.data.parameters)
        self.world, self.actor, self.deed = world, action.actor_id, deed
        self.thing, self.other, self.setting = params.thing_id, params.other_id, params.setting
        if self.thing is None:
            self.thing, self.other = self.other, None
        for each in filter(None, (self.thing, self.other)):
            if not self._is_at_hand(each):
                raise Refusal("refusal.not_here")
            expose(world, self.actor, each)

    def _is_at_hand(self, thing: str) -> bool:
        world, actor = self.world, self.actor
        if thing in world.locations:  # a thing can be pushed towards the next room
            return self.deed == "push" and thing == self.other and world.leads_to(world.location_of(actor) or "", thing)
        return world.can_see(actor, thing) or scenery.is_in_view(tables_of(world), actor, thing)

    @property
    def item(self) -> Item | None:
        return self.world.get_item(self.thing or "")

    def is_a(self, tag: str, thing: str | None, names: Iterable[str] = ()) -> bool:
        """It has the tag, or one of the `names` that such things go by."""
        item = self.world.get_item(thing or "")
        if item is None and (thing is None or thing in tables_of(self.world).entities.rows):
            return False
        called = name_words(item.name if item else thing or "")
        return (item is not None and tag in item.tags) or (bool(called) and singular(called[-1]) in names)

    def done(self, *cases: str) -> list[WorldEvent]:
        """In the wording for one of the `cases`, or else for what it is done to, or else in the deed's plain one."""
        keys = [f"deed.{self.deed}.{case}" for case in (*cases, *self._cases())] + [f"deed.{self.deed}"]
        key = next(each for each in keys if self.world.template(each) is not None)
        return self.told(self.world.template(key) or "", self.world.template(f"{key}.otherwise") or "")

    def told(self, wording: str, otherwise: str) -> list[WorldEvent]:
        people = [each for each in (self.thing, self.other) if each in self.world.characters and each != self.actor]
        attributes: dict[str, Any] = {"thing_id": self.thing, "other_id": self.other, "setting": self.setting}
        attributes |= {"deed": infinitive(self.deed), "wording": wording, "otherwise": otherwise}
        return [event(self.world, self.actor, DEED_DONE, targets=list(filter(None, people)), **attributes)]

    def _cases(self) -> list[str]:
        if self.thing is None:
            return ["alone"]
        if self.thing in self.world.characters:
            return ["self"] * (self.thing == self.actor) + ["person"]
        item, is_a_door = self.item, self.thing in self.world.passages
        cases = {
            "setting": self.setting,
            "at_someone": self.other in self.world.characters,
            "other": self.other,
            "door": is_a_door,
            "loose": item and item.portable,
        }
        return [case for case, applies in cases.items() if applies]


Outcome = Callable[[Doing], Iterable[WorldEvent]]


def _handle(deed: str, outcome: Outcome, world: World, action: Action) -> Iterable[WorldEvent]:
    return outcome(Doing(world, action, deed))


def declare_deed(
    registry: ModuleRegistry,
    module: str,
    deed: str,
    habits: Sequence[str],
    outcome: Outcome = Doing.done,
    *,
    offered: Sequence[str] = (),
    roles: Iterable[str] = (),
    **more: Any,
) -> None:
    """Its phrases are written as an author's are. Only those that are `offered` are in the help and the options."""
    registry.actions.register(
        deed,
        module,
        DeedParams,
        partial(_handle, deed, outcome),
        phrases=list(map(with_parameters, offered)),
        habits=list(map(with_parameters, habits)),
        roles={Role.EVERYDAY: {}, **{role: {"item": "thing_id"} for role in roles}},
        **more,
    )


def is_tagged(tag: str) -> Callable[[Attempt], bool]:
    def judge(attempt: Attempt) -> bool:
        tags = attempt.sees(attempt.named("anything", "item"), "tags")
        return isinstance(tags, tuple) and tag in tags

    return judge
