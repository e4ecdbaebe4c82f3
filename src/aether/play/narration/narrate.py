"""A character's new memories as prose. Events are never read here, so nothing unperceived can be told."""

from collections.abc import Collection, Sequence
from itertools import takewhile
from typing import NamedTuple

from aether.agency.quests import COMPLETED, FAILED
from aether.core.clock import DAY, HOUR, MINUTE
from aether.core.facts import BELONGS_TO, FALLEN, LOCATION
from aether.domain.interactions import DialogueLine
from aether.domain.presentation import PresentationStyle
from aether.domain.tables import tables_of
from aether.domain.world import World, as_if_saved
from aether.language import templates
from aether.language.catalogue import worded
from aether.language.en import grammar
from aether.language.en.narration import TEMPLATES
from aether.language.en.times import time_of_day
from aether.mind.atomic import atomic
from aether.mind.naming import phrase
from aether.mind.records import Episode, Evidence, MemoryType
from aether.play.narration import quests, scene
from aether.play.narration.notebook import CAUGHT_A_LIE
from aether.play.narration.story import Story
from aether.play.narration.walks import ARRIVAL, DEPARTURE, comings_and_goings
from aether.play.narration.wording import VOICES, Wording
from aether.play.scope import Scope

DEEDS_TOLD = {"terse": 4, "default": 10, "expansive": 24}
"""How many deeds of others one action's telling holds. What touches the reader is told besides."""

A_CONCLUSION = "noticed.conclusion"
A_DOUBLE = "noticed.double"
"""It is the reader's own thought, but is told after the arrival that may have caused it."""


class _Told(NamedTuple):
    """How far the telling has come: the last memory and the last evidence, by number, and the time."""

    episodes: int
    evidence: int
    time: int


