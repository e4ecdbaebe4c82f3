"""The window, the keys and the main loop. Run it with `python -m examples.stealth`."""

import pygame
from pygame import Surface, Vector2

from .drawing import draw_keep
from .game import FRAME, Game
from .panel import PANEL, draw_panel

HEADINGS = {
    (pygame.K_LEFT, pygame.K_a): Vector2(-1, 0),
    (pygame.K_RIGHT, pygame.K_d): Vector2(1, 0),
    (pygame.K_UP, pygame.K_w): Vector2(0, -1),
    (pygame.K_DOWN, pygame.K_s): Vector2(0, 1),
}


def open_window() -> Surface:
    pygame.display.init()
    pygame.font.init()
    pygame.display.set_caption("Light Fingers")
    return pygame.display.set_mode(PANEL.bottomright)


def draw(screen: Surface, game: Game) -> None:
    draw_keep(screen, game)
    draw_panel(screen, game.minds, list(game.scene.guards))
    pygame.display.flip()


def main() -> None:
    screen, clock, game = open_window(), pygame.Clock(), Game()
    while True:
        for event in pygame.event.get():
            key = event.key if event.type == pygame.KEYDOWN else None
            if event.type == pygame.QUIT or key == pygame.K_ESCAPE:
                return
            if key == pygame.K_F5 and not game.scene.outcome:
                game.quick_save()
            elif key == pygame.K_F9:
                game.quick_load()
            elif key == pygame.K_r:
                game = Game()
        held = pygame.key.get_pressed()
        heading = sum((way for keys, way in HEADINGS.items() if any(held[key] for key in keys)), Vector2())
        game.step(heading, taking=held[pygame.K_SPACE])
        draw(screen, game)
        clock.tick(1 / FRAME)


if __name__ == "__main__":
    main()
