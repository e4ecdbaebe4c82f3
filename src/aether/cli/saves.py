"""Opening a save. It may hold several worlds: starting afresh adds one, so that nothing is ever replaced."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from aether import Aether, AetherValidationError, NotFoundError, World
from aether.cli import screen, stores, urls
from aether.cli.screen import counted
from aether.cli.sources import DEFAULT_SCENARIO, Read, Source, built
from aether.content.origins import ORIGIN, rules_to_resume
from aether.content.updating.fingerprints import LAST_READ, Fingerprint, fingerprint_of
from aether.engine.registries import ModuleRegistry
from aether.journal.commits import Store, WorldInfo
from aether.mind.recall import Embeddings
from aether.modules import built_in_names, built_in_rules, module_names, rules_for
from aether.modules.base import AetherModule
from aether.repositories.sql.store import SQLStore

if TYPE_CHECKING:
    from aether.content.scenario.voices import NewVoice


class Opened(NamedTuple):
    aether: Aether
    world: World
    place: str | None
    """Where it is saved, with no password."""
    remarks: Sequence[str] = ()


def existing_store(typed: str, *, writing: bool = False) -> SQLStore:
    return stores.opened(typed if urls.is_url(typed) else _file(typed), create=False, writing=writing)


def world_meant(store: SQLStore, number: int | None) -> WorldInfo:
    """The world that `--world` names, or else the latest."""
    if not (worlds := worlds_in(store)):
        raise NotFoundError(f"The save {store.name} holds no world.")
    return _numbered(worlds, number or len(worlds), store.name)


@contextmanager
def existing(typed: str, number: int | None, *, writing: bool = False) -> Iterator[tuple[Aether, World]]:
    """A world to read or, if `writing`, to curate. No rule will run, so it needs no module."""
    with existing_store(typed, writing=writing) as store:
        aether = Aether(store)
        # Beliefs are derived as they are read, and that turns on how their attributes are declared.
        aether.engine.modules.attributes.declared.update(built_in_rules().attributes.declared)
        yield aether, aether.load_world(world_meant(store, number).id)


def rules_to_preview(aether: Aether, world: World, own: Sequence[AetherModule]) -> ModuleRegistry:
    """Install the modules that a world is played with, to ask what would happen. A missing one is told of."""
    given = {each.name for each in own}
    wanted = {*world.metadata.modules, *(aether.store.note(world.id, ORIGIN) or {}).get("modules", ())}
    missing = wanted.difference(given, built_in_names())
    missing = missing and missing.difference(module_names())
    for name in sorted(missing):
        screen.complain(f"What the module {name!r} would have anyone do is left out. Give its file with --module.")
    listed = [name for name in world.metadata.modules if name not in missing]
    return aether.use(*(rules_for(listed, own) if listed or not world.metadata.modules else own)).engine.modules


def _file(typed: str) -> Path:
    path = Path(typed)
    if not os.path.isfile(path) or path.suffix.lower() in (".json", ".yaml", ".yml"):  # noqa: PTH113
        by_default = Source.named(typed).default_save
        path = by_default if by_default.is_file() else path
    if _is_empty(path):
        raise NotFoundError(f"The file {path} is empty: no world has been saved in it.")
    return path


@contextmanager
def resumed_or_begun(
    save: str | Path | None,
    source: Source | None,
    *,
    new: bool,
    number: int | None,
    seed: int | None = None,
    modules: Sequence[AetherModule] = (),
    embeddings: Embeddings | None = None,
    voice: "NewVoice | None" = None,
) -> Iterator[Opened]:
    """With no `save`, the world is in memory. A `Path` is one of ours, whose folder is made if need be."""
    if new and number:
        raise AetherValidationError("Give --new or --world, not both: one starts a world and the other resumes one.")
    path = None if save is None or urls.is_url(save) else Path(save)
    if save is not None and (path is None or (os.path.lexists(path) and not _is_empty(path))):
        with stores.opened(save) as store, Aether(store, embeddings=embeddings, seed=seed or 0) as aether:
            place = str(path or store.name)
            worlds = worlds_in(aether.store)
            if number or (worlds and not new):
                yield _resume(aether, place, source, number, seed, modules)
                return
            source = source or _as_before(aether, worlds)
            world = _begin(aether, source, source.read(aether.seed), modules, voice)
            kept = f"The save's earlier game is kept. To go back to it, add --world {len(worlds)}."
            yield Opened(aether, world, place, [kept] if worlds else [])
        return
    if number:
        raise NotFoundError("--world picks one of a save's worlds, and nothing has been saved there yet.")
    source = source or Source.named(DEFAULT_SCENARIO)
    read = source.read(seed or 0)
    if isinstance(save, Path):
        save.parent.mkdir(parents=True, exist_ok=True)
    with Aether(None if path is None else stores.opened(path), embeddings=embeddings, seed=seed or 0) as aether:
        try:
            world = _begin(aether, source, read, modules, voice)
        except BaseException:
            if path is not None and not aether.list_worlds():
                aether.close()
                path.unlink(missing_ok=True)
            raise
        yield Opened(aether, world, None if path is None else str(path))


def _begin(
    aether: Aether, source: Source, read: Read, modules: Sequence[AetherModule], voice: "NewVoice | None"
) -> World:
    from aether.content.updating.baseline import remembering

    scenario, problems = read
    fingerprint = Fingerprint(source.hash, {}) if source.cast else fingerprint_of(problems.files, problems.folders)
    finish = remembering(scenario, fingerprint) if source.size is None else None  # nobody edits a generated town
    origin = {"name": ascii(source.name), "fingerprint": source.fingerprint, "modules": [each.name for each in modules]}
    return built(aether, (voice.given_to(scenario), problems) if voice else read, modules, {ORIGIN: origin}, finish)


def _resume(
    aether: Aether,
    place: str,
    source: Source | None,
    number: int | None,
    seed: int | None,
    modules: Sequence[AetherModule],
) -> Opened:
    worlds = worlds_in(aether.store)
    candidates = [_numbered(worlds, number, place)] if number else worlds[::-1]
    chosen = next((each for each in candidates if source is None or _made_from(aether, each, source)), None)
    if chosen is None:
        assert source is not None
        made_from = _origin(aether, candidates[0]).get("name", "another scenario")
        raise AetherValidationError(
            f"The save {place} holds {candidates[0].name!r}, which was made from {made_from}, not from "
            f"{source.name!r}. Nothing was changed. Name that scenario to resume it, give another --save, or add --new."
        )
    world = aether.load_world(chosen.id)
    if seed is not None and seed != world.metadata.seed:
        raise AetherValidationError(
            f"The save {place} was begun with the seed {world.metadata.seed}, not {seed}. Nothing was changed. "
            "Leave out --seed to resume it, or add --new."
        )
    aether.use(*rules_to_resume(world, modules))
    return Opened(aether, world, place)


def worlds_in(store: Store) -> list[WorldInfo]:
    """One with only its first commit is empty: a program made it, and saved nothing in it."""
    return [each for each in store.list_worlds() if each.last_commit > 1]


def _numbered(worlds: Sequence[WorldInfo], number: int, place: str) -> WorldInfo:
    if number > len(worlds):
        held = "".join(f"\n  {position}  {each.name}" for position, each in enumerate(worlds, 1))
        raise NotFoundError(f"There is no world {number} in {place}. It holds {counted(len(worlds), 'world')}.{held}")
    return worlds[number - 1]


def _origin(aether: Aether, world: WorldInfo) -> dict[str, Any]:
    return aether.store.note(world.id, ORIGIN) or {}


def _made_from(aether: Aether, world: WorldInfo, source: Source) -> bool:
    origin = _origin(aether, world)
    if "name" not in origin:  # a program or a server made it
        return world.name == source.title()
    latest, _ = (aether.store.note(world.id, LAST_READ) or {}).get("fingerprint") or (None, None)
    moved = source.fingerprint is not None and source.fingerprint in (origin["fingerprint"], latest)
    return moved or str(origin["name"]) == ascii(source.name)


def _as_before(aether: Aether, worlds: Sequence[WorldInfo]) -> Source:
    """What `--new` starts when no scenario is named."""
    default = Source.named(DEFAULT_SCENARIO)
    if worlds and not _made_from(aether, worlds[-1], default):
        raise AetherValidationError(f"The save holds {worlds[-1].name!r}. Name the scenario that --new is to start.")
    return default


def _is_empty(path: Path) -> bool:
    return os.path.isfile(path) and not path.stat().st_size  # noqa: PTH113  (Path's raises on an overlong name)
