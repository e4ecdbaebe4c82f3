"""The command line as a process of its own, on a terminal."""

import os
import sys

import pexpect

COMMAND = [sys.executable, "-m", "aether"]


def terminal(*arguments: object) -> pexpect.spawn:
    environment = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
    environment |= {"TERM": "xterm-256color", "PROMPT_TOOLKIT_NO_CPR": "1", "PYTHONUTF8": "1"}
    child = pexpect.spawn(
        COMMAND[0], [*COMMAND[1:], *map(str, arguments)], env=environment, encoding="utf-8", timeout=60
    )
    child.delaybeforesend = None
    return child


def enter(child: pexpect.spawn, keys: str) -> None:
    child.expect_exact("\x1b[?2004h")  # the prompt has taken over the terminal
    child.send(keys)


def status(child: pexpect.spawn) -> int:
    child.expect(pexpect.EOF)
    assert "Traceback" not in child.before
    child.close()
    return child.exitstatus
