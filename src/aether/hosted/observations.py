"""The host says what happened, and who perceived it."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from hashlib import blake2s
from typing import Annotated, Any

from pydantic import ConfigDict, Field, ValidationError

from aether.core.checks import Prose, Words
from aether.core.deferred import DocumentedModel, fresh
from aether.core.facts import Fact, FactField
from aether.core.settings import Share
from aether.domain.events import WorldEvent, events_of
from aether.domain.hosted import LONGEST_TEXT, MOST_FACTS, check_a_hosts_name, check_a_part, check_words
from aether.domain.interactions import SimulationResult
from aether.domain.presence import Presence, check_onlookers
from aether.domain.tables import WorldTables, tables_of
from aether.domain.world import World
from aether.engine.host_events import OBSERVED, SPOKEN, host_event
from aether.engine.step import RuntimeEngine
from aether.engine.transaction import Transaction, check_retry_key
from aether.errors import AetherValidationError, ObservationError
from aether.journal.component import explain
from aether.language.templates import check_slots
from aether.limits import check_size, quoted
from aether.mind.atomic import atomic

MOST_AT_ONCE = 1000


class Observation(DocumentedModel):
    """Something that happened, and who perceived it."""

    model_config = ConfigDict(extra="forbid")

    text: Annotated[Prose, Field(max_length=LONGEST_TEXT)] = ""
    """How it is remembered. It may have the slots `{actor}`, `{target}` and those of `parts`."""
    actor: str | None = None
    """The character who did it, and so perceives it."""
    target: Words | None = None
    """Whom or what it was done to. A character who is told a `claim` hears it; any other must be a witness."""
    facts: Annotated[list[FactField], Field(max_length=MOST_FACTS)] = fresh(list)
    """What those who perceive it see for themselves."""
    claim: FactField | None = None
    """What the actor said. Each listener weighs it by trust."""
    witnesses: list[str] = fresh(list)
    """With the actor, they perceive it, and know that each other did."""
    unseen: list[str] = fresh(list)
    """They perceive it, and nobody knows."""
    distracted: list[str] = fresh(list)
    """They are taken to have perceived it, and did not."""
    type: str | None = None
    """The type of its event, which a rule can wait for."""
    parts: Annotated[dict[str, Words], Field(max_length=MOST_FACTS)] = fresh(dict)
    """Other names in it, for the text and for rules."""
    importance: Share = 0.5
    """How long it is remembered, and whether it interrupts a character."""


@atomic
def observe(
    world: World, engine: RuntimeEngine, given: Sequence[Observation | Mapping[str, Any]], retry_key: str | None
) -> SimulationResult:
    tables = tables_of(world)
    check_retry_key(retry_key)
    if len(given) > MOST_AT_ONCE:
        raise AetherValidationError(f"A batch has {MOST_AT_ONCE:,} observations at most. Nothing was observed.")
    batch = [_checked(tables, index, each) for index, each in enumerate(given)]
    keys = _keys(batch, retry_key)
    if keys and (earlier := _observed_before(world, *keys)):
        return earlier
    with Transaction(world, "step", OBSERVED, batch[0].actor if len(batch) == 1 else None) as transaction:
        results = [_take_in(world, engine, index, each) for index, each in enumerate(batch)]
        if batch:
            transaction.seal(keys)
        transaction.commit()
    return results[0] if len(results) == 1 else _together(results)


def _checked(tables: WorldTables, index: int, given: object) -> Observation:
    try:
        if isinstance(given, Mapping):
            check_size(given)
            given = Observation.model_validate(given)
        if not isinstance(given, Observation):
            raise AetherValidationError(f"Expected an Observation, not {quoted(given)}.")
        _check(tables, given)
    except ValidationError as error:
        raise ObservationError(index, f"{explain(error)}.") from None
    except AetherValidationError as error:
        raise ObservationError(index, str(error)) from None
    return given


def _check(tables: WorldTables, it: Observation) -> None:
    if it.actor is not None:
        tables.require(it.actor, "character")
    check_onlookers(tables.characters.rows, it.actor, it.witnesses, it.unseen, it.distracted)
    if it.claim is None and not it.text.strip():
        raise AetherValidationError("It needs a `text`, or a `claim`.")
    if it.claim is not None and it.actor is None:
        raise AetherValidationError("A `claim` needs the `actor` who makes it.")
    for fact in (*it.facts, *filter(None, [it.claim])):
        _check_fact(fact)
    if it.type is not None and not (it.type == SPOKEN and it.claim):
        check_a_hosts_name(tables, it.type, "Its type")
    _check_wording(it.text, tuple(it.parts), it.actor is not None, it.target is not None, it.claim is not None)


def _check_fact(fact: Fact) -> None:
    if fact.value is None:
        raise AetherValidationError(f"The fact about {quoted(fact.subject or fact.attribute)} needs a value.")
    check_words(fact)
    check_size(None if isinstance(fact.value, str) and fact.at is None else fact)


@lru_cache(maxsize=1024)
def _check_wording(text: str, parts: tuple[str, ...], has_actor: bool, has_target: bool, has_claim: bool) -> None:
    for part in parts:
        check_a_part(part)
    slots = (*parts, *["actor"] * has_actor, *["target"] * has_target, *["words"] * has_claim)
    check_slots(text, slots, "Its text")


def _keys(batch: Sequence[Observation], retry_key: str | None) -> tuple[str, ...]:
    """What the commit is found by: the key alone, and with what was in the batch."""
    if retry_key is None:
        return ()
    content = blake2s("".join(each.model_dump_json() for each in batch).encode(), digest_size=12).hexdigest()
    return f"observed/{retry_key}", f"observed-as/{content}/{retry_key}"


def _observed_before(world: World, key: str, with_content: str) -> SimulationResult | None:
    history = tables_of(world).history
    if (number := next(history.find(key), None)) is None:
        return None
    if number not in history.find(with_content):
        raise AetherValidationError("This idempotency key was used for another batch. Nothing was observed.")
    return SimulationResult(accepted=True, events=events_of(history.commit(number), world.id))


def _take_in(world: World, engine: RuntimeEngine, index: int, it: Observation) -> SimulationResult:
    def events() -> list[WorldEvent]:
        kind = it.type or (SPOKEN if it.claim else OBSERVED)
        told: dict[str, Any] = {"text": it.text, "facts": it.facts, "parts": it.parts, "importance": it.importance}
        return [host_event(world, kind, it.actor, it.target, claim=it.claim, **told)]

    try:
        return engine.report(world, _presence(tables_of(world), it), events)
    except AetherValidationError as error:
        raise ObservationError(index, str(error)) from None


def _presence(tables: WorldTables, it: Observation) -> Presence:
    people = tables.characters.rows
    is_told = it.claim and it.target in people and it.target not in (*it.unseen, *it.distracted)
    witnesses = dict.fromkeys(filter(None, (it.actor, it.target if is_told else None, *it.witnesses)))
    named = [term for fact in it.facts for term in (fact.subject, fact.value)] + [*it.parts.values()]
    shown = [str(each) for each in named if each in people] if tables.guises.rows else []
    return Presence(tuple(witnesses), tuple(it.unseen), tuple(it.distracted), tuple(shown))


def _together(results: Sequence[SimulationResult]) -> SimulationResult:
    return SimulationResult.model_construct(
        accepted=True,
        events=[event for each in results for event in each.events],
        relationship_deltas=[delta for each in results for delta in each.relationship_deltas],
        perception_count=sum(each.perception_count for each in results),
        memory_count=sum(each.memory_count for each in results),
        beliefs_formed=sum(each.beliefs_formed for each in results),
    )
