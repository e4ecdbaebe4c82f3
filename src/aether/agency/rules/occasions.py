"""The moments that really came about, and whether one is the moment that a rule waits for."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from aether.core.facts import Fact, Value, topic_of
from aether.core.patterns import Bindings, is_variable, unified
from aether.domain.events import WorldEvent
from aether.domain.other_names import other_names
from aether.domain.tables import WorldTables
from aether.language.en import smalltalk
from aether.mind.beliefs.trail import Trail
from aether.mind.naming import label
from aether.mind.recall import words
from aether.mind.records import Episode
from aether.rules.rule import ANYTHING, OTHER, Moment


class Occasion(NamedTuple):
    owner: str
    """Who perceived it; "" for an event as it really was."""
    seq: int
    parts: Mapping[str, Value]
    memory: int | None = None
    words: str = ""
    fact: Fact | None = None
    """What was claimed, or asked for."""
    is_question: bool = False


class Fit(NamedTuple):
    bindings: Bindings
    closeness: int = 0
    """How many of the words spoken its topic accounts for."""


def parts_perceived(episode: Episode) -> dict[str, Value]:
    """Only what the wording of an event shows is perceived. Free words are left out, since erasing must reach them."""
    plain = {slot: _as_value(text) for slot, text in episode.texts if isinstance(text, str)}
    return {slot.removesuffix("_id"): value for slot, value in (*plain.items(), *(each[:2] for each in episode.cast))}


def _as_value(text: str) -> Value:
    """A memory keeps a count in figures, and a rule may want to compare it."""
    return int(text) if text.isascii() and text.isdecimal() and len(text) <= 15 else text


def parts_in_truth(event: WorldEvent) -> dict[str, Value]:
    named = {name: each for name, each in event.data.attributes.items() if isinstance(each, str | int | float)}
    parts = {name.removesuffix("_id"): each for name, each in named.items()}
    return {**parts, "actor": event.actor_id, "target": next(iter(event.target_ids), None)}


def fits(tables: WorldTables, moment: Moment, occasion: Occasion, start: Bindings) -> Iterator[Fit]:
    if tables.guises.rows and occasion.owner:
        occasion = _as_taken(tables, moment, occasion)
    bindings = _with_parts(moment, occasion, start)
    if bindings is None:
        return
    what = moment.what
    if moment.kind == "meets":
        if unite(bindings, str(what), occasion.parts["actor"]):
            yield Fit(bindings)
    elif moment.kind in ("event", "requested") or what == ANYTHING:
        yield Fit(bindings)
    elif isinstance(what, Fact):
        yield from _on_a_fact(what, occasion, bindings)
    elif not (occasion.is_question and occasion.fact):
        yield from _on_a_topic(tables, what, occasion, bindings)


def _as_taken(tables: WorldTables, moment: Moment, occasion: Occasion) -> Occasion:
    """A guise stands for whoever is believed to be behind it, unless the rule names it or waits for a thought."""
    identities = tables.identities(occasion.owner)
    if not identities or str(moment.what).startswith("noticed."):
        return occasion
    what = moment.what
    in_the_rule = {
        *(term for _, term in moment.parts),
        *((what.subject, what.value) if isinstance(what, Fact) else [what]),
    }
    named = in_the_rule & identities.taken_for.keys()
    in_view = {identities.of(guise): guise for guise in tables.guises_in_view(occasion.owner) if guise in named}
    parts = {part: in_view.get(identities.of(each), identities.of(each)) for part, each in occasion.parts.items()}
    fact = occasion.fact
    if fact and named.isdisjoint((fact.subject, fact.value)):
        fact = identities.in_fact(fact)
    return occasion._replace(parts=parts, fact=fact)


def unite(bindings: dict[str, Value], term: Value, value: Value) -> bool:
    """Whether a term can stand for a value. A new variable is bound to it."""
    if value is None:
        return False
    wanted = bindings.setdefault(str(term), value) if is_variable(term) else term
    return wanted == value or (isinstance(value, str) and str(wanted) == value)


def topic_words(tables: WorldTables, knower: str, topic: str) -> list[set[str]]:
    """Each way to name a topic, as the words that must all be spoken."""
    return [set(found) for name in _names_of(tables, knower, topic) if (found := words(name))]


def _names_of(tables: WorldTables, knower: str, topic: str) -> list[str]:
    is_named = topic in tables.entities.rows or topic in tables.guises.rows
    return (
        [label(tables, topic, knower=knower), *other_names(tables, knower, topic, role=False)] if is_named else [topic]
    )


def _with_parts(moment: Moment, occasion: Occasion, start: Bindings) -> dict[str, Value] | None:
    bindings, parts = dict(start), {**occasion.parts, "who": occasion.owner}
    if not all(unite(bindings, term, parts.get(part)) for part, term in moment.parts):
        return None
    if parts.get("actor") not in (None, occasion.owner):
        bindings[OTHER] = parts["actor"]
    return bindings


def _on_a_fact(pattern: Fact, occasion: Occasion, bindings: Bindings) -> Iterator[Fit]:
    fact = occasion.fact
    if fact is None or (pattern.at is not None and pattern.at != fact.at):
        return
    if not occasion.is_question and pattern.value is not None and pattern.denied != fact.denied:
        return
    if fact.subject is None and topic_of(None, fact.attribute) == topic_of(pattern.subject, pattern.attribute):
        pattern = pattern._replace(attribute=fact.attribute)
    if pattern.value is None:
        pattern = pattern._replace(value=fact.value)
    if (found := unified(pattern, fact, bindings)) is not None and None not in found.values():
        yield Fit(found)


def _on_a_topic(tables: WorldTables, topics: str, occasion: Occasion, bindings: Bindings) -> Iterator[Fit]:
    if not is_variable(topics):
        if closeness := max(_closeness(tables, each, occasion) for each in topics.split("|")):
            yield Fit(bindings, closeness)
        return
    for subject in [str(bindings[topics])] if topics in bindings else _known_of(tables, occasion.owner):
        if closeness := _closeness(tables, subject, occasion):
            yield Fit({**bindings, topics: subject}, closeness)


def _known_of(tables: WorldTables, owner: str) -> list[str]:
    subjects = {subject for subject, _ in Trail(tables, owner).topics() if subject}
    return sorted(subjects.union(tables.ties_of(owner)))


def _closeness(tables: WorldTables, topic: str, occasion: Occasion) -> int:
    """An everyday question, such as how one is, is the same topic however it is put."""
    said = smalltalk.without_hail(occasion.words, _names_of(tables, occasion.owner, occasion.owner))
    everyday = smalltalk.kind_of(said)
    if everyday and everyday == ("self" if topic == occasion.owner else smalltalk.kind_of(topic)):
        return len(occasion.words.split())
    if smalltalk.kind_of(topic):
        return 0
    spoken = set(words(said))
    ways = topic_words(tables, occasion.owner, topic)
    if not ways:  # it is made of such words as "yes" and "no", which a search would drop
        return int(topic.casefold() == said.casefold().strip(" .!?"))
    return max((len(way) for way in ways if way <= spoken), default=0) or _is_named_in_short(
        tables, topic, occasion, said
    )


def _is_named_in_short(tables: WorldTables, topic: str, occasion: Occasion, said: str) -> bool:
    """As "the key" names the brass key, which "the iron key" does not. A person also goes by a first name."""
    kind = tables.kind(topic) if topic in tables.entities.rows else None
    name = words(label(tables, topic, knower=occasion.owner)) if kind in ("item", "character") else ()
    short = {*name[-1:], *(name[:1] if kind == "character" else ())} - set(words(" ".join(smalltalk.TITLES)))
    return bool(short) and not short.isdisjoint(words(smalltalk.unqualified(said)))
