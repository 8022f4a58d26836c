"""Measures the classifiers. Run it with the Python that `./dev bench` installs in build/peers.

accuracy  each classifier and its counterpart, in cross-validation on mfeat and gtzan
times     each classifier, its counterpart and any faster relative, on one fold of those
sizes     each classifier's time on generated rows, up to 100,000
searches  whole runs' time for each subset, with the forest, 1nn and linear_svm
chance    auto with shuffled labels, on 2,000 columns and 100 items
choice    auto against every single candidate, on mfeat, gtzan and quartets
design    the 2008 design with auto, on generated data of SLAC's shape and two threads

The real data sets are taken from the folder that MODALFRONT_DATA names.
"""

import argparse
import csv
import json
import os
import tempfile
import time
from pathlib import Path

import numpy as np
from classifier_cases import (
    COUNTERPARTS,
    accuracy,
    faster_peers,
    in_halves,
    on_all_columns,
    ours,
    read_gtzan,
    read_quartets,
    shuffled,
    thirds,
)
from forest_cases import BUILD, HERE, generated, output_of, read_mfeat

PROGRAM = BUILD / "modalfront"
EXPERIMENTS = HERE.parents[1] / "experiments"
DATA = Path(os.environ.get("MODALFRONT_DATA", "."))
SINGLE = ["forest", *(name for name in COUNTERPARTS if "+" not in name)]


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def real_problems(work):
    return {
        "mfeat": thirds(work / "mfeat", *read_mfeat(DATA), 1),
        "gtzan": thirds(work / "gtzan", *read_gtzan(DATA), 3),
    }


def accuracies(work, names):
    problems = real_problems(work)
    row("classifier", "counterpart", *(f"{name}: ours, theirs" for name in problems))
    for name in names or COUNTERPARTS:
        peer, theirs = COUNTERPARTS[name]
        pairs = [(accuracy(ours(name), each), accuracy(theirs, each)) for each in problems.values()]
        row(name, peer, *(f"{a:.3f}, {b:.3f}" for a, b in pairs))


def milliseconds(classify, problem):
    """The least of five, or of one if that is slow."""
    first = classify([problem])[0][0]
    return 1000 * (first if first > 0.25 else min(each for each, _ in classify([problem] * 5)))


def times(work, names):
    faster = faster_peers()
    for data, problems in real_problems(work).items():
        row(data, "ratio", "modalfront", "counterpart", "faster relative")
        for name in names or COUNTERPARTS:
            peers = [COUNTERPARTS[name], *([faster[name]] if name in faster else [])]
            own = milliseconds(ours(name), problems[0])
            theirs = {peer: milliseconds(classify, problems[0]) for peer, classify in peers}
            cells = [f"{taken:,.1f} {peer}" for peer, taken in theirs.items()]
            row(name, f"{min(theirs.values()) / own:.1f}×", f"{own:.1f}", *cells)


def sizes(work, names):
    counts = [1000, 10_000, 100_000]
    problems = [generated(work / str(rows), rows, 50, 1, seed=1) for rows in counts]
    row("seconds for 50 columns", *(f"{rows:,} rows" for rows in counts))
    for name in names or [*SINGLE, "pca+forest", "genetic+forest", "auto"]:
        within = problems[:2] if name.endswith("svm") else problems
        row(name, *(f"{seconds:.3g}" for seconds, _ in ours(name)(within)))


def run(work, experiment, studies, *options):
    """Runs those studies of an experiment, and returns a function that exports a table."""
    store = Path(tempfile.mkdtemp(dir=work)) / "store.h5"
    listed = ["--set", f"studies={json.dumps(studies)}"] if studies else []
    output_of(PROGRAM, "run", experiment, "-o", store, *listed, *options)
    return lambda table: list(csv.DictReader(output_of(PROGRAM, "export", store, table)))


def synthesise(work, shape):
    output_of(PROGRAM, "synth", "--shape", shape, work / shape)
    return work / shape


def searches(work, names):
    names = names or ["forest", "1nn", "linear_svm"]
    slac = synthesise(work, "slac")
    cases = {
        "LMD shape": ("lmd", synthesise(work, "lmd"), "Rock", "lyrics"),
        "SLAC shape, 32 rows": ("slac", slac, "Blues", "audio"),
        "SLAC shape, 24 rows": ("slac", slac, "Bop", "symbolic"),
        "fma": ("fma", DATA, "Rock", "model"),
        "mfeat": ("mfeat", DATA, "3", "zernike"),
    }
    row("ms a subset", *names)
    for case, (experiment, folder, label, group) in cases.items():
        study = {"kind": "importance", "classes": [label], "targets": [group]}
        studies = [study | {"name": name, "classifier": name} for name in names]
        once = "search={repetitions: 1, null_runs: 0, permutations: 0}"
        options = ["--data-dir", folder, "--threads", 1, "--set", once]
        runs = run(work, EXPERIMENTS / f"{experiment}.yaml", studies, *options)("runs")
        costs = {name: [] for name in names}
        for each in runs:
            costs[each["study"]].append(1000 * float(each["seconds"]) / int(each["evaluations"]))
        row(case, *(f"{np.mean(cost):.3g}" for cost in costs.values()))


def chance(work, _):
    scores = []
    for seed in range(10):
        study = {"kind": "combinations", "classifier": "auto", "folds": 5}
        export = run(work, shuffled(work / str(seed), seed), [study], "--threads", 1)
        scores.extend(on_all_columns(export("combinations")).values())
    error = np.std(scores, ddof=1) / np.sqrt(len(scores))
    print(f"accuracy {np.mean(scores):.3f}, standard error {error:.3f}, of", *scores)


def choice(work, names):
    cases = {
        "mfeat": (read_mfeat, 5, 1),
        "gtzan": (read_gtzan, 5, 1),
        "quartets": (read_quartets, 5, 3),
    }
    candidates = [before + name for before in ("", "pca+", "genetic+") for name in SINGLE]
    row("accuracy", "auto", "the best three of the others")
    for data in names or cases:
        read, folds, repeats = cases[data]
        values, labels, *blocks = read(DATA)
        # Verdicts play no part here, so there are only one class's.
        study = {
            "kind": "combinations",
            "folds": folds,
            "repeats": repeats,
            "classes": [str(labels[-1])],
        }
        studies = [
            study | {"name": name.replace("+", "_"), "classifier": name}
            for name in ["auto", *candidates]
        ]
        export = run(work, in_halves(work / data, values, labels, *blocks), studies, "--threads", 1)
        scores = on_all_columns(export("combinations"))
        own = scores.pop("auto")
        best = sorted(scores, key=scores.get, reverse=True)[:3]
        row(data, f"{own:.3f}", ", ".join(f"{name} {scores[name]:.3f}" for name in best))


def design(work, _):
    folder = synthesise(work, "slac")
    start = time.perf_counter()
    export = run(work, EXPERIMENTS / "sac.yaml", None, "--data-dir", folder, "--threads", 2)
    print(f"{time.perf_counter() - start:.0f} s for {len(export('combinations'))} accuracies")


PARTS = {
    "accuracy": accuracies,
    "times": times,
    "sizes": sizes,
    "searches": searches,
    "chance": chance,
    "choice": choice,
    "design": design,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("part", choices=PARTS)
    parser.add_argument("names", nargs="*", help="only these classifiers, or data sets for choice")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        PARTS[arguments.part](Path(folder), arguments.names)
