"""Everything that a program may rely on, one line each. To record additions: python tests/public_surface.py

A line holds one promise, so whatever breaks one makes a line vanish, and an addition only adds lines. Things are named
by the way that a program reaches them, so moving a private file changes no line.
"""

import dataclasses
import enum
import importlib
import inspect
import os
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Literal, Union, get_args, get_origin
from unittest.mock import patch

import anyio
import mcp
import pydantic
import typer
from public_objects import EXPORTED_INSTANCES, REACHED, REACHED_IN_PART, samples

from aether import Aether, AetherValidationError
from aether.ai import TEMPLATES
from aether.ai.graph import GraphState, build_graph
from aether.cli.app import _application
from aether.content import bundled_scenarios, scenario_schema
from aether.repositories import InMemoryStore
from aether.server import Host
from aether.server.app import create_app

PINNED = Path(__file__).parent / "compatibility" / "public-surface.txt"

# All that a module exports, or else the names after the colon. A thing is described under its first path.
IMPORTS = (
    "aether.ai.model: chat_model",
    "aether.ai.options: Option",
    "aether.server.app: create_app",
    "aether.insight: chronicle Story",
    "aether.mind.memory: Memory",
    "aether.mind.knowledge: Knowledge",
    "aether.mind.aims: GoalManager",
    "aether.mind.views: Belief MemoryRecord",
    "aether.mind.decisions: Decision",
    "aether.domain.interactions: InteractionResult SimulationResult TurnReport",
    "aether.domain.events: EventStore",
    "aether.domain.session: Branch Timeline Turn",
    *("aether", "aether.ai", "aether.ai.graph", "aether.companion", "aether.content", "aether.content.cards"),
    *("aether.errors", "aether.experiments", "aether.modules", "aether.modules.base", "aether.repositories"),
    *("aether.server", "aether.agency", "aether.cognition", "aether.mind.recall"),
    # What a store of one's own is written with.
    "aether.journal.commits: Batch Cause Checkpoint Commit EventRow WorldInfo",
    "aether.journal.component: Stored",
    "aether.journal.values: Text decode encode",
    # Where aether-sim keeps things.
    *("aether.cognition.knowledge", "aether.cognition.memory", "aether.domain.relationship", "aether.domain.sessions"),
    *("aether.components.capabilities", "aether.components.goals", "aether.components.inventory"),
    *("aether.components.shared", "aether.components.timeline", "aether.content.scenario", "aether.engine"),
    "aether.cognition.perception: Perception",
    "aether.domain.actions: Action WorldAction",
    "aether.domain.events: WorldActionEvent WorldEvent",
    "aether.domain.interactions: DialogueLine InteractionStatus OpenQuestion RuntimeTrace TurnDecision",
    "aether.domain.interactions: unanswered_questions",
    "aether.domain.presentation: InteractOptions PresentationCallbacks PresentationChunk PresentationStyle",
    "aether.domain.presentation: SceneSummary",
    "aether.domain.world: SimulationResult World",
    "aether.engine.registries: ModuleRegistry",
    "aether.modules.access: AccessModule",
    "aether.modules.containers: ContainerModule",
    "aether.modules.detective: DetectiveModule",
    "aether.modules.dialogue: DialogueModule",
    "aether.modules.inventory: InventoryModule",
    "aether.modules.navigation: NavigationModule",
    "aether.modules.social: SocialModule",
    "aether.modules.time: TimeModule",
    "aether.repositories.contract: StoreContract",
)
# The engine makes these. A program imports them for type hints, or as a base; `REACHED` has the members that it uses.
NAME_ONLY = {
    *("AetherAI", "CapabilitySet", "CognitiveEngine", "InteractionHistory", "Inventory", "MindView"),
    *("Percept", "PerceptionProcessor", "RuntimeEngine", "StoreContract"),
}
# Members by which the engine's layers speak to each other. The manual does not offer them.
NOT_OFFERED = ("Store.prune", "Store.size", "Store.compact", "evidence[0].seq")
PROTOCOLS = ("__contains__", "__delitem__", "__enter__", "__getitem__", "__iter__", "__len__", "__setitem__")
SLOT_KINDS = (
    *("item", "held", "container", "door", "person", "thing", "place", "whereabouts", "acquaintance"),
    *("text", "statement", "question", "duration", "number", "command"),
)


def surface():
    """The lines to record, and all the lines that hold: those, and the same said of a thing's other names."""
    objects = samples()
    common = {
        *_rules(objects["registry"], objects["report"]),
        *_scenarios(),
        *_commands("aether", typer.main.get_command(_application())),
        *_routes(),
        *_tools(),
        *_graph(),
        *_default_model(),
        *(f"sweep column {name}" for name in objects["results"].rows[0]),
        *(f"sweep telling column {name}" for name in objects["results"].tellings[0]),
    }
    to_record, holding = ({*common, *_imports(again), *_objects(objects, again)} for again in (False, True))
    return to_record, holding


