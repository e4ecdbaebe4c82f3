"""The promises that a character has made and been made. Each party keeps its own account, and they may differ."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from aether.domain.tables import tables_of
from aether.modules.base import Component, Fact, World

IN_DEBT_TO = "in_debt_to"
PROMISED_TO_BRING = "promised_to_bring"
CHEATED = "cheated"

MOST_PROMISES = 20
"""How many one character can have open."""


class Promise(NamedTuple):
    maker: str
    to: str
    thing: str | None
    """What is to be brought. With none, it is a debt."""
    amount: int
    """What is still to be paid."""
    due: int
    """A world minute."""
    room: str | None
    """Where it was made. A thing that is left there has been brought."""
    overdue: bool = False
    goal_id: str | None = None
    """In the maker's own account, its goal of keeping the promise."""

    @property
    def as_fact(self) -> Fact:
        """What both parties believe while it is open."""
        if self.thing:
            return Fact(self.maker, PROMISED_TO_BRING, self.thing)
        return Fact(self.maker, IN_DEBT_TO, self.to)


LEDGERS: Component[tuple[Promise, ...]] = Component("promises.ledgers", tuple[Promise, ...])


def debts(
    ledger: Iterable[Promise] | None, debtor: str, creditor: str, taken_for: Callable[[str], str]
) -> list[Promise]:
    """The soonest due first. `taken_for` says who the ledger's owner believes to be behind a guise."""
    between = (each for each in ledger or () if (taken_for(each.maker), taken_for(each.to)) == (debtor, creditor))
    return sorted((each for each in between if each.thing is None), key=lambda each: each.due)


def debts_known_to(world: World, who: str, debtor: str, creditor: str) -> list[Promise]:
    """Between two who are there, by one's own account and as it takes them to be."""
    parties = world.perceived_as(who, debtor), world.perceived_as(who, creditor)
    return debts(world.component(LEDGERS).get(who), *parties, tables_of(world).identities(who).of)
