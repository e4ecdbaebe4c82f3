"""What a world's rules add to talk: the facts that can be claimed, and the topics that can be asked about."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from aether.agency.rules import keys
from aether.agency.rules.book import Rulebook, book_of
from aether.agency.rules.occasions import topic_words
from aether.core.facts import Fact
from aether.core.patterns import is_variable
from aether.domain.other_names import other_names
from aether.domain.recognition import pronouns_of
from aether.engine.step import RuntimeEngine
from aether.language.en import pronouns, smalltalk, topics
from aether.language.en.grammar import as_written_in
from aether.mind.recall import words
from aether.play import heard
from aether.play.scope import Scope
from aether.rules.conditions import Believed
from aether.rules.effects import Conclude, Say
from aether.rules.rule import ANYTHING, Rule


class Prompt(NamedTuple):
    """Something that a character has a rule for being asked."""

    label: str
    subject: str
    """An entity's id, or the topic as its rule has it."""
    about: Fact | None = None


class _RulesForTalk:
    """What talk needs of the rules, read once for each state of the book."""

    def __init__(self, book: Rulebook) -> None:
        self.book, self.order = book, book.order
        self.facts: dict[str, dict[Fact, None]] = {}
        for fact in (fact for rule in book.order for fact in _facts_of(rule)):
            if fact.subject is not None and fact.attribute != "kind":
                self.facts.setdefault(fact.attribute, {})[fact] = None
        # Rules that lie dormant count too: whether one is awake depends on what others believe.
        self.asked = {
            rule: rule.moment.what
            for rule in book.order
            if rule.moment and rule.moment.kind == keys.ASKED and rule.enabled and not rule.is_trigger
        }


def facts_in_rules(scope: Scope) -> dict[str, dict[Fact, None]]:
    """By attribute, the facts that any rule waits to hear, tests for, claims or concludes. They may hold variables."""
    return _rules_for_talk(scope).facts


def has_rule_for(scope: Scope, listener: str, topic: str) -> bool:
    """Whether these very words, and no fewer, are a topic of one of the listener's rules."""
    said = set(words(topic))
    subjects = (each for asked in _asked_of(scope, listener) if isinstance(asked, str) for each in _topics_in(asked))
    return any(said in topic_words(scope.tables, listener, each) for each in subjects)


def topic_in_full(scope: Scope, topic: str, whose: str) -> str:
    """With the article or the capitals that the speaker would give it, from what it has heard and read."""
    return topics.in_full(topic, heard.texts(scope), whose)


class Prompts:
    """A rule's conditions are not looked at, since whether they hold is for its own character to know."""

    def __init__(self, scope: Scope) -> None:
        self._scope = scope

    def of(self, listener: str) -> list[Prompt]:
        """Those that the asker knows of, one for each rule."""
        found = (self._prompt(asked, listener) for asked in dict.fromkeys(_asked_of(self._scope, listener)))
        return list({prompt.label: prompt for prompt in found if prompt}.values())

    def _prompt(self, asked: str | Fact, listener: str) -> Prompt | None:
        scope = self._scope
        if isinstance(asked, str):
            named = (each for each in _topics_in(asked) if each != listener and not smalltalk.kind_of(each))
            return next((Prompt(label, each) for each in named if (label := self._known_as(each, listener))), None)
        if asked.subject is None or next(scope.trail.newest_first((asked.subject, asked.attribute)), None) is None:
            return None
        # The rule's own value may be the answer, so the question is left open.
        about = Fact(asked.subject, asked.attribute, at=asked.at)
        if asked.value is not None and not is_variable(asked.value):
            if not scope.believes(asked):
                return None
            about = asked
        return Prompt(scope.world.phrase_question(about, scope.actor), asked.subject, about)

    def _known_as(self, topic: str, listener: str) -> str | None:
        """What the asker would call it. A thing that was only heard of goes by the name that was heard."""
        scope = self._scope
        if topic in scope.known:
            return scope.label(topic)
        row = scope.tables.entities.rows.get(topic)
        for name in (
            [scope.label(topic), *other_names(scope.tables, scope.actor, topic, role=False)] if row else [topic]
        ):
            needed = set(words(name))
            text = next((text for text, has in self._met_with if needed <= has), None) if needed else None
            if text is not None:
                theirs = pronouns.of_a_person(pronouns_of(scope.tables, listener) or "") or pronouns.THEY
                return topics.in_full(
                    as_written_in(text, name), (each for each, _ in self._met_with), theirs.possessive
                )
        return None

    @cached_property
    def _met_with(self) -> list[tuple[str, set[str]]]:
        return [(text, set(words(text))) for text in dict.fromkeys(heard.texts(self._scope)) if text]


def _rules_for_talk(scope: Scope) -> _RulesForTalk:
    engine, derived = scope.world.engine, scope.tables.derived
    assert isinstance(engine, RuntimeEngine)
    book = book_of(scope.tables, engine.modules.rules)
    found: _RulesForTalk | None = derived.get(_RulesForTalk)
    if found is None or found.order is not book.order:
        found = derived[_RulesForTalk] = _RulesForTalk(book)
    return found


def _asked_of(scope: Scope, listener: str) -> list[str | Fact]:
    """Someone in disguise has the topics of whoever they are taken for, or those would show who it is."""
    rules, body = _rules_for_talk(scope), scope.body(listener)
    whose = listener if scope.tables.worn_guise(body) else body
    return [asked for rule, asked in rules.asked.items() if rules.book.is_of(rule, whose)]


def _topics_in(asked: str) -> list[str]:
    return [] if asked == ANYTHING or is_variable(asked) else asked.split("|")


def _facts_of(rule: Rule) -> Iterator[Fact]:
    if rule.moment and isinstance(rule.moment.what, Fact):
        yield rule.moment.what
    yield from (each.fact for each in rule.tests if isinstance(each, Believed))
    for effect in rule.every_effect:
        if isinstance(effect, Conclude):
            yield effect.fact
        elif isinstance(effect, Say) and effect.claim:
            yield effect.claim
