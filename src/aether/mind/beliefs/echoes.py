"""Once the occasions are forgotten, a thing that was heard many times is kept as a few hearings."""

from aether.journal.tables import pair
from aether.mind.beliefs.trail import Trail
from aether.mind.records import Evidence
from aether.mind.tables import MindTables

ORIGINS_KEPT = 3


def drop_echoes(tables: MindTables, owner: str) -> None:
    """Where a claim is disputed, the order of its hearings counts, so they all stay."""
    if not tables.gists.parts(owner) or owner in tables.rulings.rows:
        return
    trail, rows = Trail(tables, owner), tables.evidence.shelves[owner].rows
    matters: dict[object, list[int]] = {}
    for number, each in rows.items():
        attribute = tables.attribute(each.fact.attribute)
        if not attribute.changes and each.text is None:
            matters.setdefault((each.topic, attribute.many and each.fact.value), []).append(number)
    echoes = []
    for numbers in matters.values():
        if len(numbers) > 1 and len({rows[number].fact for number in numbers}) == 1:
            echoes += _echoes_among(trail, {number: rows[number] for number in numbers})
    if echoes:
        seqs = {rows[number].seq for number in echoes}
        tables.evidence.remove([(owner, number) for number in sorted(echoes)])
        for seq in sorted(seqs - {each.seq for each in rows.values()}):
            tables.gists.set(pair(owner, str(seq)), None)


def _echoes_among(trail: Trail, hearings: dict[int, Evidence]) -> list[int]:
    """All but the strongest from each of the strongest origins, and the last time that it said so itself."""

    def strength(number: int) -> tuple[float, int]:
        gist = trail.gist(hearings[number])
        return hearings[number].confidence * (gist.strength(trail.now) if gist else 0.0), number

    hearsay = (number for number, each in hearings.items() if each.tellers and each.backed and not each.standing)
    forgotten = [number for number in hearsay if not trail.memory_numbers(hearings[number].seq)]
    own = [number for number in forgotten if hearings[number].tellers[-1] == trail.owner]
    strongest: dict[str, int] = {}
    for number in sorted({*forgotten} - {*own}, key=strength, reverse=True):
        strongest.setdefault(hearings[number].tellers[0], number)
    kept = {*[*strongest.values()][:ORIGINS_KEPT], max(own, default=0)}
    return [number for number in forgotten if number not in kept]
