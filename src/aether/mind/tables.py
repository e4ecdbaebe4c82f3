"""The tables that hold every mind of one world, and the clock that they share."""

import time
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, Protocol

from pydantic import ValidationError

from aether.core.clock import MINUTE
from aether.core.facts import GIVES_GUISE, HIDDEN, IDENTITY, LOCATION, LOCKED, OPEN, STATUS, Attribute, Fact, Value
from aether.core.settings import Settings
from aether.errors import AetherValidationError
from aether.journal.component import Component, explain
from aether.journal.feeds import Shelf
from aether.journal.history import History
from aether.journal.journal import Journal
from aether.journal.tables import pair
from aether.journal.values import Stamp, Text
from aether.language.en.phrases import PHRASES
from aether.language.suggestions import closest
from aether.limits import LAST_MINUTE, check_size
from aether.mind.beliefs.gists import GISTS, IMPORTANCES
from aether.mind.beliefs.slips import SLIPS
from aether.mind.charts import CHARTS, NAMES_LEARNED
from aether.mind.demands import Demand, Stance
from aether.mind.identity.identities import NOBODY, Identities
from aether.mind.identity.joining import joined_evidence
from aether.mind.identity.records import ACQUAINTANCES, GUISES, SPELLS, Guise
from aether.mind.lorebooks import LOREBOOKS
from aether.mind.recall import RankedRecall, RecallStrategy
from aether.mind.records import (
    Affect,
    Agent,
    DecisionRow,
    Duty,
    Energy,
    Episode,
    Evidence,
    GoalRow,
    IntentRow,
    Name,
    Pin,
    Question,
    Rulings,
    SecretRow,
    Sighting,
    Tally,
    Tie,
    shifted,
)
from aether.mind.stored_facts import set_apart

COUNTERS: Component[int] = Component("aether.counters", int, per_entity=False)
SETTINGS: Component[dict[str, Value]] = Component("aether.settings", dict[str, Value])
THINGS: Component[bool] = Component("aether.things", bool, per_entity=False)
"""The names with no id that a host has used for things and places, which therefore take an article."""
NAMES: Component[tuple[Name, ...]] = Component("aether.names", tuple[Name, ...], per_entity=False)
ATTRIBUTES: Component[Attribute] = Component("aether.attributes", Attribute, per_entity=False)
EPISODES: Component[Episode] = Component("aether.episodes", Episode)
EVIDENCE: Component[Evidence] = Component("aether.evidence", Evidence)
SIGHTINGS: Component[Sighting] = Component("aether.sightings", Sighting)
TALLIES: Component[Tally] = Component("aether.tallies", Tally)
NUMBERS: Component[int] = Component("aether.numbers", int)
RETRIEVED: Component[tuple[tuple[int, int], ...]] = Component("aether.retrieved", tuple[tuple[int, int], ...])
PINS: Component[tuple[Pin, ...]] = Component("aether.pins", tuple[Pin, ...])
TIES: Component[Tie] = Component("aether.ties", Tie)
LIES: Component[tuple[int, ...]] = Component("aether.lies", tuple[int, ...])
VOUCHED: Component[int] = Component("aether.vouched", int)
RULINGS: Component[Rulings] = Component("aether.rulings", Rulings)
GOALS: Component[GoalRow] = Component("aether.goals", GoalRow)
SECRETS: Component[tuple[SecretRow, ...]] = Component("aether.secrets", tuple[SecretRow, ...])
QUESTIONS: Component[tuple[Question, ...]] = Component("aether.questions", tuple[Question, ...])
ENERGIES: Component[Energy] = Component("aether.energies", Energy)
AFFECTS: Component[Affect] = Component("aether.affects", Affect)
AGENTS: Component[Agent] = Component("aether.agents", Agent)
DUTIES: Component[tuple[Duty, ...]] = Component("aether.duties", tuple[Duty, ...])
INTENTS: Component[IntentRow] = Component("aether.intents", IntentRow)
TRIED: Component[int] = Component("aether.tried", int)
DECISIONS: Component[DecisionRow] = Component("aether.decisions", DecisionRow, digested=False)

WORLD = ""
"""The key of a row that belongs to the whole world."""

_NO_TIE = Tie()
_FIXED = Attribute()
_BUILT_IN = {
    LOCATION: Attribute(changes=True),
    OPEN: Attribute(changes=True),
    LOCKED: Attribute(changes=True),
    HIDDEN: Attribute(changes=True),
    "taken_by": Attribute(wording=PHRASES["fact.taken"], denial=PHRASES["fact.taken.denied"]),
    IDENTITY: Attribute(wording=PHRASES["fact.identity"], denial=PHRASES["fact.identity.denied"]),
    GIVES_GUISE: Attribute(wording=PHRASES["fact.worn"], denial=PHRASES["fact.worn.denied"]),
    STATUS: Attribute(changes=True, wording=PHRASES["fact.status"], denial=PHRASES["fact.status.denied"]),
}


