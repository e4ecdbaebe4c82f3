"""The phrases that invoke a verb, and the ways in which typed words can fit one."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, get_args, get_origin

from aether.core.verb_phrases import PIECE, SPEECH, with_parameters
from aether.domain.tables import tables_of
from aether.domain.world import World
from aether.engine.host_verbs import modules_in
from aether.engine.registries import ModuleRegistry
from aether.engine.roles import Role
from aether.engine.verbs import ActionRegistry, ActionSpec
from aether.language.en.parser.labels import ANY_PREPOSITION, SLOT_NAMES, WORTH_SHOWING
from aether.language.en.vocabulary import POSSESSIVE
from aether.language.words import words_of

LONGEST_NOUN = 24
"""In words. It leaves room for a list of things."""

_KIND_BY_NAME = {
    "container": "container",
    "item": "item",
    "location": "place",
    "room": "place",
    "passage": "door",
    "door": "door",
    "character": "person",
    "person": "person",
}


class Literal(NamedTuple):
    choices: tuple[str, ...]
    optional: bool = False


class Slot(NamedTuple):
    name: str
    kind: str
    optional: bool = False


Piece = Literal | Slot
Spans = dict[Slot, tuple[int, int]]


class Phrase(NamedTuple):
    spec: ActionSpec
    pieces: tuple[Piece, ...]
    habit: bool = False
    given: tuple[tuple[str, str], ...] = ()
    """Parameters that the phrase itself supplies. Those of a world's own verb say which it is."""

    @property
    def is_everyday(self) -> bool:
        return Role.EVERYDAY in self.spec.roles

    @property
    def verbs(self) -> tuple[str, ...]:
        return self.pieces[0].choices if isinstance(self.pieces[0], Literal) else ()

    @property
    def slots(self) -> list[Slot]:
        return [piece for piece in self.pieces if isinstance(piece, Slot)]

    def worded(self, fillers: Mapping[Slot, str]) -> str:
        """The phrase in its first wording. Few of its optional words are worth showing."""
        parts = [
            fillers.get(piece, "") if isinstance(piece, Slot) else piece.choices[0]
            for piece, after in zip(self.pieces, (*self.pieces[1:], None), strict=True)
            if isinstance(piece, Slot)
            or not piece.optional
            or (piece.choices[0] in WORTH_SHOWING and isinstance(after, Slot))
        ]
        return " ".join(filter(None, parts)).replace(" ,", ",")

    @property
    def usage(self) -> str:
        names = {slot: SLOT_NAMES.get(slot.kind, slot.kind.upper()) for slot in self.slots}
        return self.worded({slot: f"[{name}]" if slot.optional else name for slot, name in names.items()})


@lru_cache(maxsize=4096)
def compiled(phrase: str) -> tuple[Piece, ...]:
    pieces: list[Piece] = []
    for bracket, name, kind, literal in PIECE.findall(phrase):
        if kind:
            pieces.append(Slot(name, kind, bool(bracket)))
        elif literal == POSSESSIVE:
            pieces.append(Literal((POSSESSIVE,), bool(bracket)))
        elif "|" in literal or literal == ",":
            pieces.append(Literal(tuple("".join(words_of(each)) or each for each in literal.split("|")), bool(bracket)))
        else:
            pieces += [Literal((word,), bool(bracket)) for word in words_of(literal)]
    return tuple(pieces)


class Grammar(tuple[Phrase, ...]):
    @cached_property
    def verbs(self) -> frozenset[str]:
        return frozenset(verb for phrase in self for verb in phrase.verbs)

    @cached_property
    def roles(self) -> frozenset[str]:
        return frozenset(role for phrase in self for role in phrase.spec.roles)

    @cached_property
    def for_requests(self) -> "Grammar":
        """What someone can be asked to do. Of the phrases with no verb, only a bare direction."""
        return Grammar(phrase for phrase in self if phrase.verbs or Role.TRAVEL in phrase.spec.roles)

    @cached_property
    def but_for_everyday_deeds(self) -> "Grammar":
        return Grammar(phrase for phrase in self if phrase.given or not phrase.is_everyday)

    def is_a_worlds_own(self, words: Sequence[str]) -> bool:
        return any(
            phrase.given and any(True for _ in fits(phrase.pieces, words)) for phrase in self.opened_by(words[0])
        )

    def opened_by(self, word: str) -> Sequence[Phrase]:
        """Those that a line with this first word could fit, in order."""
        if word not in self._opened_by:
            found = [each for each in self if not each.verbs or word in each.verbs or each.pieces[0].optional]
            if word not in self.verbs:
                return found
            self._opened_by[word] = found
        return self._opened_by[word]

    @cached_property
    def _opened_by(self) -> dict[str, list[Phrase]]:
        return {}

    @cached_property
    def speech_verbs(self) -> frozenset[str]:
        talking = (each for each in self if any(slot.kind in SPEECH and slot.name != "_" for slot in each.slots))
        return Grammar(each for each in talking if not each.is_everyday).verbs


