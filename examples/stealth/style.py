"""Colours and lettering, shared by the map and the panel."""

from functools import cache, lru_cache

import pygame

from aether.cognition import Belief

Colour = tuple[int, int, int]

NIGHT, FLOOR, FLOOR_ALT = (16, 18, 28), (31, 35, 50), (34, 38, 54)
WALL, CARD = (78, 86, 116), (28, 31, 45)
PAPER, DIM, FAINT = (236, 234, 226), (150, 157, 182), (84, 92, 122)
GOLD, GREEN = (255, 208, 84), (96, 226, 168)
UNAWARE, TOLD, WITNESS = (140, 184, 240), (255, 164, 72), (255, 98, 98)


def colour_for(thefts: list[Belief]) -> Colour:
    """A guard's colour shows how he knows of a theft, if he does."""
    if not thefts:
        return UNAWARE
    return TOLD if all(theft.tellers for theft in thefts) else WITNESS


@cache
def _font(size: int) -> pygame.Font:
    return pygame.Font(None, size)


@lru_cache(maxsize=256)
def text(words: str, size: int, colour: Colour, wrap_at: int = 0) -> pygame.Surface:
    return _font(size).render(words, True, colour, wraplength=wrap_at)
