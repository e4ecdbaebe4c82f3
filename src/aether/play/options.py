"""What a character could try, for games that are driven by buttons. It is drawn from what it sees and believes."""

import hashlib
import json
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, islice, product
from math import ceil, prod
from typing import Any, NamedTuple, Self

from aether.core.deferred import DeferredModel
from aether.core.facts import GIVES_GUISE, LOCATION, Fact
from aether.core.mere_words import as_said
from aether.core.patterns import is_variable
from aether.core.verb_phrases import NOUNS, PEOPLE
from aether.domain.actions import Action
from aether.domain.world import World, as_if_saved
from aether.engine.step import RuntimeEngine
from aether.errors import AetherValidationError
from aether.language.en.facts import where
from aether.language.en.parser.labels import ABOUT, WAITS
from aether.language.templates import capitalised
from aether.language.words import name_words
from aether.mind.beliefs.believer import Believer
from aether.mind.naming import phrase as phrased
from aether.play import common_sense
from aether.play.attempts import SeenAttempt
from aether.play.authored import Prompt, Prompts
from aether.play.awaited import deeds_awaited
from aether.play.narration.guide import topics
from aether.play.narration.wording import Wording
from aether.play.parser.grammar import Phrase, Slot, grammar, placed
from aether.play.scope import TOPIC, Scope

MOST_OF_A_FORM = 500
"""How many options one form of a verb gives, such as "ask PERSON about TOPIC", unless the list is narrowed."""
MOST_WEIGHED = 4 * MOST_OF_A_FORM
"""How many combinations are looked at to find them."""
MOST_SEARCHED = 100_000
"""How many combinations of a form are searched for an id. The id of any later one also says where to look."""
MOST_CLAIMS = 12
"""How many beliefs are offered as things to say, the newest first."""
MOST_NAMED = 3
"""How many people or things one search by words can bring up."""

_TALK = ("statement", "question")
_BLANK = "\0"
_NOTHING_HASHED = hashlib.blake2s(digest_size=6)


class Option(DeferredModel):
    id: str
    """The same for the same action by the same character, in any turn and any process.

    In a crowd of several hundred, the id of an option that is off the list may gain a suffix.
    """
    label: str
    action: Action


class OptionPage(DeferredModel):
    items: list[Option]
    total: int
    """How many there are on all the pages."""
    next_offset: int | None
    """The `offset` of the next page, if there is one."""
    complete: bool
    """False if a crowd made the list stop short. Narrowing it with `about` gives the rest."""


def options(engine: RuntimeEngine, world: World, character_id: str) -> list[Option]:
    """The actions that the character has reason to try now. One may still fail: a door may be locked."""
    return as_if_saved(world, lambda: _Menu(engine, world, character_id).listed())


def options_with_roles(engine: RuntimeEngine, world: World, character_id: str, roles: Collection[str]) -> list[Option]:
    return as_if_saved(world, lambda: _Menu(engine, world, character_id).with_roles(roles).listed())


def page_of_options(
    engine: RuntimeEngine, world: World, character_id: str, about: Collection[str], offset: int, limit: int
) -> OptionPage:
    if not all(isinstance(each, int) and not isinstance(each, bool) for each in (offset, limit)):
        raise AetherValidationError(f"`offset` and `limit` must be whole numbers, not {offset!r} and {limit!r}.")
    if not all(isinstance(each, str) for each in about):
        raise AetherValidationError(f"`about` must be an id or a list of ids, not {about!r}.")
    if offset < 0 or limit < 1:
        raise AetherValidationError(f"`offset` must be 0 or more and `limit` 1 or more, not {offset} and {limit}.")

    def page() -> OptionPage:
        menu, end = _Menu(engine, world, character_id), offset + limit
        found = menu.listed(about)
        following = end if end < len(found) else None
        return OptionPage(items=found[offset:end], total=len(found), next_offset=following, complete=menu.complete)

    return as_if_saved(world, page)


def options_for_words(engine: RuntimeEngine, world: World, character_id: str, text: str) -> list[Option]:
    """The usual options and, if a crowd cut those short, all that involve whom or what the text names."""

    def widened() -> list[Option]:
        menu = _Menu(engine, world, character_id)
        found = menu.listed()
        if menu.complete:
            return found
        return _distinct([*found, *(option for each in menu.named_in(text) for option in menu.listed([each]))])

    return as_if_saved(world, widened)


def find_option(engine: RuntimeEngine, world: World, character_id: str, option_id: str) -> Option | None:
    """The option with this id, if the character has it now, whether or not a crowd keeps it off the list."""
    return as_if_saved(world, lambda: _Menu(engine, world, character_id).find(option_id))


