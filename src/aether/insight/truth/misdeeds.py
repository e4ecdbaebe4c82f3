"""Whether someone did the wrong that they are accused of."""

from collections.abc import Callable

from aether import Fact, World
from aether.agency.reasoning import TAKEN_BY
from aether.core.facts import DEAD
from aether.domain.tables import tables_of
from aether.insight.truth.own_knowledge import OwnKnowledge
from aether.insight.truth.record import Record
from aether.insight.truth.wearers import wearers
from aether.mind.beliefs.believer import Believer
from aether.mind.beliefs.trail import Trail
from aether.modules.property.events import ENTRUSTED_WITH
from aether.modules.shared.blows import KILLED, STRUCK
from aether.modules.social.misdeeds import MISDEEDS, STOLE

ACCUSATIONS = MISDEEDS | {TAKEN_BY}
_LEAVE = (ENTRUSTED_WITH, "may_take")


def as_a_deed(fact: Fact) -> Fact:
    """With the doer as its subject, at no set time, and not denied."""
    if fact.attribute == TAKEN_BY:
        return Fact(str(fact.value), STOLE, fact.subject)
    return Fact(fact.subject, fact.attribute, fact.value)


def with_doer(accusation: Fact, doer: str) -> Fact:
    blamed = accusation._replace(at=None, denied=False)
    return blamed._replace(value=doer) if accusation.attribute == TAKEN_BY else blamed._replace(subject=doer)


class Inquest:
    """A deed of the backstory is in no journal, so a lack of proof clears someone only where nothing hints at one."""

    def __init__(self, world: World, own: OwnKnowledge, record: Callable[[], Record]) -> None:
        self._tables, self._own, self._record = tables_of(world), own, record

    def against(self, fact: Fact) -> list[Fact]:
        """What is so, if an accusation or its denial is surely false."""
        deed = as_a_deed(fact)
        suspects = wearers(self._tables, deed.subject)
        if not suspects or any(each not in self._tables.people for each in suspects):
            return []
        culprits = self._culprits(deed)
        doers = culprits or self._first_taker(fact)
        if fact.denied:
            return [fact._replace(denied=False)] if set(suspects) <= set(doers) else []
        if any(each in culprits or self._had_the_chance(each, deed) for each in suspects):
            return []
        is_one_culprit_enough = deed.attribute in (STOLE, KILLED)
        if (culprits and is_one_culprit_enough) or not self._may_be_backstory(deed, suspects):
            return [fact._replace(denied=True), *(with_doer(fact, each) for each in doers[:2])]
        return []

    def _culprits(self, deed: Fact) -> list[str]:
        """Those who are known to have done this to this thing or person."""
        tables, record, victims = self._tables, self._record(), wearers(self._tables, deed.value)
        kinds = (STOLE, TAKEN_BY) if deed.attribute == STOLE else (deed.attribute,)
        known = [each for kind in kinds for each in self._own.secrets(kind)]
        known += self._own.bearing_on(deed)
        if deed.attribute == STRUCK:
            known += [Fact(by, STRUCK, victim) for (by, victim), time in record.blows.items() if time <= tables.now]
        for other in (each for each in record.misdeeds if each[1:3] == deed[1:3]):
            for who in wearers(tables, other.subject):
                known += self._own.bearing_on(deed._replace(subject=who))
        deeds = (as_a_deed(each) for each in known if not each.denied)
        done = (each for each in deeds if each.attribute == deed.attribute and each.value in victims)
        return sorted({str(each.subject) for each in done if each.subject in tables.characters.rows})

    def _first_taker(self, fact: Fact) -> list[str]:
        """Whoever first picked the thing up. That is theft only if it is another's, and they had no leave."""
        tables, deed = self._tables, as_a_deed(fact)
        stays = self._record().stays.get(str(deed.value), []) if deed.attribute == STOLE else []
        held = [each for each in stays if each.since <= tables.now and each.holder in tables.people]
        if not held or not held[0].was_taken or held[0].holder not in tables.characters.rows:
            return []
        who, owner = str(held[0].holder), tables.titles.rows.get(str(deed.value))
        if fact.attribute == TAKEN_BY:
            return [who]
        believer = Believer(Trail(tables, who))
        had_leave = any(believer.believes(Fact(who, each, deed.value)) for each in _LEAVE)
        is_innocent = had_leave or owner in (None, who, *(each.holder for each in held))
        # Anyone but a player's character concludes for itself that it has stolen.
        return [who] if tables.is_player(who) and not is_innocent else []

    def _had_the_chance(self, who: str, deed: Fact) -> bool:
        tables, record, victims = self._tables, self._record(), wearers(self._tables, deed.value)
        if deed.attribute == STOLE:
            return who in self._ever_holding(str(deed.value))
        if deed.attribute in (STRUCK, KILLED):
            is_belied = deed.attribute == KILLED and all(self._is_alive(each) for each in victims)
            struck = any(record.blows.get((who, each), tables.now + 1) <= tables.now for each in victims)
            return struck and not is_belied
        return any(
            time <= tables.now
            and who in wearers(tables, each.subject)
            and set(victims) & set(wearers(tables, each.value))
            for each, time in record.misdeeds.items()
            if each.attribute == deed.attribute and not each.denied
        )

    def _ever_holding(self, item: str) -> set[str]:
        """Whoever carries off a box has what is in it."""
        found: set[str] = set()
        waiting = [item]
        while waiting:
            holders = set(filter(None, self._record().holders(waiting.pop(), 0, self._tables.now))) - found
            found |= holders
            waiting += filter(self._tables.is_item, holders)
        return found

    def _may_be_backstory(self, deed: Fact, suspects: list[str]) -> bool:
        tables, record, target = self._tables, self._record(), str(deed.value)
        if deed.attribute == KILLED:
            return not self._is_alive(target)
        if not record.is_whole or target not in tables.names.rows:
            return True
        written = [*record.backstory, *(fact for row in tables.entities.rows.values() for fact in row.facts)]
        written += [each.stated for secrets in tables.secrets.rows.values() for each in secrets]
        accused = {as_a_deed(each) for each in written if each.attribute in ACCUSATIONS and not each.denied}
        is_written = any(deed._replace(subject=each) in accused for each in (deed.subject, *suspects))
        if deed.attribute != STOLE:
            return is_written or target in record.troubled
        first, *later = record.holders(target, 0, tables.now) or [None]
        owner = tables.titles.rows.get(target)
        if first is not None and first == owner:
            return False
        if is_written or target in record.troubled or first is None or first in tables.people:
            return True
        return tables.is_item(first) and not any(each in tables.people for each in later)  # it may be stashed there

    def _is_alive(self, who: str) -> bool:
        return who in self._tables.characters.rows and self._tables.statuses.rows.get(who) != DEAD
