"""Erasing a memory's words for good."""

from aether.domain.session import TURN_NOTES
from aether.domain.world import World
from aether.engine.transaction import Transaction
from aether.journal.values import Text
from aether.mind.records import Episode
from aether.mind.tables import EPISODES, memory_key


def erase(world: World, character_id: str, memory_id: str) -> None:
    tables, journal = world._tables, world._tables.journal
    memory = world.characters[character_id].memory
    with world._lock:
        number, episode = memory._find(memory_id)
        with Transaction(world, "curation", "erase") as transaction:
            if number in tables.episodes.shelves[character_id].rows:
                memory.forget(memory_id)
            transaction.commit()
        versions = [episode, *_other_versions(world, character_id, number, episode)]
        texts = {text.key: text for each in versions for _, text in each.texts if isinstance(text, Text)}
        # The event said the same words, and so did what other witnesses made of it.
        commits = {journal.store.find_event(world.id, event_id) for event_id in episode.stamp.event_ids}
        for commit in (tables.history.commit(each) for each in commits if each and episode.kind):
            rows = (row for row in commit.events if row.id in episode.stamp.event_ids)
            texts |= {text.key: text for row in rows for _, text in row.texts}
        words = [text.value for text in texts.values() if text.value]
        for commit in map(tables.history.commit, {key[0] for key in texts}):
            if episode.stamp.event_ids:
                texts |= {text.key: text for text in commit.texts if _echoes(text, words)}
        journal.erase(list(texts.values()), TURN_NOTES, words)
        if forget_cached_text := getattr(tables.recall, "forget_cached_text", None):
            forget_cached_text()


def _other_versions(world: World, owner: str, number: int, episode: Episode) -> list[Episode]:
    """What the memory said before and after corrections, on any branch."""
    tables, journal = world._tables, world._tables.journal
    versions = []
    for commit in map(tables.history.commit, journal.store.find(world.id, memory_key(owner, number))):
        for component, seats, before, after in journal.state.adopt(commit.changes):
            if component is EPISODES and (owner, number) in zip(seats[0], seats[1], strict=True):
                # Another branch may have given this number to another memory; the stamp tells them apart.
                versions += [each for each in (before, after) if each and each.stamp.seconds == episode.stamp.seconds]
    return versions


def _echoes(text: Text, words: list[str]) -> bool:
    said = (text.value or "").casefold()
    return bool(said) and any(each.casefold().strip(" .!?") in said or f'"{said}"' in each.casefold() for each in words)
