"""What mattered in a run, day by day, and who came to believe what. Its length is bounded, however long the run."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

from aether import Character, Fact, World, WorldEvent
from aether.cli import screen
from aether.cli.screen import counted, styled
from aether.core.clock import MINUTES_A_DAY
from aether.core.facts import LOCATION, Topic
from aether.domain.tables import tables_of
from aether.insight import happenings
from aether.insight.happenings import EVERYDAY_SPEECH, NOTABLE, Happening
from aether.insight.names import label
from aether.insight.truth.judge import Judge
from aether.journal.commits import Commit
from aether.language.en.grammar import listed, mid_sentence, named_already
from aether.language.en.times import time_of_day
from aether.language.templates import capitalised, sentence
from aether.modules.social.news import TRIFLING

LINES_A_DAY = 16
FADING = 0.8
"""What each line of one kind multiplies the weight of the next by."""
SAME_SCENE = 10
"""Minutes within which one person's deeds are told together."""
FIRST_DAYS, LAST_DAYS = 3, 3
NEWS_A_DAY = 3
TOPICS_SHOWN = 6
VIEWS_SHOWN = 3
NAMED = 4


class Entry(NamedTuple):
    happening: Happening
    weight: float
    about: str | None
    """The item that it concerns, which may turn out to be the talk of the town."""


@dataclass
class Day:
    number: int
    events: int = 0
    tellings: Counter[Fact] = field(default_factory=Counter)
    hearers: dict[Fact, set[str]] = field(default_factory=dict)
    entries: list[Entry] = field(default_factory=list)


