"""How soon, and from whom, must a correction come to beat a rumour? docs/study.md tells of the result.

python examples/correction_study/study.py --out study
"""

import argparse
from pathlib import Path

from matplotlib.figure import Figure

from aether.experiments import Results, sweep

TOWN = Path(__file__).with_name("town.yaml")
MINUTES = 60
DELAYS = [1, 3, 6, 10]
CORRECTORS = {
    "best_connected": "The best-connected person",
    "origin": "Whoever started it",
    "random": "Someone at random",
    "least_connected": "The least-connected person",
}
PANELS = {"water_reach": "Heard the rumour", "water_believers": "Believe it after an hour"}


def run(folder: Path, seeds: int, delays: list[int], cluster: str | None) -> Results:
    return sweep(
        TOWN,
        ticks=MINUTES,
        every=MINUTES,
        seeds=seeds,
        claims={"water": "The tap water is unsafe"},
        interventions=[
            {"tick": 0, "start": "water", "by": "random"},
            {"tick": "$delay", "correct": "water", "by": "$corrector"},
        ],
        grid={"corrector": list(CORRECTORS), "delay": [*delays, None]},  # with None, no correction comes
        out=folder / "runs.csv",
        cluster=cluster,
    )


def at_the_end(results: Results, measure: str, corrector: str) -> dict:
    """The estimate for each delay."""
    ends = (each for each in results.estimates(measure) if each.tick == MINUTES)
    return {each.settings["delay"]: each for each in ends if each.settings["corrector"] == corrector}


def draw(results: Results, path: Path) -> None:
    figure = Figure(figsize=(9, 4), layout="constrained")
    people = len({row["person"] for row in results.people})
    for axes, (measure, title) in zip(figure.subplots(1, 2, sharey=True), PANELS.items(), strict=True):
        for (corrector, label), marker in zip(CORRECTORS.items(), "os^D", strict=True):
            found = at_the_end(results, measure, corrector)
            uncorrected = found.pop(None)
            means, lows, highs = zip(*((each.mean, each.low, each.high) for each in found.values()), strict=True)
            axes.plot(list(found), means, marker=marker, label=label)
            axes.fill_between(list(found), lows, highs, alpha=0.12)
        axes.axhline(uncorrected.mean, color="grey", linestyle="--", label="No correction")
        axes.set(title=title, xlabel="Minutes until the correction", xticks=list(found), ylim=(0, people))
        axes.spines[["top", "right"]].set_visible(False)
    figure.axes[0].set_ylabel(f"People, of {people}")
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=3, frameon=False)
    figure.savefig(path, dpi=90)


def report(results: Results) -> None:
    for measure, title in PANELS.items():
        print(f"{title}, by minutes until the correction: mean (95% interval)")
        for corrector, label in CORRECTORS.items():
            found = at_the_end(results, measure, corrector).items()
            cells = (f"{delay or 'never'}: {each.mean:.1f} ({each.low:.0f}-{each.high:.0f})" for delay, each in found)
            print(f"  {label:28}", *cells, sep="  ")


def main() -> None:
    parser = argparse.ArgumentParser(description="How soon, and from whom, a correction must come to beat a rumour.")
    parser.add_argument("--out", type=Path, default=Path("study"), help="A folder for the tables and the plot.")
    parser.add_argument("--seeds", type=int, default=16)
    parser.add_argument("--delays", type=int, nargs="+", default=DELAYS, metavar="MINUTES")
    parser.add_argument("--cluster", metavar="ADDRESS", help="A Dask scheduler to run on.")
    options = parser.parse_args()
    results = run(options.out, options.seeds, options.delays, options.cluster)
    if results.failures:
        raise SystemExit(f"{len(results.failures)} runs failed. The first: {results.failures[0]['error']}")
    draw(results, options.out / "study.png")
    report(results)


if __name__ == "__main__":
    main()
