"""How often verdicts are right, on generated data sets with artists.

Usage: verdicts.py [DATA_SETS [FIRST_SEED [SCENARIO:ITEMS]...]], after
`./dev build calibrate_verdicts`. tests/drivers/calibrate_verdicts.cpp describes the data. A true
loss is the mean over other training sets, each tested on 20,000 items by other artists.
"""

import os
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from statistics import mean, stdev

BUILD = Path(os.environ.get("MODALFRONT_BUILD", Path(__file__).resolve().parents[2] / "build"))
CASES = [
    "noise:300",
    "copy:300",
    "rare:600",
    "edge:600",
    "twice:600",
    "tenth:1500",
    "narrow:1500",
    "noise:5000",
]
TOLERANCE = 0.02


def drive(*arguments):
    program = BUILD / "tests/bin/calibrate_verdicts"
    return map(
        str.split, subprocess.check_output([program, *map(str, arguments)], text=True).splitlines()
    )


def true_losses(scenario, items, first_seed, count):
    """For each class, and overall, and each set that is kept: a loss for each training set."""
    errors = defaultdict(lambda: defaultdict(list))
    for seed, name, groups, error in drive("truth", scenario, items, first_seed, count):
        for key in (name, "overall"):
            errors[key, frozenset(groups.split("+"))][seed].append(float(error))
    every = max((groups for _, groups in errors), key=len)
    losses = {
        (name, groups): [mean(by_seed[seed]) - mean(errors[name, every][seed]) for seed in by_seed]
        for (name, groups), by_seed in errors.items()
    }
    return every, losses


def measure(scenario, items, first_seed, count):
    """A dictionary of figures for each class and group. Of two classes, only overall is given."""
    every, truth = true_losses(scenario, items, 10**6 + first_seed, max(2, count // 5))
    trials = defaultdict(list)
    for _, name, group, verdict, _, low, high, smallest in drive(
        "study", scenario, items, first_seed, count
    ):
        if name == "overall" or ("class1", every) in truth:
            kept = frozenset(smallest.split("+"))
            trials[name, group].append((verdict, float(low), float(high), mean(truth[name, kept])))
    figures = {}
    for (name, group), rows in trials.items():
        losses = truth[name, every - {group}]
        loss = mean(losses)
        figures[name, group] = {
            "true loss": loss,
            "its s.e.": stdev(losses) / len(losses) ** 0.5,
            "needed": mean(verdict == "needed" for verdict, *_ in rows),
            "droppable": mean(verdict == "droppable" for verdict, *_ in rows),
            "covered": mean(low <= loss <= high for _, low, high, _ in rows),
            "reach": mean((high - low) / 2 for _, low, high, _ in rows),
            "smallest set too small": mean(row[3] >= TOLERANCE for row in rows),
        }
    return figures


def main(count="200", first_seed="1001", *cases):
    print(f"{count} generated data sets for each scenario, from seed {first_seed}")
    for case in cases or CASES:
        scenario, items = case.split(":")
        for (name, group), figures in measure(scenario, items, int(first_seed), int(count)).items():
            cells = "  ".join(f"{key} {value:.3f}" for key, value in figures.items())
            print(f"{case:12} {name:8} {group:7} {cells}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
