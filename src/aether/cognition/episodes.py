"""Giving episodes to minds, each of which may perceive, name or keep one differently."""

from collections.abc import Mapping

from aether.cognition.casting import Cast, cast_slots
from aether.cognition.identity.recording import NAMES_ONLY, Pointing, episodes_as_perceived
from aether.core.settings import Settings
from aether.domain import sight
from aether.domain.tables import WorldTables, tables_of
from aether.domain.world import World
from aether.mind.memory.outliving import half_life
from aether.mind.naming import label as known_label
from aether.mind.records import Episode, MemoryCategory, MemoryType
from aether.mind.tables import stamp


def store(
    tables: WorldTables,
    owners: tuple[str, ...],
    episode: Episode,
    believable: bool = False,
    pointing: Pointing = NAMES_ONLY,
) -> None:
    """Give one record to all, save those who would have it otherwise."""
    own_settings = tables.chosen_settings.rows
    if not (pointing or tables.renamed or (own_settings and not own_settings.keys().isdisjoint(owners))):
        tables.episodes.append(owners, episode)
        return
    perceived = episodes_as_perceived(tables, owners, episode, pointing) if pointing else [(owners, episode)]
    for group, version in perceived:
        for namers, named in _as_named(tables, group, version):
            _keep(tables, namers, named, believable)


def realise(
    world: World,
    owner: str,
    key: str,
    slots: Mapping[str, object],
    *,
    importance: float,
    seq: int | None = None,
    type: MemoryType = MemoryType.INFERRED,
    category: MemoryCategory = MemoryCategory.DISCOVERY,
    emotional_weight: float = 0.0,
    pointing: Pointing = NAMES_ONLY,
) -> int:
    """Remember something that happened in one's own head, and return its `seq`."""
    tables = tables_of(world)
    seq, room = seq or tables.count("seq"), tables.whereabouts.rows.get(owner)
    casting = cast_slots(tables, room, {"actor": owner, **slots}.items())
    episode = Episode(
        seq=seq,
        time=tables.now,
        place=room,
        kind=key,
        template=world.template(key) or key,
        cast=casting.cast,
        texts=casting.texts,
        manner="",
        type=type,
        category=category,
        importance=importance,
        emotional_weight=emotional_weight,
        emotion=None,
        certainty=1.0,
        participants=casting.participants,
        places=casting.places,
        tags=(key,),
        believed=False,
        half_life=half_life(tables.settings(), importance, emotional_weight),
        rehearsed=tables.now,
        stamp=stamp(),
    )
    store(tables, (owner,), episode, pointing=pointing)
    return seq


def _as_named(tables: WorldTables, owners: tuple[str, ...], episode: Episode) -> list[tuple[tuple[str, ...], Episode]]:
    if tables.renamed.isdisjoint([entity for _, entity, _ in episode.cast]):
        return [(owners, episode)]
    casts: dict[Cast, list[str]] = {}
    for owner in owners:
        casts.setdefault(_cast_known_to(tables, owner, episode), []).append(owner)
    return [(tuple(group), episode._replace(cast=cast)) for cast, group in casts.items()]


def _cast_known_to(tables: WorldTables, owner: str, episode: Episode) -> Cast:
    """What is out of sight goes by the name that it was last known by."""

    def is_seen(entity: str) -> bool:
        # A thing that was handled was seen, even if it is back in a pocket by now. One that was spoken of was not.
        handled = episode.manner in ("seen", "covert") and tables.is_item(entity)
        return handled or entity in tables.guises.rows or sight.can_see(tables, owner, entity)

    return tuple(
        (slot, entity, name if is_seen(entity) else known_label(tables, entity, knower=owner))
        for slot, entity, name in episode.cast
    )


def _keep(tables: WorldTables, owners: tuple[str, ...], episode: Episode, believable: bool) -> None:
    own_settings, usual = tables.chosen_settings.rows, (episode.half_life, episode.believed)
    groups: dict[tuple[int, bool], list[str]] = {}
    for owner in owners:
        keeping = _keeping(tables.settings(owner), episode, believable) if owner in own_settings else usual
        groups.setdefault(keeping, []).append(owner)
    for (lasts, believed), group in groups.items():
        kept = episode if (lasts, believed) == usual else episode._replace(half_life=lasts, believed=believed)
        tables.episodes.append(tuple(group), kept)


def _keeping(settings: Settings, episode: Episode, believable: bool) -> tuple[int, bool]:
    lasts = half_life(settings, episode.importance, episode.emotional_weight)
    return lasts, believable and episode.importance >= settings.believe_above
