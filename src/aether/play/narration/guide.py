"""Help for a player: what can be typed, and what there is to talk about."""

from itertools import groupby

from aether.domain.tables import tables_of
from aether.domain.world import World
from aether.engine.host_verbs import modules_in
from aether.engine.roles import Role
from aether.engine.step import RuntimeEngine
from aether.language.catalogue import worded
from aether.language.en.grammar import without_the
from aether.language.en.parser.commands import FREE
from aether.language.en.vocabulary import ARTICLES, OFFERED
from aether.play.authored import Prompts
from aether.play.narration.wording import Wording
from aether.play.parser.grammar import Literal, Phrase, grammar
from aether.play.scope import TOPIC, Scope


def help_text(engine: RuntimeEngine, world: World | None = None) -> str:
    """What a player can type, from the phrases of the installed verbs and of the world's own."""
    modules = modules_in(tables_of(world), engine.modules) if world else engine.modules
    can_ask = modules.actions.with_role(Role.ASK)
    forms: dict[str, dict[str, None]] = {}
    by_verb = groupby(grammar(engine.modules, world), lambda phrase: (phrase.spec.action_type, phrase.given))
    for (action_type, _), phrases in by_verb:
        shapes: dict[tuple[str, ...], Phrase] = {}  # one wording for each set of slots is enough
        for phrase in (each for each in phrases if not each.habit):
            shapes.setdefault(tuple(sorted(slot.kind for slot in phrase.slots)), phrase)
        for phrase in shapes.values():
            forms.setdefault((phrase.verbs or (action_type,))[0], {})[phrase.usage] = None
    if "go" in forms:
        forms["go"][worded("help.directions")] = None
    verbs = "\n".join([worded("help.verbs"), *(f"  {'; '.join(usages)}" for usages in forms.values())])
    return "\n\n".join(
        [
            verbs,
            *([worded("help.everyday")] if modules.actions.with_role(Role.EVERYDAY) else []),
            *([worded("help.talk")] if can_ask else []),
            worded("help.free"),
            worded("help.habits"),
        ]
    )


def vocabulary(engine: RuntimeEngine, world: World, actor_id: str) -> list[str]:
    """Words and names for completion: the verbs, the ways out, and what the actor sees or knows of."""
    scope = Scope(Wording(world, actor_id))
    pieces = (piece for phrase in grammar(engine.modules, world) for piece in phrase.pieces)
    words = {word for piece in pieces if isinstance(piece, Literal) for word in piece.choices}
    words |= {each[0] for each in FREE if len(each) == 1} | OFFERED
    words |= {way.direction for way in scope.exits if way.direction}
    prompts = Prompts(scope)
    names = [scope.label(entity) for entity in (*scope.known, *(way.to for way in scope.exits))]
    names += [each.label for who in scope.people for each in prompts.of(who) if each.about is None]
    for name in map(without_the, names):
        words |= {name, *name.split()}
    return sorted((word for word in words if len(word) > 1 and word not in ARTICLES), key=lambda w: (w.casefold(), w))


def topics(scope: Scope) -> list[str]:
    """What a character might bring up: first its aims, abstract matters and clues, then people, then other things."""
    noted = {each.via or each.stated.subject for each in scope.tables.evidence_of(scope.actor).rows.values()}

    wanted = {goal.want.subject for goal in scope.world.characters[scope.actor].goals.active if goal.want}

    def rank(entity: str) -> tuple[bool, bool, bool, bool, str]:
        kind = scope.kind(entity)
        return entity not in wanted, kind != TOPIC, entity not in noted, kind != "character", entity

    subjects = (each for each in scope.known if scope.kind(each) in (TOPIC, "character", "item"))
    own = (spell.guise for spell in scope.tables.spells.rows.get(scope.actor, ()))
    named = {*scope.tables.identities(scope.actor).taken_for, *own}
    return sorted((each for each in subjects if each != scope.actor and each not in named), key=rank)


def suggestions(scope: Scope, listener: str) -> list[str]:
    """What to ask someone about: first what they have words of their own for, and within that, the usual order."""
    usual = [each for each in topics(scope) if each != listener]
    place = {subject: number for number, subject in enumerate(usual)}
    own = [each for each in Prompts(scope).of(listener) if each.about is None]
    own.sort(key=lambda each: place.get(each.subject, -1))
    return list(dict.fromkeys([*(each.label for each in own), *map(scope.label, usual)]))
