"""Where rules join the engine. What runs them is imported only once a world has any."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

from aether.agency.changes import Change
from aether.agency.intents import Motive
from aether.agency.rules import events
from aether.agency.view.mind_view import MindView
from aether.domain.events import WorldEvent
from aether.domain.tables import WorldTables
from aether.domain.world import World
from aether.engine.registries import ModuleRegistry
from aether.mind.demands import Demand, Stance
from aether.mind.records import URGE

BEFORE_THE_BUILT_IN = 50


class RuleRunner:
    def __init__(self, modules: ModuleRegistry) -> None:
        self._modules = modules

    def install(self) -> None:
        events.declare(self._modules)
        self._modules.motives.register("rules", _motives, when="owing")
        self._modules.responses.to_request("rules", self._stance, priority=BEFORE_THE_BUILT_IN)

    def has_rules(self, tables: WorldTables) -> bool:
        return bool(self._modules.rules.sources or tables.rules.rows)

    def follow(
        self,
        world: World,
        since: int,
        happened: Sequence[WorldEvent],
        perceive: Callable[[list[WorldEvent], int], None],
    ) -> list[WorldEvent]:
        return self._follow(world, self._modules, since, happened, perceive)

    def check_the_way(self, tables: WorldTables, walker: str, place: str) -> None:
        self._barring(tables, self._modules, walker, place)

    @cached_property
    def _barring(self) -> Callable[..., None]:
        from aether.agency.rules.barring import check_the_way

        return check_the_way

    @cached_property
    def _follow(self) -> Callable[..., list[WorldEvent]]:
        from aether.agency.rules.firing import follow

        return follow

    def _stance(self, view: MindView, demand: Demand) -> Stance | None:
        if not self.has_rules(view._tables):
            return None
        from aether.agency.rules.stances import stance_by_rule

        return stance_by_rule(view, demand)


def _motives(view: MindView) -> Iterator[Motive | Change]:
    if any(duty.kind == URGE for duty in view.duties):
        from aether.agency.rules.urges import motives

        yield from motives(view)
