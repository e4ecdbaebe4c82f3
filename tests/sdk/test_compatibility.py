"""Programs written for aether-sim: its import paths, its fields, and the two programs of its README."""

import subprocess
import sys
from importlib import import_module

import pytest
from pydantic import BaseModel, Field

from aether import Aether, WorldAction
from aether.domain.actions import Action
from aether.domain.events import WorldActionEvent, WorldEvent
from aether.domain.world import World
from aether.engine.registries import ModuleRegistry
from aether.modules import InventoryModule
from aether.modules.base import AetherModule

NAMES = {
    "aether": "Aether AetherModule Action WorldAction WorldActionEvent WorldEvent World Session Character Location "
    "Item PresentationStyle PresentationCallbacks PresentationChunk InteractOptions SceneSummary",
    "aether.modules": "InventoryModule NavigationModule DialogueModule DetectiveModule SocialModule AccessModule "
    "ContainerModule TimeModule",
    "aether.content": "load_scenario ScenarioLoadError",
    "aether.cognition": "CognitiveEngine CognitiveResult Perception PerceptionProcessor Memory MemoryRecord "
    "MemorySummary WorkingMemoryItem Belief Knowledge",
    "aether.components.shared": "AetherError AetherValidationError UnknownActionError UnknownEventError "
    "ModuleNotFoundError",
    "aether.repositories": "Store InMemoryStore RepositoryError NotFoundError DuplicateError",
    "aether.domain.events": "EventStore",
    "aether.domain.interactions": "InteractionStatus RuntimeTrace DialogueLine TurnReport TurnDecision OpenQuestion",
    "aether.domain.presentation": "PresentationStyle",
    "aether.cognition.perception": "Perception",
    "aether.cognition.knowledge": "Belief Knowledge",
    "aether.cognition.memory": "Memory MemoryRecord MemorySummary WorkingMemoryItem PinnedFact RecallPack",
    "aether.domain.relationship": "Relationship RelationshipDelta",
}
FIELDS = {
    "domain.actions.Action": "id actor_id target_id target_ids data witnesses",
    "domain.actions.WorldAction": "type module version parameters",
    "domain.events.WorldActionEvent": "type module version attributes",
    "domain.events.WorldEvent": "id world_id session_id branch_id interaction_id actor_id target_ids data witnessed_by "
    "occurred_at schema_version",
    "domain.world.SimulationResult": "accepted reason action_id events perception_count memory_count beliefs_formed "
    "relationship_deltas",
    "domain.interactions.InteractionResult": "interaction_id status dialogue narrative events report",
    "domain.interactions.RuntimeTrace": "steps model_calls reject_reasons",
    "domain.interactions.DialogueLine": "character_id character_name text emotion",
    "domain.interactions.TurnReport": "decisions reject_reasons event_types speaking_event_types dialogue_line_count "
    "npc_action_types perception_count memory_count beliefs_formed scene_summary relationship_deltas "
    "open_question_ids open_questions",
    "domain.interactions.TurnDecision": "kind action_type actor_id accepted rejection source reason",
    "domain.interactions.OpenQuestion": "event_id topic speaker_id listener_ids",
    "domain.presentation.PresentationStyle": "tone length pov sfw rails",
    "domain.presentation.InteractOptions": "style max_steps max_npc_actions",
    "domain.presentation.SceneSummary": "text location_id character_ids tension open_threads",
    "domain.relationship.RelationshipDelta": "from_character_id to_character_id trust_delta affinity_delta fear_delta "
    "suspicion_delta reason event_id",
    "domain.session.Branch": "id parent_branch_id fork_turn_id created_at",
    "domain.session.Turn": "id branch_id number interaction_id created_at",
    "cognition.Perception": "character_id event_id summary perspective importance emotional_weight emotion tags "
    "participant_ids location_ids",
}


def lacks(thing, names):
    return [name for name in names.split() if not hasattr(thing, name)]


@pytest.mark.parametrize("path", NAMES)
def test_import_paths(path):
    assert lacks(import_module(path), NAMES[path]) == []


@pytest.mark.parametrize("path", FIELDS)
def test_model_fields(path):
    module, _, name = f"aether.{path}".rpartition(".")
    assert set(FIELDS[path].split()) <= set(getattr(import_module(module), name).model_fields)


