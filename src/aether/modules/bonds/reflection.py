"""Once a day, each character thinks its ties over. What it notices is for the rules to act on."""

from functools import partial

from aether.agency import MindView
from aether.core.clock import MINUTE
from aether.domain.tables import tables_of
from aether.mind.records import Tie
from aether.modules.base import MINUTES_A_DAY, Fact, ModuleRegistry, Phase, Tick, World
from aether.modules.bonds.company import EASY, TOUCHY
from aether.modules.bonds.courtship import could_be_a_match, set_fancy
from aether.modules.bonds.feuds import PROUD
from aether.modules.bonds.hearts import SWEET_ON, change_heart, chemistry, heart_of
from aether.modules.shared.dealings import has_any, think
from aether.modules.trade.bargaining import mind_of

EVERY, RESTED_AFTER = 3 * 60, 23 * 60
"""Minutes between the moments for it, and between one character's reflections."""
CLOSE_FROM, ESTRANGED_BELOW = 0.6, 0.15
FOE_BELOW, FORGIVEN_ABOVE = -0.25, -0.05
SMITTEN_FROM, COOLED_BELOW = 0.5, 0.3
FADED = 0.02
REGRET_CHANCE, SMITTEN_CHANCE, SPITE_CHANCE = 0.15, 0.08, 0.04
"""On each day."""
TIRING_CHANCE = 0.03
"""On each day after the first few: that a sweetheart loses interest. The ill-matched do so sooner."""
RIFT_LASTS, PINES_FOR, MENDS_IN = (days * MINUTES_A_DAY for days in (10, 10, 4))


def declare(registry: ModuleRegistry, module: str) -> None:
    registry.systems.register(f"{module}.reflect", Phase.CONSEQUENCES, partial(reflect, registry))


def reflect(registry: ModuleRegistry, world: World, tick: Tick) -> None:
    tables = tables_of(world)
    if tables.now // MINUTE % EVERY:
        return
    for who in sorted(tables.characters.rows.keys() - tables.unaware):
        view = mind_of(registry, world, who)
        last = heart_of(view).reflected
        if not view.is_player(who) and (last is None or view.minute - last >= RESTED_AFTER):
            tick.character_id = who
            _take_stock(world, view, is_news=last is not None)
            _dwell_on_rifts(world, view)
            _brood(world, view)
            _search_the_heart(world, view)
            _let_time_heal(world, view)


def _take_stock(world: World, view: MindView, *, is_news: bool) -> None:
    """Each status is harder to leave than to enter, so that a tie near the line is not news every day."""
    heart, warmth = heart_of(view), {who: tie.affinity for who, tie in view.ties().items()}
    close = [who for who, felt in warmth.items() if felt >= (ESTRANGED_BELOW if who in heart.close else CLOSE_FROM)]
    foes = [who for who, felt in warmth.items() if felt <= (FORGIVEN_ABOVE if who in heart.foes else FOE_BELOW)]
    change_heart(world, view.id, close=tuple(close), foes=tuple(foes), reflected=view.minute)
    changes = (("friendship", close, heart.close), ("estrangement", heart.close, close), ("grudge", foes, heart.foes))
    for thought, now, before in changes if is_news else ():
        for who in now:
            if who not in before:
                think(world, view.id, thought, person=who)


def _dwell_on_rifts(world: World, view: MindView) -> None:
    rifts = tuple(each for each in heart_of(view).rifts if view.minute - each.since < RIFT_LASTS)
    change_heart(world, view.id, rifts=rifts)
    willingness = REGRET_CHANCE * 2 ** (has_any(view, EASY) - has_any(view, PROUD))
    for other, since in rifts:
        chance = willingness * (1 + chemistry(view, other) / 2 + view.tie(other).affinity)
        if view.minute - since >= MINUTES_A_DAY and view.roll(f"regret {other}") < chance:
            think(world, view.id, "regret", person=other)


def _brood(world: World, view: MindView) -> None:
    foes = heart_of(view).foes
    if foes and view.roll("spite") < SPITE_CHANCE * (1 + has_any(view, TOUCHY)):
        think(world, view.id, "spite", person=min(foes, key=lambda who: view.tie(who).affinity))


def _search_the_heart(world: World, view: MindView) -> None:
    heart = heart_of(view)
    if heart.fancy is None:
        dear = (who for who, tie in view.ties().items() if tie.affinity >= SMITTEN_FROM)
        matches = [who for who in dear if could_be_a_match(view, who)]
        has_mended = not heart.moved or view.minute - heart.moved >= MENDS_IN
        declared = [who for who in matches if view.believes(Fact(view.id, SWEET_ON, who))]
        if matches and has_mended and (declared or view.roll("smitten") < SMITTEN_CHANCE):
            beloved = max(declared or matches, key=lambda who: chemistry(view, who) + 2 * view.roll(f"fall for {who}"))
            set_fancy(world, view.id, beloved)
            think(world, view.id, "love", person=beloved)
    elif heart.is_courting:
        is_past_its_bloom = view.minute - heart.moved >= MENDS_IN
        has_tired = is_past_its_bloom and view.roll("tiring") < TIRING_CHANCE * (1 - chemistry(view, heart.fancy))
        if has_tired or view.tie(heart.fancy).affinity < COOLED_BELOW:
            think(world, view.id, "love_cooled", person=heart.fancy)
    elif view.minute - heart.moved >= PINES_FOR or view.tie(heart.fancy).affinity < COOLED_BELOW:
        set_fancy(world, view.id, None)
        think(world, view.id, "hope_given_up", person=heart.fancy)


def _let_time_heal(world: World, view: MindView) -> None:
    def worn_off(ill_feeling: float) -> float:
        return round(ill_feeling * view.settings.grudges_heal, 4) if ill_feeling > FADED else 0.0

    for who, tie in view.ties().items():
        shift = Tie(worn_off(-tie.trust), worn_off(-tie.affinity), 0.0, -worn_off(tie.suspicion))
        tables_of(world).shift_tie(view.id, who, shift, view.line("reason.time"))
