"""Which messages of a log a character was there for.

SillyTavern shows a whole group everything, and does not note who is in the room, so this is mostly inferred. In
doubt, a character was away: to forget a line does less harm than to know a secret.
"""

import re
from collections.abc import Collection, Iterator
from functools import cache
from itertools import pairwise

from aether.content.cards.avatars import is_avatar_of
from aether.content.cards.chat_log import ChatLog, Message
from aether.language.folding import fold

LONGEST_SILENCE = 10
"""In exchanges: a post of the user's, and the replies to it."""

_GOING = re.compile(
    r"\b(leav(es?|ing)|left|exits?|exited|departs?|departed|good ?night|good ?bye|farewell|alone with|asleep|"
    r"(go|goes|going|went|gone|walk|head|step|slip|storm)(s|ed|ped)? (out|off|away|home|upstairs|to bed))\b"
)
_COMING = re.compile(
    r"\b(enter(s|ed|ing)?|arriv(es?|ed|ing)|return(s|ed|ing)?|(i['’]m|i am) back|"
    r"(come|comes|came|walk|step|burst)(s|ed|ped)? (in|into|back|through))\b"
)


def heard_by(log: ChatLog, names: Collection[str]) -> set[int]:
    """The places in the log of what was said before the character who goes by these names."""
    messages = log.messages
    own = {at for at, each in enumerate(messages) if any(map(each.is_by, names))}
    inferred = set(range(len(messages)) if own and len(log.speakers) == 1 else _inferred(messages, sorted(own), names))
    own_avatars = {messages[at].avatar for at in own}

    @cache
    def is_hers(avatar: str) -> bool:
        return avatar in own_avatars or any(is_avatar_of(avatar, name) for name in names)

    def was_there(at: int, message: Message) -> bool:
        return at in inferred if message.present is None else any(map(is_hers, message.present))

    return own | {at for at, each in enumerate(messages) if was_there(at, each)}


def _inferred(messages: list[Message], own: list[int], names: Collection[str]) -> Iterator[int]:
    exchange = _exchanges(messages)
    first_names = {word for name in names for word in fold(name).split()[:1]}
    named = re.compile(rf"(?<!\w)({'|'.join(map(re.escape, sorted(first_names)))})(?!\w)")

    def moves(at: int, way: re.Pattern[str], *, is_own: bool = False) -> bool:
        """Another's message tells of this character only in a sentence that names them."""
        sentences = re.split(r"[.!?\n]", fold(messages[at].text))
        return any(way.search(each) and (is_own or named.search(each)) for each in sentences)

    for before, after in pairwise([-1, *own, len(messages)]):
        silence = range(before + 1, after)
        if not silence or not own:
            continue
        has_spoken, will_speak = before >= 0, after < len(messages)
        went = has_spoken and moves(before, _GOING, is_own=True)
        came = will_speak and moves(after, _COMING, is_own=True)
        is_brief = has_spoken and will_speak and exchange[after] - exchange[before] <= LONGEST_SILENCE
        if is_brief and not (went or came or any(moves(at, _GOING) or moves(at, _COMING) for at in silence)):
            yield from silence
            continue
        for at in silence if has_spoken and not went else ():  # the rest of the exchange in which they spoke
            if exchange[at] != exchange[before]:
                break
            yield at
            if moves(at, _GOING):
                break
        for at in reversed(silence) if will_speak and not came else ():  # what they went on to answer
            if exchange[at] != exchange[after]:
                break
            yield at
            if moves(at, _COMING):
                break


def _exchanges(messages: list[Message]) -> list[int]:
    """Each message's exchange, by number. Posts at the very end, which nobody answered, stay in the last one."""
    last_reply = max((at for at, each in enumerate(messages) if each.is_a_characters), default=0)
    numbers = [0]
    for at, (previous, message) in enumerate(pairwise(messages), 1):
        numbers.append(numbers[-1] + (message.is_user and not previous.is_user and at < last_reply))
    return numbers
