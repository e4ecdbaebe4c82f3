"""A game at the prompt: its turns, and the commands that are about the game itself."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from functools import partial
from typing import TYPE_CHECKING

from aether import (
    Aether,
    AetherError,
    AetherValidationError,
    PresentationStyle,
    StaleWorldError,
    World,
)
from aether.cli import models, saves, screen, updates
from aether.cli.player_input import Meanwhile
from aether.cli.screen import counted, styled
from aether.cli.seating import seated
from aether.cli.sources import Source
from aether.content.updating.fingerprints import UPDATE, edition_of
from aether.domain.interactions import InteractionResult
from aether.domain.records import OPPOSITE
from aether.domain.session import turns_key
from aether.domain.tables import tables_of
from aether.engine.undo import free_branch_name
from aether.insight import names
from aether.language.catalogue import worded
from aether.language.en.times import moment
from aether.language.names import plain_words
from aether.play.narration.introduction import introduction, verdict
from aether.play.narration.narrate import Narrator, describe
from aether.play.narration.wording import VOICES, Wording
from aether.play.transcript.reading import unseen
from aether.repositories.refusals import store_failed

if TYPE_CHECKING:
    from aether.cli.watching import Watch

STYLE = PresentationStyle(pov="second")

ABOUT_THE_GAME = {
    "undo, redo": "Take back a turn, or bring it back.",
    "reroll": "With --model, have the last turn told again.",
    "fork [NAME]": "Start a branch of the story here.",
    "fork [NAME] from N": "Start one just after your Nth turn.",
    "branches": "List the branches.",
    "checkout NAME": "Go to a branch.",
    "transcript": "Show the whole story so far.",
    "update": "Apply what has changed in the scenario's file.",
    "help": "Show this.",
    "quit": "Stop. Every turn is already saved.",
}


class Game:
    def __init__(
        self, aether: Aether, world: World, character: str | None, source: Source | None, *, streams: bool
    ) -> None:
        self._aether, self._world, self._streams = aether, world, streams
        self.session, self._actor_id = seated(aether, world, character)
        self._source = source
        self._watch: Watch | None = None
        self._plain: dict[str, Callable[[], None]] = {
            "help": self._help,
            "?": self._help,
            "undo": self._undo,
            "redo": self._redo,
            "reroll": lambda: _show(self._aether.reroll(self._world, self.session, style=STYLE)),
            "update": self._update,
            "transcript": self._transcript,
            "branches": self._branches,
            "save": lambda: screen.say(worded("game.save")),
            "restart": lambda: screen.say(worded("game.restart")),
        }
        self._with_a_name: dict[str, Callable[[str], None]] = {"fork": self._fork, "checkout": self._checkout}

    def begin(self, opened: saves.Opened) -> None:
        world, turns = self._world, self.session.turn_count
        has_begun = turns and not (edition_of(world) and all(each == UPDATE for each in self._kinds_of_turns()))
        missed = unseen(world, self.session, self._actor_id, STYLE) if has_begun else ""
        narrator, outcome = self._narrator(), updates.on_resuming(self._aether, world, self._source, self.session)
        screen.say(styled((world.name, "bold cyan")))
        if has_begun:
            key = "game.resuming.branch" if len(self.session.timeline.branches) > 1 else "game.resuming"
            screen.note(worded(key, turns=_turns(turns), branch=world.branch_id, moment=moment(world.clock.minute)))
            screen.note(worded("game.hint.resumed"))
            self._show_unseen(missed)
        else:
            if opening := introduction(self._wording()):
                screen.say()
                screen.prose(opening)
            screen.say()
            screen.note(worded("game.hint"))
        if world.hosted:
            screen.note(worded("game.hosted"))
        for remark in opened.remarks:
            screen.note(remark)
        if self._watch and self._source:
            screen.note(worded("game.watching", file=self._source.label))
        self._tell_of(outcome, narrator)
        self._situate()

    def watching(self) -> Meanwhile:
        from aether.cli.watching import Watch

        assert self._source is not None
        self._watch = Watch(updates.files_of(self._world, self._source))
        self._source = self._source.afresh()  # it may have been saved while the game was being opened
        return Meanwhile(self._watch.was_saved, lambda: self._carefully(self._update))

    def answer(self, line: str) -> None:
        word, _, rest = line.partition(" ")
        if command := self._plain.get(line.casefold().rstrip(".!")):
            self._carefully(command)
        elif named := self._with_a_name.get(word.casefold()):
            self._carefully(lambda: named(rest.strip()))
        elif line:
            self._carefully(lambda: self._take_turn(line))

    def _carefully(self, work: Callable[[], None]) -> None:
        try:
            work()
        except StaleWorldError:
            self._reload(worded("game.stale"))
        except KeyboardInterrupt:
            if not sys.stdin.isatty():
                raise
            self._reload(worded("game.interrupted"))
        except AetherError as error:
            if store_failed(error):
                raise  # play must not go on unsaved
            screen.say(styled((str(error), "red")))

    def words(self, line: str) -> Iterator[str]:
        """What completion offers."""
        from aether.play.narration.guide import vocabulary

        first, space, _ = line.lstrip().partition(" ")
        if space and first.casefold() == "checkout":
            yield from self.session.timeline.branches
            return
        offered = vocabulary(self._aether.engine, self._world, self._actor_id)
        if line.endswith(" "):  # with nothing begun, the verbs would bury the names
            named = {plain_words(called[0]) for called in names.everything(self._world).values()}
            offered = [each for each in offered if plain_words(each) in named or each in OPPOSITE]
        yield from offered
        if not space:
            yield from ("undo", "redo", "fork", "branches", "checkout", "transcript", "update", "help", "quit")

    def _take_turn(self, line: str) -> None:
        if self._world.ending is None:
            with screen.arriving() if self._streams else nullcontext(len) as show:
                for chunk in self._aether.interact_stream(self._world, self.session, line, self._actor_id, style=STYLE):
                    show(chunk.shown)
            assert chunk.result is not None
            _show(chunk.result)
        self._show_ending()

    def _update(self) -> None:
        if self._source is None or (self._source.is_bundled and not self._watch):  # its details would be spoilers
            screen.say(worded("game.update.no_file"))
            return
        try:
            self._apply(self._source.afresh())
        except StaleWorldError:  # the save is not typed again, as a line would be
            self._reload(worded("game.stale"))
            self._apply(self._source.afresh())

    def _apply(self, source: Source) -> None:
        world, narrator, had_ended = self._world, self._narrator(), self._world.ending
        scene = describe(world, self._actor_id, STYLE)
        outcome = updates.applied(self._aether, world, source, self.session)
        if not outcome.lines:
            screen.note(worded("game.update.nothing", file=source.label))
        self._tell_of(outcome, narrator)
        now = describe(world, self._actor_id, STYLE)
        if world.ending != had_ended or (now != scene and now not in narrator.story.text):
            self._situate()

    def _narrator(self) -> Narrator:
        return Narrator(self._wording(), STYLE)

    def _wording(self) -> Wording:
        return Wording(self._world, self._actor_id, VOICES[STYLE.pov])

    def _show_unseen(self, text: str) -> None:
        """What the character perceived since its last turn, less any ending, which is shown with the scene."""
        if text := text.removesuffix(self._world.ending.text if self._world.ending else "").strip():
            screen.say()
            screen.note(worded("game.meanwhile"))
            screen.prose(text)

    def _transcript(self) -> None:
        read = partial(self._aether.transcript, self._world, self.session, self._actor_id, style=STYLE)
        pages = [read()]
        while earlier := pages[-1].earlier:
            pages.append(read(before=earlier))
        for entry in (entry for page in reversed(pages) for entry in page.entries):
            screen.say()
            if entry.line is not None:
                screen.say(styled((f"> {entry.line}", "bold")))
            screen.prose(entry.text)

    def _tell_of(self, outcome: updates.Outcome, narrator: Narrator) -> None:
        """What was done, for the author; and then what the player's character has perceived of it."""
        if self._watch:
            self._watch.follow(outcome.files)
        if outcome.lines:
            screen.say()
        for line in outcome.notes:
            screen.note(line)
        for line in outcome.warnings:
            screen.say(styled((line, "yellow")))
        if outcome.applied:
            screen.note(worded("game.update.undo"))
            narrator.catch_up()
            if narrator.story.text:
                screen.say()
                screen.prose(narrator.story.text)

    def _kinds_of_turns(self) -> Iterator[str]:
        """The latest first."""
        history = tables_of(self._world).history
        return (history.commit(number).cause.kind for number in history.find(turns_key(self.session.id)))

    def _show_ending(self) -> None:
        if self._world.ending:
            screen.say("", styled((verdict(self._wording()), "bold")))
            screen.note(worded("game.after_the_end"))

    def _situate(self) -> None:
        installed = self._aether.engine.modules.installed  # an update that was redone may have brought one
        self._aether.use(*(name for name in self._world.metadata.modules if name not in installed))
        screen.say()
        screen.prose(describe(self._world, self._actor_id, STYLE))
        if ending := self._world.ending:
            screen.say()
            screen.prose(ending.text)
        self._show_ending()

    def _reload(self, why: str) -> None:
        """The save is the truth, whatever state was left in memory."""
        self._world = self._aether.load_world(self._world.id)
        self.session = self._world.sessions[self.session.id]
        screen.say(styled((why, "red")))
        if self.session.current_branch_id == self._world.branch_id:
            self._show_unseen(unseen(self._world, self.session, self._actor_id, STYLE))
        self._situate()

    def _help(self) -> None:
        from aether.play.narration.guide import help_text

        screen.prose(help_text(self._aether.engine, self._world))
        screen.heading(worded("game.help"))
        screen.rows(list(ABOUT_THE_GAME.items()))

    def _undo(self) -> None:
        if not self.session.turn_count:
            screen.say(worded("game.nothing_to_undo"))
            return
        last, was_an_update = self._last_line(), next(self._kinds_of_turns(), None) == UPDATE
        self._aether.undo(self._world, self.session)
        screen.note(worded("game.undone", line=last))
        if was_an_update:
            screen.note(worded("game.update.undone"))
        self._situate()

    def _redo(self) -> None:
        self._aether.redo(self._world, self.session)
        screen.note(worded("game.redone", line=self._last_line()))
        self._situate()

    def _last_line(self) -> str:
        if next(self._kinds_of_turns(), None) == UPDATE:
            return worded("game.an_update")
        return next((each.message for each in self.session.history.latest(1)), worded("game.a_turn"))

    def _branches(self) -> None:
        timeline, lines = self.session.timeline, []
        for name, branch in timeline.branches.items():
            here = name == self._world.branch_id
            length = _turns(len(timeline.turns_for_branch(name)))
            if branch.parent_branch_id:
                length = worded("game.branch.forked", turns=length, parent=branch.parent_branch_id)
            lines.append(("*" * here, styled((name, "bold green" if here else "")), length))
        screen.rows(lines, "")

    def _fork(self, name: str) -> None:
        parent, turn_id = self._world.branch_id, None
        if earlier := re.fullmatch(r"(?:(.*?) +)??from +(?:turn +)?([0-9]{1,9})", name, re.IGNORECASE):
            turns, name, number = self.session.timeline.turns_for_branch(parent), earlier[1] or "", int(earlier[2])
            if not 1 <= number <= len(turns):
                raise AetherValidationError(worded("game.no_such_turn", number=number, turns=_turns(len(turns))))
            turn_id = turns[number - 1].id
        name = name or free_branch_name(self._world)
        self._aether.fork(self._world, self.session, turn_id, name=name)
        screen.say(worded("game.forked", name=name, parent=parent))
        if turn_id:
            self._situate()

    def _checkout(self, name: str) -> None:
        branches = {each: [each] for each in self.session.timeline.branches}
        if not name:
            key = "game.which_branch.one" if len(branches) == 1 else "game.which_branch"
            screen.say(worded(key, branches=", ".join(branches)))
            return
        chosen = names.pick(name, branches, "branch")
        self._aether.checkout(self._world, self.session, chosen)
        screen.note(worded("game.checked_out", name=chosen, turns=_turns(self.session.turn_count)))
        self._situate()


def _turns(count: int) -> str:
    return counted(count, worded("game.turn"))


def _show(result: InteractionResult) -> None:
    screen.prose(result.text)
    models.show_fallbacks(result.report.model.fallbacks if result.report else ())
