"""Rows as CSV or JSON Lines, in which no text can run as a spreadsheet's formula."""

import csv
import json
import re
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

from aether import AetherValidationError
from aether.experiments.measures import Row

# Some locales split cells at a semicolon, and a paste splits them at tabs and line breaks.
_FORMULA = re.compile(r"(?:\A|(?<=[;\t\r\n]))(?=[ \t\r\n\"]*[=+\-@＝＋－＠])")
_UNWRITABLE = re.compile("[\0\ud800-\udfff]")


def check_name(path: Path) -> None:
    if path.suffix.lower() not in (".csv", ".jsonl"):
        raise AetherValidationError(f"The output's name must end in .csv or .jsonl, not {path.name!r}.")


def write(path: Path, columns: Sequence[str], rows: Iterable[Row]) -> None:
    """The file is replaced only once it is whole."""
    names, draft = [_inert(each) for each in columns], path.with_name(f"{path.name}.part")
    cells = ([_inert(row[each]) for each in columns] for row in rows)
    with draft.open("w", encoding="utf-8", newline="") as file:
        if path.suffix.lower() == ".csv":
            csv.writer(file).writerows(chain([names], cells))
        else:
            file.writelines(json.dumps(dict(zip(names, each, strict=True))) + "\n" for each in cells)
    draft.replace(path)


def _inert(cell: Any) -> Any:
    return _FORMULA.sub("'", _UNWRITABLE.sub("\ufffd", cell)) if isinstance(cell, str) else cell
