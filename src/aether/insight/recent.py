"""What has been done lately, each deed with the decision and the rule behind it."""

from collections.abc import Iterator

from aether import World
from aether.domain.tables import tables_of
from aether.insight import happenings, names
from aether.insight.happenings import Happening
from aether.insight.names import Named
from aether.insight.rules.motives import rule_behind
from aether.journal.commits import Commit
from aether.mind.records import DecisionRow, Episode
from aether.mind.tables import DECISIONS, memory_key
from aether.mind.views import View


class Occurrence(View):
    minute: int
    text: str
    actor: Named | None
    room: Named | None
    decision_id: str | None
    """The actor's decision to do it. None for what a player, a trigger or the host did."""
    rule: str | None


Decided = dict[tuple[str | None, str], tuple[int, DecisionRow]]
"""By doer and event, a decision with its number."""


def newest_first(world: World, who: str | None = None) -> Iterator[tuple[Happening, Decided]]:
    """With `who`, what that character did, and what it knows was said or done to it."""
    commits = _commits_with(world, who) if who else tables_of(world).history.backwards()
    for commit in (each for each in commits if each.events):
        decided = _decided(world, commit)
        for each in reversed(happenings.of_commit(world, commit)):
            # A moment of the past can fall in the middle of a commit.
            is_past = each.event is not None and each.minute <= world.clock.minute
            if is_past and each.event and who in (None, each.actor_id, *each.event.target_ids):
                yield each, decided


def described(world: World, found: tuple[Happening, Decided]) -> Occurrence:
    happening, decided = found
    event, actor = happening.event, happening.actor_id
    assert event is not None
    decision_id, rule = None, event.data.attributes["trigger"] if event.type == "trigger_fired" else None
    if actor and (actor, event.id) in decided:
        number, row = decided[actor, event.id]
        decision_id, rule = f"decision_{number}", rule_behind(world, actor, str(row.motive), row.goal_id)
    return Occurrence(
        minute=happening.minute,
        text=happening.text,
        actor=names.named(world, actor) if actor else None,
        room=names.named(world, happening.place) if happening.place else None,
        decision_id=decision_id,
        rule=rule,
    )


def _decided(world: World, commit: Commit) -> Decided:
    changes = tables_of(world).journal.state.adopt_only(commit.changes, DECISIONS)
    return {
        (owners[0], event_id): (numbers[0], row)
        for _, (owners, numbers, _), _, row in changes
        for event_id in (row.stamp.event_ids if row else ())
    }


def _commits_with(world: World, who: str) -> Iterator[Commit]:
    """Found through the character's memories, so that the hours in which it had no part cost nothing."""
    tables, seen = tables_of(world), set[int]()
    lineage = set(tables.history.lineage(tables.journal.position.head))
    for episode in _ever_remembered(world, who):
        for event_id in episode.stamp.event_ids if who in episode.participants else ():
            number = tables.journal.store.find_event(world.id, event_id)
            if number is not None and number in lineage and number not in seen:
                seen.add(number)
                yield tables.history.commit(number)


def _ever_remembered(world: World, who: str) -> Iterator[Episode]:
    tables, cold = tables_of(world), dict[str, dict[int, Episode]]()
    shelf = tables.episodes.shelves[who]
    for number in range(shelf.issued, 0, -1):
        key = memory_key(who, number)
        if number not in shelf.rows and key not in cold:
            cold[key] = tables.history.cold(tables.episodes, who, key)
        if episode := shelf.rows.get(number) or cold[key].get(number):
            yield episode
