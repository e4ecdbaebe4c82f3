"""Character cards, lorebooks and chat logs: reading them, giving them to characters, and exporting cards and lore."""

from aether.content.cards.card import Card, read_card, read_lorebook
from aether.content.cards.cast import cast_scenario
from aether.content.cards.chat_log import ChatLog, read_chat_log
from aether.content.cards.importing import add_card, card_of, give_card, give_lorebook
from aether.content.cards.lorebook import Lorebook

__all__ = [
    "Card",
    "ChatLog",
    "Lorebook",
    "add_card",
    "card_of",
    "cast_scenario",
    "give_card",
    "give_lorebook",
    "read_card",
    "read_chat_log",
    "read_lorebook",
]
