"""Merges ties, lore and beliefs. What a character has seen or been told in play wins over the author's word."""

from collections.abc import Iterator
from functools import partial

from aether.content.updating.merge import CANNOT_TELL, Change, Kept, Merge
from aether.content.updating.parts import ABSENT, UNKNOWN, mark_of
from aether.core.facts import Fact, Source, overlaps, span_of, topic_of
from aether.domain.tables import tables_of
from aether.journal.tables import pair
from aether.journal.values import ERASED
from aether.language.en.grammar import listed
from aether.mind.beliefs.believer import Believer
from aether.mind.beliefs.trail import Trail
from aether.mind.knowledge import give
from aether.mind.records import Evidence, Tie

MAY_BE_ERASED = "It may bring back words that were erased."
KNOWS_BETTER = "What they have seen or been told since stands."
MOST_NAMED = 5


def merge_ties(merge: Merge) -> None:
    had_ties = set(merge.tables.ties.rows)
    for change in merge.changes("ties"):
        _, owner, target, _ = change.address
        what = f"the tie from {merge.called(owner)} to {merge.called(target)}"
        if pair(owner, target) in had_ties:
            what = f"`{change.address[3]}` in {what}"
        merge.attempt(change, what, partial(_set_feeling, merge, change, played=pair(owner, target) in had_ties))


def _set_feeling(merge: Merge, change: Change, *, played: bool) -> None:
    _, owner, target, feeling = change.address
    ties, key = merge.tables.ties, pair(owner, merge.tables.require(target, "character"))
    tie, at_opening = ties.rows.get(key, Tie()), tables_of(merge.opening).ties.rows.get(key, Tie())
    if change.was == UNKNOWN and getattr(tie, feeling) == getattr(at_opening, feeling):
        return
    if merge.differs(change, mark_of(getattr(tie, feeling) or None), played=played):
        tie = tie._replace(**{feeling: change.value or 0.0})
        ties.set(key, tie if any(tie) else None)