def _imports(describe_again):
    described = set()
    for path, found in _importable():
        yield path
        if path.rpartition(".")[2] not in NAME_ONLY and (describe_again or id(found) not in described):
            described.add(id(found))
            yield from _class(path, found) if inspect.isclass(found) else _call(path, found)


def _default_model():
    """`llm` is made from the environment when it is first read, and kept. Nothing is sent to it."""
    module = importlib.import_module("aether.ai.model")
    local = {"OPENAI_BASE_URL": "http://127.0.0.1/v1", "OPENAI_API_KEY": "none"}
    with patch.dict(os.environ, local), patch.dict(vars(module)):
        return ["aether.ai.model.llm"] if hasattr(module, "llm") else []


def _importable():
    """What cannot be imported gives no line, so that the test lists everything that has gone."""
    for entry in IMPORTS:
        path, _, listed = entry.partition(":")
        with suppress(ImportError):
            module = importlib.import_module(path)
            own = [name for name, found in vars(module).items() if getattr(found, "__module__", "") == path]
            for name in listed.split() or getattr(module, "__all__", own):
                if name[0] != "_" and hasattr(module, name):
                    yield f"{path}.{name}", getattr(module, name)


def _objects(objects, describe_again):
    for way in (*EXPORTED_INSTANCES, *REACHED, *REACHED_IN_PART):
        try:
            found = eval(way, dict(objects))
        except AttributeError:
            continue
        if way in REACHED_IN_PART:
            for name in REACHED_IN_PART[way].split():
                yield from _member(f"{way}.{name}", getattr(found, name)) if hasattr(found, name) else ()
            continue
        attributes = (f"{way}.{name}" for name in getattr(found, "__dict__", ()) if name[0] != "_")
        yield from (each for each in attributes if not each.endswith(NOT_OFFERED))
        if way in REACHED or describe_again:
            yield from _members(way, type(found))


def _class(path, cls):
    if issubclass(cls, BaseException):
        yield from (f"{path} is a {each.__name__}" for each in cls.__mro__[1:-3])
    elif issubclass(cls, enum.Enum):
        yield from (f"{path}.{each.name} = {each.value}" for each in cls)
    elif issubclass(cls, pydantic.BaseModel):
        # A setting's default may be tuned: the same seed gives the same story only within a release.
        yield from _parameters(path, cls, with_defaults=cls.__name__ != "Settings")
    elif any("__init__" in vars(each) or "_fields" in vars(each) for each in _ours(cls)):
        yield from _call(path, cls)
    yield from _members(path, cls)


def _ours(cls):
    return [each for each in cls.__mro__ if each.__module__.startswith("aether")]


def _members(path, cls):
    names = {name for each in _ours(cls) for name in vars(each) if name[0] != "_" and name != "model_config"}
    if issubclass(cls, pydantic.BaseModel):
        names |= set(cls.model_fields)
    elif dataclasses.is_dataclass(cls):
        names |= {each.name for each in dataclasses.fields(cls)}
    for name in names:
        yield from _member(f"{path}.{name}", getattr(cls, name, None))
    if not issubclass(cls, pydantic.BaseModel | enum.Enum | tuple | dict):
        yield from (f"{path}.{name}" for name in PROTOCOLS if hasattr(cls, name))


def _member(path, found):
    if path.endswith(NOT_OFFERED):
        return
    yield path
    if inspect.isroutine(found):
        yield from _call(path, found)


def _call(path, function):
    if not (inspect.isfunction(function) or inspect.ismethod(function) or inspect.isclass(function)):
        return
    parameters = [each for each in inspect.signature(function).parameters.values() if each.name != "self"]
    needed = [each.name for each in parameters if each.default is each.empty and "VAR" not in each.kind.name]
    yield f"{path}({', '.join(needed)})"
    for place, each in enumerate(parameters):
        yield from _words(path, each.name, each.annotation)
        position = f" at {place}" if each.kind <= each.POSITIONAL_OR_KEYWORD else ""
        yield f"{path} takes {each.name}{position}{_default(each.default)}"


def _default(value):
    return f" = {value!r}" if isinstance(value, bool | int | float | str | None) else ""


def _parameters(path, model, with_defaults=True):
    """What a Pydantic model lets its caller leave out, and the words that it takes."""
    for name, field in model.model_fields.items():
        if with_defaults and not field.is_required():
            yield f"{path} may omit {name}{_default(field.default)}"
        yield from _words(path, name, field.annotation)


def _words(path, name, annotation):
    if get_origin(annotation) is Literal:
        yield from (f"{path} takes {name} as {word!r}" for word in get_args(annotation))
    elif get_origin(annotation) is Union and str in get_args(annotation):  # some words that it knows, or any other
        yield from _words(path, name, get_args(annotation)[0])


