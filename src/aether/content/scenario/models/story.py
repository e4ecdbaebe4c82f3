"""What happens: verbs, rules, the prologue, the schedule and endings."""

# ruff: noqa: RUF012  (Pydantic copies a mutable default for each instance)

from typing import Annotated, Any, Self

from pydantic import (
    Field,
    ValidationInfo,
    WithJsonSchema,
    field_validator,
    model_validator,
)

from aether.content.scenario.directory import KINDS
from aether.content.scenario.fields import (
    FEW_KEYS,
    AccusedRef,
    Change,
    CharacterRef,
    Data,
    EntityRef,
    Entry,
    FactEntry,
    ItemRef,
    ListOf,
    Name,
    Statement,
    Text,
    Time,
    context,
)
from aether.content.scenario.models.values import OneOrMore, Share

FACT_PARAMETERS = ("claim", "about")


class Attribute(Entry):
    many: bool = False
    changes: bool = False
    wording: Name | None = None
    denial: Name | None = None
    importance: Share | None = None
    """Above 0.5, such a fact is believed for ever longer after the occasion of learning it is forgotten."""


class Verb(Entry):
    """One that players can type, and rules can wait for with `did`."""

    text_means = "phrases"

    phrases: OneOrMore = []
    """How it is typed: "pray at|to {thing}". By default, as its name."""
    wording: OneOrMore = []
    """What is seen, for each set of slots. By default it is made from the phrase."""
    otherwise: Text = ""
    """What the player is told next, if no trigger fires."""


class HostVerb(Entry):
    """One that a host plays out. `?actor` does it, `?target` is its target, and any other variable a parameter."""

    needs: ListOf[Statement] = []
    achieves: ListOf[Statement] = []
    wording: Text = ""
    """How it is remembered."""
    importance: Share = 0.4


class Inference(Entry):
    """Whoever believes all of `when` concludes `then`. A term such as "?x" is a variable."""

    when: Annotated[ListOf[Statement], Field(min_length=1)]
    then: Statement
    confidence: Share = 0.8
    who: ListOf[CharacterRef] = []


def _parameter(name: str, value: Any, info: ValidationInfo) -> Any:
    """Parameters named like ids are references, and `claim` and `about` are facts."""
    if value is not None and name in FACT_PARAMETERS:
        entry = FactEntry.model_validate(value, context=info.context)
        return entry.model_dump(mode="json", exclude_defaults=True)
    stem, _, ending = name.rpartition("_")
    kind = stem.rpartition("_")[2]
    kinds = [kind] if kind in KINDS else {"container": ["item"], "questioner": ["character"]}.get(kind, KINDS)
    directory = context(info).directory

    def resolved(reference: object) -> object:
        if kinds is KINDS:  # a module's own kind of id may name no entity
            return directory.find(str(reference), kinds) or reference
        return directory.require(str(reference), kinds)

    if ending == "ids" and isinstance(value, list):
        return [resolved(each) for each in value]
    return resolved(value) if ending == "id" and value is not None else value


class Deed(Entry):
    """An action, put through the rules."""

    actor: CharacterRef | None = None
    action: Name | None = None
    target: EntityRef | None = None
    parameters: Annotated[dict[str, Data], FEW_KEYS] = {}

    @field_validator("parameters")
    @classmethod
    def _resolved(cls, parameters: dict[str, Any], info: ValidationInfo) -> dict[str, Any]:
        return {name: _parameter(name, value, info) for name, value in parameters.items()}


class Beat(Deed):
    """One moment of the prologue: an action, changes that no verb makes, or the one and then the other."""

    at: Time | None = None
    sets: ListOf[Change] = []

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if (self.actor is None) != (self.action is None) or not (self.action or self.sets):
            raise ValueError("Give an `actor` and an `action`, or `sets`, or all three.")
        return self


class Appointment(Deed):
    """An action to attempt when the clock reaches `at`."""

    at: Time
    actor: CharacterRef
    action: Name


class Ending(Entry):
    """What an accusation leads to. The first that fits is reached."""

    text: Name
    won: bool
    accused: AccusedRef | None = None
    """By default, anyone."""
    believing: ListOf[Statement] = []
    """What the accuser must believe."""
    holding: ListOf[ItemRef] = []
    """What the accuser must carry."""
    at: Time | None = None
    """Reached at this time, and by no accusation."""


class Epilogue(Entry):
    """A question that any ending goes on to answer: who believed this, and why."""

    about: Statement
    """A term such as "?x" is a variable."""
    heading: Text = ""
    """What the paragraph starts with."""
    who: OneOrMore = []
    """Characters or factions. By default, everyone but players."""
    truth: ListOf[Statement] = []
    """Facts with the same variables. A belief is right if any is so. By default, it is the fact itself."""
    nobody: Text | None = None
    """What is told if nobody believes it. With "", the question is then left out."""

    @field_validator("who")
    @classmethod
    def _known(cls, who: list[str], info: ValidationInfo) -> list[str]:
        return [*map(context(info).directory.character_or_faction, who)]


_SOME = {"type": ["array", "object", "string"]}
_RULE_KEYS = {
    "name": {"type": "string"},
    "who": {"type": ["array", "string"], "description": "Characters or factions. By default, everyone but players."},
    "on": {
        "type": "object",
        "description": "A moment: event, asked, told, shown, given, meets, requested, did or heading.",
    },
    "when": _SOME | {"description": "Conditions, all of which must hold."},
    "unless": _SOME | {"description": "Conditions, none of which may hold."},
    "then": _SOME | {"description": "Effects."},
    "once": {"type": "boolean"},
    "cooldown": {"type": "integer", "minimum": 0},
    "per": {"type": ["array", "string"]},
    "priority": {"type": "integer", "minimum": 0, "maximum": 200},
    "enabled": {"type": "boolean"},
    "meta": {},
}
Rule = Annotated[Any, WithJsonSchema({"type": "object", "properties": _RULE_KEYS, "additionalProperties": False})]
"""It has a reader of its own, which programs and modules use too."""
