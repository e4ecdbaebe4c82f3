"""Taking in a chat log, as if the talk had been held here."""

from collections.abc import Iterator
from datetime import tzinfo
from typing import NamedTuple

from aether.companion.body import OWNER, Body, fingerprint
from aether.companion.talk.notes import SAID, Notes, add_notes
from aether.companion.talk.turn import IMPORTANCE
from aether.content.cards.chat_log import ChatLog
from aether.content.cards.importing import card_of, known_as
from aether.content.cards.macros import filled
from aether.content.cards.presence import heard_by
from aether.errors import AetherValidationError
from aether.limits import quoted
from aether.mind.memory.memory import forgotten_episodes

OVERHEARD = "chat_log"
"""The `event_type` of a message that is neither the pilot's line nor the reply to one."""


class _Line(NamedTuple):
    timestamp: float
    event_type: str
    text: str
    reply: str = ""


def take_in(body: Body, log: ChatLog, zone: tzinfo | None) -> int:
    """Returns how many episodes were new. What was forgotten, corrected or erased is not brought back."""
    had = forgotten_episodes(body.character.memory) | body.shelf.rows
    origins = {body.versions(number, episode)[0] for number, episode in had.items()}
    # Erasing leaves no fingerprint, but no two lines of a log have the same time.
    erased = {seen.timestamp for each in had.items() if (seen := body.view(*each)).status == "erased"}
    new = [
        line
        for line in _lines(body, log, zone)
        if line.timestamp not in erased and fingerprint(*line[:2], {"text": line.text}) not in origins
    ]
    capacity, needed = body.character.settings.memory_capacity, len(body.shelf.rows) + len(new)
    if new and capacity and needed > capacity:
        raise AetherValidationError(
            f"With this chat log the companion would hold {needed:,} episodes, and its capacity is {capacity:,}. "
            "Nothing was stored. Raise `capacity` first."
        )
    for line in new:
        number = body.remember(line.event_type, {"text": line.text}, IMPORTANCE, 0.0, line.timestamp)
        add_notes(body, number, Notes(reply=line.reply))
    return len(new)


def _lines(body: Body, log: ChatLog, zone: tzinfo | None) -> Iterator[_Line]:
    names = known_as(body.world, OWNER)
    if len(log.speakers) == 1 and card_of(body.world, OWNER) is None:
        names = set(log.speakers)
    if not (heard := heard_by(log, names)):
        speakers = ", ".join(map(quoted, log.speakers[:10])) or "the user alone"
        raise AetherValidationError(
            f"{body.character.name} is not in the chat log. Those who speak in it are {speakers}. "
            "No memory was stored. Give the card of one of them."
        )
    times, waiting = log.times(zone), list[_Line]()
    for at in sorted(heard):
        message = log.messages[at]
        text = filled(message.text, message.speaker, body.pilot) if message.is_a_characters else message.text
        if message.is_user:
            yield from waiting
            waiting = [_Line(times[at], SAID, text)]
        elif waiting and waiting[0].event_type == SAID and not waiting[0].reply and any(map(message.is_by, names)):
            waiting[0] = waiting[0]._replace(reply=text)
        else:
            waiting.append(_Line(times[at], OVERHEARD, text if message.is_narration else f"{message.speaker}: {text}"))
    yield from waiting
