"""The rules in force in one world, filed by what they test. None of it is state.

A rule that needs a belief of a kind that nobody has ever had is not filed until somebody has. So most manners, in
most worlds, cost nothing.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from aether.agency.rules import keys
from aether.agency.rules.keys import Key
from aether.cognition.inference import can_be_seen
from aether.domain.tables import WorldTables
from aether.journal.tables import unpair
from aether.mind.records import Evidence
from aether.mind.tables import WORLD
from aether.rules.conditions import Believed, Related
from aether.rules.records import Firing
from aether.rules.registry import RuleRegistry
from aether.rules.rule import Rule
from aether.rules.stored import rule_of

_ANYONE = ""


class Rulebook:
    def __init__(self, tables: WorldTables, registry: RuleRegistry) -> None:
        self._tables, self._registry = tables, registry
        self._heard_of: set[str] = set()
        self._awaiting: dict[str, list[Rule]] = {}
        self._dormant: dict[Rule, set[str]] = {}
        self._own: dict[str, Rule] = {}
        self._manners: dict[str, Rule] = {}
        self._manners_read = -1
        self._holding = tables.firings.index(lambda key, row: (unpair(key)[0],) if row.holding else ())
        for table in (tables.rules, tables.attributes):
            table.watch(self._outdate)
        tables.evidence.watch(self._hear_of)
        tables.firings.watch(self._keep_awake)

    def refresh(self) -> None:
        if self._manners_read == len(self._registry.sources):
            return
        tables = self._tables
        self._manners = {name: rule for name, (rule, _) in self._registry.manners().items()}
        self._own = {
            name: rule_of(row) for name, row in sorted(tables.rules.rows.items(), key=lambda each: each[1].number)
        }
        self.order = {rule: place for place, rule in enumerate((*self._own.values(), *self._manners.values()))}
        """A world's own come first."""
        self.filed: dict[Key, dict[str, list[Rule]]] = {}
        """Then by the character or faction whose rule it is."""
        self.heads: set[object] = set()
        """The first parts of those keys, and the first two or three, so that most changes are passed over at once."""
        self.values_filed: dict[Key, list[Key]] = {}
        """The keys of one topic."""
        self.parts_named: dict[Key, set[tuple[str, ...]]] = {}
        """For each type of event, the sets of parts that rules name someone or something for."""
        self.standing: list[Rule] = []
        self._sorts: dict[Rule, set[object]] = {}
        self._awaiting, self._dormant = {}, {}
        held = {unpair(key)[1] for key, row in tables.firings.rows.items() if row.holding}
        for rule in filter(self._is_in_force, self.order):
            unheard_of = set() if rule.name in held else keys.lasting_beliefs_needed(tables, rule) - self._heard_of
            for attribute in unheard_of:
                self._awaiting.setdefault(attribute, []).append(rule)
            self._dormant[rule] = unheard_of
            if not unheard_of:
                self._file(rule)
        self._manners_read = len(self._registry.sources)

    def under(self, key: Key, owner: str) -> Iterator[Rule]:
        """The triggers that are filed under a key, and the character's own rules."""
        by_holder = self.filed.get(key)
        if by_holder:
            row = self._tables.characters.rows.get(owner)
            holders = (_ANYONE, owner, *map(str.casefold, row.factions)) if row else (_ANYONE,)
            for holder in dict.fromkeys(holders):
                yield from (rule for rule in by_holder.get(holder, ()) if rule.is_trigger or self.is_of(rule, owner))

    def keys_for_event(self, sort: str, kind: str, parts: Mapping[str, object]) -> list[Key]:
        """Those under which a rule waits for an event with these very parts."""
        named = self.parts_named.get((sort, kind), ())
        wanted = ((sort, kind, names, tuple([str(parts.get(name)) for name in names])) for names in named)
        return [key for key in wanted if key in self.filed]

    def is_of(self, rule: Rule, owner: str) -> bool:
        replacement = self._own.get(rule.name, rule)
        return self._names(rule, owner) and (replacement is rule or not self._names(replacement, owner))

    def precedence(self, rule: Rule) -> tuple[int, bool, int]:
        """Of the rules that would answer one moment, the least does. What an author wrote comes before a manner."""
        return -(rule.priority or 0), self._own.get(rule.name) is not rule, -rule.specificity

    def waits_on(self, rule: Rule, sort: str) -> bool:
        return sort in self._sorts.get(rule, ())

    def is_awake(self, rule: Rule) -> bool:
        return self._dormant.get(rule) == set()

    def wake(self, rule: Rule) -> None:
        """File it, though nobody has yet had a belief that it needs."""
        self._wake(rule, list(self._dormant.get(rule, ())))

    def named(self, name: str, owner: str) -> Rule | None:
        """The trigger of this name, or else the rule that this character goes by."""
        for rule in filter(None, (self._own.get(name), self._manners.get(name))):
            if rule.enabled and (rule.is_trigger or self.is_of(rule, owner)):
                return rule
        return None

    def namesakes(self, name: str) -> list[Rule]:
        return [*filter(None, (self._own.get(name), self._manners.get(name)))]

    def holding_for(self, owner: str) -> Iterator[Rule]:
        """The standing rules that have fired and may need setting again: the character's, and triggers."""
        for whose in dict.fromkeys((owner, WORLD)):
            for key in self._holding.get(whose, ()):
                if (rule := self.named(unpair(key)[1], whose)) and rule.moment is None:
                    yield rule

    @property
    def anything_holds(self) -> bool:
        return bool(self._holding)

    def _names(self, rule: Rule, owner: str) -> bool:
        tables = self._tables
        if owner in rule.who:
            return True
        row = tables.characters.rows.get(owner)
        if row is None or tables.is_player(owner):
            return False
        return not rule.who or not {each.casefold() for each in rule.who}.isdisjoint(map(str.casefold, row.factions))

    def _is_in_force(self, rule: Rule) -> bool:
        replacement = self._own.get(rule.name, rule)
        return rule.enabled and (replacement is rule or bool(replacement.who))

    def _file(self, rule: Rule) -> None:
        holders = {name for each in rule.who for name in (each, each.casefold())} or {_ANYONE}
        for key in keys.keys_of(self._tables, rule):
            if key not in self.filed:
                self.values_filed.setdefault(key[:3], []).append(key)
            if key[0] in (keys.EVENT, keys.TRUE_EVENT):
                self.parts_named.setdefault(key[:2], set()).add(key[2])
            for holder in holders:
                self.filed.setdefault(key, {}).setdefault(holder, []).append(rule)
            self.heads.update((key[0], key[:2], key[:3]))
            self._sorts.setdefault(rule, set()).add(key[0])
        if rule.moment is None:
            self.standing.append(rule)
            if self.is_met_by_looking(rule):
                self.heads.add(keys.SIGHT)

    def is_met_by_looking(self, rule: Rule) -> bool:
        return any(
            can_be_seen(self._tables, each.fact)
            if isinstance(each, Believed)
            else each.relation in ("sees", "company", "keeper")
            for each in rule.tests
            if isinstance(each, Believed | Related)
        )

    def is_authored(self, name: str) -> bool:
        return name in self._own

    def _outdate(self, *_: object) -> None:
        self._manners_read = -1

    def _hear_of(self, _: Sequence[str], __: Sequence[int], evidence: Evidence) -> None:
        attribute = evidence.terms.attribute
        if attribute not in self._heard_of:
            self._heard_of.add(attribute)
            for rule in self._awaiting.pop(attribute, ()):
                self._wake(rule, [attribute])

    def _keep_awake(self, key: str, _: Firing | None, firing: Firing | None) -> None:
        """A rule that holds must be able to stop holding, even if the evidence for it has since gone cold."""
        for rule in self.namesakes(unpair(key)[1]) if firing and firing.holding else ():
            self.wake(rule)

    def _wake(self, rule: Rule, attributes: Iterable[str]) -> None:
        if awaited := self._dormant.get(rule):
            awaited.difference_update(attributes)
            if not awaited:
                self._file(rule)


def book_of(tables: WorldTables, registry: RuleRegistry) -> Rulebook:
    book: Rulebook = tables.derived.get(Rulebook) or tables.derived.setdefault(Rulebook, Rulebook(tables, registry))
    book.refresh()
    return book
