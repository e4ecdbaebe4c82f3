"""The parts of one mind, line by line. Only what that character holds or sees is read."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import islice, zip_longest

from aether.ai.semantic_state import SemanticFact
from aether.core.clock import MINUTE
from aether.core.facts import BeliefStatus, Source, overlaps
from aether.language import templates
from aether.language.catalogue import worded
from aether.language.en.grammar import listed
from aether.language.en.times import age
from aether.language.templates import sentence
from aether.mind import guarding
from aether.mind.beliefs.believer import Believer, Holding
from aether.mind.memory.memory import newest_first, search
from aether.mind.naming import phrase
from aether.mind.recall import Query, words
from aether.mind.records import Episode, SecretRow
from aether.mind.tables import MindTables
from aether.play.narration import scene
from aether.play.scope import Scope

WHISPER = "dialogue_whispered"
LONGEST_LINE = 300
MOST_OF_A_KIND = 24
RECENT = 7
STRONG_FEELING = 0.6
NOTABLE = 0.2
"""How strong a tie must be to be put in words."""

_TIES = {
    "trust": ("projection.tie.trust", "projection.tie.distrust"),
    "affinity": ("projection.tie.like", "projection.tie.dislike"),
    "fear": ("projection.tie.fear", None),
    "suspicion": ("projection.tie.suspect", None),
}
"""The phrase for a tie above zero, and that for one below."""
_SOURCES = {Source.INFERRED: "projection.source.inferred", Source.CULTURAL_TRADITION: "projection.source.common"}

Line = tuple[str, str | SemanticFact]


def clipped(text: str, length: int = LONGEST_LINE) -> str:
    """On one line, so that nobody's text can pose as a part of a prompt."""
    text = " ".join(text.split())
    return text if len(text) <= length else f"{text[: length - 1]}…"


