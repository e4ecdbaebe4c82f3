"""From a cold interpreter to the first room."""

import compileall
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from harness import Options, Row, ms
from workload import timed

import aether

A_MODEL = "import pydantic\nclass Model(pydantic.BaseModel): field: int"


def starting(options: Options) -> Iterator[Row]:
    compileall.compile_dir(Path(aether.__file__).parent, quiet=1)  # as pip does
    rounds = []
    with TemporaryDirectory() as folder:
        for number in range(1 if options.quick else 9):
            play = ["-m", "aether", "play", "--save", str(Path(folder, f"{number}.db"))]
            rounds.append([_seconds(each) for each in (["-c", A_MODEL], ["-c", "import aether"], play, play)])
    least, *ours = map(median, zip(*rounds, strict=True))
    for name, took in zip(("`import aether`", "`aether play`, new", "`aether play`, resumed"), ours, strict=True):
        yield Row(f"{name} / Python with one pydantic model", f"{ms(took)} / {ms(least)}", took / least)


def _seconds(arguments: list[str]) -> float:
    return timed(lambda: subprocess.run([sys.executable, *arguments], input=b"quit\n", capture_output=True, check=True))
