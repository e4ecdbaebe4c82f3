"""The commands that only look, and so take no turn."""

from aether.engine.step import RuntimeEngine
from aether.language.en.parser.commands import FREE
from aether.language.words import is_typo, words_of
from aether.modules import built_in_names
from aether.play.narration import notebook, scene
from aether.play.narration.guide import help_text
from aether.play.narration.narrate import Narrator
from aether.play.parser import slips, typed_line
from aether.play.parser.grammar import Grammar
from aether.play.scope import Scope


def asked_for(scope: Scope, phrases: Grammar, text: str) -> tuple[str, tuple[str, ...]] | None:
    """The view that a command asks for, and what it is to be about."""
    words = words_of(text)
    if len(words) == 1 and words[0] not in typed_line.first_words(phrases) and not slips.is_a_word(words[0]):
        text = next((each[0] for each in FREE if len(each) == 1 and is_typo(words[0], each[0])), text)
    view = typed_line.free_view(text)
    return None if view and view[0] not in ("look", "inventory") and _is_taken(scope, phrases, words) else view


def _is_taken(scope: Scope, phrases: Grammar, words: tuple[str, ...]) -> bool:
    """A module's or a world's own verb comes before a view of the same name, and so does a thing called "notes"."""
    opened = [each for each in phrases.opened_by(words[0]) if words[0] in each.verbs]
    if any(each.given or each.spec.module_name not in built_in_names() for each in opened):
        return True
    return bool(opened and words[1:] and scope.matching(words[1:], scope.items))


def show(engine: RuntimeEngine, narrator: Narrator, scope: Scope, view: str, about: tuple[str, ...]) -> None:
    story = narrator.story
    if view == "look" or (not scope.aware and view in ("exits", "inventory")):
        narrator.look()
    elif view == "notes":
        for paragraph in notebook.notes(scope, about):
            story.paragraph([paragraph])
    elif view == "help":
        story.paragraph([help_text(engine, scope.world)])
    elif view in ("saving", "modes"):
        story.paragraph([scope.say(f"parser.{view}")])
    elif view == "time":
        story.paragraph([scene.clock(scope)])
    else:
        story.paragraph(scene.exits(scope) if view == "exits" else scene.inventory(scope))
