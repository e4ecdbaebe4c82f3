"""The few things that would move a story on, from what the character knows and has not yet tried."""

from collections import Counter
from collections.abc import Collection, Iterator
from itertools import islice
from typing import NamedTuple

from aether.core.facts import BELONGS_TO, LOCATION, Fact
from aether.domain import routes, sight
from aether.domain.world import World, as_if_saved
from aether.engine.roles import Role
from aether.engine.step import RuntimeEngine
from aether.language.en.vocabulary import KEY
from aether.language.templates import capitalised
from aether.language.words import name_words
from aether.mind import guarding
from aether.mind.beliefs import testimony
from aether.mind.beliefs.believer import Believer
from aether.mind.indexes import RoomIndex
from aether.mind.naming import phrase
from aether.mind.records import Episode
from aether.play.authored import Prompts
from aether.play.awaited import deeds_awaited
from aether.play.narration.wording import Wording
from aether.play.options import Option, options_with_roles
from aether.play.scope import TOPIC, Scope

MOST_SUGGESTED = 6
PEOPLE_ASKED, TOPICS_EACH = 3, 4
"""How many of those present are thought of, and how many topics for each."""
REPEAT_COST = 14
"""What a suggestion loses for each better one of its kind, so that six exits do not crowd out the rest."""

_ON_OFFER = (
    *(Role.TRAVEL, Role.SEARCH, Role.INSPECT, Role.TAKE, Role.OPEN_BOX, Role.OPEN_DOOR, Role.UNFASTEN),
    *(Role.BUY, Role.SEARCH_BODY, Role.EVERYDAY, Role.IMPROVISE),
)
_EXAMINED, _ASKED, _USED = "examined", "question_asked", "item_used"


class _Idea(NamedTuple):
    worth: int
    kind: str
    line: str


class _Deed(NamedTuple):
    """What is the same in a memory and in the option that led to it."""

    manner: str
    things: frozenset[str]
    topic: str = ""


class _Deeds(Counter[_Deed]):
    """An index of what one character remembers doing."""

    def __init__(self, owner: str) -> None:
        super().__init__()
        self._owner = owner

    def add(self, _: int, episode: Episode, change: int = 1) -> None:
        if episode.is_deed_of(self._owner):
            manner = next((each for each in (_EXAMINED, _ASKED, _USED) if each in episode.tags), "")
            things = frozenset(who for _, who, _ in episode.cast if who != self._owner)
            self[_Deed(manner, things, str(dict(episode.texts).get("topic", "")).casefold())] += change

    def remove(self, number: int, episode: Episode) -> None:
        self.add(number, episode, -1)