class _Choice(NamedTuple):
    """One way to fill a slot."""

    value: Any
    label: str
    involves: tuple[object, ...] = ()
    """The people, things and topics that it is about."""
    more: tuple[tuple[str, Fact], ...] = ()
    """Further parameters that go with it."""
    listeners: frozenset[str] | None = None
    """The only people to whom it is worth putting, if it is not for everyone."""


class _Form(NamedTuple):
    """A phrase, and what each of its slots could be filled with."""

    phrase: Phrase
    slots: list[Slot]
    columns: list[list[_Choice]]

    def fillers(self, picked: Sequence[_Choice]) -> dict[Slot, Any]:
        return {slot: choice.value for slot, choice in zip(self.slots, picked, strict=True)}

    def every_row(self) -> list[list[int]]:
        return [list(range(len(column))) for column in self.columns]

    def at(self, rows: Sequence[int]) -> list[_Choice]:
        return [column[row] for column, row in zip(self.columns, rows, strict=True)]


class _Menu:
    """One character's options at one moment."""

    def __init__(self, engine: RuntimeEngine, world: World, character_id: str) -> None:
        self._character = world.characters[character_id]
        self._scope = Scope(Wording(world, self._character.id))
        self._phrases: Sequence[Phrase] = grammar(engine.modules, world) if world.ending is None else ()
        self._choices: dict[str, list[_Choice]] = {}
        self.complete = True

    def with_roles(self, roles: Collection[str]) -> Self:
        self._phrases = tuple(each for each in self._phrases if not each.spec.roles.keys().isdisjoint(roles))
        return self

    def listed(self, about: Collection[str] = ()) -> list[Option]:
        return _distinct(self._option(form, rows) for form in self._forms() for rows in self._worthwhile(form, about))

    def find(self, option_id: str) -> Option | None:
        verb, _, tail = str(option_id).rpartition("-")
        digest, *pointers = tail.split(".")
        for form in self._forms(verb):
            for rows in _with_digest(form, _pointed_at(form, pointers), digest):
                if self._is_worth_offering(form, form.at(rows)):
                    return self._option(form, rows)
        return None

    def named_in(self, text: str) -> list[str]:
        """Whose names share most words with a text."""
        scope, typed = self._scope, set(name_words(text))
        shared = {each: len(typed.intersection(name_words(scope.label(each)))) for each in scope.known}
        return sorted(filter(shared.get, shared), key=lambda each: -shared[each])[:MOST_NAMED]

    def _forms(self, verb: str | None = None) -> Iterator[_Form]:
        """Phrases of one verb that have the same slots give the same actions, so the first stands for them all."""
        seen: set[object] = set()
        awaited = deeds_awaited(self._scope)
        for phrase in self._phrases:
            slots = [slot for slot in phrase.slots if not slot.optional]
            shape = phrase.spec.action_type, phrase.given, frozenset(slots)
            if verb not in (None, phrase.spec.action_type) or shape in seen or not self._is_allowed(phrase, slots):
                continue
            deed = phrase.given[0][1] if phrase.given else phrase.spec.action_type
            things = [each for each in awaited.get(deed, ()) if len(each) == len(slots)]
            is_confined = bool(things) or bool(phrase.given and slots and deed in awaited)
            if phrase.is_everyday and is_confined and (phrase.habit or phrase.given):
                seen.add(shape)
                yield from self._awaited_forms(phrase, slots, things)
            elif not phrase.habit:
                seen.add(shape)
                yield _Form(phrase, slots, [self._column(phrase, slot) for slot in slots])

    def _awaited_forms(self, phrase: Phrase, slots: list[Slot], awaited: Iterable[tuple[str, ...]]) -> Iterator[_Form]:
        """Nobody wants a button for pulling at everything, so such a deed is offered where a rule waits for it."""
        for things in awaited:
            columns = [
                [each for each in self._column(phrase, slot) if each.value == thing or is_variable(thing)]
                for slot, thing in zip(slots, things, strict=True)
            ]
            yield _Form(phrase, slots, columns)

    def _is_allowed(self, phrase: Phrase, slots: Sequence[Slot]) -> bool:
        kinds = {slot.kind for slot in slots}
        talks_to_nobody = not kinds.isdisjoint(_TALK) and kinds.isdisjoint(PEOPLE)
        is_able = self._character.state.aware or (phrase.spec.while_asleep and not phrase.slots)
        is_allowed = self._character.can(phrase.spec.required_capability)
        return is_able and is_allowed and not talks_to_nobody

    def _column(self, phrase: Phrase, slot: Slot) -> list[_Choice]:
        scope, fields = self._scope, phrase.spec.parameter_model.model_fields
        if slot.kind not in self._choices:
            self._choices[slot.kind] = list(_choices(scope, slot.kind))
        return [
            choice
            for choice in self._choices[slot.kind]
            if all(name in fields for name, _ in choice.more)
            and not (slot.kind in ("thing", "anything") and choice.value == scope.actor)
            and common_sense.could_fill(scope, phrase.spec, slot.kind, choice.value)
        ]

    def _worthwhile(self, form: _Form, about: Collection[str]) -> list[tuple[int, ...]]:
        """The combinations to offer, each as a row of every column."""
        found = {rows for ranges in _narrowed(form, about) for rows in self._bounded(form, ranges, bool(about))}
        return sorted(found)

    def _bounded(self, form: _Form, ranges: list[list[int]], narrowed: bool) -> list[tuple[int, ...]]:
        # With only one slot left to vary there are no pairs to multiply, so all of them can be weighed.
        is_linear = sum(len(rows) > 1 for rows in ranges) <= 1
        weighed = islice(_spread(form, ranges), None if is_linear else MOST_WEIGHED)
        worthwhile = (rows for rows in weighed if self._is_worth_offering(form, form.at(rows)))
        if narrowed and is_linear:
            return list(worthwhile)
        found = list(islice(worthwhile, MOST_OF_A_FORM + 1))
        if len(found) > MOST_OF_A_FORM or (not is_linear and prod(map(len, ranges)) > MOST_WEIGHED):
            self.complete = False
        return found[:MOST_OF_A_FORM]

    def _is_worth_offering(self, form: _Form, picked: Sequence[_Choice]) -> bool:
        for choice in picked:
            if choice.listeners is not None and choice.listeners.isdisjoint(
                each.value for each in picked if each is not choice
            ):
                return False
        fillers, worth_offering = form.fillers(picked), form.phrase.spec.worth_offering
        if worth_offering and not worth_offering(SeenAttempt(self._scope, fillers)):
            return False
        return not common_sense.is_pointless(self._scope, form.phrase, fillers)

    def _option(self, form: _Form, rows: Sequence[int]) -> Option:
        picked = form.at(rows)
        action = common_sense.action_of(self._scope.actor, form.phrase, form.fillers(picked), **_more(picked))
        label = form.phrase.worded({slot: choice.label for slot, choice in zip(form.slots, picked, strict=True)})
        return Option(id=_id_of(form, rows), label=capitalised(label), action=action)


