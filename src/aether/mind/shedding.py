"""Keeping a mind's hot evidence bounded: what can no longer matter to a belief goes cold."""

from aether.mind.clock import MINUTE
from aether.mind.facts import STATUS, Topic
from aether.mind.indexes import SeqIndex, topics_in
from aether.mind.records import Episode, Evidence
from aether.mind.tables import EVIDENCE, MindTables

HALF_LIVES_KEPT = 4
"""By then a belief about something changeable has sunk through any usual floor, and been seen to."""

Seat = tuple[str, int]


def spent(tables: MindTables, owner: str) -> tuple[list[Seat], list[Seat]]:
    """The seats of the evidence and of the sightings that this mind can do without."""
    settings, now = tables.settings(owner), tables.now
    recent = now - settings.detail_kept * MINUTE
    faded = min(recent, now - HALF_LIVES_KEPT * settings.belief_half_life * MINUTE)
    evidence, sightings = tables.evidence.shelves[owner].rows, tables.sightings.shelves[owner].rows
    remembered = tables.episodes.shelves[owner].index("seq", SeqIndex).by_seq
    order = sorted(
        [(each.seq, number, True) for number, each in evidence.items()]
        + [(each.seq, number, False) for number, each in sightings.items()],
        reverse=True,
    )
    # The audiences of later observations. An old one matters only if someone shared it who shared none of those.
    later: dict[Topic | str, set[frozenset[str]]] = {}

    def superseded(keys: list[Topic | str], audience: frozenset[str]) -> bool:
        return all(any(audience <= newer for newer in later.get(key, ())) for key in keys)

    old_evidence, old_sightings = [], []
    for _, number, is_evidence in order:
        keys: list[Topic | str]
        if is_evidence:
            record = evidence[number]
            keys, audience = [record.topic], frozenset(record.audience)
            if record.learned < recent and not (record.backed and record.seq in remembered):
                changes = tables.attribute(record.fact.attribute).changes and record.fact.at is None
                gone = record.learned < faded and (record.backed or changes)
                if gone or (changes and superseded(keys, audience)):
                    old_evidence.append((owner, number))
                    continue
            if not _settles(tables, record):
                continue
        else:
            look = sightings[number]
            keys, audience = [*topics_in(look), *look.covers], frozenset(look.audience)
            keys += [(who, STATUS) for who in look.places if not tables.is_item(who)]
            if look.time < faded or (look.time < recent and superseded(keys, audience)):
                old_sightings.append((owner, number))
                continue
        for key in keys:
            later.setdefault(key, set()).add(audience)
    return old_evidence, old_sightings


def bring_back(tables: MindTables, owner: str, episode: Episode) -> None:
    """Warm the evidence that came with an episode, if it has gone cold since the episode was forgotten."""
    journal, shelf = tables.journal, tables.evidence.shelves[owner]
    for event_id in episode.stamp.event_ids:
        commit = journal.store.find_event(journal.world_id, event_id)
        changes = journal.state.adopt(tables.history.commit(commit).changes) if commit else []
        for component, seats, _, record in changes:
            if component is EVIDENCE and record and record.seq == episode.seq and owner in seats[0]:
                number = int(seats[1][seats[0].index(owner)])
                if number not in shelf.rows:
                    tables.evidence.put(owner, number, record)


def _settles(tables: MindTables, record: Evidence) -> bool:
    fact = record.fact
    return record.first_hand and not fact.denied and fact.at is None and not tables.attribute(fact.attribute).many
