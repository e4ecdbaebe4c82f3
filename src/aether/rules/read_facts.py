"""Reading a fact in a rule: a list, a mapping or a sentence, as anywhere in a scenario."""

from aether.core.facts import At, Fact, Value
from aether.core.patterns import is_variable
from aether.rules.written import Written

FACT_KEYS = ("subject", "attribute", "value", "at", "denied", "proposition")


def parts_of(fact: Written) -> dict[str, Written]:
    if isinstance(fact.value, list):
        if not 2 <= len(fact.value) <= 4:
            raise fact.wrong("As a list, a fact is [subject, attribute, value], and perhaps a time.")
        return {key: part for key, part in zip(FACT_KEYS, fact.each(), strict=False) if part.value is not None}
    if isinstance(fact.value, dict):
        return {key: fact[key] for key in fact.only(*FACT_KEYS).value}
    return {"proposition": fact}


def read_fact(fact: Written) -> Fact:
    """It may have no value."""
    return fact_from(fact, parts_of(fact))


def read_statement(fact: Written) -> Fact:
    read = read_fact(fact)
    if read.value is None:
        raise fact.wrong("This fact needs a value.")
    return read


def fact_from(fact: Written, parts: dict[str, Written]) -> Fact:
    at, denied = _when(parts.get("at")), "denied" in parts and parts["denied"].flag()
    if "proposition" in parts and "subject" not in parts and "attribute" not in parts:
        value = parts["value"].scalar() if "value" in parts else True
        return Fact(
            None, parts["proposition"].text(), str(value).lower() if value in (True, False) else value, at, denied
        )
    if "proposition" in parts or "subject" not in parts or "attribute" not in parts:
        raise fact.wrong("A fact has either a `subject` and an `attribute`, or a `proposition`.")
    attribute = parts["attribute"].text()
    if is_variable(attribute):
        raise parts["attribute"].wrong("A subject or a value can be a variable, but an attribute cannot.")
    return Fact(_subject(parts["subject"]), attribute, _value(attribute, parts.get("value")), at, denied)


def _subject(subject: Written) -> str:
    word = subject.text()
    with subject.resolving():
        return subject.becomes(word if is_variable(word) else subject.names.subject(word))


def _value(attribute: str, value: Written | None) -> Value:
    given = value and value.scalar()
    if value is None or not isinstance(given, str) or is_variable(given):
        return None if value is None else value.scalar()
    with value.resolving():
        return value.becomes(value.names.value(attribute, given))


def _when(at: Written | None) -> At:
    if at is None or not isinstance(at.value, list):
        return None if at is None else at.world_minute()
    span = [each.world_minute() for each in at.each()]
    if len(span) != 2 or span[0] > span[1]:
        raise at.wrong("A span is a list of two times: the first and the last.")
    return span[0], span[1]