def _narrowed(form: _Form, about: Collection[str]) -> list[list[list[int]]]:
    """Each way to cut the columns down, so that every one of these is involved in one slot or another."""
    ways = [form.every_row()]
    for entity in dict.fromkeys(about):
        ways = [
            [*ranges[:place], [row], *ranges[place + 1 :]]
            for ranges in ways
            for place, column in enumerate(form.columns)
            for row in ranges[place]
            if entity in column[row].involves
        ]
    return ways


def _slowest_first(form: _Form, sizes: Sequence[int]) -> list[int]:
    """The slots, in the order in which their choices are varied."""
    return sorted(range(len(sizes)), key=lambda at: (form.slots[at].kind in NOUNS, sizes[at]))


def _spread(form: _Form, ranges: list[list[int]]) -> Iterator[tuple[int, ...]]:
    """Every combination, in an order that bears cutting short: everyone gets the first topic, then the second."""
    slowest_first = _slowest_first(form, [len(rows) for rows in ranges])
    places = [slowest_first.index(at) for at in range(len(ranges))]
    for rows in product(*(ranges[at] for at in slowest_first)):
        yield tuple(rows[place] for place in places)


def _distinct(found: Iterable[Option]) -> list[Option]:
    """One for each action, and one for each label: two coins are as good as each other."""
    by_id: dict[str, Option] = {}
    for option in found:
        by_id.setdefault(option.id, option)
    return list({option.label: option for option in reversed(by_id.values())}.values())[::-1]


def _more(picked: Sequence[_Choice]) -> dict[str, Fact]:
    return {name: fact for choice in picked for name, fact in choice.more}


def _essence(form: _Form, picked: Sequence[_Choice]) -> bytes:
    parameters, target = placed(form.phrase.spec, form.fillers(picked))
    return json.dumps([target, _more(picked) | parameters | dict(form.phrase.given)], sort_keys=True).encode()