class Beliefs:
    def __init__(self, merge: Merge) -> None:
        self._merge, self._tables = merge, merge.tables
        self._given: dict[str, dict[str, Evidence]] = {}
        self._lost: set[str] = set()
        """Those from whose beliefs, or "" for lore, the file has dropped something that is nowhere to be found."""
        self.lacking: set[str] = set()
        """Those who may lack lore that the file gives them."""

    def merge(self) -> None:
        merge = self._merge
        lore, titles, beliefs = (list(merge.changes(section)) for section in ("lore", "titles", "beliefs"))
        for address in [each for each in merge.accepted if each[0] == "titles"]:  # those of things that have gone
            self._set_lore(Change(address, None, merge.baseline.marks[address]), quietly=True)
        for is_removal in (True, False):
            for change in (each for each in lore if (each.part is None) == is_removal):
                merge.attempt(change, self._worded("the lore", change, None), partial(self._set_lore, change))
            for change in (each for each in titles if (each.part is None) == is_removal):
                self._set_title(change)
            for change in (each for each in beliefs if (each.part is None) == is_removal):
                what = self._worded(f"the belief of {merge.called(change.owner)}", change, change.owner)
                merge.attempt(change, what, partial(self._set_belief, change))

    def teach_lore(self) -> None:
        """To those who are new to the world or to a faction, or whose own belief had stood in its place."""
        merge, tables = self._merge, self._tables
        joined = {address[1] for address in merge.accepted if (address[0], address[-1]) == ("characters", "factions")}
        pupils = self.lacking | merge.made.intersection(tables.characters.rows) | joined
        for address, part in merge.parts.items() if pupils else ():
            if address[0] in ("lore", "titles") and address not in merge.baseline.settled:
                fact, confidence = part.value
                if address[0] == "titles" and tables.titles.rows.get(address[1]) != fact.value:
                    continue
                if fact.subject is None and merge.has_erasures and not self._as_given(address[2], None):
                    continue
                members = (who for who in tables.members(address[3] or None) if who in pupils)
                if new := tuple(
                    who for who in members if not any(self._own(who, fact)) and not self._believes(who, fact)
                ):
                    self._give_lore(new, fact, confidence)

    def withdraw(self, who: str, mark: str) -> None:
        """Take back the belief that came with a secret, unless the file or play gives it too."""
        given = self._as_given(mark, who)
        if given and ("beliefs", who, mark) not in self._merge.parts and not any(self._learned(who, given.stated)):
            self._retract(who, given.stated)

    def _set_belief(self, change: Change) -> None:
        who, mark, entry = change.owner, change.address[2].partition("/")[0], change.value
        given = self._as_given(mark, who)
        if entry is None:
            if given is None:
                self._lost.add(who)
            elif any(each.stated.value == given.stated.value for each in self._learned(who, given.stated)):
                raise Kept(KNOWS_BETTER)
            elif not {("secrets", who, mark), ("beliefs", who, mark)} & self._merge.parts.keys():
                self._retract(who, given.stated)
            return
        fact = entry.fact
        if change.was == UNKNOWN and given:
            return
        if any(self._learned(who, fact)):
            if change.was in (ABSENT, UNKNOWN) and self._believes(who, fact):
                return
            raise Kept(KNOWS_BETTER)
        if change.was == UNKNOWN and any(self._own(who, fact)):
            raise Kept(CANNOT_TELL)
        if given is None:
            self._check_not_erased(change, fact)
        elif change.was:
            self._retract(who, fact)  # or the surer of the two would count
        self._merge.world.characters[who].learn(fact, confidence=entry.confidence, source=entry.source)

    def _set_lore(self, change: Change, *, quietly: bool = False) -> None:
        _, _, mark, faction = change.address
        given = self._as_given(mark, None)
        if change.part:
            fact, confidence = change.value
        elif given:
            fact, confidence = given.stated, given.confidence
        else:
            self._lost.add("")
            return
        if given is None:
            self._check_not_erased(change, fact)
        elif change.was == UNKNOWN:
            return
        members = [who for who in self._tables.members(faction or None) if not any(self._own(who, fact))]
        wiser = [who for who in members if any(self._learned(who, fact))]
        pupils = tuple(who for who in members if who not in wiser)
        for who in pupils if change.was not in (ABSENT, UNKNOWN) else ():
            self._retract(who, fact)
        if change.part and change.was == UNKNOWN and any(any(self._evidence(who, fact)) for who in pupils):
            raise Kept(CANNOT_TELL)
        if change.part and pupils:
            self._give_lore(pupils, fact, confidence)
        if not quietly and (others := [who for who in wiser if self._believes(who, fact) != bool(change.part)]):
            named = [*map(self._merge.called, others[:MOST_NAMED]), *["others"] * (len(others) > MOST_NAMED)]
            self._merge.name(change, f"{self._worded('the lore', change, None)} for {listed(named)}", KNOWS_BETTER)

    def _set_title(self, change: Change) -> None:
        """Everyone knows whose a thing is. If play has given it another owner, that has been named already."""
        merge, item = self._merge, change.owner
        if self._tables.titles.rows.get(item) == merge.parts["things", item].value.belongs_to:
            merge.attempt(
                change, f"`belongs_to` of {merge.called(item)}", partial(self._set_lore, change), quietly=True
            )
        else:
            merge.accept(change)

    def _check_not_erased(self, change: Change, fact: Fact) -> None:
        """Only a sentence is free text. One that takes the place of a lost one may be its rewording."""
        is_in_doubt = change.was != ABSENT or change.owner in self._lost
        if fact.subject is None and is_in_doubt and self._merge.has_erasures:
            raise Kept(MAY_BE_ERASED)

    def _give_lore(self, pupils: tuple[str, ...], fact: Fact, confidence: float) -> None:
        give(self._tables, pupils, fact, Source.CULTURAL_TRADITION, confidence)

    def _retract(self, who: str, fact: Fact) -> None:
        if fact.denied:  # a retraction withdraws only a value
            rows = self._tables.evidence.shelves[who].rows
            denials = [number for number, each in rows.items() if each.standing == "ruling" and each.stated == fact]
            self._tables.evidence.remove([(who, number) for number in sorted(denials)])
        elif self._believes(who, fact):
            give(self._tables, (who,), fact, retract=True)
        self.lacking.add(who)

    def _as_given(self, mark: str, who: str | None) -> Evidence | None:
        """What the author once gave this character, or else anyone, that has this mark."""
        for owner in [who] if who else sorted(self._tables.characters.rows):
            if owner not in self._given:
                rows = self._tables.evidence.shelves[owner].rows.values()
                given = (each for each in rows if each.standing == "ruling" and each.stated.attribute != ERASED)
                self._given[owner] = {mark_of(each.stated): each for each in given}
            if mark in self._given[owner]:
                return self._given[owner][mark]
        return None

    def _believes(self, who: str, fact: Fact) -> bool:
        return Believer(Trail(self._tables, who)).believes(fact)

    def _evidence(self, who: str, fact: Fact) -> Iterator[Evidence]:
        """All that a mind has on the same matter, about the same time."""
        is_one_of_many = self._tables.attribute(fact.attribute).many
        for each in Trail(self._tables, who).newest_first(topic_of(fact.subject, fact.attribute)):
            at = each.fact.at
            is_of_that_time = at is None if fact.at is None else at is not None and overlaps(at, *span_of(fact.at))
            if is_of_that_time and not (is_one_of_many and each.stated.value != fact.value):
                yield each

    def _learned(self, who: str, fact: Fact) -> Iterator[Evidence]:
        """What came of play. A character's own words are no evidence."""
        evidence = self._evidence(who, fact)
        return (each for each in evidence if each.standing not in ("ruling", "retraction") and who not in each.tellers)

    def _own(self, who: str, fact: Fact) -> Iterator[Evidence]:
        """The beliefs on the matter that the author gave this character alone. They win over lore."""
        given = (each for each in self._evidence(who, fact) if each.standing == "ruling")
        is_lore = Source.CULTURAL_TRADITION
        return (each for each in given if each.source is not is_lore and self._believes(who, each.stated))

    def _worded(self, noun: str, change: Change, who: str | None) -> str:
        if change.part is None:
            given = self._as_given(change.address[2].partition("/")[0], who)
            fact = given.stated if given else None
        else:
            fact = change.value.fact if who else change.value[0]
        return f"{noun} “{self._merge.world.phrase(fact).rstrip('.')}”" if fact else noun
