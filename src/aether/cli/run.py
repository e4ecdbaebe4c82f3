"""`aether run`: a world left to itself."""

import signal
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import takewhile
from typing import Annotated

import typer
from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

from aether import Aether, BeliefStatus, ModelLimits, World
from aether.agency.planner.strategies import BY_MODEL
from aether.cli import models, module_files, saves, screen, updates
from aether.cli.chronicle import show_stories
from aether.cli.diary import Diary
from aether.cli.options import Json, New, WorldNumber
from aether.cli.screen import counted, styled
from aether.cli.sources import Source
from aether.domain.tables import tables_of
from aether.insight.stories.chronicling import stories_since
from aether.language.en.times import moment
from aether.limits import LAST_MINUTE

INTERRUPTED = 130
SECONDS_A_BATCH = 0.25
"""Ticks are stored in batches of about this long. It is also how soon Ctrl-C is answered."""
LONGEST_BATCH = 240
TOLD_BY_THE_DAY = 2880
"""The longest run whose days are listed beside its stories."""


def run(
    scenario: Annotated[str, typer.Argument(metavar="SCENARIO", help="A bundled scenario or a file.")],
    ticks: Annotated[
        int, typer.Option(min=0, max=LAST_MINUTE, metavar="N", help="World minutes to run; a day has 1440.")
    ],
    seed: Annotated[int | None, typer.Option(metavar="S", help="The same seed gives the same story.")] = None,
    save: Annotated[str | None, typer.Option(metavar="FILE|URL", help="Keep the run here, or resume it.")] = None,
    size: Annotated[int | None, typer.Option(metavar="N", help="With `town`: generate one of N people.")] = None,
    new: New = False,
    world_number: WorldNumber = None,
    as_json: Json = False,
    module: module_files.Files = None,
    model: models.Name = None,
    base_url: models.BaseUrl = None,
    model_timeout: models.Timeout = 60,
    temperature: models.Temperature = None,
    max_reply_tokens: models.MaxReplyTokens = None,
    max_calls: models.MaxCalls = 6,
    replay: models.Replay = None,
) -> None:
    """Let a world run with no player, and print what came of it."""
    source = Source.named(scenario, size=size)
    chat = models.named_or_recorded(model, base_url, replay, temperature=temperature, max_reply_tokens=max_reply_tokens)
    own = module_files.loaded(module)
    with saves.resumed_or_begun(save, source, new=new, number=world_number, seed=seed, modules=own) as opened:
        aether, world = opened.aether, opened.world
        aether.use_model(chat, ModelLimits(timeout=model_timeout, max_calls=max_calls))
        if model and not any(who.planner == BY_MODEL for who in world.characters.values()):
            screen.complain(f"The model will not be asked: nobody here has the setting `planning: {BY_MODEL}`.")
        for remark in (*opened.remarks, *updates.on_resuming(aether, world, source).lines):
            screen.complain(remark)
        start, diary = world.clock.minute, None if as_json else Diary(world)
        head = tables_of(world).journal.position.head
        with _stop_request() as stop:
            done = _advance(aether, world, ticks, stop, diary)
        if diary is None:
            screen.data(_totals(world))
        else:
            screen.say(styled((world.name, "bold cyan"), f", from {moment(start)} to {moment(world.clock.minute)}"))
            stories = stories_since(world, head)
            if done <= TOLD_BY_THE_DAY or not stories:
                diary.show_days()
            show_stories(stories)
            diary.show_beliefs()
            screen.say()
            screen.note(f"So far: {counted(world.clock.ticks, 'tick')} and {counted(world.state.version, 'action')}.")
            if waiting := len(aether.intentions(world)):
                screen.note(f"Waiting for a host to play out: {counted(waiting, 'intention')}.")
            if opened.place:
                screen.note(f"Saved in {opened.place}, for aether log, aether mind and aether why.")
    if done < ticks:
        advice = f"To finish, run it again with --ticks {ticks - done}." if save else "Use --save to keep a run."
        screen.complain(f"Stopped after {done} of {ticks} ticks. {advice}")
        raise typer.Exit(INTERRUPTED)


def _advance(aether: Aether, world: World, ticks: int, stop: Callable[[], bool], diary: Diary | None) -> int:
    """Run until done or asked to stop, and return how many ticks that was."""
    history, done, batch, fallbacks = tables_of(world).history, 0, 1, list[str]()
    columns = (
        TextColumn("{task.description}"),
        BarColumn(),
        TextColumn("{task.percentage:3.0f}%"),
        TimeRemainingColumn(),
    )
    shown = sys.stderr.isatty()
    with Progress(*columns, console=screen.console(sys.stderr), transient=True, disable=not shown) as progress:
        task = progress.add_task(moment(world.clock.minute), total=ticks)
        while done < ticks and not stop():
            head, began, count = tables_of(world).journal.position.head, time.monotonic(), min(batch, ticks - done)
            usage = aether.tick(world, count).model
            fallbacks += usage.fallbacks if usage else ()
            done += count
            if diary is not None:
                for commit in list(takewhile(lambda each: each.number > head, history.backwards()))[::-1]:  # noqa: B023
                    diary.read(commit)
            quick = time.monotonic() - began < SECONDS_A_BATCH
            batch = min(batch * 2, LONGEST_BATCH) if quick else max(batch // 2, 1)
            progress.update(task, completed=done, description=moment(world.clock.minute))
    models.show_fallbacks(fallbacks, screen.complain)
    return done


@contextmanager
def _stop_request() -> Iterator[Callable[[], bool]]:
    """Turn the first Ctrl-C into a request. A second one interrupts as usual, and loses at most the batch."""
    asked = threading.Event()
    if threading.current_thread() is not threading.main_thread():
        yield asked.is_set
        return

    def ask(*_: object) -> None:
        asked.set()
        signal.signal(signal.SIGINT, signal.default_int_handler)

    usual = signal.signal(signal.SIGINT, ask)
    try:
        yield asked.is_set
    finally:
        signal.signal(signal.SIGINT, usual)


def _totals(world: World) -> dict[str, object]:
    """All of it is read from the world, so that a resumed run gives what an unbroken one does."""
    beliefs: Counter[BeliefStatus] = Counter()
    for who in world.characters.values():
        beliefs.update(who.knowledge.counts())
    return {
        "digest": world.digest(),
        "ticks": world.clock.ticks,
        "actions": world.state.version,
        "memories": sum(len(who.memory) for who in world.characters.values()),
        "beliefs": {status.value: beliefs[status] for status in BeliefStatus},
    }
