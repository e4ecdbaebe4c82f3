"""The keys of a walkthrough. It has a reader of its own, so that starting a game builds no model for it."""

from typing import Annotated, Any

from pydantic import WithJsonSchema

MOST_SEEDS = 1000
USUAL_WAIT = 60
LONGEST_WAIT = 14_400

_WORDS = {"type": ["array", "string", "number"]}
_CONDITIONS = {"type": ["array", "object", "string"]}
_YES_OR_WORDS = {"type": ["boolean", "string", "number"]}

STEP_KEYS = {
    "type": {"type": ["string", "number"], "description": "A line to type."},
    "until": _CONDITIONS | {"description": "Wait, or type the line again, until these conditions hold."},
    "within": {"type": "integer", "minimum": 1, "maximum": LONGEST_WAIT, "default": USUAL_WAIT},
    "refused": _YES_OR_WORDS | {"description": "The line is to be refused, perhaps with these words."},
    "understood": {"type": "boolean", "description": "With false, the line is not to be understood."},
    "shown": _WORDS | {"description": "Words that the player has just read."},
    "not_shown": _WORDS | {"description": "Words that the player has not just read."},
    "expect": _CONDITIONS | {"description": "Conditions, as in a trigger, all of which must hold."},
    "expect_not": _CONDITIONS | {"description": "Conditions, none of which may hold."},
    "won": _YES_OR_WORDS | {"description": "The story is won, perhaps by an ending that has these words."},
    "lost": _YES_OR_WORDS | {"description": "The story is lost, perhaps by an ending that has these words."},
    "ended": {"type": "boolean", "description": "Whether the story is over."},
    "meta": {},
}
_STEP = {
    "type": ["object", "string", "number", "array"],
    "description": "A line to type, a mapping, or a list of steps.",
    "properties": STEP_KEYS,
    "additionalProperties": False,
}
WALKTHROUGH_KEYS = {
    "name": {"type": "string"},
    "after": {"type": "string", "description": "An earlier walkthrough, whose steps are played first."},
    "as": {"type": "string", "description": "Whom to play. By default, the role 'player'."},
    "seeds": {"type": ["integer", "array"], "description": "How many seeds, or which. By default, 3."},
    "steps": {"type": "array", "items": _STEP, "minItems": 1},
    "meta": {},
}
Walkthrough = Annotated[
    Any,
    WithJsonSchema(
        {"type": "object", "properties": WALKTHROUGH_KEYS, "required": ["steps"], "additionalProperties": False}
    ),
]
