"""One update, from reading the file to the commit."""

from collections.abc import Mapping
from typing import NamedTuple

from aether.content.files import Source
from aether.content.scenario.builder import build
from aether.content.scenario.installing import install_modules
from aether.content.scenario.reader import read_scenario
from aether.content.updating import keys, old_saves
from aether.content.updating.baseline import Baseline
from aether.content.updating.beliefs import merge_ties
from aether.content.updating.fingerprints import UPDATE, Fingerprint, fingerprint_of
from aether.content.updating.merge import Merge
from aether.content.updating.minds import merge_minds
from aether.content.updating.outline import modules_meant, outline_of
from aether.content.updating.parts import ABSENT, Part
from aether.content.updating.renaming import ids_in_the_world
from aether.content.updating.rules import merge_rules
from aether.content.updating.story import merge_story
from aether.content.updating.things import merge_things
from aether.content.updating.wording import merge_keys, merge_named_values
from aether.domain.session import Session
from aether.domain.tables import tables_of
from aether.domain.world import World
from aether.engine.host import Host, understudy
from aether.engine.transaction import Transaction
from aether.errors import AetherValidationError
from aether.limits import quoted
from aether.mind.tables import WORLD


class ScenarioUpdate(NamedTuple):
    """What came of a changed scenario, one line for each change."""

    applied: list[str]
    not_applied: list[str]
    """Each with its line in the file, if it is still there, and the reason."""


def update_scenario(aether: Host, world: World, path: Source, *, session: Session | None = None) -> ScenarioUpdate:
    """Apply what has changed in a scenario to the world that was made from it, in one commit, and keep what was played.

    With a session, the commit is a turn that can be undone. A scenario with problems raises `ScenarioLoadError`, and
    changes nothing.
    """
    return Revision(aether, world, path).apply(session)


class Revision:
    """A scenario as it now is, checked by building it, and ready to be applied to a world once."""

    def __init__(self, host: Host, world: World, source: Source) -> None:
        if not isinstance(world, World):
            raise AetherValidationError(f"Expected a World, not {type(world).__name__}.")
        self._host, self._world, self._tables = host, world, tables_of(world)
        self._scenario, self._problems = read_scenario(source)
        self.files, self.folders = self._problems.files, self._problems.folders
        self.fingerprint: Fingerprint | None = None
        if not isinstance(source, Mapping):
            self.fingerprint = fingerprint_of(self.files, self.folders)
        self._baseline = self._tables.journal.guard.run(Baseline, world)
        if ids := self._tables.journal.guard.run(ids_in_the_world, self._scenario, world, self._baseline):
            self._scenario, self._problems = read_scenario(source, ids=ids)
        stand_in = understudy(host, world.metadata.seed)
        stand_in.use(*self._new_modules())
        self._opening = build(stand_in, self._scenario, self._problems)
        self._parts = outline_of(self._scenario, self._opening)
        self._parts |= {("ids", WORLD, written): Part((), own) for written, own in ids.items()}

    @property
    def rewrites_the_past(self) -> bool:
        addresses = (("world", WORLD, key) for key in keys.OF_THE_PAST)
        marks = self._baseline.marks
        return any(self._parts.get(each, Part((), ABSENT)).mark != marks.get(each, ABSENT) for each in addresses)

    def pass_over(self) -> None:
        """Note that the file has been read, and apply none of it."""
        journal = self._tables.journal
        journal.guard.run(journal.write_notes, self._baseline.notes(self.fingerprint))

    def apply(self, session: Session | None, *, same_file: bool = False) -> ScenarioUpdate:
        """`same_file` says that a save with no baseline was made from the very bytes of the scenario's own file."""
        return self._tables.journal.guard.run(self._apply, session, same_file)

    def _apply(self, session: Session | None, same_file: bool) -> ScenarioUpdate:
        world, baseline, journal = self._world, self._baseline, self._tables.journal
        if baseline.is_missing and same_file:
            baseline.marks = old_saves.baseline_of_the_same_file(world, self._parts, self.files[1:])
        elif baseline.is_missing:
            baseline.marks = old_saves.unknown_baseline(world, self._parts)
        self._check_it_is_the_same_story()
        merge = Merge(world, self._opening, self._parts, baseline)
        with Transaction(world, UPDATE, session=session) as transaction:
            since = len(journal.changes)
            self._host.use(*self._new_modules())
            install_modules(self._host, self._scenario, self._problems)
            self._merge_all(merge)
            if is_news := len(journal.changes) > since:
                self._rouse(merge)
                self._host.engine.settle(world, since)
                if baseline.is_missing:
                    baseline.begin_with(baseline.marks)
                baseline.revise(merge.accepted)
                transaction.commit(baseline.notes(self.fingerprint))
        if not is_news:
            self._note_that_nothing_changed(merge)
        in_order = sorted(merge.not_applied, key=lambda each: [(isinstance(step, str), step) for step in each[0]])
        not_applied = self._problems.worded((place, text, None) for place, text in in_order)
        return ScenarioUpdate(list(merge.applied) or ["Changed what the characters know."] * is_news, not_applied)

    def _merge_all(self, merge: Merge) -> None:
        merge_keys(merge, "world")
        merge_things(merge)
        merge_named_values(merge)
        merge_ties(merge)
        merge_minds(merge)
        merge_story(merge)
        merge_rules(merge)
        for change in merge.changes("ids"):
            merge.accept(change)
        for change in merge.leftovers():
            merge.keep(change, f"`{change.address[0]}`", "A game in progress cannot take this.")
        merge.try_again()

    def _note_that_nothing_changed(self, merge: Merge) -> None:
        """With no commit, so that no undo is spent on it, and what was undone can still be redone."""
        baseline, journal = self._baseline, self._tables.journal
        if baseline.is_missing:
            baseline.begin_with(baseline.marks | merge.accepted)
        else:
            baseline.settled |= merge.accepted
        if baseline.is_missing and not merge.not_applied:
            journal.unsaved_notes.update(baseline.notes(self.fingerprint))  # to open an old save writes nothing to it
        else:
            journal.write_notes(baseline.notes(self.fingerprint))

    def _new_modules(self) -> list[str]:
        """A scenario that has stopped listing modules now means all the standard ones. The builder installs a list."""
        installed, before = self._host.engine.modules.installed, modules_meant(self._world.metadata.modules)
        meant = [] if self._scenario.modules else modules_meant([])
        return [name for name in meant if name not in installed and name not in before]

    def _check_it_is_the_same_story(self) -> None:
        known = [each for each, mark in self._baseline.marks.items() if each[0] == "things" and mark]
        known = [each for each in known if each[1] in self._tables.entities.rows]
        if self._scenario.name != self._world.name and 2 * sum(each in self._parts for each in known) < len(known):
            raise self._problems.fatal(
                f"This is not the scenario of {quoted(self._world.name)}: it has another name, and lacks most of its "
                "rooms, people and things."
            )

    def _rouse(self, merge: Merge) -> None:
        """Whoever has been changed thinks again at the next tick, and not only when their plan runs out."""
        agents = self._tables.agents
        for who in sorted(merge.stirred.intersection(agents.rows)):
            agents.set(who, agents.rows[who]._replace(commitments=-1))
