"""Gives a new world's characters the chat logs that came before it, as what they heard."""

from collections.abc import Sequence
from typing import NamedTuple

from aether.content.cards.chat_log import ChatLog, Message
from aether.content.cards.importing import known_as, user_name
from aether.content.cards.macros import filled
from aether.content.cards.presence import heard_by
from aether.core.clock import DAY, MINUTE
from aether.domain.tables import tables_of
from aether.domain.world import World
from aether.errors import AetherValidationError
from aether.limits import quoted
from aether.mind.memory.fading import free_text_episode
from aether.mind.records import Agent, Episode, MemoryCategory, MemoryType
from aether.mind.tables import stamp

IMPORTANCE = 0.45
"""That of a remark in play."""
_SPEECH, _ALOUD = "dialogue_spoken", "dialogue_spoken.aloud"
_WITHOUT_THE_MODULE = "{actor} [say/says/said], “{words}”"


class _Heard(NamedTuple):
    seconds: float
    message: Message
    speaker: str | None
    """None for the narrator, and for someone who is not in the world."""
    audience: tuple[str, ...]


def days_spanned(logs: Sequence[ChatLog]) -> int:
    """How many days a world's clock must have run to have room for them."""
    times = [seconds for log in logs for seconds in log.times()]
    return (_ago(min(times), max(times)) + DAY - 1) // DAY if times else 0


def give_past(world: World, logs: Sequence[ChatLog]) -> None:
    """The last message was a minute ago, and the others are as far before it as their dates say."""
    tables, user = tables_of(world), user_name(world)
    past = sorted((each for log in logs for each in _as_heard(world, log)), key=lambda each: each.seconds)
    if past and _ago(past[0].seconds, past[-1].seconds) > tables.now:
        raise AetherValidationError(f"The chat logs begin before day 1. Set `start_day` to {days_spanned(logs) + 1}.")
    for heard in past:
        episode = _episode(world, heard, user)
        tables.episodes.append(
            heard.audience, episode._replace(time=tables.now - _ago(heard.seconds, past[-1].seconds))
        )
    for who in sorted({who for heard in past for who in heard.audience}):
        # It was answered at the time, and must not be taken for news.
        tables.agents.set(who, Agent(considered=tables.episodes.shelves[who].issued))


def _ago(seconds: float, last: float) -> int:
    return round((last - seconds) * 1000) + MINUTE


def _as_heard(world: World, log: ChatLog) -> list[_Heard]:
    people = sorted(world.characters.values(), key=lambda each: each.id)
    player = next((each.id for each in people if each.is_player), None)
    names = {each.id: known_as(world, each.id) for each in people if not each.is_player}
    heard = {who: places for who, called in names.items() if (places := heard_by(log, called))}
    if not heard:
        speakers = ", ".join(map(quoted, log.speakers[:10])) or "the user alone"
        raise AetherValidationError(f"None of the characters is in the chat log. Those who speak in it are {speakers}.")
    found = []
    for at, (seconds, message) in enumerate(zip(log.times(), log.messages, strict=True)):
        audience = [who for who, places in heard.items() if at in places]
        own = next((who for who in audience if any(map(message.is_by, names[who]))), None)
        if audience := [*audience, player] if player else audience:
            found.append(_Heard(seconds, message, player if message.is_user else own, tuple(sorted(audience))))
    return found


def _episode(world: World, heard: _Heard, user: str) -> Episode:
    """It fades from now on, however long ago it was."""
    tables, message = tables_of(world), heard.message
    text = filled(message.text, message.speaker, user) if message.is_a_characters else message.text
    summary = text if heard.speaker or message.is_narration else f"{message.speaker or user}: {text}"
    episode = free_text_episode(
        tables,
        tables.settings(),
        tables.count("seq"),
        stamp(),
        summary,
        summary,
        place=None,
        importance=IMPORTANCE,
        emotional_weight=0.0,
        emotion=None,
        participants=[heard.speaker] if heard.speaker else [],
        places=(),
        tags=(_SPEECH,),
        type=MemoryType.OBSERVED,
        category=MemoryCategory.SOCIAL,
    )
    if heard.speaker is None:
        return episode
    return episode._replace(
        kind=_ALOUD,
        template=world.template(_ALOUD) or _WITHOUT_THE_MODULE,
        cast=(("actor", heard.speaker, world.characters[heard.speaker].name),),
        texts=(("words", episode.texts[0][1]),),
        manner="heard",
    )
