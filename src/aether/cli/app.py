"""The commands, and the one place where a failure becomes a message and an exit status."""

import os
import sys
from collections.abc import Sequence
from importlib.metadata import version
from typing import Annotated

import typer

from aether.cli import (
    chat,
    check,
    compact,
    copy,
    curation,
    log,
    mcp,
    mind,
    play,
    run,
    screen,
    serve,
    stores,
    sweep,
    why,
)
from aether.errors import AetherError

FAILED, INTERRUPTED = 1, 130


def _version(wanted: bool) -> None:
    if wanted:
        screen.say(f"aether-minds {version('aether-minds')}")
        raise typer.Exit


def _root(
    context: typer.Context,
    _: Annotated[bool, typer.Option("--version", callback=_version, is_eager=True, help="Print the version.")] = False,
) -> None:
    """Worlds whose characters know only what they saw, were told or worked out. Start with: aether play"""
    if context.invoked_subcommand is None:
        screen.say(*context.get_help().splitlines())


def _application() -> typer.Typer:
    app = typer.Typer(
        add_completion=False, rich_markup_mode=None, context_settings={"help_option_names": ["-h", "--help"]}
    )
    app.callback(invoke_without_command=True)(_root)
    for command in (play.play, chat.chat, run.run, check.check, check.schema, why.why, log.log):
        app.command()(command)
    for upkeep in (copy.copy, compact.compact):
        app.command()(upkeep)
    for front_door in (sweep.sweep, serve.serve, mcp.mcp):
        app.command()(front_door)
    minds = typer.Typer(cls=mind.MindCommands, rich_markup_mode=None)
    minds.callback()(mind.choose)
    for each in (*mind.COMMANDS, *curation.COMMANDS):
        minds.command()(each)
    app.add_typer(minds, name="mind")
    return app


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command, by default the one in `sys.argv`, and return its exit status."""
    screen.prepare()
    try:
        status = _run(list(sys.argv[1:] if arguments is None else arguments))
        sys.stdout.flush()
    except (BrokenPipeError, screen.ReaderGone):
        _discard_output()
        return 0
    except OSError as error:
        screen.complain(f"{error.filename or 'Cannot read or write'}: {error.strerror or error}.")
        _discard_output()
        return FAILED
    return status


def _run(arguments: list[str]) -> int:
    command = typer.main.get_command(_application())
    try:
        # Not `command.main`, which would end the process, each version of Typer in its own way.
        with command.make_context("aether", list(arguments)) as context:
            command.invoke(context)
    except typer.Exit as leaving:
        return leaving.exit_code
    except (KeyboardInterrupt, typer.Abort):
        screen.complain("Interrupted.")
        return INTERRUPTED
    except AetherError as error:
        screen.complain(str(error))
        return FAILED
    except Exception as error:
        # Typer does not export the classes of its usage errors and exits, and they differ between its versions.
        status: int | None = getattr(error, "exit_code", None)
        if status is None:
            raise
        if explain := getattr(error, "format_message", None):
            path = getattr(getattr(error, "ctx", None), "command_path", "aether")
            screen.complain(f"{stores.without_urls(explain(), arguments)}\nFor help: {path} --help")
        return status
    return 0


def _discard_output() -> None:
    """Otherwise Python would try to flush it again on the way out, and complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