class Diary:
    def __init__(self, world: World) -> None:
        self._world = world
        self._days: list[Day] = []
        self._told_before: set[object] = set()
        self._heard: dict[Fact, set[str]] = {}
        self._talk: Counter[Topic] = Counter()
        self._talked_of: set[str | None] = set()

    def read(self, commit: Commit) -> None:
        for each in happenings.of_commit(self._world, commit):
            number = each.minute // MINUTES_A_DAY + 1
            if not self._days or self._days[-1].number != number:
                if self._days:
                    self._days[-1].entries = self._best(self._days[-1].entries, 4 * LINES_A_DAY)
                self._days.append(Day(number))
            self._note(self._days[-1], each)

    def show_days(self) -> None:
        days = self._days
        skipped = days[FIRST_DAYS:-LAST_DAYS] if len(days) > FIRST_DAYS + LAST_DAYS + 1 else []
        for day in days:
            if not skipped or not skipped[0].number <= day.number <= skipped[-1].number:
                screen.heading(f"Day {day.number}")
                self._show_lines(day.entries, dated=False)
                screen.rows([(" " * 5, each) for each in self._news(day)])
            elif day is skipped[0]:
                screen.heading(f"Days {day.number} to {skipped[-1].number}")
                entries = [each for between in skipped for each in between.entries]
                self._show_lines(entries, dated=True)
                screen.rows([] if entries else [(" " * 5, _as_usual(sum(each.events for each in skipped)))])

    def show_beliefs(self) -> None:
        days = self._days
        importance = tables_of(self._world).importance
        talk = [topic for topic, _ in self._talk.most_common() if not 0 < importance(topic[1]) <= TRIFLING]
        moved = [(each.about, LOCATION) for day in days for each in self._best(day.entries, LINES_A_DAY) if each.about]
        topics = [topic for topic in dict.fromkeys([*talk, *moved]) if not self._whereabouts(*topic)][:TOPICS_SHOWN]
        if views := [line for topic in topics for line in self._views(topic)]:
            screen.heading("Who believes what")
            screen.rows(views)

    def _note(self, day: Day, happening: Happening) -> None:
        event, weight = happening.event, happening.importance
        attributes = event.data.attributes if event else {}
        day.events += event is not None
        gist: object = happening.text
        if event and (claim := happening.claim):
            self._count_telling(day, event, claim)
            gist = claim, happening.lie and event.actor_id, weight > EVERYDAY_SPEECH and event.type
            if happening.lie:
                happening, weight = happening._replace(text=f"{happening.text} It was a lie.", kind="lie"), 1.0
            elif self._whereabouts(claim.subject, claim.attribute) and claim.at is None:
                return
        elif happening.small_talk:
            return
        elif event is None and happening.actor_id:
            gist = happening.text.replace(capitalised(label(self._world, happening.actor_id)), "")
        # What has been told once is old news, whoever does it next.
        if weight >= NOTABLE and gist not in self._told_before:
            self._told_before.add(gist)
            day.entries.append(Entry(happening, weight, attributes.get("item_id")))

    def _count_telling(self, day: Day, event: WorldEvent, claim: Fact) -> None:
        heard = self._heard.setdefault(claim, set())
        heard.add(event.actor_id or "")
        day.hearers.setdefault(claim, set()).update(set(event.witnessed_by) - heard)
        heard.update(event.witnessed_by)
        day.tellings[claim] += 1
        self._talk[claim.subject, claim.attribute] += 1
        self._talked_of.add(claim.subject)

    def _whereabouts(self, subject: str | None, attribute: str) -> bool:
        return attribute == LOCATION and subject in self._world.characters

    def _best(self, entries: list[Entry], most: int) -> list[Entry]:
        """The weightiest in hindsight, with no one kind crowding out the rest, in the order in which they happened."""
        weights = [each.weight + 0.3 * bool(each.about and each.about in self._talked_of) for each in entries]
        kinds: Counter[str] = Counter()
        for position in sorted(range(len(entries)), key=lambda each: -weights[each]):
            kind = entries[position].happening.kind
            weights[position] *= FADING ** kinds[kind]
            kinds[kind] += 1
        return [entries[each] for each in sorted(sorted(range(len(entries)), key=lambda each: -weights[each])[:most])]

    def _show_lines(self, entries: list[Entry], *, dated: bool) -> None:
        scenes: list[list[Happening]] = []
        for each, _, _ in self._best(entries, LINES_A_DAY):
            if scenes and _follows_on(scenes[-1][-1], each):
                scenes[-1].append(each)
            else:
                scenes.append([each])
        lines = []
        for scene in scenes:
            first, *later = scene
            text = " ".join([sentence(first.text), *map(self._going_on, later)])
            when = f"day {first.minute // MINUTES_A_DAY + 1}, " * dated + time_of_day(first.minute)
            room = label(self._world, first.place)
            where = f"  (in {room})" if first.place and room not in text else ""
            lines.append((styled((when, "dim")), styled(text, (where, "dim"))))
        screen.rows(lines)

    def _going_on(self, happening: Happening) -> str:
        """A further sentence about the same person."""
        who = self._world.characters.get(happening.actor_id or "")
        return sentence(named_already(happening.text, who.label, who.identity.pronouns) if who else happening.text)

    def _news(self, day: Day) -> Iterator[str]:
        news = [fact for fact, hearers in day.hearers.items() if len(hearers) > 2 and not self._whereabouts(*fact[:2])]
        for fact in sorted(news, key=lambda each: -len(day.hearers[each]))[:NEWS_A_DAY]:
            reached, tellings = len(day.hearers[fact]), counted(day.tellings[fact], "telling")
            yield f"In {tellings}, word reached {reached:,} more people that {self._clause(fact)}."
        if not day.entries and not news:
            yield _as_usual(day.events)

    def _views(self, topic: Topic) -> Iterator[tuple[screen.Line]]:
        world, (subject, attribute) = self._world, topic
        believers: dict[Fact, list[Character]] = {}
        # Word of a set time is still believed of that time, when it has long stopped saying anything of the present.
        changes = world.attribute(attribute).changes
        times = dict.fromkeys([None, *(claim.at for claim in self._heard if changes and claim[:2] == topic)])
        for who, at in product(world.characters.values(), list(times)[: 1 + VIEWS_SHOWN]):
            for belief in who.knowledge.values(subject, attribute, at=at):
                if belief.at == at or not changes:
                    believers.setdefault(Fact(subject, attribute, belief.value, belief.at), []).append(who)
        for fact in sorted(believers, key=lambda each: -len(believers[each]))[:VIEWS_SHOWN]:
            people, everyone = believers[fact], len(world.characters)
            if len(people) <= NAMED:
                holders = f"{capitalised(listed(who.label for who in people))} believe{'s' * (len(people) == 1)}"
            else:
                holders = "Everyone believes" if len(people) == everyone else f"{len(people):,} of {everyone:,} believe"
            wrong, clause = Judge(world).truth_against(fact) is not None, self._clause(fact)
            if len(people) == 1:
                clause = named_already(clause, people[0].label, people[0].identity.pronouns)
            yield (styled(f"{holders} that {clause}", (", which is not so" * wrong, "red"), "."),)

    def _clause(self, fact: Fact) -> str:
        return mid_sentence(self._world.phrase(fact).rstrip("."))


def _as_usual(events: int) -> str:
    return f"Life went on as usual, through {counted(events, 'small event')}."


def _follows_on(first: Happening, second: Happening) -> bool:
    """One person's deeds in one place are a scene. A thought joins it only if it is about something in it."""
    if (first.actor_id, first.place) != (second.actor_id, second.place) or second.minute - first.minute > SAME_SCENE:
        return False
    return second.event is not None or not first.things.isdisjoint(second.things)
