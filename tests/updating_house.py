"""A scenario that uses most of the format, a way to edit it, and a way to compare the worlds that come of it."""

import json
from copy import deepcopy

from aether import Aether
from aether.content import load_scenario, update_scenario
from aether.domain.tables import tables_of
from aether.journal.tables import Table
from aether.journal.values import canonical

GONE = object()

MILL = {
    "name": "The Mill",
    "start_minute": "09:00",
    "attributes": {"cracked": {"wording": "{subject} [be] cracked"}},
    "verbs": {"grind": {"phrases": ["grind {thing}"]}},
    "locations": [
        {"name": "Yard", "description": "Cobbles.", "exits": [{"to": "Loft", "direction": "north"}]},
        {"name": "Loft", "description": "Flour hangs in the light."},
        {"name": "Cellar", "description": "Damp."},
        {"name": "Lane", "description": "Ruts.", "connections": ["Yard"]},
    ],
    "passages": [{"id": "hatch", "name": "hatch", "from_location": "Yard", "to_location": "Cellar"}],
    "characters": [
        {"name": "Visitor", "role": "Player", "location": "Yard"},
        {
            "name": "Tam",
            "location": "Loft",
            "factions": ["millers"],
            "personality": {"traits": ["slow"]},
            "relationships": [{"target": "Visitor", "trust": 0.1}],
            "goals": [{"description": "Keep the mill going"}],
            "beliefs": [
                {"subject": "harvest", "attribute": "quality", "value": "poor"},
                {"proposition": "Rain is due"},
            ],
            "memories": [{"summary": "The river rose in spring."}],
            "secrets": [{"fact": "I water the flour"}],
            "pins": [{"text": "I am the miller."}],
        },
        {"name": "Una", "location": "Lane"},
    ],
    "items": [
        {"name": "lamp", "location": "Yard", "facts": [{"subject": "oil", "attribute": "level", "value": "low"}]},
        {"name": "chest", "location": "Cellar", "is_container": True},
        {"name": "bench", "location": "Cellar", "portable": False},
        {"name": "cap", "owner": "Una"},
        {"name": "flint", "location": "Cellar", "effects": [{"text": "Sparks."}]},
        {"name": "hood", "location": "Cellar", "disguise": {"looks": "a hooded figure"}},
    ],
    "ties": [{"source": "Tam", "target": "Una"}],
    "lore": [{"subject": "toll", "attribute": "size", "value": "small"}, {"proposition": "The weir is old"}],
    "agendas": [{"character": "Una", "location": "Lane", "start_minute": "06:00", "end_minute": "20:00"}],
    "inferences": [{"when": [["?x", "floury", True]], "then": ["?x", "miller", True]}],
    "rules": [{"on": {"asked": "flour"}, "then": {"say": "The finest."}}],
    "triggers": [{"when": [["visitor", "location", "cellar"]], "then": {"tell": "A rat runs."}}],
    "prologue": [{"at": "08:00", "actor": "Tam", "action": "speak", "parameters": {"topic": "Morning."}}],
    "epilogue": [{"about": ["lamp", "location", "?x"]}],
    "schedule": [{"at": "12:00", "actor": "Tam", "action": "speak", "parameters": {"topic": "Noon."}}],
    "endings": [{"text": "It was Tam.", "won": True}],
}


def edited(scenario, changes):
    """By dotted paths, as in {"items.0.name": "torch"}. `+` appends, `^` prepends, and `GONE` deletes."""
    scenario = deepcopy(scenario)
    for path, value in changes.items():
        *steps, last = [int(step) if step.isdigit() else step for step in path.strip().split(".")]
        holder = scenario
        for step in steps:
            holder = (
                holder[step] if isinstance(step, int) else holder.setdefault(step, [] if last in ("+", "^") else {})
            )
        if last in ("+", "^"):
            holder.insert(len(holder) * (last == "+"), value)
        elif value is GONE:
            del holder[last]
        else:
            holder[last] = value
    return scenario


class Game:
    def __init__(self, scenario=MILL, aether=None):
        self.aether, self.scenario = aether or Aether(), scenario
        self.world = load_scenario(self.aether, scenario)
        self.session = self.world.create_session()
        self.aether.save(self.world)

    def type(self, *lines):
        return "\n".join(self.aether.interact(self.world, self.session, line).text for line in lines)

    def edit(self, changes):
        return self.update(edited(self.scenario, changes))

    def update(self, scenario):
        self.scenario = scenario
        return update_scenario(self.aether, self.world, scenario, session=self.session)


HISTORY = {"counters", "names", "numbers", "firings", "agents", "charts", "names_learned", "spells", "guises"}
"""The tables that tell how a world came to be as it is."""


def as_authored(world):
    """All that an author decides, without the numbering that shows in what order it came."""
    tables = tables_of(world)
    found = {
        name.removeprefix("aether."): dict(table.rows)
        for name, table in tables.journal.state.tables.items()
        if isinstance(table, Table) and table.component.digested and name.removeprefix("aether.") not in HISTORY
    }
    for name, unnumbered in {
        "entities": lambda row: row._replace(order=0),
        "placements": lambda row: row.holder,
        "agendas": lambda rows: [row[1:] for row in rows],
        "secrets": lambda rows: [row[1:] for row in rows],
        "pins": lambda rows: [row[1:] for row in rows],
    }.items():
        found[name] = {key: unnumbered(row) for key, row in found[name].items()}
    found["goals"] = sorted(canonical([key.split("\t")[0], *row[1:]]) for key, row in found["goals"].items())
    found["rules"] = [list(world.rules.items()), list(world.triggers.items())]
    found["attributes"] = {
        name: row._replace(changes=name == "cracked" and row.changes)
        for name, row in found["attributes"].items()
        if row.wording or row.many
    }
    found["disguises"] = {item.id: item.disguise[:4] for item in world.items.values() if item.disguise}
    for who in world.characters.values():
        given = (each for each in who.knowledge.all() if each.status == "active" and not each.evidence[-1].memory_id)
        found[f"mind of {who.id}"] = [
            sorted(
                canonical([each.subject, each.attribute, each.value, each.at, each.source, round(each.confidence, 1)])
                for each in given
                if each.attribute not in ("location", "open", "status", "lit", "rests_on")
            ),
            sorted(
                each.model_dump_json(
                    include={
                        "summary",
                        "perspective",
                        "importance",
                        "emotional_weight",
                        "emotion",
                        "tags",
                        "participant_ids",
                        "location_ids",
                    }
                )
                for each in who.memory.episodic
                if not each.source_event_ids and " gone" not in each.summary and "no longer" not in each.summary
            ),
            who.looks if who.looks != "a stranger" else None,
        ]
    return {name: rows for name, rows in json.loads(canonical(found)).items() if rows}
