"""Drawing conclusions by a world's inference rules. A conclusion records its premises, and falls with them.

A mind tries a rule only when it has learned something that the rule tests, and then only where that is.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from aether.cognition.episodes import realise
from aether.cognition.identity.recording import is_an_identity
from aether.core.facts import Fact, Source
from aether.core.patterns import filled, is_variable, matches
from aether.domain.records import Inference
from aether.domain.tables import INFERENCES, STATUSES, WorldTables, tables_of
from aether.domain.world import World
from aether.journal.commits import Change, Seats
from aether.journal.tables import unpair
from aether.mind.beliefs.believer import Believer
from aether.mind.beliefs.for_matching import BeliefsToMatch
from aether.mind.beliefs.trail import Trail
from aether.mind.identity.hanging import begs_the_question, hung
from aether.mind.knowledge import held_until
from aether.mind.naming import phrase
from aether.mind.records import Evidence
from aether.mind.tables import EPISODES, EVIDENCE, LIES, RULINGS, SIGHTINGS, WORLD, stamp

LONGEST_ARGUMENT = 8

_UPHEAVALS = (RULINGS, LIES, STATUSES)
"""After a change to one of these, a mind may believe anything otherwise, or have woken to what it missed."""


class _Cue(NamedTuple):
    """A rule to try, with the variable that stands for what was just learned of, if any does."""

    rule: int
    variable: str = ""
    subject: str = ""


class _Rules:
    """A world's rules, by what they test."""

    def __init__(self, tables: WorldTables) -> None:
        self._tables = tables
        self.stale = True
        for table in (tables.inferences, tables.attributes):
            table.watch(lambda *_: setattr(self, "stale", True))

    def refresh(self) -> None:
        tables = self._tables
        self.rules: Sequence[Inference] = tables.inferences.rows.get(WORLD, ())
        self.all = [_Cue(number) for number in range(len(self.rules))]
        seen = (number for number, rule in enumerate(self.rules) if any(can_be_seen(tables, p) for p in rule.when))
        self.by_sight = [_Cue(number) for number in seen]
        self.by_topic: dict[tuple[str | None, str], list[tuple[int, Fact]]] = {}
        """A variable subject is filed as None, and so is a proposition, under no attribute."""
        for number, rule in enumerate(self.rules):
            for pattern in (*rule.when, rule.then):
                subject = None if is_variable(pattern.subject) else pattern.subject
                topic = subject, pattern.attribute if pattern.subject else ""
                self.by_topic.setdefault(topic, []).append((number, pattern))
        self.stale = False

    def cued_by(self, evidence: Evidence) -> list[_Cue]:
        (subject, attribute, *_), cues = evidence.terms, []
        for number, pattern in [
            *self.by_topic.get((subject, attribute), ()),
            *self.by_topic.get((None, attribute), ()),
        ]:
            if pattern is not self.rules[number].then or not evidence.premises:  # or it would only be drawn again
                variable = pattern.subject if is_variable(pattern.subject) else None
                cues.append(_Cue(number, variable, subject) if variable and subject else _Cue(number))
        return cues


def reflect(world: World, since: int, *, on_everything: bool = False) -> None:
    """Have minds draw what follows from the open changes from number `since` on, and from those conclusions."""
    tables = tables_of(world)
    rules, changes = _rules_of(tables), tables.journal.changes
    for _ in range(LONGEST_ARGUMENT):
        cues = _cues(tables, rules, changes[since:])
        if on_everything:
            cues, on_everything = {who: dict.fromkeys(rules.all) for who in tables.characters.rows}, False
        if not cues:
            return
        since = len(changes)
        for owner in sorted(cues):
            if owner in tables.characters.rows and not tables.senseless(owner):
                for fact, premises, confidence in list(_arguments(tables, owner, rules, cues[owner])):
                    conclude(world, owner, fact, premises, confidence)


