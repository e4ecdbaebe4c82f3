"""Drawing the keep and everyone in it."""

from functools import cache

import pygame
from pygame import Rect, Surface, Vector2

from . import level, style
from .game import DAWN, SECONDS_A_TICK, SECONDS_TO_TAKE, Game
from .scene import HALF_CONE, RADIUS, SIGHT, Guard
from .style import Colour, text

TILE = 30
MAP = Rect(0, 0, level.WIDTH * TILE, level.HEIGHT * TILE)
BAR = Rect(MAP.bottomleft, (MAP.width, 36))
RAYS = 36
ENDINGS = {"escaped": "Away with the lot!", "caught": "Caught.", "dawn": "Dawn, and the gate is barred."}


def draw_keep(screen: Surface, game: Game) -> None:
    guards = game.scene.guards.values()
    colours = {guard.id: style.colour_for(game.minds.thefts_known_to(guard.id)) for guard in guards}
    screen.blit(_floor(), MAP)
    for guard in guards:
        _cone(screen, guard, colours[guard.id])
    screen.blit(_walls(), MAP)
    for name, at in game.scene.treasures.items():
        _treasure(screen, name, at)
    for guard in guards:
        _figure(screen, guard.id.title(), guard.at, colours[guard.id])
    _thief(screen, game)
    _bubbles(screen, game)
    _bar(screen, game)
    if game.scene.outcome:
        _banner(screen, ENDINGS[game.scene.outcome])


@cache
def _floor() -> Surface:
    floor = Surface(MAP.size)
    for x, y in level.FLOOR:
        floor.fill(style.FLOOR if (x + y) % 2 else style.FLOOR_ALT, (x * TILE, y * TILE, TILE, TILE))
    for room, centre in level.ROOMS.items():
        _centred(floor, text(room.upper(), 22, style.FAINT), centre * TILE)
    _centred(floor, text("GATE", 20, style.GREEN), level.GATE * TILE)
    return floor


@cache
def _walls() -> Surface:
    walls = Surface(MAP.size)
    walls.set_colorkey(style.FLOOR, pygame.RLEACCEL)
    walls.fill(style.WALL)
    for x, y in level.FLOOR:
        walls.fill(style.FLOOR, (x * TILE, y * TILE, TILE, TILE))
    return walls


def _cone(screen: Surface, guard: Guard, colour: Colour) -> None:
    angles = (guard.facing + HALF_CONE * (2 * ray / RAYS - 1) for ray in range(RAYS + 1))
    rim = [level.ray_end(guard.at, guard.at + Vector2(SIGHT, 0).rotate(angle)) for angle in angles]
    # On a sheet of its own, so that the floor and other cones show through.
    sheet = Surface(Vector2(2 * SIGHT * TILE), pygame.SRCALPHA)
    corner = guard.at - Vector2(SIGHT)
    pygame.draw.polygon(sheet, (*colour, 52), [(point - corner) * TILE for point in (guard.at, *rim)])
    screen.blit(sheet, corner * TILE)


def _treasure(screen: Surface, name: str, at: Vector2) -> None:
    _diamond(screen, at * TILE)
    _centred(screen, text(name, 18, style.GOLD), at * TILE + (0, 20))


def _diamond(screen: Surface, centre: Vector2) -> None:
    pygame.draw.polygon(screen, style.GOLD, [centre + Vector2(10, 0).rotate(90 * turn) for turn in range(4)])


def _figure(screen: Surface, name: str, at: Vector2, colour: Colour) -> None:
    pygame.draw.aacircle(screen, style.NIGHT, at * TILE, RADIUS * TILE + 3)
    pygame.draw.aacircle(screen, colour, at * TILE, RADIUS * TILE + 1)
    _centred(screen, text(name, 18, colour), at * TILE + (0, 21))


def _thief(screen: Surface, game: Game) -> None:
    thief = game.scene.thief
    _figure(screen, "Wren", thief.at, style.GREEN)
    if thief.carrying:
        _diamond(screen, thief.at * TILE + (9, -9))
    if game.treasure_in_reach():
        gauge = Rect(thief.at * TILE - (20, 24), (40, 6))
        screen.fill(style.FAINT, gauge)
        gauge.width = int(gauge.width * thief.prising / SECONDS_TO_TAKE)
        screen.fill(style.WITNESS if thief.seen_by else style.GOLD, gauge)


def _bubbles(screen: Surface, game: Game) -> None:
    """Each is above its speaker, or below if it would hide someone there."""
    bodies = [game.scene.thief.at, *(guard.at for guard in game.scene.guards.values())]
    for guard in game.scene.guards.values():
        intention = game.minds.intentions.get(guard.id)
        if intention is None or not intention.words:
            continue
        words, mouth = text(intention.words, 21, style.NIGHT, wrap_at=220), guard.at * TILE
        bubble = words.get_rect().inflate(18, 14).move_to(midbottom=mouth - (0, 22)).clamp(MAP)
        if any(bubble.inflate(TILE, TILE).collidepoint(at * TILE) for at in bodies):
            bubble = bubble.move_to(top=mouth.y + 32).clamp(MAP)
        tail = [mouth.move_towards(bubble.center, 12), bubble.center + Vector2(12, 0), bubble.center - Vector2(12, 0)]
        pygame.draw.polygon(screen, style.PAPER, tail)
        pygame.draw.rect(screen, style.PAPER, bubble, border_radius=8)
        _centred(screen, words, Vector2(bubble.center))


def _bar(screen: Surface, game: Game) -> None:
    left = ", ".join(f"the {name}" for name in game.scene.treasures)
    task = f"Take the {carried} to the gate" if (carried := game.scene.thief.carrying) else f"Steal {left or 'no more'}"
    seconds = int((DAWN - game.minds.minute) * SECONDS_A_TICK)
    status = text(f"{task}.  Dawn in {seconds // 60}:{seconds % 60:02}", 22, style.GOLD)
    keys = text("Arrows: move    Hold Space: take    F5: save    F9: load    R: restart", 19, style.DIM)
    screen.fill(style.NIGHT, BAR)
    screen.blit(status, status.get_rect(midleft=(12, BAR.centery)))
    screen.blit(keys, keys.get_rect(midright=(BAR.right - 12, BAR.centery)))


def _banner(screen: Surface, words: str) -> None:
    screen.fill(style.NIGHT, Rect(0, 0, MAP.width, 110).move_to(center=MAP.center))
    _centred(screen, text(words, 56, style.PAPER), MAP.center - Vector2(0, 14))
    _centred(screen, text("R to start again, or F9 to load", 22, style.DIM), MAP.center + Vector2(0, 30))


def _centred(screen: Surface, picture: Surface, at: Vector2) -> None:
    screen.blit(picture, picture.get_rect(center=at))
