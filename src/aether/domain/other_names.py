"""The other names that someone or something goes by. One that gives something away is known only once it is learned."""

from collections.abc import Iterator

from aether.core.facts import Fact
from aether.domain.tables import WorldTables
from aether.language.en import giveaways
from aether.language.words import name_words
from aether.mind.beliefs.believer import Believer
from aether.mind.beliefs.trail import Trail
from aether.mind.indexes import KeyIndex
from aether.mind.memory.memory import newest_first
from aether.mind.records import Episode, Evidence

LONGEST_ROLE = 3
"""In words. A longer one is a description."""


def other_names(tables: WorldTables, knower: str, entity: str, *, role: bool = True) -> list[str]:
    """Its aliases and its role, as far as they are open to all. What a knower has learned is in `Epithets`."""
    row = tables.entities.rows.get(entity)
    if row is None:
        return []
    names = [*row.aliases]
    if role and (person := tables.characters.rows.get(entity)) and 0 < len(person.role.split()) <= LONGEST_ROLE:
        names.append(person.role)
    return names if knower == entity else [name for name in names if not gives_away(tables, entity, name)]


def open_role(tables: WorldTables, who: str) -> str:
    """Someone's role, if that is short enough to go by and gives nothing away."""
    role = tables.characters.rows[who].role
    return role if len(role.split()) <= LONGEST_ROLE and not gives_away(tables, who, role) else ""


def gives_away(tables: WorldTables, entity: str, name: str) -> bool:
    """Whether it names a crime or a pretence, or is in one of its bearer's secrets, and is not plain from its name."""
    row = tables.entities.rows[entity]
    said = set(name_words(name)) - set(name_words(f"{row.name} {row.description}"))
    if not said or giveaways.is_telling(said):
        return bool(said)
    own = (each for each in tables.secrets.rows.get(entity, ()) if not each.confided)
    return any(
        said <= set(name_words(epithet)) for each in own for epithet in _in_a_secret(tables, entity, each.stated)
    )


def _in_a_secret(tables: WorldTables, keeper: str, secret: Fact) -> Iterator[str]:
    if secret.subject is None:
        yield from (epithet for _, epithet in giveaways.epithets_in(secret.attribute))
    else:
        yield from (epithet for who, epithet in _in_a_fact(tables, secret) if who == keeper)


def _in_a_fact(tables: WorldTables, fact: Fact) -> Iterator[tuple[str, str]]:
    """Whom it gives a name to, and the name."""
    attribute, subject, value = fact.attribute.replace("_", " "), str(fact.subject), fact.value
    if fact.denied:
        return
    if value is True:
        yield subject, attribute
    elif attribute in giveaways.NAMING and isinstance(value, str) and value not in tables.names.rows:
        yield subject, value
    elif isinstance(value, str) and giveaways.is_telling(name_words(attribute)):
        yield value, attribute
    yield from ((subject, name) for name in giveaways.DOERS.get(fact.attribute, ()))


def _fact_and_origin(evidence: Evidence) -> list[int]:
    return [hash((repr(evidence.stated), evidence.tellers[:1]))]


def _words_and_speaker(episode: Episode) -> list[int]:
    return [hash((str(text), episode.participants[:1])) for slot, text in episode.texts if slot == "words"]


class Epithets:
    """What one mind has come to call people, rightly or not: the murderer, the Fox. The author's rows are not read."""

    def __init__(self, tables: WorldTables, knower: str) -> None:
        self._tables = tables
        self._by_id: dict[str, list[str]] = {}
        self._by_name: list[tuple[tuple[str, ...], str]] = []
        believer = Believer(Trail(tables, knower))
        held, heard = tables.evidence_of(knower), tables.episodes.shelves[knower]
        # The same is seen and said over and over, and each need be read only once.
        for alike in sorted(held.index("told", lambda: KeyIndex(_fact_and_origin)).by_key.values()):
            evidence = held.rows[alike[0]]
            fact, teller = evidence.stated, "".join(evidence.tellers[:1]) or knower
            named = [] if fact.subject is None else list(_in_a_fact(tables, fact))
            if fact.subject is None and believer.believes(fact):
                self._note_words(fact.attribute, teller)
            for who, epithet in named if named and believer.believes(fact) else ():
                self._by_id.setdefault(who, []).append(epithet)
        lines = heard.index("lines", lambda: KeyIndex(_words_and_speaker)).by_key.values()
        has_rulings = knower in tables.rulings.rows  # then some memories are out of reach
        latest = ((alike[-1], heard.rows[alike[-1]]) for alike in sorted(lines, key=lambda alike: -alike[-1]))
        for _, episode in newest_first(tables, knower) if has_rulings else latest:
            words = dict(episode.texts).get("words")
            if words is not None and episode.participants and not episode.is_deed_of(knower):
                self._note_words(str(words), episode.participants[0])

    def _note_words(self, text: str, speaker: str) -> None:
        for name, epithet in giveaways.epithets_in(text):
            if name is None:
                self._by_id.setdefault(speaker, []).append(epithet)
            else:
                self._by_name.append((name_words(name), epithet))

    def of(self, person: str) -> list[str]:
        own = set(name_words(self._tables.names.rows[person][-1].label))
        return [*self._by_id.get(person, ()), *(each for name, each in self._by_name if name and own.issuperset(name))]