def memory_key(owner: str, number: int, _: object = None) -> str:
    # Neighbours share a key, so that forgetting a run of memories adds few entries to the store's index.
    return f"memory/{owner}/{number // 64}"


def decision_key(owner: str, number: int) -> str:
    return f"decision/{owner}/{number // 64}"


def evidence_key(owner: str, subject: str | None) -> str:
    return f"evidence/{owner}/{subject or ''}"


def sighting_key(owner: str) -> str:
    return f"sighting/{owner}"


@cache
def _settings(chosen: tuple[tuple[str, Any], ...]) -> Settings:
    return Settings(**{name: value for name, value in chosen if name in Settings.model_fields})


class Faculties(Protocol):
    """What a mind needs of the rules that are installed."""

    def check_goal(self, kind: str, want: Fact | None) -> None:
        """Raise unless there is such a kind of goal, and this is enough for it."""

    def module_of_event(self, kind: str) -> str | None:
        """The module that declares events of this type, if one does."""

    def check_rule(self, rule: Any, tables: Any) -> None:
        """Raise unless the events, verbs and kinds of goal that it names exist."""

    def check_event(self, kind: str) -> None:
        """Raise unless there is such an event or thought."""

    def check_line(self, key: str, line: str) -> None:
        """Raise unless there is such a stock remark, and it has these slots."""

    def manners(self) -> Mapping[str, Mapping[str, Any]]:
        """The rules that modules bring, as they are written."""

    def stance(self, tables: Any, owner: str, demand: Demand) -> Stance:
        """Whether a character would agree, or why not."""


SeeThrough = Callable[["MindTables", str, tuple[str, ...]], Identities]
"""It weighs evidence, which is done by readers of these tables."""


