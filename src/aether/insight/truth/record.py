"""What the journal proves: who and what was where, who struck whom, and what the author set up."""

from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import NamedTuple

from aether import Fact, World
from aether.domain.tables import ITEMS, PLACEMENTS, STATUSES, WHEREABOUTS, tables_of
from aether.journal.commits import SUMMED, Change, Commit, EventRow
from aether.mind.tables import COUNTERS, EVIDENCE
from aether.modules.bonds.hearts import BROKE_WITH, CALLED_A_FOOL, COURTING, MADE_UP_WITH, QUARRELLED_WITH, TURNED_DOWN
from aether.modules.gatherings.guest_lists import SEEN_OUT_WITH
from aether.modules.livelihood.means import PAID_BACK, ROBBED, ROBBED_OF
from aether.modules.shared.blows import BLOW
from aether.modules.social.misdeeds import MISDEEDS

ONLY_BY_DEED = frozenset(
    {
        QUARRELLED_WITH,
        MADE_UP_WITH,
        COURTING,
        TURNED_DOWN,
        BROKE_WITH,
        CALLED_A_FOOL,
        SEEN_OUT_WITH,
        ROBBED,
        ROBBED_OF,
        PAID_BACK,
    }
)
"""The attributes of town life. Such a fact is so only if someone saw it come about, or the author wrote it."""

_READ = (COUNTERS, WHEREABOUTS, PLACEMENTS, EVIDENCE, ITEMS, STATUSES)


class Stay(NamedTuple):
    since: int
    holder: str | None
    was_taken: bool
    """Whether its holder came by it through a deed of their own."""


class Record:
    """Times are world milliseconds. It may run on past the moment shown, so each question says how far to look."""

    def __init__(self) -> None:
        self.last: tuple[int, float] | None = None
        """The number of the last commit that it has read, and when that was made."""
        self.began = 0
        self.is_whole = True
        """False once the oldest history has been dropped, when the lack of something proves nothing."""
        self.stays: dict[str, list[Stay]] = {}
        self.blows: dict[tuple[str | None, str], int] = {}
        """For each striker and victim, the time of the first blow."""
        self.misdeeds: dict[Fact, int] = {}
        """Those that someone saw or concluded, each with the earliest time."""
        self.witnessed: dict[Fact, int] = {}
        """Those of `ONLY_BY_DEED` that someone saw, each with the earliest time."""
        self.backstory: set[Fact] = set()
        """What the author has had anyone believe, other than by curation."""
        self.troubled: set[str] = set()
        """The things that the author hid, and the people that the author laid low."""
        self._now = 0

    def holders(self, entity: str, first: int, last: int) -> list[str | None]:
        """All that held something at any instant of a span, in order."""
        stays = self.stays.get(entity, [])
        before = [each.holder for each in stays if each.since < first][-1:]
        return before + [each.holder for each in stays if first <= each.since <= last]

    def read(self, world: World, commit: Commit) -> None:
        changes = tables_of(world).journal.state.adopt_only(commit.changes, *_READ)
        is_beginning = commit.number <= 2 or commit.cause.kind == SUMMED
        if is_beginning:  # the author may set the clock after placing people
            changes = sorted(changes, key=lambda each: each[0] is not COUNTERS)
        self.take(changes, commit.events, authored=commit.cause.kind == "authoring")
        self.began = self._now if is_beginning else self.began
        self.is_whole &= commit.cause.kind != SUMMED
        self.last = commit.number, commit.created_at

    def take(self, changes: Iterable[Change], events: Sequence[EventRow], *, authored: bool) -> None:
        acting = {(each.actor_id, each.time) for each in events if each.actor_id}
        for component, key, _, after in changes:
            if component is COUNTERS:
                self._now = after if key == "time" else self._now
            elif component is WHEREABOUTS or component is PLACEMENTS:
                holder = after.holder if after and component is PLACEMENTS else after
                self.stays.setdefault(key, []).append(Stay(self._now, holder, (holder, self._now) in acting))
            elif component is EVIDENCE and after and not after.tellers:
                if authored and after.standing == "ruling":
                    self.backstory.add(after.fact)
                elif after.fact.attribute in ONLY_BY_DEED and after.first_hand:
                    self.witnessed.setdefault(after.fact, self._now)
                elif after.fact.attribute in MISDEEDS and after.standing != "ruling":
                    self.misdeeds.setdefault(after.fact, self._now)
            elif authored and after and (component is STATUSES or (component is ITEMS and after.hidden)):
                self.troubled.add(key)
        for event in events:
            if event.type == BLOW:
                self.blows.setdefault((event.actor_id, event.target_ids[0]), event.time)


def record_of(world: World) -> Record:
    """Kept between questions, so that each commit is read once for as long as the story only moves on."""
    tables = tables_of(world)
    journal, record = tables.journal, tables.derived.pop(Record, None) or Record()
    unread = [*takewhile(lambda each: (each.number, each.created_at) != record.last, tables.history.backwards())]
    if unread and (not unread[-1].parent or unread[-1].cause.kind == SUMMED):
        record = Record()
    for commit in reversed(unread):
        record.read(world, commit)
    if journal.changes:  # they may yet be taken back, so this record is not kept
        record.take(journal.changes, journal.events, authored=True)
    else:
        tables.derived[Record] = record
    return record
