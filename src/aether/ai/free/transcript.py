"""The conversation as one character heard it, and older moments that bear on it."""

from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, islice
from typing import NamedTuple

from aether.ai.free.cues import Cue, gesture_in, words_in
from aether.ai.mind_in_words import WHISPER, MindInWords, clipped
from aether.core.clock import HOUR, MINUTE
from aether.language.en import free_voice as english
from aether.language.en import smalltalk
from aether.language.en.times import age, length_of
from aether.language.templates import capitalised
from aether.mind.memory.memory import newest_first
from aether.mind.recall import words
from aether.mind.records import Episode
from aether.play.narration.walks import ARRIVAL

EPISODES_CONSIDERED = 60
LONGEST_POST = 900
LONGEST_LINE = 500
LONGEST_MEMORY = 200
LONGEST_GESTURE = 120
"""In an earlier line, where the words matter more."""
SHORTEST_REFRAIN = 30

_GAP = "…"


class Said(NamedTuple):
    memories: tuple[int, ...]
    line: str
    is_the_post: bool = False


def conversation(cue: Cue, mind: MindInWords) -> list[Said]:
    """Newest first. A gesture and the words that went with it make one line."""
    me, later = cue.view.id, cue.tables.now
    lines: list[Said] = []
    following: Episode | None = None
    for number, episode in _without_refrains(me, list(_fit_to_repeat(cue, mind))):
        if later - episode.time >= HOUR:
            lines.append(Said((), english.TIME_PASSES.format(length=length_of((later - episode.time) // MINUTE))))
            following = None
        is_the_post = episode.is_deed_of(cue.player) and episode in cue.lately
        length, gesture = LONGEST_POST if is_the_post else LONGEST_LINE, gesture_in(episode)
        if gesture and following and words_in(following) and following.is_deed_of(episode.participants[0]):
            first = smalltalk.sentences(gesture)[0]
            shown = _shortened(gesture, length // 2) if is_the_post else clipped(first, LONGEST_GESTURE)
            line = _line(me, following, length, gesture=shown)
            lines[-1] = Said((*lines[-1].memories, number), line, is_the_post)
        else:
            lines.append(Said((number,), _line(me, episode, length), is_the_post))
        later, following = episode.time, episode
    return lines


def _without_refrains(me: str, heard: list[tuple[int, Episode]]) -> list[tuple[int, Episode]]:
    """A small model that reads the same line of its own twice will say nothing else."""
    own = {number: words_in(each) or gesture_in(each) for number, each in heard if each.is_deed_of(me)}
    times = Counter(line for line in own.values() if len(line) >= SHORTEST_REFRAIN)
    return [(number, each) for number, each in heard if times[own.get(number, "")] < 2]


def _fit_to_repeat(cue: Cue, mind: MindInWords) -> Iterator[tuple[int, Episode]]:
    """What everyone here has heard can be no secret from them. What it did before it came in is no part of the talk."""
    listeners, all_were_there, has_come_in = set(cue.listeners), True, False
    for number, episode in islice(newest_first(cue.tables, cue.view.id), EPISODES_CONSIDERED):
        is_talk = bool(words_in(episode) or gesture_in(episode))
        if not is_talk and episode.is_deed_of(cue.view.id):
            if has_come_in:
                continue
            has_come_in = episode.kind == ARRIVAL
        if not is_talk and (episode.kind == ARRIVAL or not (listeners - {cue.player}).isdisjoint(episode.participants)):
            all_were_there = False  # someone may have come in, or come round
        if episode.kind.startswith(WHISPER):
            is_shared = listeners <= set(episode.participants)
        else:
            is_shared = is_talk and all_were_there and episode.manner in ("heard", "seen")
        if is_shared or mind.is_tellable(episode):
            yield number, mind.as_owned_to(episode)


def recollections(cue: Cue, mind: MindInWords, about: str, besides: set[int]) -> Iterator[str]:
    """The names of the two who are talking are in every memory, and so call none to mind."""
    view = cue.view
    names = set(words(f"{view.name(view.id)} {view.name(cue.player)}"))
    topic = " ".join(each for each in about.split() if names.isdisjoint(words(each)))
    for episode in filter(mind.is_tellable, mind.recalled(besides, topic) if words(topic) else ()):
        line = _line(view.id, mind.as_owned_to(episode), LONGEST_MEMORY, topic)
        yield english.REMEMBERED.format(line=line, age=age((cue.tables.now - episode.time) // MINUTE))


def _line(me: str, episode: Episode, length: int, about: str = "", gesture: str = "") -> str:
    names = {slot: capitalised(name) for slot, _, name in episode.cast}
    speaker, listener = names.get("actor"), names.get("target") or names.get("listeners")
    if speaker and (acted := gesture_in(episode)):
        return english.ACTED.format(speaker=speaker, text=_shortened(acted, length, about))
    if not (speaker and (said := words_in(episode))):
        return english.HAPPENED.format(memory=_shortened(episode.perspective(me), length, about))
    form = english.SPOKEN_TO if listener else english.SPOKEN
    form = english.WHISPERED if episode.kind.startswith(WHISPER) else form
    form = english.OVERHEARD if episode.manner == "overheard" else form
    said = (gesture and f"*{gesture}* ") + _shortened(said, length, about)
    return form.format(speaker=speaker, listener=listener, words=said)


def _shortened(text: str, length: int, about: str = "") -> str:
    """The part that bears most on a topic, or with none its two ends, since a question tends to come last."""
    text = " ".join(text.split())
    if len(text) <= length:
        return text
    sentences, asked = smalltalk.sentences(text), set(words(about))
    if asked:
        best = max(range(len(sentences)), key=lambda place: len(asked.intersection(words(sentences[place]))))
        return clipped(_GAP * bool(best) + " ".join(sentences[best:]), length)
    end = sentences.pop()
    if len(end) > length // 2:
        end, sentences = end[-(length // 2) :].partition(" ")[2] or end[-(length // 2) :], [text]
    room = length - len(end) - len(_GAP) - 2
    whole = sum(1 for total in accumulate(len(each) + 1 for each in sentences) if total <= room)
    return f"{' '.join(sentences[:whole]) or text[:room].rpartition(' ')[0] or text[:room]} {_GAP} {end}"
