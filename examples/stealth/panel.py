"""The side panel: what each guard knows, what he is doing, and why. It is all read from his mind."""

from collections.abc import Iterator

import pygame
from pygame import Rect, Surface

from . import style
from .drawing import BAR, MAP
from .minds import Minds
from .style import Colour, text

PANEL = Rect(MAP.right, 0, 340, BAR.bottom)
MARGIN = 10


def draw_panel(screen: Surface, minds: Minds, guards: list[str]) -> None:
    screen.fill(style.NIGHT, PANEL)
    height = (PANEL.height - MARGIN) // len(guards)
    for row, guard in enumerate(guards):
        card = Rect(PANEL.left + MARGIN, MARGIN + row * height, PANEL.width - 2 * MARGIN, height - MARGIN)
        pygame.draw.rect(screen, style.CARD, card, border_radius=8)
        name = text(guard.title(), 28, style.colour_for(minds.thefts_known_to(guard)))
        top = screen.blit(name, (card.left + MARGIN, card.top + MARGIN)).bottom
        for words, colour in (*doing(minds, guard), *knowing(minds, guard)):
            line = text(words, 20, colour, wrap_at=card.width - 2 * MARGIN)
            top = screen.blit(line, (card.left + MARGIN, top + 5)).bottom


def doing(minds: Minds, guard: str) -> Iterator[tuple[str, Colour]]:
    intention = minds.intentions.get(guard)
    yield f"Doing: {intention.label if intention else 'looking about'}", style.PAPER
    yield f"Why: {intention.why if intention else 'nothing more pressing'}", style.PAPER


def knowing(minds: Minds, guard: str) -> Iterator[tuple[str, Colour]]:
    thefts = minds.thefts_known_to(guard)
    if not thefts:
        yield "Knows of no theft.", style.DIM
    for theft in thefts:
        yield f"{theft.proposition} ({_source(theft.tellers)})", style.colour_for([theft])
    if seen := minds.whereabouts_known_to(guard):
        yield f"Thinks she is in the {seen.value}. ({_source(seen.tellers)})", style.DIM
    else:
        yield "Does not know where she is.", style.DIM


def _source(tellers: list[str]) -> str:
    return f"{tellers[-1].title()} said so" if tellers else "saw it"
