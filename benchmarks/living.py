"""Whether towns stay alive for a month, over many seeds."""

from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

from harness import Options, Row
from town_measures import Month, a_month_of, is_well_attended


def living(options: Options) -> Iterator[Row]:
    seeds, days = (1, 10) if options.quick else (10, 30)
    towns = {"`town`": None} | ({} if options.quick else {"100 people": 100})
    with ProcessPoolExecutor(mp_context=get_context("spawn"), max_tasks_per_child=1) as pool:
        for name, size in towns.items():
            yield from _rows(name, list(pool.map(partial(a_month_of, size, days=days), range(seeds))))


def _rows(town: str, months: list[Month]) -> Iterator[Row]:
    """A ratio is the worst seed's."""

    def span(figures: list[float], form: str) -> str:
        return f"{min(figures):{form}} to {max(figures):{form}}"

    early, late = ([getattr(each, name) for each in months] for name in ("claims_early", "claims_late"))
    ratio = min(each.claims_late / each.claims_early for each in months)
    figures = f"{span(late, '.0f')} / {span(early, '.0f')}"
    yield Row(f"{town}: claims a day, last week / days 1 to 3", figures, ratio, at_least=0.5)
    fresh = [each.fresh_share for each in months]
    yield Row(f"{town}: share of those about what came after day 7", span(fresh, ".0%"), min(fresh), at_least=0.5)
    weeks = [week for each in months for week in each.kinds_by_week]
    kinds, counts = [len(week) for week in weeks], [week.total() for week in weeks]
    figures = f"{span(kinds, 'd')} kinds, in {span(counts, 'd')} stories"
    yield Row(f"{town}: kinds of story begun in a week", figures, min(kinds), at_least=4)
    shares = [max(week.values()) / week.total() for week in weeks]
    yield Row(f"{town}: share of a week's commonest kind", span(shares, ".0%"), max(shares), at_most=0.499)
    parties = [party for each in months for party in each.parties]
    held = sum(map(is_well_attended, parties))
    turnout = span([party.came / max(party.invited, 1) for party in parties], ".0%")
    figures = f"{held} of {len(parties)}; {turnout} came; {sum(each.came_unaware for each in parties)} came unaware"
    yield Row(f"{town}: parties with a third of those invited", figures, held / len(parties), at_least=0.8)
    yield Row(f"{town}: the longest fast", span([each.longest_fast for each in months], ".0f") + " hours")
    warmth, hostile = span([m.mean_affinity for m in months], ".2f"), span([m.hostile_share for m in months], ".0%")
    yield Row(f"{town}: ties at the end", f"mean affinity {warmth}; {hostile} hostile")
    repeats = span([each.repeated_share for each in months], ".0%")
    yield Row(f"{town}: stories with the kind and cast of an earlier one", repeats)
