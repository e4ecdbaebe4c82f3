"""The whole file."""

# ruff: noqa: RUF012  (Pydantic copies a mutable default for each instance)

import json
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    Field,
    field_validator,
)

from aether.content.scenario.fields import (
    FEW_KEYS,
    LAST_DAY,
    NUMERIC,
    Entry,
    ListOf,
    Name,
    Text,
    TimeOfDay,
    stated,
)
from aether.content.scenario.models.network import TieOrNetwork
from aether.content.scenario.models.people import Agenda, Character, Lore
from aether.content.scenario.models.story import (
    Appointment,
    Attribute,
    Beat,
    Ending,
    Epilogue,
    HostVerb,
    Inference,
    Rule,
    Verb,
)
from aether.content.scenario.models.things import Item, Location, Passage
from aether.content.scenario.models.values import Chosen, OneOrMore
from aether.content.scenario.models.walkthrough import Walkthrough
from aether.rules.story_patterns import StoryPattern


def _or_personas(schema: dict[str, Any]) -> None:
    schema.update(type=["array", "string"], items={"anyOf": [schema["items"], {"type": "string"}]})


def _or_a_file_or_network(schema: dict[str, Any]) -> None:
    schema.update(type=["array", "string", "object"], anyOf=[{"type": ["array", "string"]}, schema["items"]])


class Scenario(Entry):
    """A world for Aether."""

    name: Name
    include: OneOrMore = Field([], exclude=True)  # the reader has merged them by the time that the rest is validated
    """More of the scenario: files, folders or patterns, from this file's folder. They need no `name`."""
    description: Text = ""
    intro: Text = ""
    """What a player reads first."""
    start_minute: TimeOfDay = 480
    """When play starts. It may name the day too: "day 2, 09:00"."""
    start_day: Annotated[int, Field(ge=1, le=LAST_DAY), NUMERIC] = 1
    modules: ListOf[Name] = []
    """The modules to install, by name."""
    settings: Chosen = {}
    templates: Annotated[dict[Name, Text], FEW_KEYS] = {}
    """Wording to use in place of a module's, by key."""
    topics: ListOf[Name] = []
    """Subjects and places that facts mention, and that are not entities."""
    attributes: Annotated[dict[Name, Attribute], FEW_KEYS] = {}
    verbs: Annotated[dict[Name, Verb], FEW_KEYS] = {}
    hosted: bool | None = None
    """Whether a host owns space, and says who perceives what."""
    host_verbs: Annotated[dict[Name, HostVerb], FEW_KEYS] | None = None
    """What that host can play out for a character."""
    locations: ListOf[Location] = []
    characters: ListOf[Character] = Field([], json_schema_extra=_or_personas)
    """People, and the names of CSV files of personas beside this one."""
    items: ListOf[Item] = []
    passages: ListOf[Passage] = []
    agendas: ListOf[Agenda] = []
    ties: ListOf[TieOrNetwork] = Field([], json_schema_extra=_or_a_file_or_network)
    """An edge list, the name of a CSV file beside this one, or a network to generate."""
    lore: ListOf[Annotated[Lore, AfterValidator(stated)]] = []
    inferences: ListOf[Inference] = []
    rules: list[Rule] = []
    """What comes of a belief: each reads one mind, and has it speak, want, feel, conclude or try something."""
    triggers: list[Rule] = []
    """Rules that read the truth, and may change it."""
    chat_logs: ListOf[str | list[dict[str, Any]]] | None = None
    """SillyTavern chats that came before play: each the name of a file beside this one, or its messages."""
    prologue: ListOf[Beat] = []
    """Actions that happen before play starts."""
    schedule: ListOf[Appointment] = []
    endings: ListOf[Ending] = []
    epilogue: ListOf[Epilogue] = []
    """What any ending goes on to tell: who believed what, and why."""
    stories: ListOf[StoryPattern] | None = None
    """Kinds of story for the chronicle to look for, besides those that it knows."""
    walkthroughs: list[Walkthrough] = []
    """Lines to type and what to expect of them, which `aether test` plays."""

    @field_validator("start_minute")
    @classmethod
    def _within_the_day(cls, minute: int) -> int:
        if minute == 1440:
            raise ValueError("Play starts at a minute from 0 to 1439.")
        return minute

    def normal_form(self) -> dict[str, Any]:
        # Not pydantic's JSON mode: a card is kept as it came, and may have half of a surrogate pair in a key.
        normal: dict[str, Any] = json.loads(json.dumps(self.model_dump(exclude_none=True, by_alias=True)))
        return normal
