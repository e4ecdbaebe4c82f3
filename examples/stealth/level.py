"""The keep: its walls and rooms, what can be seen from where, and the ways through it. Distances are in tiles."""

from collections import deque
from collections.abc import Iterator
from functools import cache

from pygame import Vector2

Tile = tuple[int, int]

PLAN = """\
###############################
#.........#.........#.........#
#.##...##.#..#...#..#.........#
#.............................#
#.............................#
#.##...##.#..#...#..#..#...#..#
#.........#.........#.........#
####...#######...#######...####
#.........#.........#.........#
#..#...#..#..#...#..#......#..#
#.............................#
#.............................#
#..#...#..#..#...#..#..#......#
#.........#.........#.........#
####...#######...#######...####
#.........#.........#.........#
#..#......#.........#.....##..#
#.............................#
#.............................#
#......##.#..#...#..#..#......#
#.........#.........#.........#
##############...##############""".splitlines()
WIDTH, HEIGHT = len(PLAN[0]), len(PLAN)
FLOOR = {(x, y) for y, row in enumerate(PLAN) for x, mark in enumerate(row) if mark == "."}

# A room's name is all that a mind knows of space.
ROOMS = {
    "library": Vector2(5.5, 4),
    "gallery": Vector2(15.5, 4),
    "vault": Vector2(25.5, 4),
    "chapel": Vector2(5.5, 11),
    "hall": Vector2(15.5, 11),
    "armoury": Vector2(25.5, 11),
    "garden": Vector2(5.5, 18),
    "gatehouse": Vector2(15.5, 18),
    "kitchen": Vector2(25.5, 18),
}
GATE = Vector2(15.5, 21.5)
RAY_STEP = 0.2


def tile_at(point: Vector2) -> Tile:
    return int(point.x), int(point.y)


def room_at(point: Vector2) -> str:
    return min(ROOMS, key=lambda room: point.distance_to(ROOMS[room]))


def has_room_for(point: Vector2, radius: float) -> bool:
    return all(tile_at(point + Vector2(x, y)) in FLOOR for x in (-radius, radius) for y in (-radius, radius))


def ray_end(start: Vector2, end: Vector2) -> Vector2:
    """The end, or else where a wall comes between."""
    point = start
    while point != end and tile_at(point) in FLOOR:
        point = point.move_towards(end, RAY_STEP)
    return point


def in_line_of_sight(start: Vector2, end: Vector2, reach: float) -> bool:
    return start.distance_to(end) <= reach and ray_end(start, end) == end


def waypoint(start: Vector2, goal: Vector2) -> Vector2:
    """Where to head for next, so as to reach the goal round the walls."""
    steps, here = _steps_to(tile_at(goal)), tile_at(start)
    if steps[here] <= 1:
        return goal
    nearer = (Vector2(tile) + Vector2(0.5, 0.5) for tile in _neighbours(here) if steps[tile] < steps[here])
    return min(nearer, key=goal.distance_to)


@cache
def _steps_to(goal: Tile) -> dict[Tile, int]:
    steps, frontier = {goal: 0}, deque([goal])
    while frontier:
        tile = frontier.popleft()
        for neighbour in _neighbours(tile):
            if neighbour not in steps:
                steps[neighbour] = steps[tile] + 1
                frontier.append(neighbour)
    return steps


def _neighbours(tile: Tile) -> Iterator[Tile]:
    """A diagonal step may not cut a corner."""
    x, y = tile
    for across in (x - 1, x, x + 1):
        for down in (y - 1, y, y + 1):
            if {(across, down), (across, y), (x, down)} <= FLOOR:
                yield across, down