def conclude(
    world: World, owner: str, fact: Fact, premises: Sequence[Fact], confidence: float, mindful_of: Sequence[Fact] = ()
) -> int | None:
    """Draw a conclusion and return its `seq`, unless it is already held or was already drawn from these premises.

    `mindful_of` are beliefs that led to it, and that it does not fall with.
    """
    tables, premises = tables_of(world), tuple(premises)
    if tables.guises.rows:
        grounds = [*premises, *mindful_of]
        if begs_the_question(tables, owner, fact, grounds):
            return None
        fact, *rest = hung(tables, owner, [fact, *premises], grounds, tables.guises_in_view(owner))
        premises = tuple(rest)
    trail = Trail(tables, owner)
    if (premises and any(each.premises == premises for each in trail.tellings(fact))) or _is_held(
        trail, fact, premises
    ):
        return None
    words = tables.journal.text(phrase(tables, trail.joined(fact), knower=owner))
    seq = realise(world, owner, "noticed.conclusion", {"conclusion": words}, importance=0.65)
    kept, text = tables.kept(fact)
    now, held = tables.now, held_until(fact, tables.now)
    evidence = Evidence(seq, kept, Source.INFERRED, confidence, now, held, (owner,), stamp(), premises=premises)
    tables.evidence.append((owner,), evidence._replace(text=text, backed=not is_an_identity(tables, fact)))
    return seq


def _is_held(trail: Trail, fact: Fact, premises: Sequence[Fact]) -> bool:
    """What needs no premises is drawn from what was just perceived, which adds to what was only heard."""
    believer = Believer(trail)
    if premises or fact.denied:
        return believer.believes(fact)
    holding = believer.holding(fact)
    return holding is not None and not holding.basis.tellers


def _rules_of(tables: WorldTables) -> _Rules:
    rules: _Rules = tables.derived.get(_Rules) or tables.derived.setdefault(_Rules, _Rules(tables))
    if rules.stale:
        rules.refresh()
    return rules


def can_be_seen(tables: WorldTables, premise: Fact) -> bool:
    """A look tells of what changes, and what is witnessed may be held as a proposition."""
    return premise.subject is None or tables.attribute(premise.attribute).changes


def _cues(tables: WorldTables, rules: _Rules, changes: Sequence[Change]) -> dict[str, dict[_Cue, None]]:
    found: dict[str, dict[_Cue, None]] = {}
    for component, key, _, after in changes:
        if component is EVIDENCE:
            subject, attribute = after.terms[:2] if after else (None, None)
            tested = (subject, attribute) in rules.by_topic or (None, attribute) in rules.by_topic
            # What is learned of a guise may be learned of anyone.
            cues = rules.all if subject in tables.guises.rows else rules.cued_by(after) if tested else None
        elif component is SIGHTINGS or component is EPISODES:
            cues = rules.by_sight if after and (component is SIGHTINGS or after.believed) else None
        elif component is INFERENCES or component in _UPHEAVALS:
            cues = rules.all
        else:
            continue
        for owner in _owners(tables, component is INFERENCES, key) if cues else ():
            found.setdefault(owner, {}).update(dict.fromkeys(cues or ()))
    return found


def _owners(tables: WorldTables, everyone: bool, key: str | Seats) -> Iterable[str]:
    if everyone:
        return tables.characters.rows
    return [unpair(key)[0]] if isinstance(key, str) else key[0]


def _arguments(
    tables: WorldTables, owner: str, rules: _Rules, cues: dict[_Cue, None]
) -> Iterator[tuple[Fact, list[Fact], float]]:
    beliefs = None
    for cue in sorted(cues):
        rule = rules.rules[cue.rule]
        if (rule.who and owner not in rule.who) or (cue.variable and _Cue(cue.rule) in cues):
            continue
        beliefs = beliefs or BeliefsToMatch(tables, owner)
        denials_last = sorted(rule.when, key=lambda premise: premise.denied)
        for bindings in matches(denials_last, beliefs, {cue.variable: cue.subject} if cue.variable else {}):
            yield filled(rule.then, bindings), [filled(each, bindings) for each in rule.when], rule.confidence
