"""From a rule as it is written, in a scenario, a module or a call, to a `Rule`."""

from typing import Any

from aether.core.facts import Fact, Value
from aether.core.patterns import is_variable
from aether.language.en.deeds import infinitive
from aether.rules.conditions import ME, variables
from aether.rules.effects import Respond
from aether.rules.read_conditions import ConditionReader, unbound
from aether.rules.read_effects import EffectReader
from aether.rules.read_facts import read_fact
from aether.rules.rule import ANYTHING, DEED_DONE, OTHER, PRESSURES, UNNAMED, Moment, Rule
from aether.rules.written import Names, Written, plain_data

KEYS = ("name", "who", "on", "when", "unless", "then", "once", "cooldown", "per", "priority", "enabled", "meta")
MOMENTS = ("event", "asked", "told", "shown", "given", "meets", "requested", "did", "heading")
HANDINGS = {"shown": "evidence_presented", "given": "item_given"}
"""The moments that are short for an event."""
LONGEST_NAME = 200

AS_WRITTEN = Names()


def read_rule(given: object, *, is_trigger: bool, names: Names = AS_WRITTEN) -> tuple[Rule, dict[str, Any]]:
    """The rule, and its data with ids for names. A rule that has no name of its own is called ""."""
    written = Written([plain_data(given)], 0, (), names).only(*KEYS)
    if is_trigger and "who" in written:
        raise written["who"].wrong("A trigger is nobody's. Put `who` in the conditions and effects that need one.")
    name, who = _name(written), tuple(map(_holder, written["who"].each())) if "who" in written else ()
    if "enabled" in written and not written["enabled"].flag():
        if not name:
            raise written.wrong("To switch a rule off, give its `name`.")
        return Rule(name, is_trigger, who, enabled=False), written.value
    if "on" not in written and not written.value.get("when"):
        raise written.wrong("A rule needs a moment under `on`, or conditions under `when`.")

    bound = set() if is_trigger else {ME}
    moment = _moment(written["on"], bound, is_trigger=is_trigger) if "on" in written else None
    reader = ConditionReader(in_trigger=is_trigger)
    conditions = reader.read(written.get("when"), written.get("unless"), bound)
    rule = Rule(
        name,
        is_trigger,
        who,
        moment,
        conditions,
        EffectReader(bound, in_trigger=is_trigger).read(written["then"]),
        once="once" in written and written["once"].flag(),
        cooldown=written["cooldown"].whole(0) if "cooldown" in written else 0,
        per=tuple(_bound_variable(each, bound) for each in written["per"].each()) if "per" in written else (),
        priority=written["priority"].whole(0, 200) if "priority" in written else None,
        subjects=tuple(sorted(each for each in bound - reader.measured - {ME} if not each.startswith(UNNAMED))),
    )
    _check_responses(rule, written)
    return rule, written.value


def _name(written: Written) -> str:
    name = written["name"].text() if "name" in written else ""
    if len(name) > LONGEST_NAME or not name.isprintable():
        raise written["name"].wrong(f"A rule's name is one line of at most {LONGEST_NAME} characters.")
    return name


def _holder(written: Written) -> str:
    with written.resolving():
        return written.becomes(written.names.character_or_faction(written.text()))


def _bound_variable(written: Written, bound: set[str]) -> str:
    if not is_variable(written.value):
        raise written.not_a('a variable, such as "?x"')
    if written.value not in bound:
        raise unbound(written.value, written)
    return written.text()


def _moment(on: Written, bound: set[str], *, is_trigger: bool) -> Moment:
    key = on.which(MOMENTS, "a moment")
    if "who" in on and not is_trigger:
        raise on["who"].wrong("The moment of a mind rule is its own. Put `who` beside `on`.")
    moment = {"event": _event, "did": _deed}[key](on, is_trigger) if key in ("event", "did") else _encounter(key, on)
    terms = (moment.what.subject, moment.what.value) if isinstance(moment.what, Fact) else (moment.what,)
    bound |= variables(*terms, *(term for _, term in moment.parts))
    return moment


