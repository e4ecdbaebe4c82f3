"""The words in a slot as the things that they can mean, or else why they mean nothing."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any, NamedTuple

from aether.core.facts import LOCATION
from aether.domain.records import SLEEP
from aether.engine.verb_phrases import NOUNS
from aether.language.en.parser.nouns import BACK, BETWEEN_THINGS, HERE, HOME, all_but
from aether.language.en.vocabulary import PRONOUNS
from aether.language.names import Fit
from aether.language.suggestions import closest
from aether.language.words import is_quoted, is_typo, without_articles, words_of
from aether.mind.beliefs.believer import Believer
from aether.play.common_sense import candidates
from aether.play.scope import DIRECTIONS, NotUnderstood, Scope

_ENTITY_KINDS = {
    "person": ("character",),
    "acquaintance": (),
    "place": ("location",),
    "door": ("passage",),
    "thing": ("item", "character", "passage"),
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


class Nouns:
    def __init__(self, scope: Scope, *, from_memory: bool) -> None:
        """`from_memory` lets in what is known of but out of sight."""
        self._scope, self._from_memory = scope, from_memory
        self._seen: dict[tuple[str, ...], list[Filler] | NotUnderstood] = {}

    def knows(self, kind: str, words: Sequence[str]) -> bool:
        """Whether the words name something that fits. Someone or something known to be elsewhere still raises."""
        try:
            return kind in NOUNS and bool(self.resolve(kind, words))
        except NotUnderstood as complaint:
            if complaint.asks == "absent":
                raise
            return False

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
        if kind not in ("item", "held", "known"):
            return self._named(kind, words)
        if (exceptions := all_but(words)) is not None:
            spared = {each for group in self._groups(kind, exceptions) for each in group}
            return [Filler(Several([[item for item in self._scope.items if item not in spared]], everything=True))]
        try:
            return self._named(kind, words)
        except NotUnderstood:
            if not any(word in BETWEEN_THINGS for word in words[1:-1]):
                raise
        return [Filler(Several(self._groups(kind, words)))]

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
        groups = []
        for joiner, name in groupby(words, key=lambda word: word in BETWEEN_THINGS):
            if not joiner:
                found = self._named(kind, list(name))
                groups.append([each.value for each in found if each.misfit == min(other.misfit for other in found)])
        return groups

    def _way(self, kind: str, words: list[str]) -> list[Filler]:
        """A place or a door, given as a direction."""
        scope, word = self._scope, "".join(without_articles(words))
        if kind == "place" and word in HERE and scope.room:
            return [Filler(scope.room)]
        if kind == "place" and (room := self._familiar_room(word)):
            return [Filler(room)]
        slipped = next((each for each in DIRECTIONS if len(each) > 3 and is_typo(word, each)), None)
        direction = DIRECTIONS.get(word) or DIRECTIONS.get(slipped or "")
        rooms = [way.to for way in scope.exits if direction and way.direction == direction]
        if not rooms and direction == "out":
            rooms = [way.to for way in scope.exits]
        if kind == "door":
            rooms = [door for door, beyond in scope.doors.items() if beyond in rooms]
        elif not rooms and word in DIRECTIONS:
            named = [each for each, fit in scope.matching(words, scope.rooms).items() if fit == (0, 0)]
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
        found = [Filler(each, *fit) for each, fit in scope.matching(words, candidates(scope, kind)).items()]
        if kind == "place":
            through = scope.matching(words, scope.doors).items()
            found += [Filler(scope.doors[door], fit.slips, 3, 0.05) for door, fit in through]
        if any(each.slips == 0 and each.looseness != 2 for each in found):
            return found
        kinds = _ENTITY_KINDS.get(kind, ("item",))
        elsewhere = sorted(scope.rooms) if kind == "place" else scope.known
        away = scope.matching(words, [each for each in elsewhere if each not in scope.in_view])
        away = {each: fit for each, fit in away.items() if scope.kind(each) in kinds}
        if kind == "place" or self._from_memory:
            found = [] if Fit(0, 0) in away.values() else found  # the mill, though Mill Lane is nearer
            found += [Filler(each, *fit, 0.01) for each, fit in away.items()]
        elif away and (not found or min(away.values()).slips < min(each.slips for each in found)):
            nearest = min(away, key=away.__getitem__)
            if sum(fit == away[nearest] for fit in away.values()) == 1:
                raise NotUnderstood(scope.say("parser.absent", thing=scope.label(nearest)), asks="absent", weight=3)
            found = []
        if not found:
            raise self._complaint(kind, words)
        return found

    def _complaint(self, kind: str, words: list[str]) -> NotUnderstood:
        scope, say = self._scope, self._scope.say
        others: dict[str, Fit] = scope.matching(words, scope.in_view)
        if others and kind != "acquaintance" and min(others.values()).slips < 1:
            return NotUnderstood(
                say("parser.wrong_kind", thing=scope.label(min(others, key=others.__getitem__))), weight=2
            )
        if len(words) == 1 and words[0] in PRONOUNS:
            return NotUnderstood(say("parser.no_referent", word=words[0]), weight=2)
        reply = say(_NONE_SUCH.get(kind, "parser.no_thing"))
        typed = without_articles(words)
        for each in candidates(scope, kind) if len(typed) <= 3 else ():
            names = (word for name in scope.names(each) for word in name if len(word) > 2)
            if each != scope.actor and closest(typed[-1], names):
                return NotUnderstood(f"{reply} {say('parser.guess', guess=scope.label(each))}", weight=1)
        return NotUnderstood(reply)
