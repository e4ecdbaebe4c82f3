"""Answering with no model, from a card, from lore, and from what has been said in an open scene."""

from collections.abc import Callable

from aether.agency import MindView
from aether.language.en import first_person, pronouns, smalltalk
from aether.language.templates import capitalised
from aether.mind.recall import words

MOST_SENTENCES = 4
MEMORIES_CONSIDERED = 12

_ALOUD = ("dialogue_spoken", "question_answered")


def known_by_heart(view: MindView, asker: str, topic: str, is_safe: Callable[[str], bool]) -> str:
    """The sentence of its card that best fits a topic, and then the lore that the topic calls up."""
    if not (view.life_story or view.has_lore):
        return ""
    asked = set(words(topic)) - set(words(view.name(view.id)))
    fitting = (each for each in smalltalk.sentences(view.life_story) if asked.intersection(words(each)))
    told = [each for each in fitting if first_person.is_a_statement(each)]
    own = sorted(told, key=lambda each: -len(asked.intersection(words(each))))[:1]
    always = view.lore("")
    entries = (each for each in view.lore(topic) if each not in always or asked.intersection(words(each)))
    lore = [sentence for entry in entries for sentence in smalltalk.sentences(entry)]
    if lore and own and len(asked.intersection(words(own[0]))) < len(asked.intersection(words(" ".join(lore)))):
        own = []  # it only mentions what the lore is about
    tellable = [each for each in (*own, *lore) if is_safe(each) and not first_person.PRIVATE.search(each)]
    if own and not tellable:
        return view.line("line.private")
    return " ".join(_as_its_own(view, asker, each) for each in tellable[:MOST_SENTENCES])


def introduction(view: MindView, asker: str, is_safe: Callable[[str], bool]) -> str:
    """The first sentence of its card, if that is about it."""
    first, *_ = smalltalk.sentences(view.life_story)
    is_fit = first.startswith(view.name(view.id)) and is_safe(first) and not first_person.PRIVATE.search(first)
    return _as_its_own(view, asker, first) if is_fit else ""


def said_before(view: MindView, asker: str, topic: str, is_safe: Callable[[str], bool]) -> str:
    """The latest thing that anyone has stated aloud on a topic."""
    present = [*map(view.name, (view.id, *view.company))]
    wanted = set(words(topic)) - set(words(" ".join(present)))
    names = set(words(" ".join(filter(str.istitle, topic.split()[1:]))))
    for number in sorted(view.recall(topic, MEMORIES_CONSIDERED) if wanted else (), reverse=True):
        episode = view.memory(number)
        spoken = str(dict(episode.texts).get("words", "")) if episode.kind.startswith(_ALOUD) else ""
        for sentence in smalltalk.sentences(spoken):
            is_a_statement = not sentence.endswith("?") and "‘" not in sentence  # a quotation is not quoted again
            if pronouns.addresses_someone(sentence) and not {view.id, asker}.issuperset(episode.participants[1:]):
                continue  # its "you" was someone else
            shared = wanted.intersection(words(sentence))
            if is_a_statement and (shared & names or 2 * len(shared) >= len(wanted)) and is_safe(sentence):
                speaker, quoted = episode.participants[0], smalltalk.without_hail(sentence, present)
                key = {view.id: "line.as_i_said", asker: "line.as_you_said"}.get(speaker, "line.quotation")
                return view.line(key, name=view.name(speaker), words=capitalised(quoted))
    return ""


def _as_its_own(view: MindView, asker: str, sentence: str) -> str:
    pronoun = first_person.pronoun_in(view.life_story)
    return first_person.in_first_person(" ".join(sentence.split()), view.name(view.id), pronoun, view.name(asker))
