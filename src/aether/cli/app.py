"""The commands, and the one place where a failure becomes a message and an exit status."""

import os
import sys
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from importlib import import_module
from typing import Annotated

import typer

from aether.cli import screen, urls
from aether.errors import AetherError

FAILED, INTERRUPTED = 1, 130

COMMANDS = (
    "play",
    "chat",
    "run",
    "check",
    "test",
    "schema",
    "why",
    "log",
    "chronicle",
    "copy",
    "compact",
    "sweep",
    "serve",
    "mcp",
    "mind",
)
"""In the order of the help. Each is the function of that name in the file of that name, but for `mind`, a group."""


def _version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        screen.say(f"aether-minds {version('aether-minds')}")
        raise typer.Exit


def _root(
    context: typer.Context,
    _: Annotated[bool, typer.Option("--version", callback=_version, is_eager=True, help="Print the version.")] = False,
) -> None:
    """Worlds whose characters know only what they saw, were told or worked out. Start with: aether play"""
    if context.invoked_subcommand is None:
        screen.say(*context.get_help().splitlines())


def _application(commands: Sequence[str] = COMMANDS) -> typer.Typer:
    app = typer.Typer(
        add_completion=False, rich_markup_mode=None, context_settings={"help_option_names": ["-h", "--help"]}
    )
    app.callback(invoke_without_command=True)(_root)
    for name in commands:
        if name == "mind":
            app.add_typer(_mind_commands(), name=name)
        else:
            app.command()(getattr(import_module(f"aether.cli.{name}"), name))
    return app


def _mind_commands() -> typer.Typer:
    from aether.cli import curation, mind

    group = typer.Typer(cls=mind.MindCommands, rich_markup_mode=None)
    group.callback()(mind.choose)
    for each in (*mind.COMMANDS, *curation.COMMANDS):
        group.command()(each)
    return group


def run(arguments: list[str], loading: Callable[[], AbstractContextManager[None]]) -> int:
    """Run a command, whose imports are made inside `loading`, and return its exit status."""
    screen.prepare()
    try:
        status = _run(arguments, loading)
        sys.stdout.flush()
    except (BrokenPipeError, screen.ReaderGone):
        _discard_output()
        return 0
    except OSError as error:
        screen.complain(f"{error.filename or 'Cannot read or write'}: {error.strerror or error}.")
        _discard_output()
        return FAILED
    return status


def _run(arguments: list[str], loading: Callable[[], AbstractContextManager[None]]) -> int:
    try:
        named = [name for name in arguments[:1] if name in COMMANDS]  # only the command that is run is imported
        with loading():
            command = typer.main.get_command(_application(named or COMMANDS))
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
            screen.complain(f"{urls.without_urls(explain(), arguments)}\nFor help: {path} --help")
        return status
    return 0


def _discard_output() -> None:
    """Otherwise Python would try to flush it again on the way out, and complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