def _digest(essence: bytes) -> str:
    hashed = _NOTHING_HASHED.copy()  # quicker than making one
    hashed.update(essence)
    return hashed.hexdigest()


def _pointer(choice: _Choice) -> str:
    return _digest(json.dumps([choice.value, choice.more]).encode())[:6]


def _id_of(form: _Form, rows: Sequence[int]) -> str:
    """A digest can be found only by trying each combination, so one that is too far on adds a pointer for each slot."""
    picked, sizes, position = form.at(rows), [len(column) for column in form.columns], 0
    for at in _slowest_first(form, sizes):
        position = position * sizes[at] + rows[at]
    pointers = map(_pointer, picked) if position >= MOST_SEARCHED else ()
    return f"{form.phrase.spec.action_type}-{'.'.join([_digest(_essence(form, picked)), *pointers])}"


def _pointed_at(form: _Form, pointers: Sequence[str]) -> list[list[int]]:
    """The rows of each column that an id's pointers leave to be searched."""
    if len(pointers) != len(form.columns):
        return [[]] if pointers else form.every_row()
    return [
        [row for row, choice in enumerate(column) if _pointer(choice) == pointer]
        for column, pointer in zip(form.columns, pointers, strict=True)
    ]


def _with_digest(form: _Form, ranges: list[list[int]], digest: str) -> Iterator[list[int]]:
    """The combinations that have this digest, among the first `MOST_SEARCHED` in the order of listing."""
    if not all(ranges):
        return
    if not ranges:
        yield from [[]] if _digest(_essence(form, [])) == digest else []
        return
    # Writing JSON costs far more than hashing it, so it is written once with a blank in the slot that varies fastest.
    *slower, fastest = _slowest_first(form, [len(rows) for rows in ranges])
    blank = json.dumps(_BLANK).encode()
    fillings = {row: json.dumps(form.columns[fastest][row].value).encode() for row in ranges[fastest]}
    for others in islice(product(*(ranges[at] for at in slower)), ceil(MOST_SEARCHED / len(fillings))):
        rows = dict(zip(slower, others, strict=True))
        picked = [column[rows[at]] if at in rows else _Choice(_BLANK, "") for at, column in enumerate(form.columns)]
        essence = _essence(form, picked)
        for row, filling in fillings.items():
            if _digest(essence.replace(blank, filling)) == digest:
                yield [rows.get(at, row) for at in range(len(ranges))]


def _choices(scope: Scope, kind: str) -> Iterable[_Choice]:
    if kind in NOUNS:
        return (_Choice(each, scope.told_apart(each), (each,)) for each in common_sense.candidates(scope, kind))
    if kind == "duration":
        return (_Choice(minutes, label) for minutes, label in WAITS.items())
    if kind == "question":
        return chain(_prompted(scope), _questions(scope))
    return _statements(scope) if kind == "statement" else ()


def _questions(scope: Scope) -> Iterator[_Choice]:
    for subject in topics(scope):
        label = scope.label(subject)
        yield _Choice(label, ABOUT.format(topic=label), (subject,))
        is_somewhere = scope.kind(subject) != TOPIC or (scope.world.hosted and scope.trail.told((subject, LOCATION)))
        if subject not in scope.in_view and is_somewhere:
            yield _Choice("", where(label), (subject,), (("about", Fact(subject, LOCATION)),))


def _prompted(scope: Scope) -> Iterator[_Choice]:
    """What those who are present have rules for being asked."""
    prompts, listeners = Prompts(scope), dict[Prompt, set[str]]()
    for who in scope.people:
        for prompt in prompts.of(who):
            listeners.setdefault(prompt, set()).add(who)
    for (label, subject, about), people in listeners.items():
        if about is None:
            yield _Choice(label, ABOUT.format(topic=label), (subject,), listeners=frozenset(people))
        else:
            yield _Choice("", label, (subject,), (("about", about),), frozenset(people))


def _statements(scope: Scope) -> Iterator[_Choice]:
    believer = Believer(scope.trail)
    held = [each for topic in scope.trail.topics() for each in believer.beliefs(*topic)]
    news = [each for each in held if not (each.basis.first_hand and scope.room and each.basis.room == scope.room)]
    news = [each for each in news if each.fact.attribute != GIVES_GUISE]
    for each in sorted(news, key=lambda each: -each.support[-1].seq)[:MOST_CLAIMS]:
        clause = phrased(scope.tables, each.fact, each.support[-1].seq, scope.actor)
        involves = each.fact.subject, each.fact.value
        yield _Choice("", f"“{capitalised(clause)}”", involves, (("claim", as_said(each.fact)),))
