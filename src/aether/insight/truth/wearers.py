"""Who has been behind each guise."""

from aether.domain.tables import WorldTables


def wearers(tables: WorldTables, term: object) -> list[str]:
    """Everyone whom an id may have stood for, the latest last. One that is no guise stands for itself."""
    guise = tables.guises.rows.get(str(term))
    if guise is None or guise.is_a_face:
        return [guise.source if guise else str(term)]
    spells = sorted((each.seq, who) for who, row in tables.spells.rows.items() for each in row if each.guise == term)
    return [*dict.fromkeys(who for _, who in reversed(spells))][::-1]


def wearer_at(tables: WorldTables, guise_id: str, seq: int) -> str | None:
    """Who had last put a guise on when a record was made."""
    if (guise := tables.guises.rows[guise_id]).is_a_face:
        return guise.source
    spells = ((each, who) for who, row in tables.spells.rows.items() for each in row if each.guise == guise_id)
    return max(((each.seq, who) for each, who in spells if each.seq <= seq), default=(0, None))[1]
