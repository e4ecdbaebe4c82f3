"""Between a body and what others take it for. Every id that enters a mind comes this way, and goes back to act."""

from collections.abc import Iterable
from typing import Any

from aether.core.facts import IDENTITY, Fact
from aether.domain import sight
from aether.domain.tables import WorldTables
from aether.journal.tables import pair
from aether.language.en.guises import with_name_replaced
from aether.mind.identity.records import Guise


def appearance(tables: WorldTables, viewer: str, body: str) -> str:
    """What a viewer's eyes give it: a disguise, a face that it does not know, or else the entity itself."""
    if viewer == body:
        return body
    return tables.worn_guise(body) or bare_face(tables, viewer, body)


def bare_face(tables: WorldTables, viewer: str, person: str) -> str:
    face = tables.faces.get(person)
    return person if face is None or knows_by_sight(tables, viewer, person) else face


def knows_by_sight(tables: WorldTables, viewer: str, person: str) -> bool:
    """A faction's members know each other."""
    if viewer == person or tables.settings(viewer).knows_faces or pair(viewer, person) in tables.acquaintances.rows:
        return True
    own, theirs = (tables.characters.rows.get(each) for each in (viewer, person))
    return bool(own and theirs and set(map(str.casefold, own.factions)) & set(map(str.casefold, theirs.factions)))


def perceived_as(tables: WorldTables, viewer: str, body: str) -> str:
    """Who a viewer takes someone to be: the appearance, or whoever it believes to be behind that."""
    if not tables.guises.rows:
        return body
    seen = appearance(tables, viewer, body)
    taken_for: str = seen if seen == body else tables.identities(viewer).of(seen)
    return taken_for


def all_perceived_as(tables: WorldTables, viewer: str, bodies: Iterable[str]) -> tuple[str, ...]:
    if not tables.guises.rows:
        return tuple(bodies)
    return tuple([perceived_as(tables, viewer, each) for each in bodies])


def named_as(tables: WorldTables, viewer: str, body: str) -> str:
    """Whose name someone goes by in a viewer's telling. A mask stays a mask to one who has only heard who wears it."""
    seen = appearance(tables, viewer, body)
    if seen == body:
        return body
    identities = tables.identities(viewer)
    is_plain = tables.guises.rows[seen].is_a_face or seen in identities.seen or seen in identities.fooled_by
    name: str = identities.of(seen) if is_plain else seen
    return name


def people_in_view(tables: WorldTables, viewer: str) -> list[str]:
    """The bodies of the others whom a viewer can see."""
    return [who for who in tables.around(viewer) if who != viewer and not sight.is_hidden(tables, who, viewer)]


def body_taken_for(tables: WorldTables, viewer: str, someone: object) -> str | None:
    """Who it really is that a viewer sees and takes for someone. None if it sees no such person."""
    if someone == viewer:
        return viewer
    if not tables.guises.rows:
        is_there = someone in tables.characters.rows and sight.can_see(tables, viewer, str(someone))
        return str(someone) if is_there else None
    identities = tables.identities(viewer)
    seen = {appearance(tables, viewer, who): who for who in people_in_view(tables, viewer)}
    if isinstance(someone, str) and someone in seen:
        return seen[someone]
    meant = identities.of(someone)
    return next((who for each, who in seen.items() if identities.of(each) == meant), None)


def as_described(tables: WorldTables, hearer: str, term: Any) -> Any:
    """Who is meant when someone is spoken of. Whoever knows a face can put a name to a description of it."""
    guise: Guise | None = tables.guises.rows.get(term) if isinstance(term, str) else None
    return guise.source if guise and guise.is_a_face and knows_by_sight(tables, hearer, guise.source) else term


def as_meant(tables: WorldTables, hearer: str, speaker: str, term: Any) -> Any:
    """An id, or the ids in a fact, a list or a dict, as a hearer takes them from a speaker's mouth.

    A name means the same to everyone, but "I" is whoever the speaker seems to be.
    """
    if not tables.guises.rows:
        return term
    if isinstance(term, str):
        heard = appearance(tables, hearer, term) if term == speaker else as_described(tables, hearer, term)
        return tables.identities(hearer).of(heard)
    if isinstance(term, Fact):
        if term.attribute == IDENTITY:
            return term
        subject, value = as_meant(tables, hearer, speaker, [term.subject, term.value])
        return term._replace(subject=subject, value=value)
    if isinstance(term, dict):
        return {key: as_meant(tables, hearer, speaker, each) for key, each in term.items()}
    return [as_meant(tables, hearer, speaker, each) for each in term] if isinstance(term, list) else term


def pronouns_of(tables: WorldTables, someone: str) -> str | None:
    """As the author declared them. A face shows its owner's and a mask none. None for what is not a person."""
    if guise := tables.guises.rows.get(someone):
        return (pronouns_of(tables, guise.source) or "") if guise.is_a_face else ""
    row = tables.characters.rows.get(someone)
    return row.pronouns if row else None


def description_of(tables: WorldTables, viewer: str, body: str) -> str:
    """What a closer look shows of someone or something."""
    guise = tables.guises.rows.get(tables.worn_guise(body) or "") if viewer != body else None
    entity, taken_for = tables.entities.rows[body], perceived_as(tables, viewer, body)
    if guise is None:
        if taken_for == body:
            return entity.description
        return with_name_replaced(entity.description, entity.name, tables.names.rows[taken_for][-1].label)
    if taken_for == guise.passes_as and taken_for in tables.entities.rows:
        return tables.entities.rows[taken_for].description
    return guise.description
