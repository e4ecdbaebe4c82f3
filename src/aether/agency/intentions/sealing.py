"""A step that waits for the host, as one text: it may hold someone's words, which erasing must reach."""

import json
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, get_args

from aether.agency.changes import Change, Discharge, LetGo
from aether.core.facts import Fact, WordedFact
from aether.core.mere_words import unmarked
from aether.domain.actions import Action, action_of
from aether.domain.intentions import Intention
from aether.domain.records import IntentionRow
from aether.domain.tables import WorldTables

_CHANGES = {each.__name__: each for each in get_args(Change)}
_FACTS = {"$fact": Fact, "$worded": WordedFact}


class Deed(NamedTuple):
    action_type: str
    parameters: dict[str, Any]
    target: str | None
    label: str
    words: str | None
    beliefs: list[Fact]
    on_trying: list[list[Any]]
    """The changes to its own mind, each as `stored` gives it."""
    on_success: list[list[Any]]
    on_failure: list[list[Any]]
    pause: int

    def action(self, actor_id: str) -> Action:
        return action_of(actor_id, self.action_type, dict(self.parameters), self.target)


def sealed(deed: Deed) -> str:
    return json.dumps(_tagged([*deed]), ensure_ascii=False)


def unsealed(row: IntentionRow) -> Deed | None:
    """None if it has been erased."""
    return None if row.deed.value is None else Deed(*json.loads(row.deed.value, object_hook=_untagged))


def as_told(who: str, row: IntentionRow) -> Intention:
    deed = unsealed(row) or Deed("", {}, None, str(row.deed), None, [], [], [], [], 1)
    action = deed.action(who)
    action.id = row.id
    return Intention.model_construct(
        id=row.id,
        actor_id=who,
        action=action,
        why=str(row.motive),
        label=deed.label,
        to=row.to and unmarked(row.to),
        words=deed.words,
        beliefs=deed.beliefs,
        goal_id=row.goal_id,
        minute=row.minute,
        withdrawn=None if row.withdrawn is None else str(row.withdrawn),
    )


def stored(changes: Iterable[Change]) -> list[list[Any]]:
    return [[type(each).__name__, *_fields(each)] for each in changes]


def revived(tables: WorldTables, who: str, changes: Iterable[list[Any]]) -> Iterator[Change]:
    """A duty or a question that has gone meanwhile needs nothing more."""
    for name, *fields in changes:
        kind = _CHANGES[name]
        if kind is Discharge:
            yield from (each for each in map(Discharge, tables.duties.rows.get(who, ())) if _fields(each) == fields)
        elif kind is LetGo:
            yield from (each for each in map(LetGo, tables.questions.rows.get(who, ())) if _fields(each) == fields)
        else:
            yield kind(*fields)


def _fields(change: Change) -> list[Any]:
    match change:
        case Discharge(duty):
            return [duty.kind, duty.to, str(duty.detail)]
        case LetGo(question):
            return [question.seq]
    return [*change]


def _tagged(value: Any) -> Any:
    if isinstance(value, Fact):
        return {"$worded" if type(value) is WordedFact else "$fact": [*value]}
    if isinstance(value, dict):
        return {key: _tagged(each) for key, each in value.items()}
    return [*map(_tagged, value)] if isinstance(value, list | tuple) else value


def _untagged(value: dict[str, Any]) -> Any:
    for tag, kind in _FACTS.items():
        if tag in value:
            subject, attribute, said, at, denied = value[tag]
            return kind(subject, attribute, said, tuple(at) if isinstance(at, list) else at, denied)
    return value
