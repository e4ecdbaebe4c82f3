"""Authors a valid scenario into a new world, through the same methods that a program would call."""

from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import islice
from typing import Any, get_args

from pydantic import BaseModel, ValidationError

from aether.content.problems import Place, Problems, did_you_mean
from aether.content.scenario import models
from aether.content.scenario.fields import FactEntry
from aether.core.checks import already_checked
from aether.core.clock import MINUTES_A_DAY
from aether.core.facts import BELONGS_TO, RESTS_ON, Fact
from aether.domain.actions import Action, WorldAction
from aether.domain.character import Character
from aether.domain.events import WorldActionEvent, WorldEvent
from aether.domain.guises import Disguise
from aether.domain.records import Effect
from aether.domain.tables import tables_of
from aether.domain.world import World
from aether.engine.faculties import Stage
from aether.engine.host import Host, drafting
from aether.engine.registries import ModuleRegistry
from aether.engine.transaction import save
from aether.errors import AetherValidationError, ModuleNotFoundError
from aether.journal.component import explain
from aether.language.en.narration import TEMPLATES
from aether.language.en.times import moment
from aether.language.suggestions import closest
from aether.limits import quoted
from aether.modules import find_module, module_names, standard_modules
from aether.rules.written import BadRuleError

TALLEST_STACK = 20


def build(host: Host, scenario: models.Scenario, problems: Problems, notes: Mapping[str, Any] | None = None) -> World:
    """The world reaches the store in one write, with `notes`, or not at all."""
    _install_modules(host, scenario, problems)
    with drafting(host, scenario.name, scenario.description) as world:
        tables_of(world).journal.unsaved_notes.update(notes or {})
        _Builder(host, world, scenario, problems).build()
    return world


def _install_modules(host: Host, scenario: models.Scenario, problems: Problems) -> None:
    missing = []
    for position, name in enumerate(scenario.modules):
        if name not in host.engine.modules.installed:
            try:
                missing.append(find_module(name))
            except ModuleNotFoundError:
                hint = did_you_mean(name, module_names()) or " Install its package, or pass it to `aether.use` first."
                problems.add(("modules", position), f"There is no module {quoted(name)}.{hint}")
    problems.raise_any()
    host.use(*missing)
    if not scenario.modules and _needs_standard_modules(host.engine.modules, scenario):
        own = dict(host.engine.modules.installed)
        # The host's own come last, as they do on the command line, so that their verbs still win.
        host.use(*(each for each in standard_modules() if each.name not in own), *own.values())


def _needs_standard_modules(installed: ModuleRegistry, scenario: models.Scenario) -> bool:
    """Whether it could not be built without them. Otherwise the choice of rules stays with the host."""
    if (scenario.rules or scenario.triggers or scenario.verbs) and not installed.installed.keys() >= set(
        _standard_rules().installed
    ):
        return True
    if "story_ended" not in installed.events.specs and any(each.at is not None for each in scenario.endings):
        return True
    verbs = {deed.action for deed in (*scenario.prologue, *scenario.schedule) if deed.action}
    return any(verb in _standard_rules().actions.specs for verb in verbs - installed.actions.specs.keys())


