"""An arc in words: a paragraph that makes sense to someone who has read nothing else."""

from collections.abc import Mapping, Sequence
from zlib import crc32

from aether import Fact, World
from aether.domain.other_names import open_role
from aether.domain.tables import tables_of
from aether.insight.stories.moments import Moment
from aether.insight.stories.sifting import Arc, Found
from aether.language.en import chronicles
from aether.language.en.grammar import listed, mid_sentence
from aether.language.templates import capitalised, choose, render
from aether.mind.naming import phrase

NAMED = 3


class Teller:
    def __init__(self, world: World, moments: Sequence[Moment], arc: Arc) -> None:
        self._world, self._moments, self._arc = world, moments, arc
        self._cast: dict[str, None] = {}

    def title(self) -> str:
        pattern = self._arc.pattern
        return self._filled(pattern.title, self._arc.bindings) or capitalised(pattern.name)

    def sentences(self) -> list[tuple[Moment, str]]:
        """Each beat that has words, and then how things stand if the story is not over."""
        told, before, follows_on = [], None, True
        for found in self._arc.beats:
            moment = self._moments[found.places[0]]
            slots = {**self._given(found, before, follows_on), **found.bindings}
            if found.beat.tell and (slots["?count"] or "{count}" not in found.beat.tell):
                told.append((moment, self._filled(found.beat.tell, slots)))
                follows_on = "{when}" in found.beat.tell
                before = moment.minute if follows_on else before
        if not self._arc.is_over:
            told.append((moment, self._filled(self._arc.pattern.otherwise, self._arc.bindings)))
        texts = chronicles.with_people_introduced([text for _, text in told], self._introductions())
        return [(moment, text) for (moment, _), text in zip(told, texts, strict=True)]

    @property
    def cast(self) -> list[str]:
        """Everyone who has been named so far."""
        return [*self._cast]

    def _given(self, found: Found, before: int | None, follows_on: bool) -> dict[str, object]:
        every = [self._moments[place] for place in found.places]
        moment, doers = every[0], [*dict.fromkeys(each.parts["actor"] for each in every)]
        hearers = {who for each in every for who in each.hearers} - {*found.bindings.values()}
        count = len(hearers) if moment.hearers else len(doers)
        return {
            "?when": chronicles.when(moment.minute, before, follows_on=follows_on),
            "?place": moment.place,
            "?claim": moment.fact,
            "?because": moment.beliefs[-1] if moment.beliefs else None,
            "?count": count and chronicles.people(count),
            "?who": tuple(doers),
        }

    def _filled(self, template: str, slots: Mapping[str, object]) -> str:
        first = self._moments[self._arc.beats[0].places[0]]
        line = choose(template, crc32(f"{first.seq} {template}".encode()) / 2**32)
        used = {name[1:]: value for name, value in slots.items() if "{" + name[1:] in line}
        return render(line, {slot: self._worded(value) for slot, value in used.items()})

    def _worded(self, value: object) -> str:
        if isinstance(value, Fact):
            self._note(value.subject, value.value)
            return mid_sentence(phrase(tables_of(self._world), value._replace(at=None), past=True).rstrip("."))
        if isinstance(value, tuple):
            named = value if len(value) <= NAMED else value[: NAMED - 1]
            return listed([*map(self._worded, named), *chronicles.others(len(value) - len(named))])
        self._note(value)
        return chronicles.UNKNOWN if value is None else self._world.label(value)

    def _note(self, *named: object) -> None:
        self._cast |= dict.fromkeys(str(each) for each in named if each in tables_of(self._world).people)

    def _introductions(self) -> list[chronicles.Person]:
        tables = tables_of(self._world)
        present = tables.characters.rows
        return [
            chronicles.Person(
                self._world.label(who),
                open_role(tables, who) if who in present and not tables.has_player_role(who) else "",
                present[who].pronouns if who in present else "",
            )
            for who in self._cast
        ]