class MindTables:
    faculties: Faculties
    is_hosted: bool

    def __init__(self, journal: Journal, history: History, see_through: SeeThrough) -> None:
        self._see_through = see_through
        self.journal = journal
        self.history = history
        self.recall: RecallStrategy = RankedRecall()
        self.facts_in: Callable[[str, str], Sequence[Fact]] = lambda owner, text: ()
        """Reads what an author writes into a mind. The parser lies above, so the facade hands it down."""
        self.attributes_of_modules: Mapping[str, Attribute] = {}
        self.importances_of_modules: Mapping[str, float] = {}
        table, feed = journal.state.table, journal.state.feed
        self.counters = table(COUNTERS)
        self.chosen_settings = table(SETTINGS)
        self.names = table(NAMES)
        self.things = table(THINGS)
        self.attributes = table(ATTRIBUTES)
        self.episodes = feed(EPISODES, memory_key)
        self.evidence = feed(EVIDENCE, lambda owner, _, record: evidence_key(owner, record.fact.subject))
        self.sightings = feed(SIGHTINGS, lambda owner, *_: sighting_key(owner))
        self.importances = table(IMPORTANCES)
        self.gists = table(GISTS)
        self.slips = table(SLIPS)
        self.charts = table(CHARTS)
        self.names_learned = table(NAMES_LEARNED)
        self.guises = table(GUISES)
        self.spells = table(SPELLS)
        self.acquaintances = table(ACQUAINTANCES)
        self.tallies = table(TALLIES)
        self.numbers = table(NUMBERS)
        self.retrieved = table(RETRIEVED)
        self.pins = table(PINS)
        self.lorebooks = table(LOREBOOKS)
        self.ties = table(TIES)
        self.lies = table(LIES)
        self.vouched = table(VOUCHED)  # the end of the latest span that each mind has heard a claim about
        self.rulings = table(RULINGS)
        self.goals = table(GOALS)
        self.secrets = table(SECRETS)
        self.questions = table(QUESTIONS)
        self.energies = table(ENERGIES)
        self.affects = table(AFFECTS)
        self.agents = table(AGENTS)
        self.duties = table(DUTIES)
        self.intents = table(INTENTS)
        self.tried = table(TRIED)  # by owner and deed: the world minute until which it is not done again
        self.decisions = feed(DECISIONS, lambda owner, number, _: decision_key(owner, number))
        journal.guard.derive = self._derive

    def _derive(self) -> None:
        """Build all that follows from the rows: once every table is declared, and again after an interrupt."""
        self.derived: dict[type, Any] = {}
        """What upper layers work out from these tables and keep in step with them. None of it is state."""
        self.now = 0
        """World time, kept in step with its counter because nearly everything reads it."""
        self.counters.watch(self._keep_time)
        self._resolved: dict[str, Settings] = {}
        self.chosen_settings.watch(lambda *_: self._resolved.clear())
        self.renamed: set[str] = set()
        """The entities that have had more than one name, and so may go by different ones in different minds."""
        self.people: set[str] = set()
        """Every character, present or removed, and every guise."""
        self.names.watch(self._note_naming)
        self.disguises: dict[str, str] = {}
        """By item, the guise that it gives."""
        self.faces: dict[str, str] = {}
        """By character, the guise that it is to a stranger."""
        self.impostures: set[str] = set()
        """The guises that pass as someone."""
        self.identity_changes = object()
        """Replaced whenever something other than evidence changes what minds make of guises."""
        self.guises.watch(self._note_guise)
        for table in (self.guises, self.spells, self.lies, self.attributes):
            table.watch(lambda *_: setattr(self, "identity_changes", object()))

    def _note_guise(self, guise_id: str, before: Guise | None, after: Guise | None) -> None:
        if before and (by_source := self.faces if before.is_a_face else self.disguises).get(before.source) == guise_id:
            del by_source[before.source]
        if after and after.source:
            (self.faces if after.is_a_face else self.disguises)[after.source] = guise_id
        (self.impostures.add if after and after.passes_as else self.impostures.discard)(guise_id)

    def _note_naming(self, entity: str, _: object, names: tuple[Name, ...] | None) -> None:
        (self.renamed.add if names and len(names) > 1 else self.renamed.discard)(entity)
        (self.people.add if names and names[0].kind == "character" else self.people.discard)(entity)

    def _keep_time(self, counter: str, _: int | None, value: int | None) -> None:
        if counter == "time":
            self.now = value or 0

    def set_time(self, time: int) -> None:
        if time > LAST_MINUTE * MINUTE:
            raise AetherValidationError(f"The clock cannot pass its limit, minute {LAST_MINUTE:,}.")
        self.counters.set("time", time)

    def count(self, counter: str) -> int:
        """Advance one of the world's counters."""
        return self.counters.increment(counter)

    def next_number(self, owner: str, series: str) -> int:
        """Ids within a mind count per character, so that nothing offstage shifts them."""
        key = pair(owner, series)
        value = self.numbers.rows.get(key, 0) + 1
        self.numbers.set(key, value)
        return value

    def settings(self, owner: str = WORLD) -> Settings:
        try:
            return self._resolved[owner]
        except KeyError:
            rows = self.chosen_settings.rows
            chosen = rows.get(WORLD, {}) | rows.get(owner, {})
            return self._resolved.setdefault(owner, _settings(tuple(sorted(chosen.items()))))

    def configure(self, owner: str, settings: Mapping[str, Value]) -> None:
        check_size(settings)
        for name in settings:
            if name not in Settings.model_fields:
                close = closest(name, Settings.model_fields)
                raise AetherValidationError(f"There is no setting {name!r}." + (f" Try {close!r}." if close else ""))
        try:
            valid = Settings.model_validate(settings).model_dump(include=set(settings))
        except ValidationError as error:
            raise AetherValidationError(f"Cannot change the settings: {explain(error)}.") from None
        self.chosen_settings.set(owner, self.chosen_settings.rows.get(owner, {}) | valid or None)

    def attribute(self, name: str) -> Attribute:
        return self.attributes.rows.get(name) or _BUILT_IN.get(name) or self.attributes_of_modules.get(name, _FIXED)

    def importance(self, attribute: str) -> float:
        return self.importances.rows.get(attribute, self.importances_of_modules.get(attribute, 0.0))

    def name(self, entity: object, seq: int | None = None) -> Name | None:
        """What an entity was called at `seq`, or is called now. None for a topic or a plain value."""
        names = self.names.rows.get(entity) if isinstance(entity, str) else None
        if names is None:
            return None
        if seq is None:
            return names[-1]
        return next((name for name in reversed(names) if name.seq <= seq), names[0])

    def identities(self, owner: str, sharers: tuple[str, ...] = ()) -> Identities:
        """Whom a mind takes each guise for; or, with `sharers`, whom it thinks that they do."""
        return self._see_through(self, owner, sharers) if self.guises.rows else NOBODY

    def evidence_of(self, owner: str) -> Shelf[Evidence]:
        """A mind's evidence as it reads it now, with a guise that it has seen through standing for the person."""
        shelf = self.evidence.shelves[owner]
        if not (self.guises.rows and (identities := self.identities(owner))):
            return shelf
        return joined_evidence(shelf, identities, identities)

    def tie(self, owner: str, other: str) -> Tie:
        """What is felt for someone, and for each guise that is taken to be them."""
        if not self.guises.rows:
            return self.ties.rows.get(pair(owner, other), _NO_TIE)
        return self.ties_of(owner).get(self.identities(owner).of(other), _NO_TIE)

    def ties_of(self, owner: str) -> dict[str, Tie]:
        ties, identities = self.ties.parts(owner), self.identities(owner)
        if not identities:
            return ties
        joined: dict[str, Tie] = {}
        for target, tie in ties.items():
            person = identities.first_wearer(target)
            joined[person] = shifted(joined[person], tie) if person in joined else tie
        return dict(sorted(joined.items()))

    def is_item(self, entity: str | None) -> bool:
        names = self.names.rows.get(entity or "")
        return names is not None and names[0].kind == "item"

    def kept(self, fact: Fact) -> tuple[Fact, Text | None]:
        return set_apart(fact, self.journal.text)


def stamp(*event_ids: str) -> Stamp:
    return Stamp(time.time(), event_ids)