def _rules(registry, report):
    yield from (f"module {name}" for name in registry.installed)
    yield from (f"template {key}" for key in (*registry.templates.wordings, *TEMPLATES))
    yield from (f"system {name}" for name in report.seconds_by_system)
    for stage in ("attention", "retrieval", "reasoning", "planning", "decision"):
        yield from (f"strategy {stage} {name}" for name in registry.strategies.names(stage))
    for verb in registry.list_actions():
        spec = registry.actions.get(verb)
        yield f"verb {verb} of {spec.module_name}"
        yield f"verb {verb} needs the capability {spec.required_capability}"
        yield from (f"verb {verb} takes {name}" for name in spec.parameter_model.model_fields)
        yield from _parameters(f"verb {verb}", spec.parameter_model)
    for event in registry.list_events():
        spec = registry.events.get(event)
        yield f"event {event} of {spec.module_name}"
        yield from (f"event {event} has {name}" for name in spec.attribute_model.model_fields)
    verbs, parameters = Aether().engine.modules.actions, pydantic.create_model("Parameters", what=(str, ...))
    for kind in SLOT_KINDS:
        with suppress(AetherValidationError):
            verbs.register("try", "surface", parameters, lambda world, action: [], phrases=[f"try {{what:{kind}}}"])
            yield f"phrase slot {kind}"


def _scenarios():
    yield from (f"bundled scenario {name}" for name in bundled_scenarios())
    schema = scenario_schema()
    yield from _keys("scenario", schema, schema["$defs"], ())


def _keys(path, schema, definitions, within):
    """Each key by its place in a file, with the words that it takes."""
    if (name := schema.get("$ref", "").rpartition("/")[2]) and name not in within:
        yield from _keys(path, definitions[name], definitions, (*within, name))
    yield from (f"{path} may be {word!r}" for word in schema.get("enum", ()))
    for choice in (*schema.get("anyOf", ()), *schema.get("oneOf", ()), *schema.get("allOf", ())):
        yield from _keys(path, choice, definitions, within)
    for keyword, step in (("items", "[]"), ("additionalProperties", ".*")):
        if isinstance(schema.get(keyword), dict):
            yield from _keys(path + step, schema[keyword], definitions, within)
    for key, part in schema.get("properties", {}).items():
        yield f"{path}.{key}"
        if key not in schema.get("required", ()):
            yield f"{path} may omit {key}{_default(part['default']) if part.get('default') is not None else ''}"
        if key != "settings":  # `aether.Settings` has those
            yield from _keys(f"{path}.{key}", part, definitions, within)


def _commands(path, command):
    for parameter in command.params:
        yield from (f"{path} {name}" for name in parameter.opts)
        if parameter.envvar:
            yield f"{path} reads ${parameter.envvar}"
    for name, each in getattr(command, "commands", {}).items():
        yield f"{path} {name}"
        yield from _commands(f"{path} {name}", each)


def _routes():
    document = create_app(Host(InMemoryStore(), {})).openapi()
    for path, methods in document["paths"].items():
        for method, route in methods.items():
            yield f"http {method.upper()} {path}"
            given = (each["name"] for each in route.get("parameters", ()) if each["in"] != "path")
            yield from (f"http {method.upper()} {path} takes {name}" for name in given)
    for name, schema in document["components"]["schemas"].items():
        shape = name.split("-")[0].split("__")[-1]
        for field, part in schema.get("properties", {}).items():
            yield f"http {shape}.{field}"
            words = part.get("enum") or part.get("anyOf", part.get("oneOf", [{}]))[0].get("enum", ())
            yield from (f"http {shape}.{field} may be {word!r}" for word in words)


def _tools():
    async def listed(save):
        command = ["-m", "aether", "mcp", "manor", "--save", str(save)]
        this_aether = {"PYTHONPATH": str(Path(sys.modules["aether"].__file__).parents[1])}
        server = mcp.StdioServerParameters(command=sys.executable, args=command, env=this_aether)
        with anyio.fail_after(120):
            async with mcp.Client(server) as client:
                return (await client.list_tools()).tools

    with tempfile.TemporaryDirectory() as folder:
        tools = anyio.run(listed, Path(folder) / "agent.db")
    for tool in tools:
        yield f"mcp {tool.name}({', '.join(tool.input_schema.get('required', ()))})"
        yield from (f"mcp {tool.name} takes {name}" for name in tool.input_schema.get("properties", ()))


def _graph():
    yield from (f"graph node {name}" for name in build_graph(Aether()).nodes if name not in ("__start__", "begin"))
    yield from (f"graph state {key}" for key in GraphState.__annotations__ if key != "turn")


if __name__ == "__main__":
    promised = PINNED.read_text("utf-8").splitlines() if PINNED.exists() else []
    to_record, _ = surface()
    PINNED.write_text("\n".join(sorted({*promised, *to_record})) + "\n", "utf-8")
