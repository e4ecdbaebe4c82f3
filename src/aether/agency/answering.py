"""Answering a question: truthfully, with a cover story, with a confession, or not at all."""

from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from zlib import crc32

from aether.agency import feeling, news, smalltalk
from aether.agency.intentions import Step
from aether.agency.percepts import own_deed
from aether.agency.view import MindView
from aether.domain.living import Living
from aether.mind import guarding, testimony
from aether.mind.clock import MINUTE, age
from aether.mind.facts import LOCATION, Fact, overlaps
from aether.mind.memory import Memory
from aether.mind.phrasing import phrase
from aether.mind.recall import words
from aether.mind.records import Episode, MemoryCategory, MemoryType, Question, SecretRow, Tie

LINES = {
    "line.unknown": "I don't know.|I couldn't tell you.|I have no idea.",
    "line.not_i": "Certainly not.|No.",
    "line.nothing_more": "I have told you all I know about that.",
    "line.no_idea": "I can tell you nothing about that.",
    "line.you_have": "You have {thing} yourself.",
    "line.recollection": "{memory} That was {age}.",
}

SIGHTS_CONSIDERED = 50

_OPEN_REMARKS = ("dialogue_spoken", "dialogue_spoken.aloud", "emoted")
_INNER_QUOTES = str.maketrans("“”", "‘’")
_ALIBI = "alibi whereabouts night evening yesterday movements"


def line(view: MindView, key: str, **slots: str) -> str:
    """One of a template's alternatives, which `|` divides, picked by the character's dice."""
    choices = (view._tables.templates.rows.get(key) or view._modules.templates.wordings[key]).split("|")
    chosen = choices[int(view.roll(key) * len(choices))].strip()
    for slot, value in slots.items():
        chosen = chosen.replace(f"{{{slot}}}", value)
    return chosen


def answer(view: MindView, question: Question) -> Step | None:
    """Being asked is a demand, so this charges energy. None lets a question to the whole room go by."""
    tables, asker, about, topic = view._tables, question.asker, question.about, str(question.topic)
    guards = guarding.guards(tables, view.id)
    touched = [guard for guard in guards if _bears_on(view, guard, question)]
    # Whoever else is in the room hears an answer too, so another's confidence is safe only if all were in on it.
    kept = [each for each in guards if not set(view.company if each.confided else [asker]) <= set(each.shared_with)]
    one_of_many = len(question.listeners) > 1 and question.listeners[0] != view.id
    if one_of_many and (touched or not (about and testimony.answer(tables, view.id, about))):
        return None
    watching = [who for who in view.company if who != asker]
    concerning = [each for each in (about.subject, about.value) if isinstance(each, str)] if about else []
    cowed = any(view.tie(who).fear >= view.settings.fear_above for who in watching)
    reason = Living(tables, view.id).weigh_demand(asker, 0, "", concerning) or ("fear" if cowed else None)
    if reason is not None:
        return refusal(asker, topic, reason)
    if secret := next((guard for guard in touched if guard in kept), None):
        return _keep_or_confess(view, secret, question)
    if touched and not touched[0].confided and not (about and about.value is not None):
        shared = touched[0]
        private = any(who not in shared.shared_with for who in watching) and view.can("whisper")
        parameters = {"claim": shared.stated, "truthfulness": "truthful"}
        if private:
            return Step("whisper", parameters | {"target_character_id": asker})
        return Step("answer_question", parameters | {"questioner_id": asker})
    if about is None:
        chat = "self" if topic == view.name(view.id) else smalltalk.kind_of(topic)
        return _chat(view, asker, chat, guards) if chat else tell_about(view, asker, topic, guards)
    fact = testimony.answer(tables, view.id, about)
    hidden = fact is not None and any(guarding.touches(tables, guard, fact) for guard in kept)
    if (fact is None or hidden) and view.id in (about.subject, about.value) and about.value is not None:
        # Anyone knows what they have not done themselves.
        return _reply(asker, topic=line(view, "line.not_i"), truthfulness="lie" if hidden else "truthful")
    if fact is None or hidden:
        return _reply(asker, topic=line(view, "line.unknown"), truthfulness="lie" if hidden else "truthful")
    view._consulted[fact] = None
    return _reply(asker, claim=fact, hedged=True, truthfulness="truthful")


def refusal(asker: str, topic: str, reason: str) -> Step:
    return Step("refuse", {"questioner_id": asker, "topic": topic, "reason": reason})


