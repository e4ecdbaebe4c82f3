"""What a trigger does to the world."""

import json
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from aether.agency.rules.book import Rulebook
from aether.agency.rules.matching import Match
from aether.agency.rules.mind_effects import Occurrence, blamed_on, change_minds
from aether.agency.rules.occasions import Occasion
from aether.core.clock import MINUTE
from aether.core.facts import LOCATION, Fact
from aether.core.patterns import filled
from aether.domain.events import WorldEvent, new_event
from aether.domain.guises import body_in
from aether.domain.records import Ending
from aether.domain.tables import tables_of
from aether.domain.world import World
from aether.engine.registries import ModuleRegistry
from aether.language.templates import fill_line, slots_of
from aether.mind.tables import WORLD
from aether.rules import effects
from aether.rules.effects import Effect
from aether.rules.records import Postponed


class Stagehand:
    """Carries out the triggers of one round."""

    def __init__(
        self, world: World, modules: ModuleRegistry, perceive: Callable[[list[WorldEvent], int], None]
    ) -> None:
        self._world, self._tables, self._modules, self._perceive = world, tables_of(world), modules, perceive
        self._seen = len(self._tables.journal.changes)
        self.events: list[WorldEvent] = []

    def run(self, occurrence: Occurrence, listed: Iterable[Effect]) -> None:
        self._emit("trigger_fired", (), trigger=occurrence.rule.name)
        for effect in listed:
            if isinstance(effect, effects.MindEffect):
                change_minds(self._world, self._modules, occurrence, [effect])
            else:
                self._stage(effect, occurrence)

    def run_what_is_due(self, book: Rulebook) -> Iterator[str]:
        """Give the name of each trigger whose `schedule` has come round."""
        postponed, now = self._tables.postponed, self._tables.now // MINUTE
        for minute in sorted(each for each in map(int, postponed.rows) if each <= now):
            due = postponed.rows[str(minute)]
            postponed.set(str(minute), None)
            for name, number, bindings in due:
                rule = book.named(name, WORLD)
                later = rule.every_effect[number : number + 1] if rule else []
                if rule and later and isinstance(later[0], effects.Schedule) and self._world.ending is None:
                    occurrence = Occurrence(rule, Match(json.loads(bindings)), Occasion(WORLD, 0, {}), 0)
                    with blamed_on(rule):
                        self.run(occurrence, later[0].effects)
                    yield name

    def let_it_be_seen(self, *events: WorldEvent) -> None:
        self._perceive([*events], self._seen)
        self._seen = len(self._tables.journal.changes)
        self.events += events

    def _stage(self, effect: Effect, occurrence: Occurrence) -> None:
        world, match = self._world, occurrence.match
        match effect:
            case effects.Tell():
                self._tell(effect, match)
            case effects.Set(fact):
                world.make_true(self._of_bodies(filled(fact, match.bindings)))
            case effects.Give(item, to):
                item, to = match.value(item), self._body(match.value(to))
                world.make_true(Fact(item, LOCATION, to))
                self._emit("item_received", world.determine_witnesses(to), targets=[to], item_id=item)
            case effects.Schedule():
                self._postpone(effect, occurrence)
            case effects.End(text, won):
                names = {slot: world.label(match.value(f"?{slot}")) for slot in slots_of(text)}
                world.end(Ending(fill_line(text, names), won))

    def _body(self, term: Any) -> Any:
        """What a trigger does to a guise, it does to whoever is in it."""
        return body_in(self._tables, term) or term

    def _of_bodies(self, fact: Fact) -> Fact:
        return fact._replace(subject=self._body(fact.subject), value=self._body(fact.value))

    def _tell(self, effect: effects.Tell, match: Match) -> None:
        world = self._world
        hearers = [self._body(match.value(effect.to))] if effect.to else []
        hearers += world.witnesses_in(match.value(effect.room)) if effect.room else ()
        if not (effect.to or effect.room):
            hearers = [who for who in self._tables.members(None) if self._tables.is_player(who)]
        slots = {slot: match.value(f"?{slot}") for slot in slots_of(effect.text)}
        facts = [filled(fact, match.bindings) for fact in effect.facts]
        self._emit("story_told", dict.fromkeys(hearers), wording=effect.text, slots=slots, facts=facts)

    def _postpone(self, effect: effects.Schedule, occurrence: Occurrence) -> None:
        """A time that has passed means the next minute."""
        now, rule, postponed = self._tables.now // MINUTE, occurrence.rule, self._tables.postponed
        minute = str(now + effect.after if effect.after else max(effect.at or 0, now + 1))
        entry = Postponed(rule.name, rule.place_of(effect), json.dumps(occurrence.match.bindings, sort_keys=True))
        postponed.set(minute, (*postponed.rows.get(minute, ()), entry))

    def _emit(self, event_type: str, witnesses: Iterable[str], targets: Iterable[str] = (), **attributes: Any) -> None:
        self.let_it_be_seen(new_event(None, event_type, attributes, [*targets], [*witnesses]))
