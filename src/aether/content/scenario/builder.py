"""Authors a valid scenario into a new world, through the same methods that a program would call."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, get_args

from aether.content.problems import Place, Problems
from aether.content.scenario import minds, models, things
from aether.content.scenario.arguments import all_but, facts
from aether.content.scenario.deeds import action_of, check_action
from aether.content.scenario.installing import install_modules, standard_rules
from aether.content.scenario.things import TALLEST_STACK
from aether.core.checks import already_checked
from aether.core.clock import MINUTES_A_DAY
from aether.core.facts import BELONGS_TO, RESTS_ON, Fact
from aether.domain.actions import Action
from aether.domain.character import Character
from aether.domain.events import WorldActionEvent, WorldEvent
from aether.domain.session import PLAY_BEGINS
from aether.domain.tables import tables_of
from aether.domain.world import World
from aether.engine.faculties import Stage
from aether.engine.host import Host, drafting
from aether.engine.transaction import save
from aether.errors import AetherValidationError
from aether.language.en.epilogue import EPILOGUE
from aether.language.en.narration import TEMPLATES
from aether.language.en.times import moment
from aether.language.suggestions import closest
from aether.rules.written import BadRuleError


def build(
    host: Host,
    scenario: models.Scenario,
    problems: Problems,
    notes: Mapping[str, Any] | None = None,
    finish: Callable[[World], None] | None = None,
) -> World:
    """The world reaches the store in one write, with `notes` and whatever `finish` adds, or not at all."""
    install_modules(host, scenario, problems)
    with drafting(host, scenario.name, scenario.description, hosted=bool(scenario.hosted)) as world:
        tables_of(world).journal.unsaved_notes.update(notes or {})
        _Builder(host, world, scenario, problems).build()
        if finish:
            save(world)  # which has the opening seen, and may set off triggers
            finish(world)
    return world


class _Builder:
    def __init__(self, host: Host, world: World, scenario: models.Scenario, problems: Problems) -> None:
        self._host = host
        self._world = world
        self._scenario = scenario
        self._problems = problems
        self._start = (scenario.start_day - 1) * MINUTES_A_DAY + scenario.start_minute

    def build(self) -> None:
        # `models` has checked the scenario's own values. Cards bring others, and the prologue runs modules' code.
        with already_checked():
            self._set_the_stage()
            self._check_strategies()
            self._create_entities()
        self._deal_cards()
        self._deal_chat_logs()
        with already_checked():
            self._place_items()
            self._join_rooms()
            self._join_people()
            self._give_guises()
            self._give_knowledge(dated=False)
        self._add_rules("rules", self._world.add_rule)
        self._check_prologue()
        if not self._problems:
            self._play_prologue()
        with already_checked():
            self._give_knowledge(dated=True)
            self._give_aims()
        self._plan_ahead()
        self._add_rules("triggers", self._world.add_trigger)
        self._problems.raise_any()

    @contextmanager
    def _at(self, *place: str | int) -> Iterator[None]:
        """Note what the world refuses as a problem of this place in the file, and carry on."""
        try:
            yield
        except AetherValidationError as error:
            self._problems.add(place, str(error))

    def _set_the_stage(self) -> None:
        world, scenario = self._world, self._scenario
        first = min([self._start, *(deed.at for deed in scenario.prologue if deed.at is not None)])
        day, world.clock.minute_of_day = divmod(first, MINUTES_A_DAY)
        world.clock.day = day + 1
        world.metadata.intro, world.metadata.modules = scenario.intro, scenario.modules
        world.meta = scenario.meta
        world.configure(**scenario.settings)
        known = {*self._host.engine.modules.templates.wordings, *TEMPLATES, *EPILOGUE}
        for key, template in scenario.templates.items():
            # A key unlike any known one may be that of a module which is installed later.
            unknown = key not in known and key not in standard_rules().templates.wordings
            if unknown and (close := closest(key, sorted(known), likeness=88)):
                self._problems.add(("templates", key), f"There is no such template. Did you mean {close!r}?")
            world.set_template(key, template)
        for name, attribute in scenario.attributes.items():
            with self._at("attributes", name):
                world.declare_attribute(name, **all_but(attribute, "meta"))
        for name, verb in scenario.verbs.items():
            with self._at("verbs", name):
                world.add_verb(name, **all_but(verb, "meta"))
        for name, its in (scenario.host_verbs or {}).items():
            with self._at("host_verbs", name):
                needs, achieves = facts(its.needs), facts(its.achieves)
                world.add_host_verb(
                    name, needs=needs, achieves=achieves, wording=its.wording, importance=its.importance
                )

    def _check_strategies(self) -> None:
        chosen: dict[Place, dict[str, Any]] = {(): self._scenario.settings}
        chosen |= {("characters", position): who.settings for position, who in enumerate(self._scenario.characters)}
        for place, settings in chosen.items():
            for stage in filter(settings.__contains__, get_args(Stage)):
                with self._at(*place, "settings", stage):
                    self._host.engine.modules.strategies.get(stage, settings[stage])

    def _create_entities(self) -> None:
        world, scenario = self._world, self._scenario
        for position, room in enumerate(scenario.locations):
            with self._at("locations", position):
                things.create_location(world, room)
        for position, person in enumerate(scenario.characters):
            with self._at("characters", position):
                things.create_character(world, person)
        for position, item in enumerate(scenario.items):
            with self._at("items", position):
                things.create_item(world, item)
        made = len(world.locations) + len(world.characters) + len(world.items)
        if made < len(scenario.locations) + len(scenario.characters) + len(scenario.items):
            self._problems.raise_any()  # all else would trip over what is missing

    def _deal_cards(self) -> None:
        if not any(person.card or person.lorebooks for person in self._scenario.characters):
            return
        from aether.content.cards.importing import user_name
        from aether.content.scenario.cards import deal_cards

        user = user_name(self._world)
        for place, person, _ in self._people():
            with self._at(*place, "card"):
                deal_cards(self._world, person, user)

    def _deal_chat_logs(self) -> None:
        if logs := self._scenario.chat_logs:
            from aether.content.scenario.cards import deal_chat_logs

            with self._at("chat_logs"):
                deal_chat_logs(self._world, logs)

    def _place_items(self) -> None:
        for position, item in enumerate(self._scenario.items):
            with self._at("items", position, "inside" if item.inside else "owner"):
                made = self._world.items[item.id]
                things.place_item(self._world, item)
                made.price, made.belongs_to = item.price, item.belongs_to
                if item.belongs_to:
                    self._world.add_lore(Fact(item.id, BELONGS_TO, item.belongs_to), confidence=1.0)
                if item.key:
                    made.key_item_id = item.key
        self._stack_items()

    def _stack_items(self) -> None:
        """All are moved before any is set on another, since moving a thing clears what is on it."""
        items, resting = self._world.items, {item.id: item for item in self._scenario.items if item.on}
        for position, item in enumerate(self._scenario.items):
            below = things.beneath(item.id, resting)
            if below and (len(below) > TALLEST_STACK or items[below[-1]].holder_id not in self._world.locations):
                fault = f"It must come to rest on something that has a `location`, within {TALLEST_STACK} things."
                self._problems.add(("items", position, "on"), fault)
            elif below:
                items[item.id].move_to(items[below[-1]].holder_id)
        for item in resting.values():
            items[item.id].set_property(RESTS_ON, item.on)

    def _join_rooms(self) -> None:
        world, rooms = self._world, list(enumerate(self._scenario.locations))
        for ways_back in (False, True):  # a direction that is written wins over one that is implied
            for position, room in rooms:
                for number, way in enumerate(room.exits):
                    with self._at("locations", position, "exits", number):
                        both = ways_back and not way.one_way
                        world.connect_locations(room.id, way.to, both, direction=way.direction, name=way.name)
        for _, room in rooms:
            for other in room.connections:
                if other != room.id:
                    world.connect_locations(room.id, other)
        for position, door in enumerate(self._scenario.passages):
            with self._at("passages", position):
                things.create_passage(world, door)

    def _join_people(self) -> None:
        for (owner, target), (_, felt) in minds.ties_of(self._scenario, self._world.metadata.seed).items():
            character = self._world.characters[owner]
            character.update_relationship(target, felt.trust, felt.affinity, felt.fear, felt.suspicion)

    def _give_guises(self) -> None:
        for position, item in enumerate(self._scenario.items):
            with self._at("items", position, "disguise"):
                if item.disguise:
                    self._world.items[item.id].disguise = things.disguise(self._world, item.disguise)
        for place, person, character in self._people():
            with self._at(*place, "looks"):
                if person.looks:
                    character.looks = person.looks
            if person.knows or not character.settings.knows_faces:
                character.know_by_sight(*person.knows, *character.relationships.relationships)

    def _people(self) -> Iterator[tuple[Place, models.Character, Character]]:
        for position, person in enumerate(self._scenario.characters):
            yield ("characters", position), person, self._world.characters[person.id]

    def _give_knowledge(self, *, dated: bool) -> None:
        """What is known about a certain time is given after the prologue, so that it is not known before it held."""
        world, scenario = self._world, self._scenario
        for position, lore in enumerate(scenario.lore):
            if (lore.at is not None) == dated:
                with self._at("lore", position):
                    world.add_lore(lore.fact, faction=lore.faction, confidence=lore.confidence)
        for place, person, character in self._people():
            for position, belief in enumerate(person.beliefs):
                if (belief.at is not None) == dated:
                    with self._at(*place, "beliefs", position):
                        character.learn(belief.fact, confidence=belief.confidence, source=belief.source)
            if not dated:
                for memory in person.memories:
                    minds.give_memory(character, memory)
                for pin in person.pins:
                    minds.give_pin(character, pin)
        for position, rule in enumerate(() if dated else scenario.inferences):
            with self._at("inferences", position):
                world.add_inference(facts(rule.when), rule.then.fact, confidence=rule.confidence, who=rule.who)

    def _give_aims(self) -> None:
        for place, person, character in self._people():
            for position, secret in enumerate(person.secrets):
                with self._at(*place, "secrets", position):
                    minds.give_secret(character, secret)
            for position, goal in enumerate(person.goals):
                with self._at(*place, "goals", position):
                    if goal.deadline is not None and goal.deadline < self._start:
                        raise AetherValidationError(f"The deadline comes before play starts on {moment(self._start)}.")
                    minds.give_goal(character, goal)
        for position, entry in enumerate(self._scenario.agendas):
            with self._at("agendas", position):
                times = entry.start_minute, entry.end_minute
                self._world.add_agenda(entry.character, entry.location, *times, activity=entry.activity)

    def _add_rules(self, section: str, add: Callable[[Mapping[str, Any]], object]) -> None:
        for position, rule in enumerate(getattr(self._scenario, section)):
            with self._at(section, position):
                try:
                    add(rule)
                except BadRuleError as error:
                    self._problems.add((section, position, *error.place), error.problem)

    def _plan_ahead(self) -> None:
        for position, deed in enumerate(self._scenario.schedule):
            check_action(self._host.engine.modules, self._problems, ("schedule", position), deed)
            self._schedule(("schedule", position), deed.at, action_of(deed))
        for position, ending in enumerate(self._scenario.endings):
            place = "endings", position
            if ending.at is None:
                terms = all_but(ending, "at", "believing", "meta")
                with already_checked():
                    self._world.add_ending(**terms, believing=facts(ending.believing))
            elif ending.accused or ending.believing or ending.holding:
                fault = "An ending with `at` follows no accusation, so it takes no `accused`, `believing` or `holding`."
                self._problems.add((*place, "at"), fault)
            elif "story_ended" not in self._host.engine.modules.events.specs:
                self._problems.add((*place, "at"), "An ending with `at` needs `mystery` under `modules`.")
            else:
                data = WorldActionEvent(type="story_ended", attributes={"text": ending.text, "won": ending.won})
                self._schedule(place, ending.at, WorldEvent(data=data))
        for position, entry in enumerate(self._scenario.epilogue):
            with self._at("epilogue", position):
                terms = all_but(entry, "about", "truth", "meta")
                self._world.add_epilogue(entry.about.fact, truth=facts(entry.truth), **terms)
        for position, story in enumerate(self._scenario.stories or ()):
            with self._at("stories", position):
                self._world.add_story(**story.model_dump(mode="json", exclude_defaults=True))

    def _schedule(self, place: Place, minute: int, what: Action | WorldEvent) -> None:
        if minute <= self._start:
            fault = f"This is {moment(minute)}, which is not after play starts. Give the day, or use `prologue`."
            self._problems.add((*place, "at"), fault)
        elif not self._problems:  # with any, the prologue may be unplayed, or the action unfit to keep
            self._world.schedule(minute, what)

    def _check_prologue(self) -> None:
        now = self._world.clock.minute
        for position, deed in enumerate(self._scenario.prologue):
            check_action(self._host.engine.modules, self._problems, ("prologue", position), deed)
            if deed.at is not None and not now <= deed.at <= self._start:
                fault = f"before the entry above, at {moment(now)}" if deed.at < now else "after play starts"
                self._problems.add(("prologue", position, "at"), f"This is {moment(deed.at)}, which is {fault}.")
            elif deed.at is not None:
                now = deed.at

    def _play_prologue(self) -> None:
        if self._world.clock.minute < self._start:
            tables_of(self._world).journal.unsaved_notes[PLAY_BEGINS] = self._start
        for position, deed in enumerate(self._scenario.prologue):
            self._wait_until(deed.at or 0)
            with self._at("prologue", position):
                if deed.action and not (result := self._host.step(self._world, action_of(deed))).accepted:
                    raise AetherValidationError(f"{deed.actor} cannot {deed.action}: {result.reason}")
                for fact in facts(deed.sets):
                    self._world.make_true(fact.for_actor(deed.actor or "?actor"))
            if self._problems:
                return  # what follows depends on it
        self._wait_until(self._start)

    def _wait_until(self, minute: int) -> None:
        clock = self._world.clock
        if minute > clock.minute:
            save(self._world)  # so that what was authored is seen at the earlier time
            clock.advance(minute - clock.minute)