def confession(secret: SecretRow, to: str) -> Step:
    return Step("confess", {"secret_id": f"secret_{secret.number}", "target_character_id": to})


def tell_about(view: MindView, asker: str, topic: str, guards: list[SecretRow]) -> Step:
    """The best thing that it can say on a loose topic, and has not yet told this asker."""
    tables, asked = view._tables, set(words(topic))
    told_already = False
    for fact in _facts_on(view, asked, asker):
        if not any(guarding.touches(tables, guard, fact) for guard in guards):
            # A checksum, because free text must not be copied where erasing cannot reach it.
            mark = f"told/{asker}/{crc32(ascii(fact[:3]).encode()):x}"
            if not view.tried(mark):
                view._consulted[fact] = None
                return _reply(asker, claim=fact, hedged=True, truthfulness="truthful")._replace(marks=(mark,))
            told_already = True
    for step in _recollections(view, asker, view.recall(topic, 12) if asked else (), guards, asked):
        if not view.tried(*step.marks):
            return step
        told_already = True
    if told_already:
        return _reply(asker, topic=line(view, "line.nothing_more"))
    held = (item for item in _items_named(view, asked) if view.believed(item, LOCATION) == asker)
    return next((_you_have(view, asker, item) for item in held), _reply(asker, topic=line(view, "line.no_idea")))


def _recollections(
    view: MindView, asker: str, numbers: Iterable[int], guards: list[SecretRow], asked: Collection[str] = ()
) -> Iterator[Step]:
    tables = view._tables
    for number in numbers:
        episode = tables.episodes.shelves[view.id].rows[number]
        if _tellable(view, episode, asker, guards, asked):
            memory = episode.perspective(view.id).translate(_INNER_QUOTES)
            minutes = (tables.now - episode.time) // MINUTE
            said = line(view, "line.recollection", memory=memory, age=age(minutes)) if minutes >= 10 else memory
            yield _reply(asker, topic=said[:2000], truthfulness="truthful")._replace(marks=(f"told/{asker}/{number}",))


def _chat(view: MindView, asker: str, kind: smalltalk.Kind, guards: list[SecretRow]) -> Step:
    if kind == "self":
        role = view._row.role.lower()
        key = "line.self.role" if 0 < len(role.split()) <= 3 else "line.self"
        return _reply(asker, topic=line(view, key, name=view.name(view.id), role=role))
    if kind == "mood":
        emotion = view._tables.emotions.rows.get(view.id, "")
        return _reply(asker, topic=line(view, "line.mood.other" if emotion else "line.mood", emotion=emotion))
    if kind == "news":
        fact = next(news.worth_telling(view, asker), None)
        if fact is None:
            return _reply(asker, topic=line(view, "line.no_news"))
        view._consulted[fact] = None
        return _reply(asker, claim=fact, hedged=True, truthfulness="truthful")
    lately = islice(Memory(view._tables, view.id)._newest_first(), SIGHTS_CONSIDERED)
    seen = [each for each in lately if each[1].type is MemoryType.OBSERVED and not own_deed(each[1], view.id)]
    weightiest = [number for number, _ in sorted(seen, key=lambda each: -each[1].importance)]
    untold = (step for step in _recollections(view, asker, weightiest, guards) if not view.tried(*step.marks))
    return next(untold, _reply(asker, topic=line(view, "line.no_sights")))


def _you_have(view: MindView, asker: str, item: str) -> Step:
    return _reply(asker, topic=line(view, "line.you_have", thing=view.name(item)), truthfulness="truthful")


def _reply(asker: str, **parameters: object) -> Step:
    nature = "lie" if parameters.get("truthfulness") == "lie" else ""
    return Step("answer_question", {"questioner_id": asker, **parameters}, nature=nature)


def _keep_or_confess(view: MindView, secret: SecretRow, question: Question) -> Step:
    tables, asker = view._tables, question.asker
    if secret.number and guarding.gives_way(tables, view.id, secret, asker) and view.can("confess"):
        return confession(secret, asker)
    subject = secret.fact.subject or ""
    if not secret.number and view.kind(subject) == "item" and view.believed(subject, LOCATION) == asker:
        return _you_have(view, asker, subject)  # it is past concealing
    if not secret.confided:  # a friend's confidence is no cause for alarm
        feeling.feel(view, [feeling.CORNERED])
        tables.shift_tie(view.id, asker, Tie(suspicion=view.settings.prying_suspicion_gain), "prying")
    story = secret.cover or (None if secret.number else _invent(view, secret.stated))
    if guarding.forbidding(view.values, "lie") or (story is None and secret.number):
        return refusal(asker, str(question.topic), "secret")
    if story is None:
        accused = question.about is not None and view.id in question.about[:3] and question.about.value is not None
        return _reply(asker, topic=line(view, "line.not_i" if accused else "line.unknown"), truthfulness="lie")
    return _reply(asker, claim=story, truthfulness="lie")


