"""What a mind feels and concludes hangs on the guise in which it met someone, and so follows that guise about."""

from collections.abc import Iterable, Sequence

from aether.core.facts import IDENTITY, Fact, Value, mentions
from aether.mind.beliefs.believer import Believer
from aether.mind.beliefs.trail import Trail
from aether.mind.tables import MindTables


def hung(
    tables: MindTables, owner: str, facts: Sequence[Fact], beliefs: Sequence[Fact], in_view: Sequence[str]
) -> list[Fact]:
    """The facts, with each person as `hung_on` gives them. Who is behind a guise is said of the person."""
    changed = list(facts)
    for person in dict.fromkeys(term for fact in facts for term in (fact.subject, fact.value)):
        if (guise := hung_on(tables, owner, person, beliefs, in_view)) != person:
            changed = [each if each.attribute == IDENTITY else with_one_for(each, person, guise) for each in changed]
    return changed


def hung_on(tables: MindTables, owner: str, person: Value, beliefs: Sequence[Fact], in_view: Iterable[str]) -> Value:
    """The guise under which these beliefs about a person were come by, or else the one that they are in view in."""
    guises = tables.identities(owner).guises_of(person) if isinstance(person, str) else ()
    if not guises:
        return person
    about = [each for each in beliefs if mentions(each, str(person)) and not each.denied]
    if not about:
        return next((each for each in in_view if each in guises), person)
    recorded = Believer(Trail(tables, owner, as_recorded=True))
    for fact in about:
        if fact.attribute != IDENTITY and not recorded.believes(fact):
            for guise in guises:
                if recorded.believes(with_one_for(fact, person, guise)):
                    return guise
    return person


def begs_the_question(tables: MindTables, owner: str, fact: Fact, beliefs: Sequence[Fact]) -> bool:
    """Whether it says who is behind a guise, from what is believed of that person only for being taken for it."""
    return fact.attribute == IDENTITY and hung_on(tables, owner, fact.value, beliefs, ()) == fact.subject


def with_one_for(fact: Fact, old: Value, new: Value) -> Fact:
    subject = str(new) if fact.subject == old else fact.subject
    return fact._replace(subject=subject, value=new if fact.value == old else fact.value)
