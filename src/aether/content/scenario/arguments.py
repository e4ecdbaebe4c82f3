"""The entries of a scenario, as the arguments that authoring methods take."""

from collections.abc import Container, Sequence
from typing import Any

from pydantic import BaseModel

from aether.content.scenario.fields import FactEntry
from aether.core.facts import Fact


def facts(entries: Sequence[FactEntry]) -> list[Fact]:
    return [entry.fact for entry in entries]


def only(model: BaseModel, names: Container[str]) -> dict[str, Any]:
    """Not `model_dump`, which would first build a serialiser for each kind of entry."""
    return {name: value for name, value in model if name in names}


def all_but(model: BaseModel, *names: str) -> dict[str, Any]:
    return only(model, type(model).model_fields.keys() - names)