@cache
def _standard_rules() -> ModuleRegistry:
    registry = ModuleRegistry()
    for module in standard_modules():
        registry.install(module)
    return registry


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
        known = {*self._host.engine.modules.templates.wordings, *TEMPLATES}
        for key, template in scenario.templates.items():
            # A key unlike any known one may be that of a module which is installed later.
            unknown = key not in known and key not in _standard_rules().templates.wordings
            if unknown and (close := closest(key, sorted(known), likeness=88)):
                self._problems.add(("templates", key), f"There is no such template. Did you mean {close!r}?")
            world.set_template(key, template)
        for name, attribute in scenario.attributes.items():
            with self._at("attributes", name):
                world.declare_attribute(name, **_all_but(attribute, "meta"))
        for name, verb in scenario.verbs.items():
            with self._at("verbs", name):
                world.add_verb(name, **_all_but(verb, "meta"))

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
                world.create_location(**_described(room))
                self._furnish(room)
        for position, person in enumerate(scenario.characters):
            with self._at("characters", position):
                self._create_character(person)
        for position, item in enumerate(scenario.items):
            with self._at("items", position):
                own = _only(item, _ITEM_FIELDS)
                world.create_item(**_described(item), **own, effects=[_effect(each) for each in item.effects])
                self._furnish(item)
        made = len(world.locations) + len(world.characters) + len(world.items)
        if made < len(scenario.locations) + len(scenario.characters) + len(scenario.items):
            self._problems.raise_any()  # all else would trip over what is missing

    def _furnish(self, thing: models.Thing) -> None:
        entity = self._world.entity(thing.id)
        if thing.facts:
            entity.facts = _facts(thing.facts)
        for name, value in thing.properties.items():
            entity.set_property(name, value)

    def _create_character(self, person: models.Character) -> None:
        own = _only(person, {"role", "background", "pronouns", "factions", "capacity"})
        character = self._world.create_character(**_described(person), **own, location_id=person.location)
        self._furnish(person)
        state, character.money = character.state, person.money
        state.status, state.emotion, state.hidden = person.status, person.emotion, person.hidden
        character.configure(**person.settings)
        for key, line in person.lines.items():
            character.set_line(key, line)
        if person.capabilities:
            character.capabilities.capabilities = person.capabilities
        if person.personality:
            for field, value in _only(person.personality, person.personality.model_fields_set - {"meta"}).items():
                setattr(character.personality, field, value)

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
                made.move_to(item.inside or item.owner or item.location)
                made.price, made.belongs_to = item.price, item.belongs_to
                if item.belongs_to:
                    self._world.add_lore(Fact(item.id, BELONGS_TO, item.belongs_to), confidence=1.0)
                if item.key:
                    made.key_item_id = item.key
                if item.owner and item.equipped:
                    inventory = self._world.characters[item.owner].inventory
                    if item.equipped in inventory.equipped:
                        raise AetherValidationError(f"Another item is already in the slot {quoted(item.equipped)}.")
                    inventory.equip(item.id, item.equipped)
        self._stack_items()

    def _stack_items(self) -> None:
        """All are moved before any is set on another, since moving a thing clears what is on it."""
        items, resting = self._world.items, {item.id: item for item in self._scenario.items if item.on}
        for position, item in enumerate(self._scenario.items):
            below = list(islice(_beneath(item.id, resting), TALLEST_STACK + 1))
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
                world.create_passage(
                    door.from_location,
                    door.to_location,
                    locked=door.locked,
                    is_open=door.open,
                    key_item_id=door.key,
                    bidirectional=not door.one_way,
                    direction=door.direction,
                    **_described(door),
                )
                self._furnish(door)

    def _join_people(self) -> None:
        """A character's own `relationships` win over the edge list, and in that a later edge wins."""
        feelings: dict[tuple[str, str], models.Feelings] = {}
        for tie in self._scenario.ties:
            feelings[tie.source, tie.target] = tie
            if not tie.one_way:
                feelings[tie.target, tie.source] = tie
        for person in self._scenario.characters:
            feelings |= {(person.id, each.target): each for each in person.relationships}
        for (owner, target), felt in feelings.items():
            character = self._world.characters[owner]
            character.update_relationship(target, felt.trust, felt.affinity, felt.fear, felt.suspicion)

    def _give_guises(self) -> None:
        for position, item in enumerate(self._scenario.items):
            with self._at("items", position, "disguise"):
                if item.disguise:
                    self._world.items[item.id].disguise = _disguise(self._world, item.disguise)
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
                _give_memories(person, character)
        for position, rule in enumerate(() if dated else scenario.inferences):
            with self._at("inferences", position):
                world.add_inference(_facts(rule.when), rule.then.fact, confidence=rule.confidence, who=rule.who)

    def _give_aims(self) -> None:
        for place, person, character in self._people():
            for position, secret in enumerate(person.secrets):
                with self._at(*place, "secrets", position):
                    terms = _all_but(secret, "fact", "cover", "meta")
                    character.add_secret(secret.fact.fact, cover=secret.cover.fact if secret.cover else None, **terms)
            for position, goal in enumerate(person.goals):
                with self._at(*place, "goals", position):
                    if goal.deadline is not None and goal.deadline < self._start:
                        raise AetherValidationError(f"The deadline comes before play starts on {moment(self._start)}.")
                    want = goal.want.fact if goal.want else None
                    character.add_goal(**_all_but(goal, "want", "meta"), want=want)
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
            self._check_action(("schedule", position), deed)
            self._schedule(("schedule", position), deed.at, _action(deed))
        for position, ending in enumerate(self._scenario.endings):
            place = "endings", position
            if ending.at is None:
                terms = _all_but(ending, "at", "believing", "meta")
                with already_checked():
                    self._world.add_ending(**terms, believing=_facts(ending.believing))
            elif ending.accused or ending.believing or ending.holding:
                fault = "An ending with `at` follows no accusation, so it takes no `accused`, `believing` or `holding`."
                self._problems.add((*place, "at"), fault)
            elif "story_ended" not in self._host.engine.modules.events.specs:
                self._problems.add((*place, "at"), "An ending with `at` needs `mystery` under `modules`.")
            else:
                data = WorldActionEvent(type="story_ended", attributes={"text": ending.text, "won": ending.won})
                self._schedule(place, ending.at, WorldEvent(data=data))

    def _schedule(self, place: Place, minute: int, what: Action | WorldEvent) -> None:
        if minute <= self._start:
            fault = f"This is {moment(minute)}, which is not after play starts. Give the day, or use `prologue`."
            self._problems.add((*place, "at"), fault)
        elif not self._problems:  # with any, the prologue may be unplayed, or the action unfit to keep
            self._world.schedule(minute, what)

    def _check_prologue(self) -> None:
        now = self._world.clock.minute
        for position, deed in enumerate(self._scenario.prologue):
            self._check_action(("prologue", position), deed)
            if deed.at is not None and not now <= deed.at <= self._start:
                fault = f"before the entry above, at {moment(now)}" if deed.at < now else "after play starts"
                self._problems.add(("prologue", position, "at"), f"This is {moment(deed.at)}, which is {fault}.")
            elif deed.at is not None:
                now = deed.at

    def _check_action(self, place: Place, deed: models.Deed) -> None:
        if deed.action is None:
            return
        verbs = self._host.engine.modules.actions.specs
        if deed.action not in verbs:
            self._problems.add(
                (*place, "action"),
                f"No installed module has the action {quoted(deed.action)}.{did_you_mean(deed.action, verbs)} "
                "List its module under `modules`, or pass it to `aether.use` before loading.",
            )
            return
        known = verbs[deed.action].known_parameters
        unknown = [name for name in deed.parameters if known is not None and name not in known]
        for name in unknown:
            hint = did_you_mean(name, sorted(known or ())) or f" It takes: {', '.join(sorted(known or ()))}."
            self._problems.add((*place, "parameters", name), f"{deed.action} has no such parameter.{hint}")
        if not unknown:
            try:
                verbs[deed.action].parameter_model.model_validate(_action(deed).data.parameters)
            except ValidationError as error:
                self._problems.add((*place, "parameters"), f"Bad parameters for {deed.action}: {explain(error)}.")

    def _play_prologue(self) -> None:
        for position, deed in enumerate(self._scenario.prologue):
            self._wait_until(deed.at or 0)
            with self._at("prologue", position):
                if deed.action and not (result := self._host.step(self._world, _action(deed))).accepted:
                    raise AetherValidationError(f"{deed.actor} cannot {deed.action}: {result.reason}")
                for fact in _facts(deed.sets):
                    self._world.make_true(fact.for_actor(deed.actor or "?actor"))
            if self._problems:
                return  # what follows depends on it
        self._wait_until(self._start)

    def _wait_until(self, minute: int) -> None:
        clock = self._world.clock
        if minute > clock.minute:
            save(self._world)  # so that what was authored is seen at the earlier time
            clock.advance(minute - clock.minute)


