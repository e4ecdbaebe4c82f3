"""Authoring guises: what an item disguises its wearer as, and how a character looks to those who do not know it."""

from typing import NamedTuple

from aether.core.checks import Prose, Words, checked
from aether.core.facts import IDENTITY
from aether.domain.tables import LONGEST_ID, WorldTables
from aether.errors import AetherValidationError
from aether.language.en import guises as english
from aether.language.folding import slug
from aether.limits import quoted
from aether.mind.identity.records import Guise
from aether.mind.records import Name

DISGUISE = "guise"
"""The attribute whose truth is the guise that a character is in."""


class Disguise(NamedTuple):
    """What an item makes its wearer seem. It needs at least one of `looks`, `passes_as` and `faction`."""

    looks: str = ""
    """What those who cannot name the wearer call it: "a masked figure"."""
    passes_as: str | None = None
    """The character for whom the wearer is taken."""
    faction: str | None = None
    """The faction of which the wearer is taken to be one."""
    description: str = ""
    """What examining the wearer shows."""
    id: str = ""
    """The guise's id in beliefs and rules. By default it is made from `looks`."""


def disguise_of(tables: WorldTables, item: str) -> Disguise | None:
    guise_id = tables.disguises.get(item)
    if guise_id is None:
        return None
    guise = tables.guises.rows[guise_id]
    return Disguise(guise.looks, guise.passes_as, guise.faction, guise.description, guise_id)


def set_disguise(tables: WorldTables, item: str, disguise: Disguise | str | None) -> None:
    """A guise outlasts its item's power to give it, since minds may hold it."""
    if disguise is not None and not isinstance(disguise, Disguise | str):
        raise AetherValidationError(f"A disguise is text, a Disguise or None, not {quoted(disguise)}.")
    given, old = Disguise(disguise) if isinstance(disguise, str) else disguise, tables.disguises.get(item)
    if old and (given is None or given.id not in ("", old)):
        tables.guises.set(old, tables.guises.rows[old]._replace(source=""))
    if given is not None:
        _make_disguise(tables, item, *given)


@checked
def _checked(looks: Prose, passes_as: str | None, faction: Words | None, description: Prose, guise_id: str) -> None:
    """Raise unless these are text of a sensible size."""


def _make_disguise(
    tables: WorldTables, item: str, looks: str, passes_as: str | None, faction: str | None, description: str, id: str
) -> None:
    _checked(looks, passes_as, faction, description, id)
    if not (looks.strip() or passes_as or faction):
        raise AetherValidationError("A disguise needs `looks`, someone whom it passes as, or a faction.")
    if passes_as and faction:
        raise AetherValidationError("A disguise passes as someone or as one of a faction, and not as both.")
    name = tables.names.rows[tables.require(passes_as, "character")][-1].label if passes_as else None
    looks = looks.strip() or english.usual_looks(name, faction)
    stem = english.stem_of_an_id(looks, passes_as)
    guise = Guise(0, item, looks, description, passes_as, faction)
    _write(tables, tables.disguises.get(item) or id or _free_id(tables, stem), guise)


def set_looks(tables: WorldTables, person: str, looks: str) -> None:
    """With no `looks`, it goes by its pronouns: a man, a woman or a stranger."""
    _checked(looks, None, None, "", "")
    looks = looks.strip() or english.a_stranger(tables.characters.rows[person].pronouns)
    guise_id = tables.faces.get(person) or _free_id(tables, english.bare(looks))
    _write(tables, guise_id, Guise(0, person, looks, is_a_face=True))


def give_everyone_a_face(tables: WorldTables) -> None:
    """Once anyone may meet a stranger."""
    if any(chosen.get("knows_faces") is False for chosen in tables.chosen_settings.rows.values()):
        for person in sorted(tables.characters.rows.keys() - tables.faces.keys(), key=tables.order):
            set_looks(tables, person, "")


def guise_worn(tables: WorldTables, person: str) -> str | None:
    """Of several disguises only one shows. Nobody is disguised as themselves."""
    row = tables.characters.rows.get(person)
    worn = (tables.disguises.get(item) for _, item in row.equipped) if row else ()
    guise = next(filter(None, worn), None)
    return None if guise is None or tables.guises.rows[guise].passes_as == person else guise


def body_in(tables: WorldTables, guise_id: str) -> str | None:
    """Who is behind a guise now, if anyone is."""
    guise = tables.guises.rows.get(guise_id)
    if guise is None or guise.is_a_face:
        return guise.source if guise and guise.source in tables.characters.rows else None
    holder = tables.holder(guise.source)
    return holder if holder and guise_worn(tables, holder) == guise_id else None


def truth_of_a_guise(tables: WorldTables, guise_id: str) -> str | None:
    """Its `identity`: whoever is in it, or else whoever last was."""
    spells = ((each.seq, who) for who, row in tables.spells.rows.items() for each in row if each.guise == guise_id)
    return body_in(tables, guise_id) or max(spells, default=(0, None))[1]


def _free_id(tables: WorldTables, looks: str) -> str:
    stem = slug(looks)[: LONGEST_ID - 20] or IDENTITY
    free = stem
    while free in tables.names.rows:
        free = f"{stem}_{tables.count(f'guise/{stem}') + 1}"
    return free


def _write(tables: WorldTables, guise_id: str, guise: Guise) -> None:
    old = tables.guises.rows.get(guise_id)
    if old is None:
        tables.check_id_is_free(guise_id)
    elif old.source not in ("", guise.source):
        raise AetherValidationError(f"The guise {guise_id!r} is already that of {old.source}.")
    tables.guises.set(guise_id, guise._replace(order=old.order if old else tables.count("guises")))
    tables.names.set(guise_id, (Name(0, "character", english.definite(guise.looks)),))
