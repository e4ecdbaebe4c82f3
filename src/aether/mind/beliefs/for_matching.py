"""One mind's beliefs, as the matcher reads them."""

from aether.core.facts import At, Fact, Value
from aether.mind.beliefs.believer import Believer
from aether.mind.beliefs.trail import Trail
from aether.mind.tables import MindTables


class BeliefsToMatch:
    """Each question is put once, so make a new one after the mind changes. `sharers` are as for a `Trail`."""

    def __init__(self, tables: MindTables, owner: str, sharers: tuple[str, ...] = ()) -> None:
        self.believer = Believer(Trail(tables, owner, sharers))
        self._subjects: dict[str, list[str | None]] = {}
        self._values: dict[tuple[str | None, str, At], list[Value]] = {}

    def subjects(self, attribute: str) -> list[str | None]:
        if attribute not in self._subjects:
            self._subjects[attribute] = self.believer.trail.subjects(attribute)
        return self._subjects[attribute]

    def values(self, subject: str | None, attribute: str, at: At) -> list[Value]:
        question = subject, attribute, at
        if question not in self._values:
            self._values[question] = [each.value for each in self.believer.beliefs(*question)]
        return self._values[question]

    def holds(self, fact: Fact) -> bool:
        if fact.denied or (fact.at is None and self.believer.trail.tables.attribute(fact.attribute).many):
            return self.believer.believes(fact)
        fact = self.believer.trail.joined(fact)
        return fact.value in self.values(fact.subject, fact.attribute, fact.at)
