"""Times our forest beside its peers, one core each and in turn. `./dev bench` runs it.

searches  a whole run's time over its forests, against the peers on a sample of its subsets
single    one forest with nothing to reuse, ranking included
sweep     one forest's time against rows and against columns, drawn to --plot
scaling   a study on one thread, two threads and two ranks
study     one repetition of the 2022 design at both shapes, on two threads

The real data sets are taken from the folder that MODALFRONT_DATA names, and skipped without it.
"""

import argparse
import csv
import os
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
from forest_cases import BUILD, FORESTS, HERE, generated, measure, mfeat_digits, output_of, search

PROGRAM = BUILD / "modalfront"
EXPERIMENTS = HERE.parents[1] / "experiments"
DATA = Path(os.environ["MODALFRONT_DATA"]) if "MODALFRONT_DATA" in os.environ else None
RUNS_ONLY = ["--set", "search.null_runs=0", "--set", "search.permutations=0"]
BOTH_SCENARIOS = "studies=[{kind: importance%s}, {kind: redundancy%s}]"


def synthesise(shape, work, seed):
    folder = work / f"{shape}-data"
    if not folder.exists():
        output_of(PROGRAM, "synth", "--shape", shape, "--seed", seed, folder)
    return folder


def compare(case, rounds, peers):
    """Prints a row. A round is our seconds per forest in a search, or None, and some problems.

    Every forest takes its turn in every round, so that a busy spell slows them all alike.
    """
    seconds, errors = ({name: [] for name in ["modalfront", *peers]} for _ in range(2))
    for in_search, problems in rounds:
        for name in seconds:
            times, wrong = measure(name, problems)
            seconds[name].append(in_search if in_search and name == "modalfront" else times.mean())
            errors[name].extend(wrong)
    ratio = min(np.mean(seconds[name]) for name in peers) / np.mean(seconds["modalfront"])
    cells = [
        f"{1000 * np.mean(seconds[name]):.4g}, {np.mean(errors[name]):.3f}" for name in seconds
    ]
    count = len(errors["modalfront"])
    print("|", " | ".join([case, str(count), f"{ratio:.1f}×", *cells]), "|", flush=True)


def heading(title, peers):
    names = [title, "subsets", "ratio", "modalfront", *peers]
    print("\n|", " | ".join(names), "|\n" + "|---" * len(names) + "|")


def classes_of(labels, column):
    with labels.open(encoding="utf-8") as file:
        return sorted({row[column] for row in csv.DictReader(file)})


def search_rounds(work, name, folder, classes, samples, *more):
    for label in classes:
        out = Path(tempfile.mkdtemp(dir=work))
        arguments = ["--data-dir", folder, "--classes", label, *more]
        yield search(EXPERIMENTS / f"{name}.yaml", out, samples, *arguments)


def searches(work, options):
    lmd, slac = (synthesise(shape, work, options.seed) for shape in ("lmd", "slac"))
    genres = classes_of(lmd / "labels.csv", "genre")
    top, lower = (classes_of(slac / "labels.csv", level) for level in ("genre", "subgenre"))
    dynamics = ", targets: [symbolic/dynamics]"
    every, four = (["--set", BOTH_SCENARIOS % (targets, targets)] for targets in ("", dynamics))
    cases = {
        "LMD shape": ("lmd", lmd, genres, 1, *every),
        "SLAC shape, 32 rows": ("slac", slac, top, 2, *every),
        "SLAC shape, 24 rows": ("slac", slac, lower, 1, *every),
        "4 columns among 2,803": ("lmd", lmd, genres, 4, *four, "--groups", "symbolic/dynamics"),
    }
    if DATA:
        cases["fma"] = ("fma", DATA, classes_of(DATA / "fma/fma_small.csv", "Genre"), 3)
        cases["mfeat"] = ("mfeat", DATA, range(10), 1)
    heading("search", options.peers)
    for case, arguments in cases.items():
        if options.only in case:
            compare(case, search_rounds(work, *arguments), options.peers)


