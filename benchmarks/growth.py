"""What a job costs at one size, and at ten times that size.

A case builds a world of a given size and returns the work to be timed. To profile one:

    python benchmarks/growth.py look 1000
"""

import cProfile
import gc
import pstats
import sys
from collections.abc import Callable, Iterator
from itertools import pairwise
from statistics import median
from time import process_time
from typing import NamedTuple

from harness import Options, Row, isolated, ms

from aether import Aether, Fact, Session, World
from aether.modules import standard_modules
from aether.play.narration.wording import Wording
from aether.play.parser.grammar import grammar
from aether.play.parser.parse import Parser
from aether.play.scope import Scope

FLAT, LINEAR = 2, 15
ROUNDS = 5
ADJECTIVES = ("red", "green", "blue", "black", "white", "old", "tin", "small", "broken", "heavy")
NOUNS = ("cup", "key", "book", "hat", "lamp", "rope", "knife", "ring", "bottle", "letter")

Work = Callable[[], int]
"""Does the job, and says how many units of it were done: looks, ticks, conclusions."""


def options_among_people(size: int) -> Work:
    aether, world = _hall()
    for number in range(size):
        world.create_character(f"Guest {number}", location_id="hall")
    return _listing_options(aether, world)


def options_holding_things(size: int) -> Work:
    aether, world = _hall()
    world.create_character("Guest", location_id="hall")
    world.characters["ann"].inventory.capacity = size
    for number in range(size):
        world.create_item(f"coin {number}", owner_id="ann")
    return _listing_options(aether, world)


def rival_claims(size: int) -> Work:
    aether, world = _hall()
    listener = world.create_character("Bo", location_id="hall")
    guesses = iter(range(sys.maxsize))

    def claim() -> None:
        _act(aether, world, "speak", claim=Fact("vault", "word", f"guess {next(guesses)}"))

    _repeated(claim, size)()
    listener.belief("vault", "word")
    return _repeated(lambda: (claim(), listener.belief("vault", "word")), 20)


def look(size: int) -> Work:
    aether, world = _hall()
    for number in range(size):
        world.create_item(f"coin {number}", location_id="hall")
    session = world.create_session()
    aether.interact(world, session, "look", "ann")
    return _repeated(lambda: aether.interact(world, session, "look", "ann"), 3)


def parsing(size: int) -> Work:
    """Only the parser is timed, since playing a line costs more than reading it."""
    aether, world = _hall()
    world.create_character("Bo", location_id="hall")
    world.create_item("oak chest", location_id="hall", is_container=True, container_open=True)
    for number in range(max(size - 1, 3)):
        world.create_item(f"{ADJECTIVES[number % 10]} {NOUNS[number // 10 % 10]}", location_id="hall")
    aether.save(world)
    lines = ("take red cup", "put the green cup in the chest", "x bleu cup", "pull the chest", "ask Bo about red cup")

    def parse() -> None:
        for line in lines:
            Parser(grammar(aether.engine.modules, world), Scope(Wording(world, "ann"))).parse(line)

    parse()
    return lambda: _repeated(parse, 10)() * len(lines)


def turns(size: int) -> Work:
    _, _, session = _branches(size)
    return _repeated(lambda: len(session.timeline.turns), 5)


def checkout(size: int) -> Work:
    aether, world, session = _branches(size)
    ends = ("main", session.current_branch_id)
    return _repeated(lambda: [aether.checkout(world, session, branch) for branch in ends], 5)


def busy_crowd(size: int) -> Work:
    aether, world = _dance(size)
    return _repeated(lambda: aether.tick(world), 5)


def perceiving_crowd(size: int) -> Work:
    """Everyone sees everyone else begin, so what is perceived goes as the square of the crowd."""
    aether, world = _dance(size)
    return lambda: aether.tick(world, 5).perception_count


def listening_crowd(size: int) -> Work:
    aether, world = _hall()
    for number in range(size):
        world.create_character(f"Guest {number}", location_id="hall")
    aether.tick(world)
    return _repeated(lambda: (_act(aether, world, "speak", topic="Order, please."), aether.tick(world)), 5)


def crowd_with_news(size: int) -> Work:
    aether, world = _hall()
    for number in range(size):
        world.create_character(f"Guest {number}", location_id="hall").update_relationship("ann", trust_delta=0.5)
    _act(aether, world, "speak", claim=Fact("well", "water", "poisoned"))
    return _repeated(lambda: aether.tick(world), 5)


def far_walk_begun(size: int) -> Work:
    return _repeated(_walking(size), 1)


def far_walk(size: int) -> Work:
    tick = _walking(size)
    tick()
    return _repeated(tick, 20)


def inference(size: int) -> Work:
    """Everything in a room is near everything else there, so the conclusions go as the square of the things."""
    aether, world = _hall()
    world.declare_attribute("near", many=True)
    world.add_inference([Fact("?a", "location", "?room"), Fact("?b", "location", "?room")], Fact("?a", "near", "?b"))
    thinker = world.create_character("Bo", location_id="hall")
    things = [world.create_item(f"coin {number}", location_id="hall") for number in range(size)]

    def conclude() -> int:
        aether.tick(world)
        return sum(len(thinker.knowledge.values(thing.id, "near")) for thing in things)

    return conclude


def _hall() -> tuple[Aether, World]:
    aether = Aether.memory(seed=7).use(*standard_modules())
    world = aether.create_world("Growth")
    world.create_location("Hall", id="hall")
    world.create_character("Ann", id="ann", role="Player", location_id="hall")
    return aether, world


