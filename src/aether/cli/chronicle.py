"""What mattered in a run, day by day, and who came to believe what. Its length does not grow with the run."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from pydantic import TypeAdapter

from aether import Fact, World
from aether.cli import happenings, screen
from aether.cli.happenings import Happening
from aether.cli.names import label
from aether.cli.screen import counted, styled
from aether.journal.commits import Commit
from aether.mind.clock import MINUTES_A_DAY, time_of_day
from aether.mind.facts import FactField, Topic, Value
from aether.mind.wording import capitalised, listed

LINES_A_DAY = 14
LINES_OF_A_KIND = 3
FIRST_DAYS, LAST_DAYS = 3, 3
NEWS_A_DAY = 3
TOPICS_SHOWN = 6
VIEWS_SHOWN = 3
NAMED = 4
NOTABLE = 0.3
"""The importance below which something is routine, such as walking."""

_FACT: TypeAdapter[Fact] = TypeAdapter(FactField)


@dataclass
class Day:
    number: int
    deeds: int = 0
    tellings: Counter[Fact] = field(default_factory=Counter)
    hearers: dict[Fact, set[str]] = field(default_factory=dict)
    notable: list[tuple[float, Happening]] = field(default_factory=list)


class Chronicle:
    def __init__(self, world: World) -> None:
        self._world = world
        self._days: list[Day] = []
        self._told_before: set[object] = set()
        self._heard: dict[Fact, set[str]] = {}
        self._talk: Counter[Topic] = Counter()

    def read(self, commit: Commit) -> None:
        for each in happenings.of_commit(self._world, commit):
            number = each.minute // MINUTES_A_DAY + 1
            if not self._days or self._days[-1].number != number:
                if self._days:
                    self._days[-1].notable = _best(self._days[-1].notable)
                self._days.append(Day(number))
            self._note(self._days[-1], each)

    def show(self) -> None:
        days = self._days
        skipped = days[FIRST_DAYS:-LAST_DAYS] if len(days) > FIRST_DAYS + LAST_DAYS + 1 else []
        for day in days:
            if not skipped or not skipped[0].number <= day.number <= skipped[-1].number:
                screen.heading(f"Day {day.number}")
                self._show_lines(day.notable, dated=False)
                screen.rows([(" " * 5, each) for each in self._news(day)])
            elif day is skipped[0]:
                screen.heading(f"Days {day.number} to {skipped[-1].number}")
                self._show_lines([each for between in skipped for each in between.notable], dated=True)
        topics = [topic for topic, _ in self._talk.most_common(TOPICS_SHOWN)]
        if views := [line for topic in topics for line in self._views(topic)]:
            screen.heading("Who believes what")
            screen.rows(views)

    def _note(self, day: Day, happening: Happening) -> None:
        event, weight = happening.event, happening.importance
        attributes = event.data.attributes if event else {}
        day.deeds += event is not None
        gist: object = happening.text
        if event and attributes.get("claim"):
            claim = _FACT.validate_python(attributes["claim"])
            lie = attributes.get("truthfulness") == "lie"
            heard = self._heard.setdefault(claim, set())
            heard.add(event.actor_id or "")
            day.hearers.setdefault(claim, set()).update(set(event.witnessed_by) - heard)
            heard.update(event.witnessed_by)
            day.tellings[claim] += 1
            self._talk[claim.subject, claim.attribute] += 1
            gist, weight = (claim, lie and event.actor_id, weight > 0.6 and event.type), weight + 0.4 * lie
            if lie:
                happening = happening._replace(text=f"{happening.text} It was a lie.", kind="lie")
        elif event and attributes.get("about"):
            gist = event.actor_id, _FACT.validate_python(attributes["about"])
        elif event and "item_id" in attributes:
            weight += 0.2  # things changing hands are what stories turn on
        elif event is None and happening.actor_id:
            gist = happening.text.replace(capitalised(label(self._world, happening.actor_id)), "")
        # What has been told once is old news, whoever does it next.
        if weight >= NOTABLE and gist not in self._told_before:
            self._told_before.add(gist)
            day.notable.append((weight, happening))

    def _show_lines(self, notable: list[tuple[float, Happening]], *, dated: bool) -> None:
        lines, place = [], None
        for _, each in _best(notable):
            when = f"day {each.minute // MINUTES_A_DAY + 1}, " * dated + time_of_day(each.minute)
            room = label(self._world, each.place)
            where = f"  ({room})" if each.place not in (None, place) and room not in each.text else ""
            lines.append((styled((when, "dim")), styled(each.text, (where, "dim"))))
            place = each.place
        screen.rows(lines)

    def _news(self, day: Day) -> Iterator[str]:
        spread = sorted(
            (each for each in day.hearers if len(day.hearers[each]) > 2), key=lambda f: -len(day.hearers[f])
        )
        for fact in spread[:NEWS_A_DAY]:
            reached, tellings = (
                counted(len(day.hearers[fact]), "person", "people"),
                counted(day.tellings[fact], "telling"),
            )
            yield f"Word that {self._world.phrase(fact).rstrip('.')} reached {reached}, in {tellings}."
        if not day.notable and not spread:
            yield f"An ordinary day: {counted(day.deeds, 'event')}, and nothing new among them."

    def _views(self, topic: Topic) -> Iterator[tuple[screen.Line]]:
        world, (subject, attribute) = self._world, topic
        believers: dict[Value, list[str]] = {}
        wording: dict[Value, str] = {}
        for who in world.characters.values():
            for belief in who.knowledge.values(subject, attribute):
                believers.setdefault(belief.value, []).append(who.label)
                wording[belief.value] = world.phrase(Fact(subject, attribute, belief.value, belief.at)).rstrip(".")
        truth = world.truth(subject, attribute) if subject else None
        for value in sorted(believers, key=lambda each: -len(believers[each]))[:VIEWS_SHOWN]:
            people = believers[value]
            verb = "believes" if len(people) == 1 else "believe"
            who_ = listed(people) if len(people) <= NAMED else f"{len(people):,} of {len(world.characters):,} people"
            verdict = (
                ("", "")
                if truth is None
                else (" That is so.", "green")
                if truth == value
                else (" It is not so.", "red")
            )
            yield (styled(f"{capitalised(who_)} {verb} that {wording[value]}.", verdict),)


def _best(notable: list[tuple[float, Happening]]) -> list[tuple[float, Happening]]:
    """The weightiest, with no one kind crowding out the rest, in the order in which they happened."""
    kinds: Counter[str] = Counter()
    chosen = []
    for position in sorted(range(len(notable)), key=lambda each: -notable[each][0]):
        kind = notable[position][1].kind
        kinds[kind] += 1
        if kinds[kind] <= LINES_OF_A_KIND:
            chosen.append(position)
    return [notable[position] for position in sorted(chosen[:LINES_A_DAY])]