_ITEM_FIELDS = {"hidden", "portable", "tags", "is_container", "container_open", "locked"}
_ITEM_FIELDS |= {"use_mode", "transform_name", "transform_description"}


def _beneath(item: str, resting: Mapping[str, models.Item]) -> Iterator[str]:
    while item in resting:
        yield (item := resting[item].on or "")


def _give_memories(person: models.Character, character: Character) -> None:
    for memory in person.memories:
        own = _all_but(memory, "participants", "locations", "meta")
        character.remember(**own, participant_ids=memory.participants, location_ids=memory.locations)
    for pin in person.pins:
        character.pin_fact(pin.text, pin.key, pin.kind)


def _described(thing: models.Thing) -> dict[str, Any]:
    return _only(thing, {"id", "name", "description", "article", "aliases", "meta"})


def _facts(entries: Sequence[FactEntry]) -> list[Fact]:
    return [entry.fact for entry in entries]


def _disguise(world: World, given: models.Disguise) -> Disguise:
    person, faction = (given.passes_as, None) if given.passes_as in world.characters else (None, given.passes_as)
    return Disguise(given.looks, person, faction, given.description, given.id)


def _effect(effect: models.Effect) -> Effect:
    sets, needs = tuple(_facts(effect.sets)), tuple(_facts(effect.needs))
    return Effect(effect.target, sets, needs, effect.text, effect.otherwise, effect.consumes)


def _action(deed: models.Deed) -> Action:
    parameters: dict[str, Any] = dict(deed.parameters)
    for name in models.FACT_PARAMETERS:
        if written := parameters.get(name):
            fact = FactEntry.model_construct(**written).fact
            parameters[name] = fact._replace(at=tuple(fact.at)) if isinstance(fact.at, list) else fact
    data = WorldAction(type=deed.action or "", parameters=parameters)
    return Action(actor_id=deed.actor or "", target_id=deed.target, data=data)


def _only(model: BaseModel, names: Container[str]) -> dict[str, Any]:
    """Not `model_dump`, which would first build a serialiser for each kind of entry."""
    return {name: value for name, value in model if name in names}


def _all_but(model: BaseModel, *names: str) -> dict[str, Any]:
    return _only(model, type(model).model_fields.keys() - names)