def _dance(guests: int) -> tuple[Aether, World]:
    aether, world = _hall()
    for number in range(guests):
        guest = world.create_character(f"Guest {number}", location_id="hall")
        world.add_agenda(guest.id, "hall", 0, 1400, activity="dancing")
    aether.save(world)
    return aether, world


def _act(aether: Aether, world: World, verb: str, **parameters: object) -> None:
    if not (result := aether.act(world, "ann", verb, **parameters)).accepted:
        raise RuntimeError(f"{verb} was refused: {result.reason}")


def _repeated(job: Callable[[], object], times: int) -> Work:
    return lambda: len([job() for _ in range(times)])


def _listing_options(aether: Aether, world: World) -> Work:
    aether.save(world)
    return lambda: len(aether.options(world, "ann"))


def _branches(count: int) -> tuple[Aether, World, Session]:
    """Each branch leaves the one before it, and has a turn of its own."""
    aether, world = _hall()
    session = world.create_session()
    for number in range(count):
        aether.interact(world, session, f"say turn {number}", "ann")
        aether.fork(world, session)
    return aether, world, session


def _walking(rooms: int) -> Callable[[], None]:
    """A tick, in which someone takes one step along a road to its far end."""
    aether, world = _hall()
    road = [world.create_location(f"Mile {number}").id for number in range(rooms)]
    for here, there in pairwise(road):
        world.connect_locations(here, there)
    walker = world.create_character("Bo", location_id=road[0])
    walker.add_goal("Reach the end", want=Fact(walker.id, "location", road[-1]))
    aether.save(world)

    def tick() -> None:
        start = walker.state.location_id
        aether.tick(world)
        if walker.state.location_id == start:
            raise RuntimeError("The walker stood still.")

    return tick


class Case(NamedTuple):
    build: Callable[[int], Work]
    measure: str
    sizes: tuple[tuple[int, int], ...]
    at_most: float
    counts: str = ""
    """What the work returns, if that is worth showing."""
    timed_whole: bool = False
    """Whether the time is that of the whole work, and not of each unit."""

    def __call__(self, options: Options) -> Iterator[Row]:
        for few, many in self.sizes[:1] if options.quick else self.sizes:
            sizes = (few // 3, many // 3) if options.quick else (few, many)
            yield from self._rows(sizes, isolated(_rounds, self.build, sizes, 1 if options.quick else ROUNDS))

    def _rows(self, sizes: tuple[int, int], rounds: "list[list[Cost]]") -> Iterator[Row]:
        label = f"{sizes[1]:,} / {sizes[0]:,}"
        seconds = [[cost.seconds / (1 if self.timed_whole else cost.units) for cost in pair] for pair in rounds]
        small, large = map(median, zip(*seconds, strict=True))
        ratio = median(large / small for small, large in seconds)
        yield Row(f"{self.measure}: {label}", f"{ms(large)} / {ms(small)}", ratio, at_most=self.at_most)
        if self.counts:
            few, many = (cost.units for cost in rounds[0])
            bound = self.at_most if self.timed_whole else None
            yield Row(f"The same: {self.counts}", f"{many:,} / {few:,}", many / few, at_most=bound)


class Cost(NamedTuple):
    seconds: float
    units: int


def _rounds(build: Callable[[int], Work], sizes: tuple[int, int], rounds: int) -> list[list[Cost]]:
    build(sizes[0])()  # pays for what is imported and built on first use
    # Both worlds are built before either is timed, so that the machine has little time to drift between them.
    return [[_cost(work) for work in [build(size) for size in sizes]] for _ in range(rounds)]


def _cost(work: Work) -> Cost:
    gc.collect()  # what building left behind is not the job's
    start = process_time()
    units = work()
    return Cost(process_time() - start, units)


HUNDREDS, THOUSANDS = ((100, 1000),), ((1000, 10_000),)
CASES = {
    case.build.__name__: case
    for case in (
        Case(options_among_people, "`options`, by people in the room", ((10, 100), (30, 300)), LINEAR, "options", True),
        Case(options_holding_things, "`options`, by things held", ((10, 100),), LINEAR, "options", True),
        Case(rival_claims, "A claim, by rival claims before it", HUNDREDS, FLAT),
        Case(look, "`look`, by things in the room", HUNDREDS, LINEAR),
        Case(parsing, "Parsing a line, by things in the room", ((10, 100),), 10),
        Case(turns, "`timeline.turns`, by branches", HUNDREDS, LINEAR),
        Case(checkout, "`checkout` there and back, by branches", HUNDREDS, LINEAR),
        Case(listening_crowd, "A tick, by people in the room who listen to one", HUNDREDS, LINEAR),
        Case(busy_crowd, "A tick, by people busy in the room", HUNDREDS, LINEAR),
        Case(perceiving_crowd, "A perception in that busy room", HUNDREDS, FLAT, "perceptions"),
        Case(crowd_with_news, "A tick, by people in the room who have just heard news", HUNDREDS, LINEAR),
        Case(far_walk_begun, "The first tick of a far walk, by rooms", THOUSANDS, LINEAR),
        Case(far_walk, "A later tick of a far walk, by rooms", THOUSANDS, FLAT),
        Case(inference, "A conclusion from two premises, by things", ((10, 30), (10, 100)), FLAT, "conclusions"),
    )
}


def growth(options: Options) -> Iterator[Row]:
    for case in CASES.values():
        yield from case(options)


if __name__ == "__main__":
    work = CASES[sys.argv[1]].build(int(sys.argv[2]))
    with cProfile.Profile() as profile:
        work()
    pstats.Stats(profile).sort_stats("cumulative").print_stats(40)
