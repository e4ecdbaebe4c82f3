"""Makes a public call that changes a world apply whole or not at all."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

Call = TypeVar("Call", bound=Callable[..., Any])


def atomic(call: Call) -> Call:
    """Run under the world's guard. The first argument is the world, or anything else that has its `_tables`."""

    @wraps(call)
    def guarded(holder: Any, /, *args: Any, **kwargs: Any) -> Any:
        return holder._tables.journal.guard.run(call, holder, *args, **kwargs)

    return cast(Call, guarded)
