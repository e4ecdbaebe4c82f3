"""Puts a card's text and lore where only its own character can read them."""

import hashlib
import json
import re

from aether.content.cards.card import Card, Origin, read_card, read_lorebook
from aether.content.cards.formats import Package
from aether.content.cards.lorebook import Lorebook
from aether.content.cards.macros import NAME_MACRO, filled
from aether.core.checks import Words
from aether.domain.character import Character
from aether.domain.tables import CARDS, tables_of
from aether.domain.world import World, authoring
from aether.journal.component import storable
from aether.mind.lorebooks import LOREBOOKS, Key, Lore, LoreEntry, TunedEntry, tuned, with_tuning

DEFAULT_USER = "User"
_OWN_BOOK = "card"


def add_card(
    world: World, card: Origin | Card, location_id: str | None = None, *, id: str | None = None, user: str | None = None
) -> Character:
    """Create a character from a card. `user` fills in `{{user}}`, and is by default the player's name."""
    return _add_card(world, read_card(card), location_id, id, user_name(world, user))


def give_card(world: World, character: Character | str, card: Origin | Card, *, user: str | None = None) -> None:
    """Give a card to a character that exists. It replaces the background, speaking style and any earlier card."""
    _give_card(world, _id(character), read_card(card), user_name(world, user))


def give_lorebook(
    world: World, character: Character | str, lorebook: Origin | Lorebook, *, user: str | None = None
) -> None:
    """Add to a character's lore. Giving the same book again changes nothing."""
    _give_lorebook(world, _id(character), read_lorebook(lorebook), user_name(world, user))


def card_of(world: World, character: Character | str) -> Card | None:
    """The card that a character was given, as it came. A world keeps no pictures or other assets."""
    stored = world.component(CARDS).get(world.characters[_id(character)].id)
    return None if stored is None else Card(Package(json.loads(stored)), trusted=True)


@authoring
def _add_card(world: World, card: Card, location_id: str | None, id: str | None, user: Words) -> Character:
    character = world.create_character(card.name, location_id=location_id, id=id, article="")
    _give_card(world, character.id, card, user)
    return character


@authoring
def _give_card(world: World, character_id: str, card: Card, user: Words) -> None:
    character = world.characters[character_id]
    name = card.nickname or character.name
    background = "\n\n".join(filter(None, (card.description, card.personality, card.scenario)))
    character.identity.background = filled(background, name, user).strip()
    examples = "\n\n".join(filter(None, map(str.strip, re.split("(?i)<start>", card.mes_example))))
    character.personality.speaking_style = filled(examples, name, user) or None
    world.component(CARDS)[character_id] = card._json
    book, names = card.character_book, _names(character.name, card)
    _shelve(world, character_id, _OWN_BOOK, None if book is None else _personal(book._lore_for(names), name, user))


@authoring
def _give_lorebook(world: World, character_id: str, book: Lorebook, user: Words) -> None:
    card = card_of(world, character_id)
    own_name = world.characters[character_id].name
    name = (card and card.nickname) or own_name
    lore = book._lore_for(_names(own_name, card))
    key = f"lorebook/{book.name}/{hashlib.sha256(book._json.encode()).hexdigest()[:16]}"
    _shelve(world, character_id, key, _personal(lore, name, user))


def _shelve(world: World, character_id: str, key: str, lore: Lore | None) -> None:
    # Not through `world.component`, which would copy and check every book on the shelf for each one that is added.
    shelves = tables_of(world).journal.state.table(LOREBOOKS)
    others = {name: each for name, each in shelves.rows.get(character_id, {}).items() if name != key}
    shelf = others if lore is None else others | storable(LOREBOOKS, {key: lore})
    if list(shelf) != list(shelves.rows.get(character_id, shelf)):
        shelves.set(character_id, None)  # the same books in another order would pass for no change
    shelves.set(character_id, shelf)


def _personal(lore: Lore, char: str, user: str) -> Lore:
    def in_a_pattern(macro: re.Match[str]) -> str:
        return re.escape(char if macro[1].lower() == "char" else user)

    def key(written: Key) -> Key:
        text = NAME_MACRO.sub(in_a_pattern, written.text) if written.is_pattern else filled(written.text, char, user)
        return written._replace(text=text)

    def personal(stored: LoreEntry | TunedEntry) -> LoreEntry | TunedEntry:
        entry, tuning = with_tuning(stored)
        entry = entry._replace(
            content=filled(entry.content, char, user).strip(),
            keys=tuple(map(key, entry.keys)),
            secondary_keys=tuple(map(key, entry.secondary_keys)),
        )
        return tuned(entry, tuning._replace(needs=tuple(map(key, tuning.needs)), unless=tuple(map(key, tuning.unless))))

    return lore._replace(entries=tuple(map(personal, lore.entries)))


def known_as(world: World, character_id: str) -> set[str]:
    """The names by which a lorebook or a chat log may mean a character."""
    return _names(world.characters[character_id].name, card_of(world, character_id))


def _names(own: str, card: Card | None) -> set[str]:
    return {own} if card is None else {own, card.name, card.nickname or card.name}


def user_name(world: World, given: str | None = None) -> str:
    if given is not None:
        return given
    return next((who.name for who in world.characters.values() if who.is_player), DEFAULT_USER)


def _id(character: Character | str) -> str:
    return character.id if isinstance(character, Character) else character
