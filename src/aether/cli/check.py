"""`aether check`: a tool for whoever writes a scenario."""

from collections.abc import Iterator
from typing import Annotated

import typer

from aether import Aether
from aether.cli import module_files, screen, urls
from aether.cli.screen import counted
from aether.cli.sources import built
from aether.content.cards import add_card, give_lorebook
from aether.content.cards.card import Card, holds_card_or_lorebook, named, read_either
from aether.content.cards.chat_log import is_a_chat_log, read_chat_log
from aether.content.cards.presence import heard_by
from aether.content.checking.review import Review, review
from aether.content.scenario.reader import read_scenario
from aether.language.en.grammar import listed

MOST_SPEAKERS_SHOWN = 20


def check(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A scenario, a card, a lorebook or a chat log.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print what was read, in its normal form.")] = False,
    module: module_files.Files = None,
    strict: Annotated[bool, typer.Option("--strict", help="Fail if a scenario gets any note.")] = False,
) -> None:
    """List every problem of a scenario, and note what can never be reached or won. A problem makes the status 1."""
    urls.refuse_as_scenario(file)
    if is_a_chat_log(file):
        _check_chat_log(file, as_json)
        return
    if holds_card_or_lorebook(file):
        _check_card(file, as_json)
        return
    scenario, problems = read_scenario(file, walkthroughs=True)
    rehearsal = Aether()
    world = built(rehearsal, (scenario, problems), module_files.loaded(module))
    if as_json:
        screen.data(scenario.normal_form())
        if not strict:
            return
    found = review(scenario, problems, world, rehearsal.engine.modules)
    if not as_json:
        kinds = ("location", "character", "item", "passage")
        contents = listed(counted(len(getattr(scenario, f"{kind}s")), kind) for kind in kinds)
        verdict = f"it loads, with {counted(found.total, 'note')}" if found.total else "no problems"
        screen.say(f"{file}: {verdict}. {scenario.name} has {contents}.")
    for line in _lines(found):
        (screen.complain if as_json else screen.say)(line)
    if strict and found.total:
        raise typer.Exit(1)


def _lines(found: Review) -> Iterator[str]:
    yield from (f"Note: {note}" for note in found.notes)
    if untold := found.total - len(found.notes):
        yield f"And {untold:,} more."
    if found.is_unwinnable:
        yield "So the story cannot be won."
    if found.unchecked:
        yield f"What is out of reach was not looked for, since {found.unchecked}."


def _check_chat_log(file: str, as_json: bool) -> None:
    log = read_chat_log(file)
    if as_json:
        screen.data(log.to_list())
        return
    span = f"from {log.messages[0].sent:%Y-%m-%d} to {log.messages[-1].sent:%Y-%m-%d}"
    screen.say(
        f"{file}: {_verdict(log.warnings)}. It is a chat log of {counted(len(log.messages), 'message')}, {span}."
    )
    for speaker in log.speakers[:MOST_SPEAKERS_SHOWN]:
        screen.say(f"{speaker} was there for {len(heard_by(log, [speaker])):,}.")
    if log.left_out:
        screen.say(f"Note: Notices, comments and empty messages are left out: {counted(log.left_out, 'line')}.")


def _verdict(warnings: list[str]) -> str:
    return counted(len(warnings), "warning") if warnings else "no problems"


def _check_card(file: str, as_json: bool) -> None:
    found = read_either(file)
    rehearsal = Aether().create_world("Rehearsal")
    if isinstance(found, Card):
        add_card(rehearsal, found)
    else:
        give_lorebook(rehearsal, rehearsal.create_character("Reader"), found)
    if as_json:
        screen.data(found.normal_form())
        return
    book = found.character_book if isinstance(found, Card) else found
    kind = f"a V{found.version} card for {found.name}" if isinstance(found, Card) else "a lorebook"
    verdict = _verdict(found.warnings)
    screen.say(f"{file}: {verdict}. It is {kind}, with {counted(len(book or ()), 'piece')} of lore.")
    if found.ignored:
        screen.say(f"Note: These are kept for export, and have no effect: {named(found.ignored)}.")