def _event(on: Written, is_trigger: bool) -> Moment:
    parts = [(key.removesuffix("_id"), _part(on[key])) for key in on.value if key != "event"]
    return Moment("event", on["event"].text(), tuple(parts), perceived=not is_trigger or "who" in on)


def _deed(on: Written, is_trigger: bool) -> Moment:
    on.only("did", "thing", "other", "setting", "by", "who")
    parts: list[tuple[str, Value]] = [("deed", infinitive(on["did"].text()))]
    parts += [(key, on[key].entity()) for key in ("thing", "other") if key in on]
    parts += [(part, on[key].entity("character")) for key, part in (("by", "actor"), ("who", "who")) if key in on]
    if "setting" in on:
        if not is_trigger or "who" in on:
            raise on["setting"].wrong("Onlookers cannot make out a `setting`. Only a trigger with no `who` reads it.")
        parts.append(("setting", on["setting"].scalar()))
    return Moment("event", DEED_DONE, tuple(parts), perceived=not is_trigger or "who" in on)


def _part(written: Written) -> Value:
    value = written.scalar()
    if not isinstance(value, str) or is_variable(value):
        return value
    with written.resolving():
        return written.becomes(written.names.entity_or_word(value))


def _encounter(key: str, on: Written) -> Moment:
    """Something that one character does to another."""
    on.only(key, "who", *["by"] * (key != "meets"), *["about", "with"] * (key == "requested"))
    parts = [("actor", on["by"].entity("character"))] if "by" in on else []
    parts += [("who", on["who"].entity("character"))] if "who" in on else []
    if key == "meets":
        return Moment("meets", on[key].entity("character"), tuple(parts))
    if key == "heading":
        return Moment("heading", ANYTHING, (*parts, ("place", on[key].entity("location"))))
    if key in HANDINGS:
        perceiver = dict(parts).get("who", f"{UNNAMED}who")
        parts += [("item", on[key].entity("item")), ("who", perceiver), ("target", perceiver), ("actor", OTHER)]
        return Moment("event", HANDINGS[key], tuple(parts))
    if key == "requested":
        parts += [("about", on["about"].entity())] if "about" in on else []
        if "with" in on:
            if on["with"].value not in PRESSURES:
                raise on["with"].not_a(" or ".join(f"`{each}`" for each in PRESSURES))
            parts.append(("with", on["with"].text()))
        return Moment("requested", on[key].text(), tuple(parts))
    return Moment("asked" if key == "asked" else "told", _matter(on[key]), tuple(parts))


def _matter(written: Written) -> str | Fact:
    if isinstance(written.value, list | dict):
        return read_fact(written)
    topics = [each.strip() for each in written.text().split("|")]
    if not all(topics) or (len(topics) > 1 and any(map(is_variable, topics))):
        raise written.wrong("Expected a variable, or topics divided by `|`.")
    with written.resolving():
        return written.becomes(
            "|".join(each if is_variable(each) else written.names.entity_or_word(each) for each in topics)
        )


def _check_responses(rule: Rule, written: Written) -> None:
    """A request or a walk is weighed without changing anything, so such a rule can only answer it."""
    responses = sum(isinstance(effect, Respond) for effect in rule.every_effect)
    if rule.moment is None or rule.moment.kind not in ("requested", "heading"):
        if responses:
            raise written["then"].wrong(
                "`agree` and `refuse` answer a request, so they need `requested` or `heading` under `on`."
            )
    elif rule.is_trigger or rule.once or rule.cooldown or (responses, len(rule.effects)) != (1, 1):
        raise written["then"].wrong(
            f"A `{rule.moment.kind}` rule is a mind rule whose one effect is `agree` or `refuse`, "
            "with no `once` or `cooldown`."
        )
