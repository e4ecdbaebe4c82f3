"""The modules in a Python file that a command was told to load."""

import runpy
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from aether import AetherValidationError
from aether.modules.base import AetherModule

Files = Annotated[
    list[str] | None,
    typer.Option("--module", metavar="FILE", help="A Python file whose modules every world gets. It may be repeated."),
]


def loaded(files: Iterable[str] | None) -> list[AetherModule]:
    """One instance of each named `AetherModule` that the files define."""
    return [module for file in files or () for module in _defined_in(file)]


def _defined_in(file: str) -> list[AetherModule]:
    name = f"aether_module_{Path(file).stem}"
    try:
        defined = runpy.run_path(file, run_name=name).values()
        classes = dict.fromkeys(each for each in defined if isinstance(each, type) and each.__module__ == name)
        modules = [each() for each in classes if issubclass(each, AetherModule) and getattr(each, "name", None)]
    except Exception as error:
        raise AetherValidationError(f"Cannot load the module file {file}: {type(error).__name__}: {error}") from None
    if not modules:
        raise AetherValidationError(f"The file {file} defines no subclass of AetherModule that has a name.")
    return modules