def _invent(view: MindView, secret: Fact) -> Fact | None:
    """A false place for a thing: the one that it gave before, if it has given one."""
    if secret.subject is None or view.kind(secret.subject) != "item":
        return None
    truth = view.believed(secret.subject, LOCATION)
    for evidence in reversed(view._believer.trail.told((secret.subject, LOCATION))):
        if evidence.tellers == (view.id,) and evidence.fact.value != truth and not evidence.hedged:
            return evidence.fact
    rooms = [room for room in view.nearby() if room not in (view.here, truth, secret.value)]
    return Fact(secret.subject, LOCATION, rooms[int(view.roll("lie") * len(rooms))]) if rooms else None


def _telltale_words(view: MindView, guard: SecretRow) -> set[str]:
    facts = [guard.stated, *([guard.cover] if guard.cover else [])]
    if not guard.number and view.kind(guard.fact.subject) == "item":
        return set(words(view.name(guard.fact.subject)))
    said = " ".join(phrase(view._tables, fact._replace(at=None)) for fact in facts)
    alibi = guard.fact.subject == view.id and guard.fact.at is not None
    return (set(words(said)) - set(words(view.name(view.id)))) | set(words(_ALIBI if alibi else ""))


def _bears_on(view: MindView, guard: SecretRow, question: Question) -> bool:
    about = question.about
    if about is not None:
        cover = guard._replace(fact=guard.cover, text=None) if guard.cover else guard
        return guarding.touches(view._tables, guard, about) or guarding.touches(view._tables, cover, about)
    return not _telltale_words(view, guard).isdisjoint(words(str(question.topic)))


def _facts_on(view: MindView, asked: set[str], asker: str) -> Iterator[Fact]:
    """Beliefs that share words with a topic: lasting ones by how well they match, then where an item is."""
    tables, believer = view._tables, view._believer
    scored: list[tuple[int, int, int, Fact]] = []
    for topic in believer.trail.topics():
        for evidence in believer.trail.told(topic):
            fact = evidence.stated
            if fact.at is not None or not tables.attribute(topic[1]).changes:
                shared = asked.intersection(words(phrase(tables, fact._replace(at=None), evidence.seq)))
                if shared and believer.believes(fact):
                    scored.append((-len(shared), evidence.seq, len(scored), fact))
    yield from (fact for *_, fact in sorted(scored))
    for item in _items_named(view, asked):
        holding = believer.belief(item, LOCATION)
        if holding and holding.value != asker:
            yield holding.fact


def _items_named(view: MindView, asked: set[str]) -> list[str]:
    placed = (subject for subject, attribute in view._believer.trail.topics() if subject and attribute == LOCATION)
    return [each for each in placed if view.kind(each) == "item" and asked.intersection(words(view.name(each)))]


def _tellable(view: MindView, episode: Episode, asker: str, guards: list[SecretRow], asked: Collection[str]) -> bool:
    """Not idle talk, not what the asker was part of, and nothing near a secret in words or in time."""
    talk = episode.category is MemoryCategory.SOCIAL and bool(episode.kind) and not _quotable(view, episode, asked)
    failure = episode.type is MemoryType.EXPERIENCED and bool(episode.kind)
    routine = bool(episode.manner) and episode.participants[:1] == (view.id,) and episode.importance < 0.3
    if talk or failure or routine or asker in episode.participants:
        return False
    said = set(words(episode.search_text()))
    for guard in guards:
        then = guard.fact.at is not None and overlaps(guard.fact.at, episode.time, episode.time)
        evidence = any(entity in guard.broken_by for _, entity, _ in episode.cast)
        if then or evidence or said & _telltale_words(view, guard):
            return False
    return True


def _quotable(view: MindView, episode: Episode, asked: Collection[str]) -> bool:
    """Whether another openly said or did something on the very topic. A claim is told only if it is believed."""
    if episode.kind not in _OPEN_REMARKS or episode.type is MemoryType.LEARNED or own_deed(episode, view.id):
        return False
    names = words(" ".join(name for _, _, name in episode.cast))
    return any(word in asked and word not in names for _, text in episode.texts for word in words(str(text)))