def test_fields_of_what_a_world_hands_out(house):
    world, ada = house.world, house.ada
    for number in range(6):
        record = ada.remember(f"Clue {number}.", None, 0.9, 0.1, "awe", [], ["clue"], ["ben"], ["hall"])
    ada.memory.consolidate(limit=2)
    belief = ada.learn("Ben can cook.", "true", 0.5, [])
    for thing, names in [
        (world, "metadata state locations characters items sessions events engine passages agendas clock"),
        (ada, "identity state personality memory knowledge goals relationships inventory capabilities planner"),
        (ada.personality, "traits values fears speaking_style"),
        (ada.memory, "working episodic semantic pinned consolidated_ids"),
        (ada.memory.working[0], "id text source_event_ids importance created_at"),
        (ada.memory.semantic[0], "id statement source_memory_ids confidence created_at"),
        (record, "id summary perspective source_event_ids importance emotional_weight emotion confidence tags"),
        (record, "participant_ids location_ids created_at"),
        (belief, "id proposition believed_value confidence source_event_ids created_at"),
        (ada.knowledge, "beliefs find_by_proposition learn get forget"),
        (ada.pin_fact("Mind the step."), "id key text kind created_at"),
        (ada.recall_pack("clue"), "pinned semantic recent goal_relevant relationship_colored episodic_lines"),
        (ada.update_relationship("ben", 0.1, 0.2, 0.3, 0.4), "target_character_id trust affinity fear suspicion"),
        (ada.add_goal("Win", 60), "id description priority active"),
        (ada.goals, "active completed failed add complete fail prioritize"),
        (world.items["key"], "hidden tags is_container container_open use_mode transform_name transform_description"),
        (world.passages["door"], "id from_location_id to_location_id locked is_open key_item_id bidirectional"),
        (house.session, "current_branch_id timeline history pinned_facts scene_summary history_for_branch"),
    ]:
        assert lacks(thing, names) == []
    assert ada.knows(belief.id)
    ada.forget_belief(belief.id)
    assert not ada.knows(belief.id)


def test_the_quickstart():
    aether = Aether().use(InventoryModule())
    world = aether.create_world(name="Gull Point", description="A lighthouse.")
    stairs = world.create_location(name="Stairs", description="Two hundred steps.")
    player = world.create_character(name="Inspector", role="Player", location_id=stairs.id)
    keeper = world.create_character(name="Oona", role="Keeper", background="Born here.", location_id=stairs.id)
    keeper.add_goal("Keep the light burning.", priority=90)
    keeper.learn("The relief boat is late.", believed_value="true", confidence=0.8)
    keeper.remember("The lamp went out on Sunday.", importance=0.95, emotion="fear")
    log = world.create_item(name="Tide Table", description="Salt-stained.", location_id=stairs.id)

    data = WorldAction(type="pick_up_item", module="inventory", parameters={"item_id": log.id})
    result = aether.step(world, Action(actor_id=player.id, target_id=log.id, data=data))

    assert (result.accepted, result.events[0].type, player.inventory.item_ids) == (True, "item_picked_up", [log.id])
    assert [each.perspective for each in player.memory.episodic] == ["I picked up the Tide Table."]
    assert keeper.memory.episodic[-1].perspective == "I saw Inspector pick up the Tide Table."


class Line(BaseModel):
    text: str = Field(..., description="What is called out.")


class Called(Line):
    speaker_id: str


class CallingModule(AetherModule):
    name = "calling"
    version = "0.1.0"

    def register(self, registry: ModuleRegistry) -> None:
        registry.actions.register(action_type="speak", module_name=self.name, parameter_model=Line, handler=self.call)
        registry.events.register(event_type="called", module_name=self.name, attribute_model=Called)

    def call(self, world: World, action: Action) -> list[WorldEvent]:
        who = action.actor_id
        attributes = {"text": Line.model_validate(action.data.parameters).text, "speaker_id": who}
        data = WorldActionEvent(type="called", module=self.name, attributes=attributes)
        return [WorldEvent(world_id=world.id, actor_id=who, data=data, witnessed_by=world.determine_witnesses(who))]


def test_the_module_tutorial_even_where_it_replaces_a_built_in_verb(stored):
    stored.aether.use(CallingModule())
    assert stored.do("speak", text="Ahoy!").memory_count == 3
    stored.restart()
    assert stored.world.events.by_type("called")[0].data.attributes == {"text": "Ahoy!", "speaker_id": "ada"}


def test_importing_loads_no_extra_starts_no_thread_and_opens_no_file_of_its_own():
    program = """
import sys, threading
opened = []
sys.addaudithook(lambda name, args: name == "open" and opened.append(str(args[0])))
import aether
heavy = "typer click rich prompt_toolkit platformdirs langchain langgraph psycopg fastapi dask onnxruntime".split()
print([name for name in heavy if name in sys.modules], threading.active_count())
print([path for path in opened if path.startswith(aether.__path__[0]) and ".py" not in path[-24:]])
"""
    ran = subprocess.run([sys.executable, "-B", "-c", program], capture_output=True, text=True, check=True)
    assert ran.stdout.splitlines() == ["[] 1", "[]"]
