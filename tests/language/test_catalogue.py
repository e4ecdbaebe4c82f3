"""Wording is in `language/en` or with a module, and every fixed phrase is both used and there."""

import ast
import re
from functools import cache
from pathlib import Path
from typing import get_args

import aether
from aether import Source
from aether.language.en.phrases import PHRASES
from aether.mind.beliefs.slips import Drift
from aether.mind.records import MemoryCategory

SOURCE = Path(aether.__file__).parent
MARKUP = re.compile(r"\{[a-z_]+(?:'s)?\} \[[a-z/ ]+\]|\{[a-z_]+'s\}|\{(?:actor|subject|target)\}")
MAY_HOLD_TEMPLATES = (
    "language/en/",
    "modules/",
    "content/",
)


@cache
def strings():
    """Each file's string literals, less docstrings."""
    found = {}
    for path in SOURCE.rglob("*.py"):
        nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
        docstrings = {id(node.value) for node in nodes if isinstance(node, ast.Expr)}
        constants = (node.value for node in nodes if isinstance(node, ast.Constant) and id(node) not in docstrings)
        found[path.relative_to(SOURCE).as_posix()] = [each for each in constants if isinstance(each, str)]
    return found


def test_templates_are_written_only_where_wording_belongs():
    templates = [(path, text) for path, texts in strings().items() for text in texts if MARKUP.search(text)]
    assert ("language/en/narration.py", "{actor} [be] in {place}.") in templates
    assert [(path, text) for path, text in templates if not path.startswith(MAY_HOLD_TEMPLATES)] == []


def test_the_fixed_phrases_are_those_that_the_code_asks_for():
    families = "|".join({key.partition(".")[0] for key in PHRASES})
    elsewhere = (texts for path, texts in strings().items() if not re.match("language/en/phrases|modules/", path))
    named = {text for texts in elsewhere for text in texts if re.fullmatch(rf"(?:{families})(?:\.[a-z_]+)+", text)}
    composed = {f"origin.{source}" for source in Source}
    composed |= {f"lore.episode.{category}" for category in MemoryCategory}
    composed |= {f"unknown.{kind}" for kind in ("character", "item", "location")}
    composed |= {f"fact.{shape}.denied" for shape in ("place", "carried", "quality", "property")}
    composed |= {f"slip.{drift}" for drift in get_args(Drift)}
    assert named | composed == set(PHRASES)
