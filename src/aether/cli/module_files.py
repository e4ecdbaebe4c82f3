"""What a Python file defines, when a command was told to load it."""

import inspect
import runpy
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer

from aether import AetherValidationError
from aether.modules.base import AetherModule

Files = Annotated[
    list[str] | None,
    typer.Option("--module", metavar="FILE", help="A Python file whose modules every world gets. It may be repeated."),
]


def loaded(files: Iterable[str] | None) -> list[AetherModule]:
    """One instance of each named `AetherModule` that the files define."""
    return [module for file in files or () for module in _modules_in(file)]


def functions_in(file: str) -> Mapping[str, Callable[..., Any]]:
    """Its own public functions."""
    found = {name: each for name, each in _run(file).items() if inspect.isfunction(each) and name[0] != "_"}
    if not found:
        raise AetherValidationError(f"The file {file} defines no function.")
    return found


def _modules_in(file: str) -> list[AetherModule]:
    classes = dict.fromkeys(each for each in _run(file).values() if isinstance(each, type))
    with _blaming(file):
        modules = [each() for each in classes if issubclass(each, AetherModule) and getattr(each, "name", None)]
    if not modules:
        raise AetherValidationError(f"The file {file} defines no subclass of AetherModule that has a name.")
    return modules


def _run(file: str) -> dict[str, Any]:
    """The classes and functions that it defines, and does not merely import."""
    module = f"aether_file_{Path(file).stem}"
    with _blaming(file):
        defined = runpy.run_path(file, run_name=module)
    return {name: each for name, each in defined.items() if getattr(each, "__module__", None) == module}


@contextmanager
def _blaming(file: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise AetherValidationError(f"Cannot load the file {file}: {type(error).__name__}: {error}") from None
