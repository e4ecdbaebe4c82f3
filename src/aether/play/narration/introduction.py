"""What a player reads first and last. A scenario's `intro` is its player's story, so anyone else has their own."""

from aether.domain.tables import tables_of
from aether.language.catalogue import worded
from aether.language.templates import sentence
from aether.mind.naming import phrase
from aether.play.narration import quests
from aether.play.narration.wording import Wording

OWN_INTRO = "line.intro"


def introduction(say: Wording) -> str:
    world, tables = say.world, tables_of(say.world)
    if own := tables.templates.rows.get(f"{OWN_INTRO}@{say.reader}"):
        return own.strip()
    if tables.has_player_role(say.reader):
        return (world.metadata.intro or world.metadata.description).strip()
    who = world.characters[say.reader]
    identity = say("intro.role", name=who.label, role=who.role) if who.role else say("intro.name", name=who.label)
    parts = [
        world.metadata.description,
        " ".join(filter(None, [identity, who.identity.background])),
        _listed(say("intro.secrets"), secrets_kept(say)),
        _listed(say("notes.goals"), quests.listed(say)),
    ]
    return "\n\n".join(each.strip() for each in parts if each.strip())


def secrets_kept(say: Wording) -> list[str]:
    secrets = say.world.characters[say.reader].secrets
    return [sentence(phrase(tables_of(say.world), each.fact, knower=say.reader)) for each in secrets]


def _listed(heading: str, lines: list[str]) -> str:
    return "\n- ".join([heading, *lines]) if lines else ""


def verdict(say: Wording) -> str:
    """For a story that has ended. Winning and losing are the lot of whoever it was written for."""
    tables, ending = tables_of(say.world), say.world.ending
    is_a_guest = not tables.has_player_role(say.reader) and tables.protagonists()
    return worded("game.over" if is_a_guest or ending is None else "game.won" if ending.won else "game.lost")
