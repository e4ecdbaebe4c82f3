"""What a command does on meeting a changed scenario under a save. The scenario is read only if it has changed."""

import ast
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from aether import Aether, AetherError, Session, StaleWorldError, World
from aether.cli.screen import counted
from aether.cli.sources import Source
from aether.content import bundled_scenarios
from aether.content.origins import ORIGIN
from aether.content.updating.fingerprints import OPENING, Fingerprint, is_as_last_read, last_read
from aether.domain.tables import tables_of
from aether.repositories.refusals import store_failed

if TYPE_CHECKING:
    from aether.content.updating.revision import Revision, ScenarioUpdate

MOST_APPLIED_TOLD, MOST_OTHERS_TOLD = 8, 200


class Outcome(NamedTuple):
    notes: Sequence[str] = ()
    warnings: Sequence[str] = ()
    """What was not applied, or is wrong with the file."""
    applied: bool = False
    files: Sequence[Path] = ()
    """What was read or looked for, as far as reading went."""

    @property
    def lines(self) -> list[str]:
        return [*self.notes, *self.warnings]


def on_resuming(aether: Aether, world: World, named: Source | None, session: Session | None = None) -> Outcome:
    """A file is applied only if it was named. A bundled world is brought up to date with no spoilers."""
    source = named or source_of(world)
    if source is None or not has_changed(world, source):
        return Outcome()
    if source.is_bundled:
        return _new_edition(aether, world, source, session)
    if named is None:
        return Outcome([f"{source.typed} has changed. To have the game go on with that, name it in the command."])
    return applied(aether, world, source, session)


def source_of(world: World) -> Source | None:
    """The bundled scenario or the file that a command made the world from."""
    try:
        name = str(ast.literal_eval(_origin(world).get("name") or "''"))
    except (ValueError, SyntaxError):
        return None
    return Source.named(name) if name in bundled_scenarios() or Path(name).is_absolute() else None


def has_changed(world: World, source: Source) -> bool:
    """False for a file that has gone, and for a generated town."""
    return source.hash is not None and not is_as_last_read(world, source.hash, source.folder)


def files_of(world: World, source: Source) -> list[Path]:
    fingerprint = last_read(world).get("fingerprint")
    return [*source.files, *(source.folder / name for name in (fingerprint[1] if fingerprint else ()))]


def applied(aether: Aether, world: World, source: Source, session: Session | None) -> Outcome:
    """With every detail, for an author. Whatever is wrong with the file, the game goes on."""
    is_the_same = source.fingerprint is not None and source.fingerprint == _origin(world).get("fingerprint")
    try:
        revision = _revision(aether, world, source)
        update = revision.apply(session, same_file=is_the_same)
    except AetherError as error:
        if store_failed(error) or isinstance(error, StaleWorldError):
            raise
        problems = [*str(error).split("\n"), "Nothing was changed, and the game goes on as it was."]
        return Outcome(warnings=problems, files=getattr(error, "files", ()))
    return _told(source, update)._replace(files=[*revision.files, *revision.folders])


def _new_edition(aether: Aether, world: World, source: Source, session: Session | None) -> Outcome:
    """Half of a new mystery would be worse than none. An old save does not say which edition it has."""
    if tables_of(world).journal.note(OPENING) is None:
        return Outcome()
    try:
        revision = _revision(aether, world, source)
        if revision.rewrites_the_past:
            revision.pass_over()
            return Outcome([f"There is a new edition of {world.name}. This game stays as it is: to try it, add --new."])
        is_news = bool(revision.apply(session).applied)
    except AetherError as error:
        if store_failed(error) or isinstance(error, StaleWorldError):
            raise
        return Outcome()  # a player can do nothing about it
    return Outcome([f"This game now has the new edition of {world.name}."] * is_news, applied=is_news)


def _revision(aether: Aether, world: World, source: Source) -> "Revision":
    from aether.content.updating.revision import Revision

    revision = Revision(aether, world, source.document(world.metadata.seed))
    if source.cast:
        revision.fingerprint = Fingerprint(source.hash, {})
    return revision


def _told(source: Source, update: "ScenarioUpdate") -> Outcome:
    notes, warnings = [], []
    if update.applied:
        notes = [f"{source.label} has changed, and the game goes on with it:", *_few(update.applied, MOST_APPLIED_TOLD)]
    if update.not_applied:
        heading = f"{counted(len(update.not_applied), 'change')} could not be applied:"
        heading = heading if notes else f"{source.label} has changed, but {heading}"
        warnings = [heading, *_few(update.not_applied, MOST_OTHERS_TOLD)]
    return Outcome(notes, warnings, bool(update.applied))


def _few(lines: Sequence[str], most: int) -> list[str]:
    shown = lines if len(lines) <= most + 1 else [*lines[:most], f"and {len(lines) - most:,} more"]
    return [f"  {line}" for line in shown]


def _origin(world: World) -> dict[str, str]:
    return tables_of(world).journal.note(ORIGIN) or {}
