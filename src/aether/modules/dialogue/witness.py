"""Answering from what was lately seen: "who took the key?", "what did Mara say?"."""

from collections.abc import Iterator

from aether.agency import MindView, Plan
from aether.core.facts import IDENTITY, LOCATION, Fact
from aether.language.en import smalltalk
from aether.language.en.conduct import OFFENCES
from aether.mind.recall import words
from aether.mind.records import Episode, MemoryType, Question
from aether.modules.dialogue.incognito import memory_would_unmask, would_unmask
from aether.modules.dialogue.lines import frank_reply, reply
from aether.modules.dialogue.loose_topics import SIGHTS_CONSIDERED, SPOKEN_OPENLY, betrays, gist_of, recollection
from aether.modules.social.misdeeds import STOLE
from aether.modules.social.news import would_pass_on


def say_what_was_seen(view: MindView, question: Question) -> Plan | None:
    """A belief that answers the question comes first. What someone was seen to do does not say who they are."""
    gist, asker = gist_of(view, question), question.asker
    if question.about is not None and (question.about.attribute == IDENTITY or view.answer(question.about)):
        return None
    if deed := smalltalk.deed_asked_for(gist):
        episode = next((each for each in _fit_to_tell(view, asker) if _shows(view, each, deed)), None)
        if episode is not None and episode.participants[0] == asker:
            return [reply(view, asker, topic=view.line("line.you_did"), truthfulness="truthful")]
        if episode is None and (misdeed := _misdeed_heard_of(view, deed, asker)):
            return [frank_reply(view, asker, misdeed)]
    elif doings := smalltalk.doings_asked_for(gist):
        episode = next((each for each in _fit_to_tell(view, asker) if _is_doing_of(each, doings)), None)
    else:
        return None
    return None if episode is None else [recollection(view, asker, episode)]


def _misdeed_heard_of(view: MindView, deed: str, asker: str) -> Fact | None:
    """Who is believed to have done it, by someone who did not see it done."""
    asked = set(words(deed))
    for subject, attribute in view.topics():
        for fact in (each.stated for each in view.told(subject, attribute) if attribute in OFFENCES):
            told = f"{view.phrase(fact)} {smalltalk.TAKING_WORDS if attribute == STOLE else ''}"
            fits = asked and asked <= set(words(told)) and not fact.denied
            if fits and would_pass_on(view, fact) and not would_unmask(view, fact, asker):
                return fact
    return None


def _fit_to_tell(view: MindView, asker: str) -> Iterator[Episode]:
    """Newest first. One who has anything to hide volunteers none of its own deeds."""
    secrets = view.secrets
    for episode in map(view.memory, view.latest_memories(SIGHTS_CONSIDERED)):
        perceived = episode.manner and episode.participants and episode.type is not MemoryType.EXPERIENCED
        in_the_open = episode.kind.partition(".")[0] in SPOKEN_OPENLY or not _is_speech(episode)
        guarded = episode.is_own_lie or (secrets and episode.is_deed_of(view.id))
        guarded = guarded or memory_would_unmask(view, episode, asker)
        if perceived and in_the_open and not guarded and not any(betrays(view, episode, each) for each in secrets):
            yield episode


def _is_speech(episode: Episode) -> bool:
    return "words" in dict(episode.texts)


def _shows(view: MindView, episode: Episode, deed: str) -> bool:
    if _is_speech(episode):
        return False
    shown = set(words(episode.summary()))
    if _is_a_taking(view, episode):
        shown.update(words(smalltalk.TAKING_WORDS))
    asked = set(words(deed))
    return bool(asked) and asked <= shown


def _is_a_taking(view: MindView, episode: Episode) -> bool:
    """Whatever the verb, it showed a thing come into the hands of whoever did it."""
    things = (entity for _, entity, _ in episode.cast if view.kind(entity) == "item")
    shown = (each for thing in things for each in view.told(thing, LOCATION) if each.seq == episode.seq)
    return any(each.fact.value == episode.participants[0] for each in shown)


def _is_doing_of(episode: Episode, doings: smalltalk.Doings) -> bool:
    name = next((name for slot, _, name in episode.cast if slot == "actor"), "")
    who = set(words(doings.who))
    return bool(who) and who <= set(words(name)) and _is_speech(episode) == doings.spoken
