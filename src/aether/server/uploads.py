"""Files that were dropped on the page, as a scenario: one with what it includes, or character cards to meet."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from aether.content.cards import cast_scenario
from aether.content.files import Tally, UnreadableError
from aether.content.problems import Problems
from aether.content.scenario.parts.finding import INCLUDE
from aether.content.scenario.parts.parsing import PARSERS, parsed
from aether.content.scenario.reader import read_scenario
from aether.errors import AetherValidationError
from aether.language.en.grammar import listed
from aether.limits import quoted
from aether.server.hosting import Read

_OF_A_SCENARIO = {"locations", "characters", INCLUDE}
_CARDS = {"", ".png", ".apng", ".json", ".jsonl", ".charx"}


def read_uploads(files: Mapping[str, bytes], user: str) -> Read:
    """A scenario can name only the files that came with it."""
    with _written(files) as paths:
        main = _main_file(paths)
        if main is None and (odd := next((each for each in paths if each.suffix.lower() not in _CARDS), None)):
            raise AetherValidationError(
                f"{quoted(odd.name)} is neither a scenario (.yaml or .json) nor a card (.png, .json or .charx)."
            )
        return read_scenario(main or cast_scenario(paths, user=user))


@contextmanager
def _written(files: Mapping[str, bytes]) -> Iterator[list[Path]]:
    """The files, in a folder that is gone afterwards and that no message names."""
    with TemporaryDirectory(prefix="aether-") as temporary:
        folder = Path(temporary).resolve()
        try:
            yield [_write(folder, name, content) for name, content in files.items()]
        except AetherValidationError as error:
            raise AetherValidationError(str(error).replace(f"{folder / '_'}"[:-1], "")) from None


def _write(folder: Path, name: str, content: bytes) -> Path:
    parts = PurePosixPath(name).parts
    if not parts or not name.isprintable() or name.startswith("/") or ".." in parts or set(name) & set("\\:"):
        raise AetherValidationError(f"{quoted(name)} cannot be the name of a file. Give one such as inn.yaml.")
    path = folder.joinpath(*parts)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    except OSError as error:
        raise AetherValidationError(f"{quoted(name)} cannot be the name of a file: {error.strerror}.") from None
    return path


def _main_file(paths: list[Path]) -> Path | None:
    """None if they are all cards. A card is never YAML, so a YAML file that cannot be read is a faulty scenario."""
    scenarios = [each for each in paths if each.suffix.lower() in PARSERS and _may_be_a_scenario(each)]
    named = [each for each in scenarios if "name" in _keys_of(each)] or scenarios
    if len(named) > 1:
        names = listed([quoted(each.name) for each in named])
        raise AetherValidationError(f"{names} could each be the scenario. Give one, with the files that it names.")
    return named[0] if named else None


def _may_be_a_scenario(path: Path) -> bool:
    return path.suffix.lower() != ".json" or not _OF_A_SCENARIO.isdisjoint(_keys_of(path))


def _keys_of(path: Path) -> set[str]:
    with suppress(UnreadableError, AetherValidationError):
        return set(parsed(path, Problems(path.name), Tally()))
    return set()
