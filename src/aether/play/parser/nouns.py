"""The words in a slot as the things that they can mean, or else why they mean nothing."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any, NamedTuple

from aether.core.facts import LOCATION
from aether.core.verb_phrases import NOUNS, SCENIC
from aether.domain.records import SLEEP
from aether.language.en.grammar import singular, with_the
from aether.language.en.parser.nouns import (
    AND,
    BACK,
    BETWEEN_THINGS,
    HERE,
    HOME,
    IN,
    INDOORS,
    OUTSIDE,
    STAIRS,
    VERTICAL,
    all_but,
    counted,
    ranked,
)
from aether.language.en.vocabulary import PRONOUNS, THEM
from aether.language.names import HEADED, PART, WHOLE, Fit, fit
from aether.language.words import is_quoted, is_typo, name_words, without_articles, words_of
from aether.mind.beliefs.believer import Believer
from aether.play.common_sense import candidates
from aether.play.parser.scenery import described_as, is_movable, scenery_named, whose_detail, whose_part
from aether.play.parser.slips import suggestion
from aether.play.scope import AS_ONE, DIRECTIONS, NotUnderstood, Scope

_ENTITY_KINDS = {
    "person": ("character",),
    "acquaintance": (),
    "place": ("location",),
    "door": ("passage",),
    "thing": ("item", "character", "passage"),
    "anything": ("item", "character", "passage"),
}
_NONE_SUCH = {"person": "parser.no_person", "acquaintance": "parser.no_acquaintance", "place": "parser.no_place"}


class Filler(NamedTuple):
    value: Any
    slips: float = 0
    looseness: int = 1
    cost: float = 0

    @property
    def misfit(self) -> tuple[float, int, float]:
        return self.slips, self.looseness, self.cost


class Several(NamedTuple):
    """A list of things. Each group holds what one of its names can mean."""

    groups: list[list[str]]
    everything: bool = False
    """Whether each group is meant whole, as far as makes sense, and not one of it."""
    how_many: int | None = None


class Nouns:
    def __init__(self, scope: Scope, *, from_memory: bool) -> None:
        """`from_memory` lets in what is known of but out of sight."""
        self._scope, self._from_memory = scope, from_memory
        self.guessed: dict[str, str] = {}
        """What the speaker has named without ever having come across it, and the words that it used."""
        self._seen: dict[tuple[str, ...], list[Filler] | NotUnderstood] = {}

    def knows(self, kind: str, words: Sequence[str]) -> bool:
        """Whether the words name something that fits. Someone or something known to be elsewhere still raises."""
        try:
            return kind in NOUNS and bool(self.resolve(kind, words))
        except NotUnderstood as complaint:
            if complaint.asks == "absent":
                raise
            return False

    def knows_surely(self, kind: str, words: Sequence[str]) -> bool:
        return bool(words) and bool(self._exactly(words, candidates(self._scope, kind)))

    def resolve(self, kind: str, words: Sequence[str]) -> list[Filler]:
        key = (kind, *words)
        if key not in self._seen:
            plain = [each for word in words for each in (words_of(word) if is_quoted(word) else [word])]
            try:
                self._seen[key] = self._resolve(kind, plain or ["?"])
            except NotUnderstood as complaint:
                self._seen[key] = complaint
        found = self._seen[key]
        if isinstance(found, NotUnderstood):
            raise found
        return found

    def _resolve(self, kind: str, words: list[str]) -> list[Filler]:
        if kind == "whereabouts":
            return self._whereabouts(words)
        if kind in ("place", "door") and (ways := self._way(kind, words)):
            return ways
        if kind in SCENIC and (name := scenery_named(self._scope, words)):
            return [Filler(name, cost=0.3)]  # a thing of nearly that name comes first
        if kind == "scenery":
            raise NotUnderstood("")
        if kind == "detail":
            return self._detail(words)
        takes_things = kind in ("item", "held", "known")
        if takes_things and (several := self._several(kind, words)):
            return [Filler(several)]
        try:
            found = self._named(kind, words)
        except NotUnderstood:
            joiners = BETWEEN_THINGS if takes_things else (AND,) * (kind == "person")
            if not any(word in joiners for word in words[1:-1]):
                raise
            return [Filler(Several(self._groups(kind, words)))]
        # To go to the study is not to go over to the study key.
        return [each._replace(cost=0.05) if kind in SCENIC and each.looseness == PART else each for each in found]

    def _detail(self, words: Sequence[str]) -> list[Filler]:
        """To look at someone's cuff is to look at them, but only if the words mean nothing else."""
        scope = self._scope
        elsewhere = [each for each in scope.known if each not in scope.in_view and is_movable(scope, each)]
        if self._exactly(words, elsewhere) or not (wholes := whose_detail(scope, words)):
            raise NotUnderstood("")
        return [Filler(wholes[0], cost=0.9)]

    def _several(self, kind: str, words: Sequence[str]) -> Several | None:
        """For "all", "them", "coins" and "two coins". A thing whose own name is such words comes first."""
        scope = self._scope
        if (exceptions := all_but(words)) is not None:
            spared = {each for group in self._groups(kind, exceptions) for each in group}
            return Several([[item for item in scope.items if item not in spared]], everything=True)
        if list(words) == [THEM]:
            return Several([[each for each in scope.them if each in scope.in_view]], True) if scope.them else None
        count, noun = counted(words) or (None, words)
        one = [*noun[:-1], singular(noun[-1])]
        if (noun == words and one == list(words)) or self._exactly(words, scope.items):
            return None
        found = self._exactly(one, candidates(scope, kind)) or self._exactly(noun, scope.items) * (noun != words)
        return Several([found], True, count) if found and (len(found) > 1 or count is not None) else None

    def _exactly(self, words: Sequence[str], among: Sequence[str]) -> list[str]:
        return [
            each
            for each, how in self._scope.matching(words, among).items()
            if not how.slips and how.looseness <= HEADED
        ]

    def _whereabouts(self, words: list[str]) -> list[Filler]:
        """The room where someone or something is believed to be."""
        scope = self._scope
        sought = scope.mentioned(words, ("character", "item"))
        if sought is None:
            raise NotUnderstood(scope.say("parser.no_idea"))
        if sought in scope.in_view:
            raise NotUnderstood(scope.say("parser.present", thing=scope.label(sought)), weight=2)
        chain = [sought, *Believer(scope.trail).holders(sought)]
        if chain[-1] == scope.room or chain[-1] not in scope.rooms:
            raise NotUnderstood(scope.say("parser.no_idea"), weight=2)
        return [Filler(chain[-1], cost=1.6)]  # a place of that name comes first, even misspelt

    def _groups(self, kind: str, words: Sequence[str]) -> list[list[str]]:
        """What each name of a list can mean. A plural gives a group for each thing."""
        groups = []
        names = [list(name) for joiner, name in groupby(words, key=lambda word: word in BETWEEN_THINGS) if not joiner]
        while names:
            name = names.pop(0)
            if names and self._exactly(joined := [*name, AND, *names[0]], list(self._scope.in_view)):
                name, names = joined, names[1:]
            if kind != "person" and all_but(name) is None and (several := self._several(kind, name)):
                groups += [[each] for each in several.groups[0][: several.how_many]]
            else:
                found = self._named(kind, name)
                groups.append([each.value for each in found if each.misfit == min(other.misfit for other in found)])
        return groups

    def _way(self, kind: str, words: list[str]) -> list[Filler]:
        """A place or a door, given as a direction."""
        scope, word = self._scope, "".join(without_articles(words))
        if kind == "place" and word in HERE and scope.room:
            return [Filler(scope.room)]
        if kind == "place" and (room := self._familiar_room(word)):
            return [Filler(room)]
        if kind == "place" and words[-1] in STAIRS:
            ways = [way.to for way in scope.exits if way.direction in (words[:1] if words[0] in VERTICAL else VERTICAL)]
            if len(ways) == 1 and len(without_articles(words)) <= 1 + (words[0] in VERTICAL):
                return [Filler(ways[0], looseness=WHOLE)]
        slipped = next((each for each in DIRECTIONS if len(each) > 3 and is_typo(word, each)), None)
        direction = DIRECTIONS.get(word) or DIRECTIONS.get(slipped or "") or (IN if word in INDOORS else None)
        rooms = [way.to for way in scope.exits if direction and way.direction == direction]
        if not rooms and direction == "out":
            by_a_door = list(scope.doors.values()) if word == OUTSIDE else []
            rooms = by_a_door or [way.to for way in scope.exits]
        if not rooms and direction == IN:
            shut = [beyond for door, beyond in scope.doors.items() if not scope.tables.passages.rows[door].is_open]
            rooms = shut or list(scope.doors.values()) * (len(scope.exits) == 1)
        if kind == "door":
            rooms = [door for door, beyond in scope.doors.items() if beyond in rooms]
        elif not rooms and word in DIRECTIONS:
            named = [each for each, how in scope.matching(words, scope.rooms).items() if how == (0, 0)]
            if not named:
                raise NotUnderstood(scope.say("parser.no_way"), weight=3)
        return [Filler(each, float(word not in DIRECTIONS), 1, 0.05 * (kind == "door")) for each in rooms]

    def _familiar_room(self, word: str) -> str | None:
        """Where "back" or "home" is, unless a room has that name."""
        scope, rooms = self._scope, self._scope.rooms
        if word not in (BACK, HOME) or Fit(0, 0) in scope.matching([word], rooms).values():
            return None
        if word == HOME:
            agenda = scope.tables.agendas.rows.get(scope.actor, ())
            return next((entry.location_id for entry in agenda if entry.activity == SLEEP), None)
        visited = (each.fact.value for each in scope.trail.newest_first((scope.actor, LOCATION)) if each.first_hand)
        return next((str(room) for room in visited if room != scope.room and room in rooms), None)

    def _named(self, kind: str, words: list[str]) -> list[Filler]:
        scope = self._scope
        found = [Filler(each, *how) for each, how in scope.matching(words, candidates(scope, kind)).items()]
        if kind == "place":
            through = scope.matching(words, scope.doors).items()
            found += [Filler(scope.doors[door], how.slips, 3, 0.05) for door, how in through]
        if any(each.slips <= AS_ONE and each.looseness != PART for each in found):
            return found
        if kind != "place" and (meant := self._otherwise_named(kind, words)):
            return [Filler(each, cost=0.1) for each in meant]
        kinds = _ENTITY_KINDS.get(kind, ("item",))
        elsewhere = sorted(scope.rooms) if kind == "place" else scope.known
        away = scope.matching(words, [each for each in elsewhere if each not in scope.in_view])
        away = {each: how for each, how in away.items() if scope.kind(each) in kinds}
        if kind != "place" and not self._from_memory:  # "window" is no way to ask for another room's shutters
            away = {
                each: how for each, how in away.items() if is_movable(scope, each) or _is_its_name(scope, words, each)
            }
        if kind == "place" or self._from_memory:
            found = [] if Fit(0, 0) in away.values() else found  # the mill, though Mill Lane is nearer
            found += [Filler(each, *how, 0.01) for each, how in away.items()]
        away = {each: how for each, how in away.items() if how.slips < 1 or len(words[-1]) > 4}  # "cat" is no coat
        if (
            kind != "place"
            and not self._from_memory
            and away
            and (not found or min(away.values()).slips < min(each.slips for each in found))
        ):
            nearest = min(away, key=away.__getitem__)
            if sum(how == away[nearest] for how in away.values()) == 1:
                reply = scope.say("parser.absent", thing=scope.label(nearest))
                raise NotUnderstood(reply, asks="absent", weight=3 + (away[nearest].looseness < PART))
            found = []
        may_guess = not found and self._from_memory and kind in ("item", "held")
        if may_guess and (guess := scope.mentioned(words, kinds, to=scope.people)):
            found, self.guessed[guess] = [Filler(guess, cost=0.1)], with_the(" ".join(name_words(" ".join(words))))
        if not found:
            raise self._complaint(kind, words)
        return found

    def _otherwise_named(self, kind: str, words: list[str]) -> list[str]:
        """By its place among its namesakes, or in the words of a description."""
        scope, among = self._scope, candidates(self._scope, kind)
        if rank := ranked(words):
            place, name = rank
            return self._exactly(name, among)[place : place + 1]
        return (described_as(scope, words, among) if len(words) > 1 else []) or whose_part(scope, words, among)

    def _complaint(self, kind: str, words: list[str]) -> NotUnderstood:
        scope, say = self._scope, self._scope.say
        others: dict[str, Fit] = scope.matching(words, scope.in_view)
        if others and kind != "acquaintance" and min(others.values()).slips < 1:
            return NotUnderstood(
                say("parser.wrong_kind", thing=scope.label(min(others, key=others.__getitem__))), weight=2
            )
        if name := scenery_named(scope, words):
            return NotUnderstood(say("parser.wrong_kind", thing=name), weight=2)
        if len(words) == 1 and words[0] in PRONOUNS:
            return NotUnderstood(say("parser.no_referent", word=words[0]), weight=2)
        reply = say(_NONE_SUCH.get(kind, "parser.no_thing"))
        typed = without_articles(words)
        for each in candidates(scope, kind) if len(typed) <= 3 else ():
            names = [word for name in scope.names(each) for word in name]
            if each != scope.actor and suggestion(typed[-1], names):
                return NotUnderstood(f"{reply} {say('parser.guess', guess=scope.label(each))}", weight=1)
        return NotUnderstood(reply)


def _is_its_name(scope: Scope, words: Sequence[str], entity: str) -> bool:
    how = fit(words, scope.names(entity)[:1])
    return how is not None and how.slips <= AS_ONE and how.looseness <= HEADED