class MindInWords:
    """Each part gives its lines, best first, less those that would give a secret away to the `listeners`."""

    def __init__(self, scope: Scope, about: str, listeners: Sequence[str]) -> None:
        self._scope, self._tables, self._about = scope, scope.tables, about
        self._character = scope.world.characters[scope.actor]
        self._listeners = [
            each if each in scope.known else scope.world.perceived_as(scope.actor, scope.world.characters[each].id)
            for each in listeners
        ]
        guards = guarding.guards(scope.tables, scope.actor)
        self._kept = [each for each in guards if not set(self._listeners) <= set(each.shared_with)]
        self._telltale = self._words_of(self._kept)
        self._own_telltale = self._words_of([each for each in self._kept if not each.confided])

    def _words_of(self, secrets: Sequence[SecretRow]) -> set[str]:
        said = (f"{phrase(self._tables, each.stated._replace(at=None))} {each.confession or ''}" for each in secrets)
        return set(words(" ".join(said))) - set(words(self._character.name))

    def essentials(self) -> list[Line]:
        return [
            ("identity", worded("projection.name", name=self._character.name)),
            ("situation", scene.where(self._scope)),
        ]

    def by_relevance(self, directives: Sequence[str]) -> Iterator[Line]:
        """The best line of each part, then the second best of each, and so on."""
        pins = [*directives, *(pin.text for pin in self._character.memory.pinned)]
        yield from (("directives", sentence(each)) for each in pins[:MOST_OF_A_KIND] if self.tellable(each))
        recent = list(islice(newest_first(self._tables, self._scope.actor), RECENT))
        parts: dict[str, Iterator[str | SemanticFact]] = {
            "identity": self.identity(),
            "situation": self.situation(),
            "attention": self._attention(),
            "internal_state": self.inner(),
            "social_context": self.ties(),
            "working_memory": self.memories([episode for _, episode in recent]),
            "world_model": self.beliefs(),
            "long_term_memory": self.memories(self.recalled({number for number, _ in recent})),
        }
        for row in islice(zip_longest(*parts.values()), MOST_OF_A_KIND):
            yield from ((part, line) for part, line in zip(parts, row, strict=True) if line)

    def tellable(self, text: str) -> bool:
        return not self._telltale or self._telltale.isdisjoint(words(text))

    def tellable_of_itself(self, text: str) -> bool:
        """For what the author gave it, which can owe nothing to what was whispered since."""
        return not self._own_telltale or self._own_telltale.isdisjoint(words(text))

    def is_tellable(self, episode: Episode) -> bool:
        cast = {who for _, who, _ in episode.cast}
        near_a_secret = any(
            not cast.isdisjoint(guard.broken_by)
            or (guard.fact.at is not None and overlaps(guard.fact.at, episode.time, episode.time))
            for guard in self._kept
        )
        if near_a_secret or self._is_a_confidence(episode):
            return False
        episode = self.as_owned_to(episode)
        return self.tellable(f"{episode.perspective(self._scope.actor)} {episode.search_text()}")

    def _is_a_confidence(self, episode: Episode) -> bool:
        """A whisper that a listener was not in on. It stays one when it is too old to be among the secrets."""
        is_a_whisper = episode.kind.startswith(WHISPER) and "words" in dict(episode.texts)
        return is_a_whisper and not set(self._listeners) <= set(episode.participants)

    def _came_in_confidence(self, held: Holding) -> bool:
        memories = self._tables.episodes.shelves[self._scope.actor].rows
        numbers = self._scope.trail.memory_numbers(held.basis.seq) if held.basis.text else ()
        return any(self._is_a_confidence(memories[number]) for number in numbers)

    def involves_a_secret(self, entities: Collection[object]) -> bool:
        return any(each in entities for guard in self._kept for each in (*guard.broken_by, _hoard(self._tables, guard)))

    def as_owned_to(self, episode: Episode) -> Episode:
        """In company it must keep to its story, and not own up to it."""
        return episode._replace(tags=episode.tags[:1]) if self._listeners and episode.is_own_lie else episode

    def identity(self, *, with_style: bool = True) -> Iterator[str]:
        character, nature = self._character, self._character.personality
        lines = [
            "" if character.is_player or not character.role else worded("projection.role", role=character.role),
            with_style and nature.speaking_style and worded("projection.speaking_style", style=nature.speaking_style),
            nature.traits and worded("projection.traits", traits=listed(nature.traits)),
            *re.split(r"(?<=[.!?])\s+", character.identity.background.strip()),
            nature.values and worded("projection.values", values=listed(nature.values)),
            nature.fears and worded("projection.fears", fears=listed(nature.fears)),
        ]
        return (sentence(each) for each in lines if each and isinstance(each, str) and self.tellable_of_itself(each))

    def situation(self, *, with_exits: bool = True) -> Iterator[str]:
        scope = self._scope
        if not scope.aware:
            return
        yield from (*scene.own_guise(scope), *scene.people(scope), scene.description(scope), scene.clock(scope))
        is_unsaid = scope.world.hosted and not scope.tables.contents(scope.actor)  # the host knows what it carries
        yield from filter(self.tellable, (*scene.things(scope), *(() if is_unsaid else scene.inventory(scope))))
        yield from scene.exits(scope) if with_exits else ()

    def _attention(self) -> Iterator[str]:
        for question in reversed(self._character.open_questions):
            if self.tellable(question.topic):
                asker = templates.capitalised(self._scope.label(question.speaker_id))
                yield worded("projection.asked", asker=asker, topic=question.topic)

    def inner(self) -> Iterator[str]:
        character = self._character
        feelings, moods = character.feelings, [character.state.emotion]
        strong = {
            "projection.mood.curious": feelings.curiosity >= STRONG_FEELING,
            "projection.mood.tense": feelings.stress >= STRONG_FEELING,
            "projection.mood.threatened": feelings.threat >= STRONG_FEELING,
            "projection.mood.spent": character.energy.refusing,
        }
        moods += [worded(mood) for mood, is_felt in strong.items() if is_felt]
        if felt := [mood for mood in dict.fromkeys(moods) if mood and mood != "neutral"]:
            yield worded("projection.feelings", moods=listed(felt))
        # An aim can give a secret away in words that share nothing with it.
        for goal in () if self._kept else character.goals.prioritize():
            yield sentence(worded("projection.aim", aim=goal.description))

    def ties(self) -> Iterator[str]:
        near = {*self._listeners, *self._scope.people}
        for tie in sorted(self._character.relationships, key=lambda each: each.target_character_id not in near):
            strengths = ((getattr(tie, name), keys) for name, keys in _TIES.items())
            keys = (above if level > 0 else below for level, (above, below) in strengths if abs(level) >= NOTABLE)
            felt = [worded(key) for key in keys if key]
            if felt and self._tables.name(tie.target_character_id):
                yield worded("projection.tie", feelings=listed(felt), other=self._scope.label(tie.target_character_id))

    def recalled(self, besides: set[int], about: str | None = None) -> list[Episode]:
        scope, about = self._scope, self._about if about is None else about
        found = search(self._tables, scope.actor, Query(about, self._tables.now, MOST_OF_A_KIND, here=scope.room))
        return [self._tables.episodes.shelves[scope.actor].rows[number] for number in found if number not in besides]

    def memories(self, episodes: list[Episode]) -> Iterator[str]:
        for episode in filter(self.is_tellable, episodes):
            key = "projection.memory.doubted" if episode.certainty < 0.6 else "projection.memory"
            text = self.as_owned_to(episode).perspective(self._scope.actor)
            when = age((self._tables.now - episode.time) // MINUTE)
            yield worded(key, text=clipped(text, LONGEST_LINE - 60), age=when)

    def beliefs(self) -> Iterator[SemanticFact]:
        scope, asked = self._scope, set(words(self._about))
        believer, ranked = Believer(scope.trail), []
        for held in (each for topic in scope.trail.topics() for each in believer.beliefs(*topic)):
            fact, basis = held.fact, held.basis
            in_view = basis.first_hand and fact.at is None and fact.subject in scope.in_view and not basis.via
            if in_view or any(guarding.touches(self._tables, guard, fact) for guard in self._kept):
                continue
            said = clipped(sentence(phrase(self._tables, fact, held.support[-1].seq, scope.actor)))
            if self.tellable(said) and not self._came_in_confidence(held):
                merely_seen = basis.first_hand and not basis.via and fact.at is None
                ranked.append(((-len(asked.intersection(words(said))), merely_seen, -basis.learned, said), held))
        for rank, held in sorted(ranked, key=lambda each: each[0]):
            yield self._fact(held, rank[-1])

    def _fact(self, held: Holding, statement: str) -> SemanticFact:
        fact, basis, label = held.fact, held.basis, self._scope.label
        if basis.tellers:
            source = worded("projection.source.told", teller=label(basis.tellers[-1]))
        elif basis.via:
            source = worded("projection.source.thing", thing=label(basis.via))
        elif basis.first_hand:
            source = worded("projection.source.seen", age=age((self._tables.now - basis.held) // MINUTE))
        else:
            source = worded(_SOURCES.get(basis.source, "projection.source.assumed"))
        doubtful = held.status is BeliefStatus.WEAKENING or held.confidence < 0.5
        return SemanticFact(
            subject=label(fact.subject) if fact.subject else "",
            predicate=clipped(fact.attribute.replace("_", " ")),
            object=clipped(label(fact.value) if isinstance(fact.value, str) else str(fact.value).lower()),
            certainty="doubtful" if doubtful else "certain" if held.confidence >= 0.9 else "likely",
            source=source,
            statement=statement,
        )


def _hoard(tables: MindTables, guard: SecretRow) -> str:
    """The thing that a secret is about, if it is about one."""
    return str(guard.fact.subject) if tables.is_item(guard.fact.subject) else ""
