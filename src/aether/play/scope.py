"""What one character can name: what it sees, and what it knows of. Make a new one after the world changes."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property

from aether.core.facts import FALLEN, Fact
from aether.core.mere_words import as_a_word, unmarked
from aether.domain import sight
from aether.domain.other_names import Epithets, other_names
from aether.domain.recognition import appearance, pronouns_of
from aether.domain.records import OPPOSITE
from aether.language.en import vocabulary
from aether.language.en.grammar import listed, singular, without_the
from aether.language.en.guises import IMPOSTOR
from aether.language.en.parser.answers import ORDINALS
from aether.language.en.vocabulary import ONESELF, PRONOUNS
from aether.language.names import HEADED, WHOLE, Fit, fit
from aether.language.words import name_words
from aether.mind.beliefs.believer import Believer
from aether.mind.beliefs.trail import Trail
from aether.mind.indexes import KeyIndex, RoomIndex
from aether.mind.naming import label
from aether.mind.records import Evidence
from aether.play import heard
from aether.play.narration.wording import Wording
from aether.play.surroundings import Surroundings

DIRECTIONS = {direction: direction for direction in OPPOSITE} | vocabulary.SHORT_DIRECTIONS
TOPIC = "topic"
AS_ONE = 0.25
"""How much of a slip it is to name one of several."""
WONDERING = "wondering"
"""In place of what a complaint `asks`: the line is a question, and there is nobody to put it to."""
SETTLED = "settled"
"""Likewise: the line was read, and is not to be taken for anything else."""


class NotUnderstood(Exception):
    """Why a command cannot be played. The reply may ask for a choice, a yes, or the rest of the command."""

    def __init__(
        self, reply: str, *, asks: str = "", choices: Sequence[str] = (), so_far: str = "", weight: int = 0
    ) -> None:
        super().__init__(reply)
        self.reply = reply
        self.asks = asks
        self.choices = choices
        self.so_far = so_far
        self.weight = weight
        """Of several complaints about one command, the weightiest is shown."""


class Scope(Surroundings):
    def __init__(
        self, say: Wording, referents: Mapping[str, str] = {}, chosen: Collection[str] = (), them: Sequence[str] = ()
    ) -> None:
        super().__init__(say)
        self._names: dict[str, list[tuple[str, ...]]] = {}
        self.referents = referents
        self.them = them
        """The things of the last list, while "them" means those."""
        self.chosen = chosen
        """The player's answers to "which do you mean?"."""

    @cached_property
    def trail(self) -> Trail:
        return Trail(self.tables, self.actor)

    @cached_property
    def known(self) -> dict[str, int | None]:
        """The entities and abstract topics that it has evidence of, each with the `seq` of the latest."""
        tables, found = self.tables, dict[str, int | None]()
        for topic in self.trail.topics():
            latest = next(
                (each for each in self.trail.newest_first(topic) if not self._only_said(each, topic[0])), None
            )
            if topic[0] is not None and latest is not None:
                found[topic[0]] = max(latest.seq, found.get(topic[0]) or 0)
        shelf = tables.evidence_of(self.actor)
        for name, numbers in shelf.index("named", lambda: KeyIndex(_values_and_tellers)).by_key.items():
            naming = map(shelf.rows.__getitem__, reversed(numbers)) if name in tables.names.rows else ()
            if latest := next((each for each in naming if not self._only_said(each, name)), None):
                found[name] = max(latest.seq, found.get(name) or 0)
        character = self.world.characters[self.actor]
        for who in character.relationships.relationships:
            found.setdefault(who, 0)
        for goal in character.goals.active:
            if goal.want and goal.want.subject:
                found.setdefault(goal.want.subject, 0)
        return dict(sorted((found | dict.fromkeys(self.in_view)).items()))

    def _only_said(self, evidence: Evidence, entity: object) -> bool:
        """Its own words teach it nothing, though a listener may have known whom they meant."""
        return evidence.tellers == (self.actor,) and entity != self.actor and entity in self.tables.names.rows

    @cached_property
    def rooms(self) -> Collection[str]:
        """All of them, if it knows the map. Else those that it has been in or next to, has heard of or is due in."""
        tables = self.tables
        if tables.settings(self.actor).knows_map:
            return tables.exits.rows
        visited = tables.sightings.shelves[self.actor].index("rooms", RoomIndex).by_room
        beyond = [way.to for room in visited for way in sight.ways_known(tables, self.actor, room)]
        due_in = [entry.location_id for entry in tables.agendas.rows.get(self.actor, ())]
        found = (*visited, *beyond, *(way.to for way in self.exits), *due_in, *self.known)
        return {each for each in found if self.kind(each) == "location"}

    def as_known(self, term: str) -> str:
        """An id, if the character knows of the thing. Otherwise only a word, whether or not anything has that id."""
        term = unmarked(term)
        is_a_guess = term in self.tables.names.rows and not self.familiar(term) and term not in self._come_across
        return as_a_word(term) if is_a_guess else term

    @cached_property
    def _come_across(self) -> set[object]:
        """What it has no evidence about, yet has on its map, in a memory, in a goal or in a secret."""
        tables, character = self.tables, self.world.characters[self.actor]
        found: set[object] = {way.door for room in self.rooms for way in sight.ways_known(tables, self.actor, room)}
        for episode in tables.episodes.shelves[self.actor].rows.values():
            found.update(entity for _, entity, _ in episode.cast)
        facts = [goal.want for goal in character.goals.active]
        facts += [fact for secret in character.secrets for fact in (secret.fact, secret.cover)]
        return found | {term for fact in facts if fact for term in (fact.subject, fact.value)}

    def kind(self, entity: str) -> str:
        name = self.tables.name(entity)
        return TOPIC if name is None else name.kind

    def believes(self, fact: Fact) -> bool:
        return Believer(self.trail).believes(fact)

    def label(self, entity: str) -> str:
        """What the character calls it. A change of name that it did not see stays unseen."""
        if self.tables.guises.rows:
            entity = self.guise_shown(entity) or entity
        charted = self.kind(entity) in ("location", "passage") and not self.tables.settings(self.actor).knows_map
        name = self.tables.name(entity, None if charted or entity in self.in_view else self.known.get(entity))
        if name is not None and entity not in self.in_view:
            return label(self.tables, entity, name.seq, self.trail.owner)
        if name is None:
            return label(self.tables, entity).replace("_", " ")
        if (
            entity in self.doors
            and sum(self.tables.names.rows[door][-1].label == name.label for door in self.doors) > 1
        ):
            return self.say.part("scene.door", door=name.label, place=self.label(self.doors[entity]))
        return name.label

    def names(self, entity: str) -> list[tuple[str, ...]]:
        if entity not in self._names:
            self._names[entity] = self._find_names(entity)
        return self._names[entity]

    def _find_names(self, entity: str) -> list[tuple[str, ...]]:
        row = self.tables.entities.rows.get(entity)
        names = [self.label(entity), *other_names(self.tables, self.actor, entity, role=entity in self.known)]
        if entity in self.doors and row:
            beyond = self.doors[entity]
            sides = [self.label(beyond), *(way.direction for way in self.exits if way.to == beyond and way.direction)]
            names += [row.name, *(f"{side} {name}" for side in sides for name in (row.name, vocabulary.DOOR))]
        elif entity in self.tables.people and entity in self.known:
            names += self._epithets.of(entity)
        if body := self._bodies.get(entity):
            seen_as = appearance(self.tables, self.actor, body)
            if seen_as != body and seen_as not in self.tables.identities(self.actor).fooled_by:
                names += [self.tables.names.rows[each][-1].label for each in (entity, seen_as)]
                names += IMPOSTOR if self.tables.guises.rows[seen_as].passes_as else ()
                names += self._words_for_anyone if self.guise_shown(entity) else ()
            if self.tables.statuses.rows.get(body, "").casefold() in FALLEN:
                names += vocabulary.BODY
        names += [way.name for way in self.exits if way.to == entity and way.name]
        return [words for name in names if (words := name_words(name))]

    @cached_property
    def _words_for_anyone(self) -> list[str]:
        """For whoever has not been named, unless someone in view is called just that."""
        taken = {word for who in self.people for word in name_words(self.label(who))}
        return [word for word in vocabulary.A_STRANGER if word not in taken]

    @cached_property
    def _epithets(self) -> Epithets:
        return Epithets(self.tables, self.actor)

    def fit(self, words: Sequence[str], entity: str) -> Fit | None:
        best = fit(words, self.names(entity))
        if (best is None or best.slips) and words and entity in self.tables.items.rows:  # a fern is one of the ferns
            as_one = fit(
                [*words[:-1], singular(words[-1])], [(*name[:-1], singular(name[-1])) for name in self.names(entity)]
            )
            best = min(filter(None, (best, as_one and Fit(as_one.slips + AS_ONE, as_one.looseness))), default=None)
        # A first name is as good as a surname.
        return Fit(best.slips, min(best.looseness, HEADED)) if best and entity in self.tables.people else best

    def matching(self, words: Sequence[str], among: Iterable[str]) -> dict[str, Fit]:
        """Those that the words can mean, pronouns included."""
        if len(words) == 1 and (words[0] in ONESELF or words[0] in PRONOUNS):
            meant = [self.actor] if words[0] in ONESELF else self._meant_by(PRONOUNS[words[0]])
            return {each: Fit(0, WHOLE) for each in among if each in meant}
        return {each: how for each in among if (how := self.fit(words, each)) is not None}

    def mentioned(
        self, words: Sequence[str], kinds: Collection[str] = (), *, to: Sequence[str] | None = None
    ) -> str | None:
        """What words mean in speech, where anything known of may come up.

        A name that the speaker has not been told is only words. They mean what those whom they are said `to` take them
        for, and nothing of that is shown or suggested to the speaker.
        """
        familiar = [each for each in {*self.known, *self.rooms} if not kinds or self.kind(each) in kinds]
        found = self.matching(words, sorted(familiar))
        if to is not None and not any(map(_is_sure, found.values())) and (unmet := self._unmet(words, kinds, to)):
            return unmet
        best = min(found.values(), default=None)
        fitting = [each for each, how in found.items() if how == best]
        guises = [each for each in fitting if each in self.tables.guises.rows]
        # To speak of the masked figure is not to say who it is.
        behind = {self.tables.identities(self.actor).of(each) for each in guises}
        fitting = [each for each in fitting if each in guises or each not in behind]
        at_hand = [each for each in fitting if each in self.in_view] if guises else []
        return self.choose(at_hand or fitting) if fitting else None

    def _unmet(self, words: Sequence[str], kinds: Collection[str], listeners: Sequence[str]) -> str | None:
        """The one thing that the words fit letter for letter, of those that the speaker or a listener has heard of."""
        unmet = [
            each
            for each, row in self.tables.entities.rows.items()
            if each not in self.known and row.kind in (kinds or ("item", "character", "passage"))
            if row.kind != "location"
        ]
        exact = [each for each, how in self.matching(words, unmet).items() if _is_sure(how)]
        was_told = bool(exact) and heard.has_been_told(self, words)
        meant = [
            each
            for each in exact
            if (was_told and not self._concealed(each))
            or any(heard.knows_of(self, self.body(who), each) for who in listeners)
        ]
        return meant[0] if len(meant) == 1 else None

    def familiar(self, entity: str) -> bool:
        return entity in self.known or entity in self.rooms

    def choose(self, candidates: Sequence[str]) -> str:
        """The one that is meant. Things that look alike are as good as each other, but people are not."""
        candidates = [each for each in candidates if each in self.chosen] or candidates
        labels = {self.told_apart(each): each for each in reversed(candidates)}
        if len(labels) > 1:
            choices = [each for each in candidates if each in labels.values()]
            question = self.say("parser.which", choices=listed(map(self.told_apart, choices), "or"))
            raise NotUnderstood(question, asks="which", choices=choices)
        return candidates[0]

    def told_apart(self, entity: str) -> str:
        """Its label, or "the second guard" if another in view goes by that too."""
        alike = self._namesakes.get(self.label(entity), ())
        if entity not in alike:
            return self.label(entity)
        place, name = alike.index(entity), without_the(self.label(entity))
        return (
            self.say.part("parser.nth", nth=ORDINALS[place], name=name)
            if place < len(ORDINALS)
            else f"{name} {place + 1}"
        )

    @cached_property
    def _namesakes(self) -> dict[str, list[str]]:
        by_label: dict[str, list[str]] = {}
        for each in (*self.people, *self.items):
            by_label.setdefault(self.label(each), []).append(each)
        rows = self.tables.entities.rows

        def looks(each: str) -> str:
            return each if each in self._bodies else rows[each].description

        return {name: alike for name, alike in by_label.items() if len(set(map(looks, alike))) > 1}

    def referent(self, word: str) -> str | None:
        return self.referents.get(PRONOUNS.get(word, ""))

    def pronouns_for(self, entity: str) -> tuple[str, ...]:
        declared = pronouns_of(self.tables, entity)
        if declared is None:
            return vocabulary.FOR_A_THING
        given = tuple(PRONOUNS[word] for word in name_words(declared) if word in PRONOUNS)
        return given or vocabulary.FOR_ANYONE

    def _meant_by(self, pronoun: str) -> list[str]:
        if pronoun == vocabulary.THEM and self.them:
            return list(self.them)
        last = self.referents.get(pronoun)
        if last is not None and self.familiar(last):
            return [self.tables.identities(self.actor).of(last)]
        return [who for who in self.people if pronoun in self.pronouns_for(who)]

    def _concealed(self, entity: str) -> bool:
        items = self.tables.items.rows
        return any(each in items and items[each].hidden for each in (entity, *self.tables.holders(entity)))


def _is_sure(how: Fit) -> bool:
    return how.slips == 0 and how.looseness <= HEADED


def _values_and_tellers(evidence: Evidence) -> set[str]:
    return {each for each in (evidence.fact.value, *evidence.tellers) if isinstance(each, str)}