class Narrator:
    def __init__(self, say: Wording, style: PresentationStyle) -> None:
        self.story = Story()
        self._say, self._length, self._reader = say, style.length, say.reader
        self._tables = tables = tables_of(say.world)
        self._episodes, self._evidence = tables.episodes.shelves[say.reader], tables.evidence.shelves[say.reader]
        self._bearings = self._whereabouts()
        self._told, self._quests = self._so_far(), quests.states(say)

    def look(self, *, arriving: bool = False, besides: Sequence[str] = ()) -> None:
        scope, story = Scope(self._say), self.story
        brief, full = arriving and self._length == "terse", self._length == "expansive"
        if not arriving:
            story.new_paragraph()
            story.tell(scene.where(scope))
        if scope.room is None:
            return
        story.tell("" if brief else scene.description(scope))
        story.tell(scene.clock(scope) if full else "")
        people = scene.people(scope, besides=besides, described=full)
        story.paragraph([*scene.things(scope), *people, *(() if arriving else scene.own_guise(scope))])
        story.paragraph([] if brief else scene.exits(scope))

    def catch_up(
        self, *, failure: str | None = None, passing: bool = False, besides: Collection[str] = (), afterwards: str = ""
    ) -> None:
        """Tell what the reader has perceived since last time, `besides` the events with these ids.

        A room that is only `passing` is not described. `afterwards` follows the reader's own deed.
        """
        since, self._told = self._told, self._so_far()
        story, new, clues = self.story, self._episodes_since(since), self._clues_since(since)
        new = [each for each in new if not self._goes_without_saying(each)]
        if besides:
            new = [each for each in new if not any(event_id in besides for event_id in each.stamp.event_ids)]
        if failure is not None and not (new and self._is_own(new[0])):
            story.tell(failure)
        walks = [each for each in new if self._is_anothers_walk(each)]
        kept, cut = self._worth_telling([each for each in new if not self._is_anothers_walk(each)])
        arrivals, departures = comings_and_goings(self._say, [] if passing else walks)
        first_of_others = next((each for each in kept if not self._is_own(each) or each.kind == A_DOUBLE), None)
        for episode in kept:
            if episode is first_of_others:
                story.new_paragraph()
                story.tell(arrivals)
            self._tell(episode, [each for each in clues if each.seq == episode.seq])
            if afterwards and self._is_own(episode):
                story.tell(afterwards)
                afterwards = ""
            if episode.kind == ARRIVAL and self._is_own(episode):
                self._arrive(walks, passing=passing)
        self._find_bearings(has_walked=any(each.kind == ARRIVAL and self._is_own(each) for each in new))
        closing = ["" if first_of_others else arrivals, self._say("story.more") if cut else "", departures]
        if any(closing):
            story.paragraph(closing)
        if self._told.time - since.time > HOUR and self._told.time // DAY != since.time // DAY:
            story.tell(scene.clock(Scope(self._say)))
        elif self._told.time - since.time > MINUTE:
            story.tell(self._say("story.clock", time=time_of_day(self._told.time // MINUTE)))
        for line in quests.news(self._say, self._quests):
            story.paragraph([line])
        self._quests = quests.states(self._say)

    def recount(self, episodes: list[Episode]) -> None:
        """Tell some memories of one minute, without a look at how the world now stands."""
        story, walks = self.story, [each for each in episodes if self._is_anothers_walk(each)]
        kept, cut = self._worth_telling([each for each in episodes if not self._is_anothers_walk(each)])
        arrivals, departures = comings_and_goings(self._say, walks)
        story.new_paragraph()
        story.tell(arrivals)
        for episode in (each for each in kept if each.kind != A_CONCLUSION):
            self._tell_as_perceived(episode, is_afar=False)
        story.tell(" ".join(filter(None, [self._say("story.more") if cut else "", departures])))

    def _whereabouts(self) -> str | None:
        """The reader's room, unless they are past knowing it."""
        has_fallen = self._tables.statuses.rows.get(self._reader, "").casefold() in FALLEN
        return None if has_fallen else self._tables.whereabouts.rows.get(self._reader)

    def _find_bearings(self, *, has_walked: bool) -> None:
        """Describe a room that the reader was brought to, or has come round in."""
        before, self._bearings = self._bearings, self._whereabouts()
        if self._bearings not in (None, before) and not has_walked and not self._tables.senseless(self._reader):
            self.look()

    def _so_far(self) -> _Told:
        return _Told(self._episodes.issued, self._evidence.issued, self._tables.now)

    def _episodes_since(self, told: _Told) -> list[Episode]:
        numbers = range(told.episodes + 1, self._episodes.issued + 1)
        return [each for each in map(self._episodes.rows.get, numbers) if each and each.kind not in (COMPLETED, FAILED)]

    def _clues_since(self, told: _Told) -> list[Evidence]:
        numbers = range(told.evidence + 1, self._evidence.issued + 1)
        return [each for each in map(self._evidence.rows.get, numbers) if each and each.via and self._is_news(each)]

    def _goes_without_saying(self, episode: Episode) -> bool:
        """That a gift is now its receiver's."""
        if episode.kind != A_CONCLUSION:
            return False
        since = takewhile(lambda each: each.seq >= episode.seq, self._evidence.newest_first())
        return any(
            each.seq == episode.seq and each.fact.attribute == BELONGS_TO and not each.premises for each in since
        )

    def _is_own(self, episode: Episode) -> bool:
        return _actor(episode) == self._reader

    def _is_anothers_walk(self, episode: Episode) -> bool:
        return episode.kind in (ARRIVAL, DEPARTURE) and bool(episode.participants) and not self._is_own(episode)

    def _arrive(self, walks: list[Episode], *, passing: bool) -> None:
        if passing:
            self.story.tell(" ".join(scene.people(Scope(self._say))))
        else:
            self.look(arriving=True, besides=[self._walker(each) for each in walks if each.kind == ARRIVAL])

    def _walker(self, walk: Episode) -> str:
        """As the reader takes them now: whoever came in as the bishop may since have turned out not to be."""
        evidence = self._tables.evidence_of(self._reader).newest_first() if self._tables.guises.rows else ()
        since = takewhile(lambda each: each.seq >= walk.seq, evidence)
        seen = (each.fact.subject for each in since if each.seq == walk.seq and each.fact.attribute == LOCATION)
        return next((who for who in seen if who in self._tables.people), _actor(walk)) or ""

    def _tell(self, episode: Episode, clues: list[Evidence]) -> None:
        closer = self._closer_look(episode)
        if closer and episode.kind == "examined.nothing":
            episode = episode._replace(template=self._say.world.template("examined") or episode.template)
        is_afar = episode.manner == "overheard" and episode.place != self._say.world.location_of(self._reader)
        self._tell_as_perceived(episode, is_afar=is_afar)
        self.story.tell(" ".join(closer))
        if clues:
            clauses = (grammar.mid_sentence(phrase(self._tables, each.stated, each.seq).rstrip(".")) for each in clues)
            self.story.tell(self._say("story.clue", facts=worded("clue.and").join(clauses)))

    def _tell_as_perceived(self, episode: Episode, *, is_afar: bool) -> None:
        speaker, words = _actor(episode), dict(episode.texts).get("words")
        if speaker is None or words is None:
            self._tell_deed(episode)
        else:
            self._tell_speech(episode, speaker, str(words), is_afar=is_afar)

    def _closer_look(self, episode: Episode) -> list[str]:
        """What the reader sees of something that they examined, besides its description."""
        if "examined" not in episode.tags or not self._is_own(episode):
            return []
        targets = (who for slot, who, _ in episode.cast if slot == "target")
        return [line for target in targets for line in scene.closer_look(Scope(self._say), target)]

    def _tell_deed(self, episode: Episode) -> None:
        told = episode.worded(self._say.voice, self._reader)
        # Findings, failures and a player's own text must be read as they are.
        plain = episode.texts or not episode.manner or _actor(episode) is None
        names = tuple(name for _, who, name in episode.cast if who != self._reader and name in told)
        self.story.tell(told, names=None if plain else names)

    def _tell_speech(self, episode: Episode, speaker: str, words: str, *, is_afar: bool) -> None:
        story, say = self.story, self._say
        story.new_paragraph()
        if episode.place and is_afar:
            story.tell(say("story.overheard", place=Scope(say).label(episode.place)))
        told, quotes = episode.worded(say.voice, self._reader), "words" in templates.slots_of(str(episode.template))
        story.tell(self._reported(episode) if quotes else told, shown=told)
        name = next(name for slot, _, name in episode.cast if slot == "actor")
        story.speak(DialogueLine(character_id=speaker, character_name=name, text=words))
        story.new_paragraph()

    def _reported(self, episode: Episode) -> str:
        """That someone spoke, without the words."""
        addressed = "target" in templates.slots_of(str(episode.template))
        key = f"story.speech.{episode.tags[0]}" if episode.tags else ""
        key = key if key in TEMPLATES else "story.speech.to" if addressed else "story.speech"
        return episode._replace(template=self._say.template(key)).worded(self._say.voice, self._reader)

    def _is_news(self, clue: Evidence) -> bool:
        earlier = Scope(self._say).trail.told(clue.topic)
        return not any(each.seq < clue.seq and each.via == clue.via and each.stated == clue.stated for each in earlier)

    def _worth_telling(self, episodes: list[Episode]) -> tuple[list[Episode], bool]:
        """Each thing once, and of other people's business only the weightiest. Also whether any was left out."""
        distinct: dict[object, Episode] = {}
        for episode in episodes:
            is_its_deed = self._is_own(episode) and episode.kind != CAUGHT_A_LIE
            distinct.setdefault(episode.seq if is_its_deed else episode.summary(), episode)
        most = DEEDS_TOLD[self._length]
        others = [each for each in distinct.values() if not self._is_own(each)]
        touching = [each for each in others if self._reader in each.participants]
        apart = [each for each in others if self._reader not in each.participants]
        if len(apart) > most:
            apart = [each for each in apart if not _is_small_talk(each)]
        weighty = {id(each) for group in (touching, apart) for each in _weightiest(group, most)}
        kept = [each for each in distinct.values() if id(each) in weighty or self._is_own(each)]
        return kept, len(kept) < len(distinct)


@atomic
def describe(world: World, actor_id: str, style: PresentationStyle | None = None) -> str:
    """What `look` would show, with no session and without writing anything."""
    style = style or PresentationStyle()

    def look() -> str:
        narrator = Narrator(Wording(world, actor_id, VOICES[style.pov]), style)
        narrator.look()
        return narrator.story.text

    return as_if_saved(world, look) if tables_of(world).guises.rows else look()


def _actor(episode: Episode) -> str | None:
    return next((who for slot, who, _ in episode.cast if slot == "actor"), None)


def _is_small_talk(episode: Episode) -> bool:
    """Words from one person to another that state no fact."""
    spoken = "words" in dict(episode.texts)
    return spoken and len(episode.participants) > 1 and episode.type is not MemoryType.LEARNED


def _weightiest(episodes: list[Episode], most: int) -> list[Episode]:
    return sorted(episodes, key=lambda each: -each.importance)[:most]
