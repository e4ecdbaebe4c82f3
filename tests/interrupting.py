"""Ctrl-C with no timer: `KeyboardInterrupt` is raised at the Nth line that Aether runs."""

import contextlib
import gc
import sys
from pathlib import Path

import aether

TRACED = (str(Path(aether.__file__).parent), contextlib.__file__)


def lines_in(call) -> int:
    return _traced(call, None)[0]


def interrupt(call, nth: int) -> str | None:
    """Return where the interrupt landed, or None if the call ended before its Nth line."""
    return _traced(call, nth)[1]


def _traced(call, nth):
    count, where = 0, None

    def on_line(frame, event, _):
        nonlocal count, where
        if event == "line":
            count += 1
            if count == nth:
                where = f"{frame.f_code.co_filename}:{frame.f_lineno}"
                raise KeyboardInterrupt  # which also ends the tracing
        return on_line

    outer = sys.gettrace()
    gc.disable()  # or the lines of some other object's finaliser would be counted
    sys.settrace(lambda frame, *_: on_line if frame.f_code.co_filename.startswith(TRACED) else None)
    try:
        call()
    except KeyboardInterrupt:
        if where is None:
            raise
    finally:
        sys.settrace(outer)
        gc.enable()
    return count, where
