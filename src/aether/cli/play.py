"""`aether play`: a game in typed English, saved at every turn."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from typing import Annotated

import typer

from aether import (
    Aether,
    AetherError,
    AetherValidationError,
    PresentationStyle,
    StaleWorldError,
    World,
)
from aether.cli import models, module_files, saves, screen
from aether.cli.options import New, Played, PlayedAs, SavedIn, WorldNumber
from aether.cli.player_input import typed_lines
from aether.cli.screen import counted, styled
from aether.cli.seating import seated
from aether.cli.sources import DEFAULT_SCENARIO, Source
from aether.domain.interactions import InteractionResult
from aether.domain.records import OPPOSITE
from aether.engine.undo import free_branch_name
from aether.insight import names
from aether.language.catalogue import worded
from aether.language.en.times import moment
from aether.language.names import plain_words
from aether.play.narration.narrate import describe
from aether.repositories.refusals import store_failed

STYLE = PresentationStyle(pov="second")
LINES_RECALLED = 200

ABOUT_THE_GAME = {
    "undo, redo": "Take back a turn, or bring it back.",
    "reroll": "With --model, have the last turn told again.",
    "fork [NAME]": "Start a branch of the story here.",
    "fork [NAME] from N": "Start one just after your Nth turn.",
    "branches": "List the branches.",
    "checkout NAME": "Go to a branch.",
    "help": "Show this.",
    "quit": "Stop. Every turn is already saved.",
}


def play(
    scenario: Played = None,
    save: SavedIn = None,
    character: PlayedAs = None,
    new: New = False,
    world_number: WorldNumber = None,
    cast: Annotated[bool, typer.Option("--cast", help="The files are character cards: meet them in one room.")] = False,
    cards: Annotated[list[str] | None, typer.Argument(metavar="[CARD]...", help="With --cast, more files.")] = None,
    user: Annotated[str | None, typer.Option(metavar="NAME", help="With --cast, your name. By default, User.")] = None,
    module: module_files.Files = None,
    model: models.Name = None,
    base_url: models.BaseUrl = None,
    voice: models.Voice = None,
    model_timeout: models.Timeout = 60,
    temperature: models.Temperature = None,
    max_reply_tokens: models.MaxReplyTokens = None,
    embeddings: models.EmbeddingsName = None,
    embeddings_url: models.EmbeddingsUrl = None,
    max_calls: models.MaxCalls = 6,
    replay: models.Replay = None,
) -> None:
    """Play a scenario, or resume it. Lines may come from a pipe."""
    chat = models.named_or_recorded(model, base_url, replay, temperature=temperature, max_reply_tokens=max_reply_tokens)
    by_meaning = models.embeddings_named(embeddings, embeddings_url, base_url)
    source = None if scenario is None else Source.named(scenario)
    if cast:
        source = Source.of_cast([scenario, *(cards or ())] if scenario else [], user)
    elif cards or user is not None:
        raise AetherValidationError("Several files, and --user, go with --cast: aether play --cast CARD...")
    path = (source or Source.named(DEFAULT_SCENARIO)).default_save if save is None else save
    own = module_files.loaded(module)
    new_voice = models.voice_of_a_new_game(voice, chat) if voice or chat is not None else None
    with saves.resumed_or_begun(
        path, source, new=new, number=world_number, modules=own, embeddings=by_meaning, voice=new_voice
    ) as opened:
        models.use(opened.aether, chat, timeout=model_timeout, max_calls=max_calls)
        game = Game(opened.aether, opened.world, character, streams=model is not None)
        if voice and opened.world.settings.voice != voice:
            opened.world.configure(voice=voice.value)
            opened.aether.save(opened.world, game.session)
        game.begin(opened)
        history = game.session.history
        for line in typed_lines(game.words, lambda: [each.message for each in history.latest(LINES_RECALLED)]):
            if line.strip().casefold().rstrip(".!") in ("quit", "q", "exit"):
                break
            game.answer(line.strip())
        screen.say()
        screen.note(worded("game.saved", place=opened.place))


class Game:
    def __init__(self, aether: Aether, world: World, character: str | None, *, streams: bool) -> None:
        self._aether, self._world, self._streams = aether, world, streams
        self.session, self._actor_id = seated(aether, world, character)
        self._plain: dict[str, Callable[[], None]] = {
            "help": self._help,
            "?": self._help,
            "undo": self._undo,
            "redo": self._redo,
            "reroll": lambda: _show(self._aether.reroll(self._world, self.session, style=STYLE)),
            "branches": self._branches,
            "save": lambda: screen.say(worded("game.save")),
            "restart": lambda: screen.say(worded("game.restart")),
        }
        self._with_a_name: dict[str, Callable[[str], None]] = {"fork": self._fork, "checkout": self._checkout}

    def begin(self, opened: saves.Opened) -> None:
        world, turns = self._world, self.session.turn_count
        screen.say(styled((world.name, "bold cyan")))
        if turns:
            key = "game.resuming.branch" if len(self.session.timeline.branches) > 1 else "game.resuming"
            screen.note(worded(key, turns=_turns(turns), branch=world.branch_id, moment=moment(world.clock.minute)))
            screen.note(worded("game.hint.resumed"))
        else:
            if opening := world.metadata.intro or world.metadata.description:
                screen.say()
                screen.prose(opening.strip())
            screen.say()
            screen.note(worded("game.hint"))
        for remark in opened.remarks:
            screen.note(remark)
        self._situate()

    def answer(self, line: str) -> None:
        word, _, rest = line.partition(" ")
        try:
            if command := self._plain.get(line.casefold().rstrip(".!")):
                command()
            elif named := self._with_a_name.get(word.casefold()):
                named(rest.strip())
            elif line:
                self._take_turn(line)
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
            yield from ("undo", "redo", "fork", "branches", "checkout", "help", "quit")

    def _take_turn(self, line: str) -> None:
        if self._world.ending is None:
            with screen.arriving() if self._streams else nullcontext(len) as show:
                for chunk in self._aether.interact_stream(self._world, self.session, line, self._actor_id, style=STYLE):
                    show(chunk.shown)
            assert chunk.result is not None
            _show(chunk.result)
        self._show_ending()

    def _show_ending(self) -> None:
        if ending := self._world.ending:
            screen.say("", styled((worded("game.won" if ending.won else "game.lost"), "bold")))
            screen.note(worded("game.after_the_end"))

    def _situate(self) -> None:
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
        last = self._last_line()
        self._aether.undo(self._world, self.session)
        screen.note(worded("game.undone", line=last))
        self._situate()

    def _redo(self) -> None:
        self._aether.redo(self._world, self.session)
        screen.note(worded("game.redone", line=self._last_line()))
        self._situate()

    def _last_line(self) -> str:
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
        name = name or free_branch_name(self.session)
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
