"""What a character says in words of its own: a template, picked by its dice."""

from aether.agency.intentions import Step
from aether.agency.view import MindView


def line(view: MindView, key: str, **slots: str) -> str:
    """One of a template's alternatives, which `|` divides, picked by the character's dice."""
    choices = (view._tables.templates.rows.get(key) or view._modules.templates.wordings[key]).split("|")
    chosen = choices[int(view.roll(key) * len(choices))].strip()
    for slot, value in slots.items():
        chosen = chosen.replace(f"{{{slot}}}", value)
    return chosen


def reply(asker: str, **parameters: object) -> Step:
    nature = "lie" if parameters.get("truthfulness") == "lie" else ""
    return Step("answer_question", {"questioner_id": asker, **parameters}, nature=nature)
