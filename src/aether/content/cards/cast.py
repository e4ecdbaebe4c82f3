"""A scenario made of cards alone."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from aether.content.cards.card import Card, Origin, read_either
from aether.content.cards.chat_log import ChatLog, LogOrigin, is_a_chat_log, read_chat_log
from aether.content.cards.importing import DEFAULT_USER
from aether.content.cards.lorebook import Lorebook
from aether.content.cards.macros import filled
from aether.content.cards.past import days_spanned
from aether.core.clock import MINUTES_A_DAY
from aether.errors import AetherValidationError
from aether.language.en.grammar import listed
from aether.mind.records import PRIVATE

MESSAGES_SHOWN, LONGEST_SHOWN = 2, 4000
"""Of a chat log, as its scene opens."""
OPEN_SCENE = {"open_scene": True, "memory_half_life": 365 * MINUTES_A_DAY, "depletion": 0}
"""Nobody tires of talk, or forgets it over a skip in time."""


def cast_scenario(
    cards: Sequence[Origin | LogOrigin | Card | Lorebook | ChatLog], *, user: str = DEFAULT_USER
) -> dict[str, Any]:
    """A scenario in which the player meets these characters in one room.

    Each has every lorebook among `cards`, and remembers their part of any chat log. A log also names the player,
    unless `user` does.
    """
    if isinstance(cards, str) or not isinstance(cards, Sequence):
        raise AetherValidationError("A cast is a list of cards.")
    found = list(map(_read, cards))
    logs = sorted((each for each in found if isinstance(each, ChatLog)), key=lambda log: log.times()[-1])
    if user == DEFAULT_USER:
        user = next((log.user for log in reversed(logs) if log.user), user)
    cast = [each for each in found if isinstance(each, Card)]
    if not cast:
        raise AetherValidationError("A cast needs at least one character card.")
    names = [user, *(card.name for card in cast)]
    if repeated := next((name for name, count in Counter(names).items() if count > 1), None):
        raise AetherValidationError(f"Two of the cast are called {repeated!r}. Each needs a name of their own.")
    books = [each.to_dict() for each in found if isinstance(each, Lorebook)]
    people: list[dict[str, Any]] = [{"id": "player", "name": user, "role": "Player", "location": "room"}]
    greetings = []
    for card in cast:
        offered = [*(card.group_only_greetings if len(cast) > 1 else ()), card.first_mes, *card.alternate_greetings]
        greeting = filled(next(filter(None, offered), ""), card.nickname or card.name, user).strip()
        if any(each.is_by(name) for log in logs for each in log.messages for name in _names(card)):
            greeting = ""  # they have met
        # A greeting often narrates private thoughts, so the rest of the cast do not witness it.
        memories = [{"summary": f"I greeted {user}: {greeting}", "tags": [PRIVATE]}] if greeting else []
        greetings += [f"{card.name}: {greeting}"] if greeting else []
        people.append({"card": card.to_dict(), "lorebooks": books, "location": "room", "memories": memories})
    past = {"start_day": 1 + days_spanned(logs), "chat_logs": [log.to_list() for log in logs]} if logs else {}
    return {
        "name": f"An evening with {listed(names[1:])}",
        "start_minute": "19:00",
        "settings": dict(OPEN_SCENE),
        "intro": "\n\n".join([*_where_it_left_off(logs, user), *greetings]),
        "locations": [{"id": "room", "name": "Common Room", "description": "Chairs are drawn up for a talk."}],
        "characters": people,
        **past,
    }


def _read(given: Any) -> Card | Lorebook | ChatLog:
    if is_a_chat_log(given):
        return read_chat_log(given)
    return given if isinstance(given, Card | Lorebook) else read_either(given)


def _names(card: Card) -> tuple[str, str]:
    return card.name, card.nickname or card.name


def _where_it_left_off(logs: list[ChatLog], user: str) -> list[str]:
    last = logs[-1].messages[-MESSAGES_SHOWN:] if logs else []
    lines = (
        each.text if each.is_narration else f"{user if each.is_user else each.speaker}: {each.text}" for each in last
    )
    return [line if len(line) <= LONGEST_SHOWN else f"{line[:LONGEST_SHOWN]}…" for line in lines]