def single(work, options):
    cases = {
        "2,000 × 300": generated(work / "2000", 2000, 300, 3, options.seed),
        "20,000 × 300": generated(work / "20000", 20_000, 300, 3, options.seed),
    }
    if DATA:
        cases["mfeat, ten classes"] = mfeat_digits(work / "digits", DATA, 3)
    heading("one forest", options.peers)
    for case, problem in cases.items():
        if options.only in case:
            compare(case, [(None, [problem])], options.peers)


def sweep(work, options):
    import matplotlib.pyplot as plot

    rows = [16, 32, 48, 64, 128, 255, 256, 257, 400, 1000, 2500, 4095, 4096, 8000, 20_000]
    columns = [1, 2, 4, 15, 16, 17, 64, 256, 1024, 4096, 16_383, 32_767, 32_768, 65_536]
    sweeps = {
        "training rows (300 columns)": [(n, (n, 300)) for n in rows],
        "columns (210 training rows)": [(m, (210, m)) for m in columns],
    }
    figure, panels = plot.subplots(1, 2, figsize=(9, 3.4), layout="constrained")
    for panel, (title, points) in zip(panels, sweeps.items(), strict=True):
        problems = [
            generated(
                work / "sweep-{}-{}".format(*shape), *shape, 3 if x > 5000 else 5, options.seed
            )
            for x, shape in points
        ]
        for name in ("oneDAL (sklearnex)", "modalfront"):
            times = [1000 * np.median(measure(name, [problem])[0]) for problem in problems]
            panel.loglog([x for x, _ in points], times, marker=".", label=name)
            print(title, name, *(f"{x}: {t:.3g}" for (x, _), t in zip(points, times, strict=True)))
        panel.set(xlabel=title, ylabel="ms for one forest (generated data)")
        panel.legend(frameon=False)
    figure.savefig(options.plot, dpi=110)


def timed_run(shape, work, options, *more, launcher=()):
    """Wall seconds, and the peak megabytes of the largest process."""
    store = Path(tempfile.mkdtemp(dir=work)) / "store.h5"
    folder = synthesise(shape, work, options.seed)
    command = [*launcher, PROGRAM, "run", EXPERIMENTS / f"{shape}.yaml", "--data-dir", folder]
    command += ["-o", store, "--set", "search.repetitions=1", *RUNS_ONLY, *more]
    start = time.perf_counter()
    # Through `time`, since a child of this process would start from this one's peak.
    done = subprocess.run(["/usr/bin/time", "-f", "%M", *command], capture_output=True, check=True)
    return time.perf_counter() - start, int(done.stderr.split()[-1]) / 1000


def scaling(work, options):
    some = ["--set", "studies=[{kind: importance, targets: [audio, lyrics]}]"]
    mpirun = ["mpirun", "--allow-run-as-root", "-n", "2"]
    layouts = {"1 thread": ("1", ()), "2 threads": ("2", ()), "2 ranks": ("1", mpirun)}
    alone = None
    for layout, (threads, launcher) in layouts.items():
        seconds, peak = timed_run(
            "lmd", work, options, *some, "--threads", threads, launcher=launcher
        )
        alone = alone or seconds
        print(
            f"LMD shape, {layout}: {seconds:.1f} s, {alone / seconds:.2f}×, {peak:.0f} MB",
            flush=True,
        )


def study(work, options):
    for shape in ("slac", "lmd"):
        seconds, peak = timed_run(shape, work, options, "--threads", "2")
        print(f"{shape}.yaml, one repetition: {seconds:.1f} s, {peak:.0f} MB", flush=True)


def main():
    parts = {part.__name__: part for part in (searches, single, sweep, scaling, study)}
    peers = [name for name in FORESTS if name != "modalfront"]
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("parts", nargs="*", metavar="PART", help="by default, all")
    parser.add_argument("--seed", type=int, default=2027, help="of the generated data")
    parser.add_argument("--peers", nargs="+", default=[""], help="those whose names contain these")
    parser.add_argument("--only", default="", help="the cases whose names contain this")
    parser.add_argument("--plot", type=Path, default=BUILD / "forest-times.png")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(parts):
        parser.error(f"no part {', '.join(unknown)}; there are {', '.join(parts)}")
    options.peers = [name for name in peers if any(text in name for text in options.peers)]
    with tempfile.TemporaryDirectory() as work:
        for part in options.parts or parts:
            parts[part](Path(work), options)


if __name__ == "__main__":
    main()