def suggested(engine: RuntimeEngine, world: World, character_id: str, *, lately: Collection[str] = ()) -> list[str]:
    """Lines to type, the most promising first. None gives anything up, does harm or ends the story.

    `lately` are the last lines that were typed. What failed leaves no memory to go by.
    """
    typed = Counter(each.casefold() for each in lately)

    def ranked() -> list[str]:
        ideas = (each for each in _Thinking(engine, world, character_id).ideas() if each.worth)
        fresh = (each._replace(worth=each.worth // 2 ** typed[each.line.casefold()]) for each in ideas)
        better, worths = Counter[str](), {}
        for worth, kind, line in sorted(fresh, key=lambda each: -each.worth):
            worths[line] = worth - REPEAT_COST * better[kind]
            better[kind] += 1
        return sorted(worths, key=lambda line: -worths[line])[:MOST_SUGGESTED]

    return [] if world.ending else as_if_saved(world, ranked)


class _Thinking:
    def __init__(self, engine: RuntimeEngine, world: World, character_id: str) -> None:
        self._engine, self._scope = engine, (scope := Scope(Wording(world, character_id)))
        tables = scope.tables
        self._done = tables.episodes.shelves[character_id].index("deeds", lambda: _Deeds(character_id))
        self._visited = tables.sightings.shelves[character_id].index("rooms", RoomIndex).by_room
        self._wants = [goal.want for goal in world.characters[character_id].goals.active if goal.want]
        self._awaited = deeds_awaited(scope)
        self._to_a_goal = self._first_steps(self._rooms_of_goals())
        self._to_the_unknown = self._first_steps(each for each in sorted(scope.rooms) if each not in self._visited)

    def ideas(self) -> Iterator[_Idea]:
        scope = self._scope
        for option in options_with_roles(self._engine, scope.world, scope.actor, _ON_OFFER):
            role = next(
                each for each in _ON_OFFER if each in self._engine.modules.actions.get(option.action.type).roles
            )
            yield _Idea(self._worth(role, option), role, option.label)
        listeners = [who for who in scope.people if not scope.is_senseless(who)][:PEOPLE_ASKED] if scope.aware else []
        for who in listeners:
            yield from self._answers(who)
            yield from self._questions(who)
            yield from self._showings(who)
        yield from self._uses()
        if self._engine.modules.actions.with_role(Role.PASS_TIME):
            yield _Idea(1, Role.PASS_TIME, scope.say.part("suggest.wait"))

    def _worth(self, role: Role, option: Option) -> int:
        scope, things = self._scope, _things_in(self._scope, option)
        thing = min(things, default="")
        is_wanted = any(want.subject in things for want in self._wants)
        is_tried = self._done[_Deed(_EXAMINED if role is Role.INSPECT else "", things or frozenset([scope.room or ""]))]
        is_anothers = any(each.value != scope.actor for each in Believer(scope.trail).beliefs(thing, BELONGS_TO))
        match role:
            case Role.TRAVEL if thing in self._to_a_goal:
                return 64
            case Role.TRAVEL:
                return 63 if thing not in self._visited else 50 if thing in self._to_the_unknown else 20
            case Role.OPEN_DOOR:
                return 67 if scope.doors.get(thing) not in self._visited else 20
            case Role.UNFASTEN:
                return 90 if any(KEY in name_words(scope.label(each)) for each in self._carried()) else 0
            case Role.TAKE | Role.BUY if is_wanted:
                return 95
            case _ if is_tried:
                return 0
            case Role.TAKE:
                return 0 if is_anothers else 74
            case Role.INSPECT if thing in scope.tables.items.rows:
                return 66 if scope.tables.items.rows[thing].portable else 46
            case Role.INSPECT:
                return 30 if thing in scope.people else 0
            case Role.OPEN_BOX | Role.SEARCH | Role.SEARCH_BODY:
                return 70
            case Role.BUY:
                return 25
        return 48 if things and self._is_awaited(option, things) else 0

    def _is_awaited(self, option: Option, things: frozenset[str]) -> bool:
        """Whether a rule waits for this deed to these very things. One that takes anything is no hint."""
        verbs = [option.action.type, *map(str, option.action.data.parameters.values())]
        return any(things == frozenset(each) for verb in verbs for each in self._awaited.get(verb, ()))

    def _carried(self) -> list[str]:
        return [each for each in self._scope.items if self._scope.holder(each) == self._scope.actor]

    def _uses(self) -> Iterator[_Idea]:
        """Where the description of something that it has examined names a tool that it carries."""
        scope = self._scope
        if not self._engine.modules.actions.with_role(Role.USE):
            return
        tools = [each for each in self._carried() if scope.tables.items.rows[each].effects]
        for thing in (each for each in scope.items if tools and self._done[_Deed(_EXAMINED, frozenset([each]))]):
            described = set(name_words(scope.tables.entities.rows[thing].description))
            for tool in (each for each in tools if each != thing and described >= set(name_words(scope.label(each)))):
                if not any(self._done[_Deed(_USED, frozenset(each))] for each in ([tool], [tool, thing])):
                    line = scope.say.part("suggest.use", thing=scope.told_apart(tool), other=scope.told_apart(thing))
                    yield _Idea(92, Role.USE, line)

    def _answers(self, who: str) -> Iterator[_Idea]:
        """To a question of fact: the cover story, if there is one, and then the truth."""
        scope = self._scope
        asked = [each.about for each in scope.tables.questions.rows.get(scope.actor, ()) if each.asker == who]
        if not (asked and (about := asked[-1]) and self._engine.modules.actions.with_role(Role.REPLY)):
            return
        secrets = scope.tables.secrets.rows.get(scope.actor, ())
        touched = [each for each in secrets if guarding.touches(scope.tables, each, about)]
        facts = [*(each.cover for each in touched), *(each.stated for each in touched)]
        for fact in filter(None, facts or [testimony.answer(scope.tables, scope.actor, about)]):
            words = capitalised(phrase(scope.tables, fact, speaker=scope.actor))
            yield _Idea(110, Role.REPLY, scope.say.part("suggest.answer", person=scope.told_apart(who), words=words))

    def _questions(self, who: str) -> Iterator[_Idea]:
        scope = self._scope
        if not self._engine.modules.actions.with_role(Role.ASK):
            return
        person, whom = scope.told_apart(who), frozenset([who])
        is_a_mystery = any(ending.accused for ending in scope.world.endings)
        has_an_alibi = any(each.fact.at and each.tellers == (who,) for each in scope.trail.told((who, LOCATION)))
        if is_a_mystery and not has_an_alibi and not self._done[_Deed(_ASKED, whom)]:
            yield _Idea(80, Role.ASK, scope.say.part("suggest.alibi", person=person))
        unasked = (each for each in self._topics_for(who) if not self._done[_Deed(_ASKED, whom, each.casefold())])
        for place, topic in enumerate(islice(dict.fromkeys(unasked), TOPICS_EACH)):
            yield _Idea(65 - 4 * place, Role.ASK, scope.say.part("suggest.ask", person=person, topic=topic))

    def _topics_for(self, who: str) -> Iterator[str]:
        """What the player is after, what the author gave this person to say, and the news. Never the furniture."""
        scope = self._scope
        wanted = (want.subject for want in self._wants if want.subject and want.subject not in (scope.actor, who))
        yield from map(scope.label, wanted)
        yield from (each.label for each in Prompts(scope).of(who) if each.about is None)
        yield from (scope.label(each) for each in scope.known if scope.kind(each) == TOPIC)

    def _showings(self, who: str) -> Iterator[_Idea]:
        """What has been looked into, and taught the character something."""
        scope = self._scope
        if not self._engine.modules.actions.with_role(Role.SHOW):
            return
        telling = {each.via for each in scope.tables.evidence_of(scope.actor).rows.values() if each.via}
        for item in filter(telling.__contains__, self._carried()):
            if not self._done[_Deed("", frozenset([item, who]))]:
                line = scope.say.part("suggest.show", thing=scope.told_apart(item), person=scope.told_apart(who))
                yield _Idea(85, Role.SHOW, capitalised(line))

    def _rooms_of_goals(self) -> Iterator[str]:
        scope = self._scope
        for want in (each for each in self._wants if each.attribute == LOCATION and each.subject):
            if want.subject == scope.actor or scope.believes(Fact(want.subject, LOCATION, scope.actor)):
                yield str(want.value)
            elif held := Believer(scope.trail).belief(want.subject, LOCATION):
                yield str(held.value)

    def _first_steps(self, rooms: Iterator[str]) -> set[str]:
        """The next room on the way to each of the first few of these."""
        scope = self._scope

        def ways(room: str) -> Iterator[routes.Hop]:
            return (routes.Hop(way.to, way.door) for way in sight.ways_known(scope.tables, scope.actor, room))

        known = islice((room for room in rooms if room in scope.rooms), MOST_SUGGESTED)
        return {hops[0].room for room in known if scope.room and (hops := routes.shortest(scope.room, room, ways))}


def _things_in(scope: Scope, option: Option) -> frozenset[str]:
    action = option.action
    given = [action.target_id, *action.data.parameters.values()]
    values = (value for each in given for value in (each if isinstance(each, list) else [each]))
    return frozenset(each for each in values if isinstance(each, str) and each in scope.tables.names.rows)
