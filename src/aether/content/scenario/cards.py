"""The cards, lorebooks and chat logs that a scenario names or holds."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from aether.content.cards.card import Card, read_card, read_lorebook
from aether.content.cards.chat_log import MOST_MESSAGES, read_chat_log
from aether.content.cards.formats import Package, as_json
from aether.content.cards.importing import give_card, give_lorebook
from aether.content.cards.lorebook import Lorebook
from aether.content.cards.past import give_past
from aether.content.files import UnreadableError, within
from aether.content.json_syntax import check_data, typed
from aether.content.problems import Place, Problems
from aether.content.scenario import models
from aether.content.scenario.directory import entries
from aether.domain.world import World
from aether.errors import AetherValidationError

MOST_LOGS = 100


def inline_cards(data: dict[str, Any], problems: Problems, *, files: bool) -> None:
    """Put each card, lorebook and chat log in place of its file's name, so that the scenario stands alone."""
    named: dict[tuple[object, str], Any] = {}  # a file that many characters name is read once

    def document(read: Callable[[Any], Card | Lorebook], given: Any, place: Place) -> tuple[str, Any]:
        origin = _origin(given, place, problems, files)
        is_a_file = isinstance(origin, Path)
        key = read, str(origin) if is_a_file else ""
        if not is_a_file or key not in named:
            found = read(origin)
            named[key] = found.name, found.to_dict()
        name, whole = named[key]
        return name, whole

    for place, person in entries(data, "characters"):
        if person.get("card") is not None:
            try:
                name, card = document(read_card, person["card"], place)
                person.update(card=card, name=person.get("name") or name)
            except (AetherValidationError, UnreadableError) as error:
                problems.add((*place, "card"), str(error))
                person.update(card=None, name=person.get("name") or f"character {place[1]}")
        if person.get("lorebooks") is not None:
            given = person["lorebooks"]
            person["lorebooks"] = []
            for position, book in enumerate(given if isinstance(given, list | tuple) else [given]):
                try:
                    person["lorebooks"].append(document(read_lorebook, book, place)[1])
                except (AetherValidationError, UnreadableError) as error:
                    problems.add((*place, "lorebooks", position), str(error))
    if (logs := data.get("chat_logs")) is not None:
        if isinstance(logs, list | tuple) and len(logs) > MOST_LOGS:
            raise UnreadableError(f"It has more chat logs than the limit of {MOST_LOGS}.")
        data["chat_logs"] = []
        for position, log in enumerate(logs if isinstance(logs, list | tuple) else [logs]):
            try:
                data["chat_logs"].append(
                    read_chat_log(_origin(log, ("chat_logs", position), problems, files)).to_list()
                )
            except (AetherValidationError, UnreadableError) as error:
                problems.add(("chat_logs", position), str(error))
            if sum(map(len, data["chat_logs"])) > MOST_MESSAGES:
                raise UnreadableError(f"Its chat logs have more messages than the limit of {MOST_MESSAGES:,}.")
    if named:
        check_data(data)  # each character will get a copy


def _origin(given: Any, place: Place, problems: Problems, files: bool) -> Any:
    """A file is looked for beside the one that names it."""
    if not isinstance(given, str | Path):
        return json.loads(as_json(typed(given)))
    if not files:
        raise UnreadableError("This scenario may not name a file. Give what the file holds in its place.")
    root, folder = problems.main.folder, problems.spot(place).part.folder
    return problems.reading(within(root, folder / given) if root and folder else Path(given))


def deal_cards(world: World, person: models.Character, user: str) -> None:
    """A scenario's own background is added to the card's, and its own speaking style wins."""
    character = world.characters[person.id]
    if isinstance(person.card, dict):
        style = character.personality.speaking_style
        give_card(world, character, Card(Package(person.card), trusted=True), user=user)
        character.identity.background = "\n\n".join(filter(None, (character.identity.background, person.background)))
        character.personality.speaking_style = style or character.personality.speaking_style
    for book in person.lorebooks:
        give_lorebook(world, character, Lorebook(book, trusted=True), user=user)


def deal_chat_logs(world: World, logs: Sequence[str | list[dict[str, Any]]]) -> None:
    give_past(world, list(map(read_chat_log, logs)))
