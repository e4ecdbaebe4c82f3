"""What waits in a mind for the author's approval."""

from pydantic import ConfigDict, Field

from aether import Character, Source
from aether.language.names import plain_words
from aether.mind.memory.memory import find_episode
from aether.mind.views import Reason, View


class Sieve(View):
    """Which of the pending values are meant. What is left unset lets all through."""

    model_config = ConfigDict(extra="forbid")

    words: str = Field(default="", max_length=200)
    source: Source | None = None
    teller: str | None = Field(default=None, max_length=200)
    """The id of whoever told this character."""
    attribute: str | None = Field(default=None, max_length=200)
    talk: bool = False
    """Whether to take in greetings, questions and other speech that claims nothing."""


def waiting(who: Character, sieve: Sieve) -> list[Reason]:
    """The oldest first."""
    wanted = plain_words(sieve.words)
    return [
        each
        for each in who.knowledge.pending()
        if wanted in plain_words(each.statement) and sieve.source in (None, each.source)
        if sieve.teller in (None, *each.tellers[-1:]) and sieve.attribute in (None, attribute_of(each))
        if sieve.talk or not _is_mere_talk(who, each)
    ]


def attribute_of(reason: Reason) -> str | None:
    """None for a proposition."""
    return None if reason.fact.subject is None else reason.fact.attribute


def _is_mere_talk(who: Character, reason: Reason) -> bool:
    """Of speech with no claim, a listener believes only that it was said."""
    if reason.fact.subject is not None or reason.tellers or reason.read_from or reason.memory_id is None:
        return False
    _, episode = find_episode(who.memory, reason.memory_id)
    return episode.manner in ("heard", "overheard")
