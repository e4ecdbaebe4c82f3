"""Everything that a program may rely on, one line each. To record additions: python tests/public_surface.py"""

import enum
import importlib
import inspect
from pathlib import Path

import pydantic
import typer

from aether.cli.app import _application
from aether.repositories import InMemoryStore
from aether.server import Host
from aether.server.app import create_app

PINNED = Path(__file__).parent / "compatibility" / "public-surface.txt"
MODULES = (
    *("aether", "aether.ai", "aether.ai.graph", "aether.companion", "aether.content", "aether.content.cards"),
    *("aether.errors", "aether.experiments", "aether.modules", "aether.modules.base", "aether.repositories"),
    "aether.server",
)
ALSO = (
    *("aether.ai.model:chat_model", "aether.ai.options:Option", "aether.server.app:create_app"),
    *("aether.mind.memory:Memory", "aether.mind.knowledge:Knowledge", "aether.mind.aims:GoalManager"),
    *("aether.mind.views:Belief", "aether.mind.views:MemoryRecord", "aether.mind.decisions:Decision"),
    *("aether.domain.interactions:InteractionResult", "aether.domain.interactions:SimulationResult"),
    *("aether.domain.interactions:TurnReport", "aether.domain.events:EventStore", "aether.domain.session:Timeline"),
)


def surface():
    """A line holds one promise, so whatever breaks one makes a line vanish, and an addition only adds lines."""
    return sorted({*_python(), *_commands("aether", typer.main.get_command(_application())), *_routes()})


def _python():
    named = [each.split(":") for each in ALSO]
    for name in MODULES:
        module = importlib.import_module(name)
        own = (each for each, found in vars(module).items() if getattr(found, "__module__", "") == name)
        named += [(name, each) for each in getattr(module, "__all__", own) if each[0] != "_"]
    described = set()
    for module, name in named:
        found, path = getattr(importlib.import_module(module), name), f"{module}.{name}"
        yield path
        if id(found) not in described:
            described.add(id(found))
            yield from _class(path, found) if inspect.isclass(found) else _call(path, found)


def _class(path, cls):
    ours = [each for each in cls.__mro__ if each.__module__.startswith("aether")]
    if issubclass(cls, BaseException):
        yield from (f"{path} is a {each.__name__}" for each in cls.__mro__[1:-3])
    elif issubclass(cls, enum.Enum):
        yield from (f"{path}.{each.name} = {each.value}" for each in cls)
    elif issubclass(cls, pydantic.BaseModel):
        yield from (f"{path}.{name}" for name in cls.model_fields)
    elif any("__init__" in vars(each) or "_fields" in vars(each) for each in ours):
        yield from _call(path, cls)
    for name in {name for each in ours for name in vars(each) if name[0] != "_" and name != "model_config"}:
        yield f"{path}.{name}"
        if inspect.isroutine(found := getattr(cls, name, None)):
            yield from _call(f"{path}.{name}", found)


def _call(path, function):
    if not (inspect.isfunction(function) or inspect.ismethod(function) or inspect.isclass(function)):
        return
    parameters = [each for each in inspect.signature(function).parameters.values() if each.name != "self"]
    needed = [each.name for each in parameters if each.default is each.empty and "VAR" not in each.kind.name]
    yield f"{path}({', '.join(needed)})"
    for place, each in enumerate(parameters):
        plain = isinstance(each.default, bool | int | float | str | None)
        position = f" at {place}" if each.kind <= each.POSITIONAL_OR_KEYWORD else ""
        yield f"{path} takes {each.name}{position}" + f" = {each.default!r}" * plain


def _commands(path, command):
    yield from (f"{path} {name}" for each in command.params for name in each.opts)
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
        yield from (f"http {name.split('-')[0].split('__')[-1]}.{field}" for field in schema.get("properties", ()))


if __name__ == "__main__":
    promised = PINNED.read_text("utf-8").splitlines() if PINNED.exists() else []
    PINNED.write_text("\n".join(sorted({*promised, *surface()})) + "\n", "utf-8")