def grammar(modules: ModuleRegistry, world: World | None = None) -> Grammar:
    """Every phrase of every installed verb, after those of the world's own."""
    modules = modules_in(tables_of(world), modules) if world else modules
    installed: Grammar = modules.actions.derived(_grammar_of)
    own = tables_of(world).verbs.rows if world else {}
    spec = next(iter(modules.actions.with_role(Role.IMPROVISE)), None)
    if not own or spec is None:
        return installed
    named = ((tuple(spec.fill(Role.IMPROVISE, deed=name)[0].items()), own[name]) for name in sorted(own))
    added = (Phrase(spec, compiled(with_parameters(each)), given=name) for name, verb in named for each in verb.phrases)
    return Grammar([*added, *installed])


def _grammar_of(verbs: ActionRegistry) -> Grammar:
    found = []
    phrased = {spec.module_name for spec in verbs.specs.values() if spec.phrases}
    for spec in verbs.specs.values():
        # A module that gives phrases, and none to this verb, keeps the verb for its characters.
        own = spec.phrases if spec.module_name in phrased else _by_name(spec)
        found += [Phrase(spec, compiled(each)) for each in own]
        found += [Phrase(spec, compiled(each), habit=True) for each in spec.habits]
    return Grammar(found)


def placed(spec: ActionSpec, fillers: Mapping[Slot, Any]) -> tuple[dict[str, Any], str | None]:
    """The parameters and the target that filled slots make. The slot `_` is not passed on."""
    parameters, target = {}, None
    for slot, value in fillers.items():
        if spec.is_target(slot.name):
            target = value
        elif slot.name != "_":
            parameters[slot.name] = [value] if _takes_a_list(spec, slot.name) else value
    return parameters, target


def _takes_a_list(spec: ActionSpec, parameter: str) -> bool:
    field = spec.parameter_model.model_fields.get(parameter)
    return field is not None and any(
        get_origin(each) is list for each in (field.annotation, *get_args(field.annotation))
    )


def _by_name(spec: ActionSpec) -> list[str]:
    """A verb with no phrases is typed as its name and its required parameters, if they can be told apart."""
    slots, texts = [], []
    for name, field in spec.parameter_model.model_fields.items():
        if not field.is_required():
            continue
        if name.endswith(("_id", "_ids")):
            kind = next((kind for part, kind in _KIND_BY_NAME.items() if part in name), "thing")
            slots.append(f"{ANY_PREPOSITION} {{{name}:{kind}}}")
        elif field.annotation in (int, float):
            slots.append(f"{{{name}:{'duration' if name == 'minutes' else 'number'}}}")
        elif field.annotation is str or all(isinstance(each, str) for each in get_args(field.annotation) or [None]):
            texts.append(f"{{{name}:text}}")
        else:
            return []
    verb = " ".join(words_of(spec.action_type))
    return [" ".join([verb, *slots, *texts])] if verb and len(texts) < 2 else []


def fits(pieces: Sequence[Piece], words: Sequence[str], start: int = 0) -> Iterator[Spans]:
    """Each way to share the words out among the pieces, as the span of words that each slot gets."""
    if not pieces:
        if start == len(words):
            yield {}
        return
    piece, rest = pieces[0], pieces[1:]
    if isinstance(piece, Literal):
        if start < len(words) and words[start] in piece.choices:
            yield from fits(rest, words, start + 1)
    else:
        last = len(words) if piece.kind in (*SPEECH, "command") else min(len(words), start + LONGEST_NOUN)
        for end in range(start + 1, last + 1):
            for spans in fits(rest, words, end):
                yield {piece: (start, end), **spans}
    if piece.optional:
        yield from fits(rest, words, start)
    elif isinstance(piece, Slot) and piece.kind == "duration":
        yield from ({piece: (start, start), **spans} for spans in fits(rest, words, start))
