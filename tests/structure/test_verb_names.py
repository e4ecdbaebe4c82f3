"""A built-in verb is named in its feature's folder. Everything else asks for a role."""

import ast
import re
from functools import cache
from pathlib import Path

import pytest

import aether
from aether.modules import built_in_rules
from aether.modules.base import Role

SOURCE = Path(aether.__file__).parent
VERBS = frozenset(
    name for name, spec in built_in_rules().actions.specs.items() if "_" in name or Role.EVERYDAY not in spec.roles
)
"""But for the everyday ones whose names, such as "set" and "turn", are too common as words to look for."""
UNMISTAKABLE = re.compile(rf"\b(?:{'|'.join(verb for verb in VERBS if '_' in verb)})\b")

MAY_NAME_VERBS = ("modules/", "content/worlds/", "components/")
"""The features, the bundled content, and the import paths of aether-sim."""
HOMONYMS = {
    ("cli/check.py", "message"): "a line of a chat log",
    ("language/en/deeds.py", "open"): "an English word",
    ("language/en/parser/idioms.py", "wait"): "an English command",
    ("language/en/parser/nouns.py", "lock"): "a part of a door",
    ("language/en/parser/nouns.py", "rest"): "as in “the rest of the cake”",
    ("agency/intents.py", "refuse"): "a stance",
    ("language/en/first_person.py", "refuse"): "an English word",
    ("language/en/parser/posts.py", "whisper"): "an English command",
    ("play/transcript/reading.py", "message"): "a key of a stored turn",
    ("ai/graph.py", "message"): "a key of the graph's input",
    ("language/en/model_checks.py", "open"): "an English word, with its synonyms",
    ("language/en/model_checks.py", "close"): "an English word, with its synonyms",
    ("language/en/prompts.py", "rest"): "an English command, in an example for a model",
    ("companion/companion.py", "rest"): "the companion's own method, as the cause of a commit",
    ("content/scenario/population/rooms.py", "message"): "a value of the setting `gossip_by`",
    ("content/updating/keys.py", "open"): "a key of a passage",
    ("core/facts.py", "open"): "the attribute of doors and containers",
    ("core/settings.py", "message"): "a value of the setting `gossip_by`",
    ("domain/records.py", "sleep"): "an activity on an agenda",
    ("domain/session.py", "message"): "a key of a stored turn",
    ("language/en/parser/claims.py", "open"): "the English adjective",
    ("language/en/parser/commands.py", "wake"): "an English word that is no slip for “take”",
    ("language/en/parser/commands.py", "introduce"): "an English command",
    ("mind/views.py", "rest"): "a kind of goal",
    ("rules/read_effects.py", "refuse"): "the effect of a rule that answers a request",
    ("rules/read_effects.py", "whisper"): "a key of the effect `say`",
    ("server/idempotency.py", "request"): "a key of a stored receipt",
}


def verbs_named(text: str) -> set[str]:
    """Each string that is a verb's name, and each name with an underscore, wherever it stands."""
    strings = {node.value for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Constant)}
    return (strings & VERBS) | set(UNMISTAKABLE.findall(text))


@cache
def mentions() -> set[tuple[str, str]]:
    found = set()
    for path in (*SOURCE.rglob("*.py"), *SOURCE.rglob("*.js")):
        name, text = path.relative_to(SOURCE).as_posix(), path.read_text(encoding="utf-8")
        if not name.startswith(MAY_NAME_VERBS):
            named = verbs_named(text) if path.suffix == ".py" else UNMISTAKABLE.findall(text)
            found |= {(name, verb) for verb in named}
    return found


def test_no_verb_is_named_outside_its_feature():
    assert sorted(mentions() - HOMONYMS.keys()) == []


def test_every_excuse_is_still_needed():
    assert sorted(HOMONYMS.keys() - mentions()) == []


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ('if action.type in ("move", "sail"): pass', {"move"}),
        ('match verb:\n    case "hide": pass', {"hide"}),
        ("x = 1  # as pick_up_item does", {"pick_up_item"}),
        ('cause = f"step: say_to by {who}"', {"say_to"}),
        ('item.move_to("a move")', set()),
    ],
)
def test_a_name_is_found_however_it_is_written(text, named):
    assert verbs_named(text) == named


def test_no_role_is_a_verbs_name_in_disguise():
    assert VERBS.isdisjoint(Role)
