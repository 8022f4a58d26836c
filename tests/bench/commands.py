"""Every command's time and peak memory: on a tiny input, a paper-sized one, and ten times that.

Usage: commands.py DIR [SIZE]..., after `./dev build modalfront fill_store`. Inputs stay in DIR.

All data is generated. `paper` is LMD-aligned's shape, with lmd.yaml's 4,650 runs. `rows` and
`columns` repeat its tables ten times with a little noise, and `runs` has 100 repetitions.
`run` does a fixed, small part of the design on one thread. The commands that read a store get
one with the whole design, filled with generated results.
"""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pandas as pd

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("MODALFRONT_BUILD", ROOT / "build")).resolve()
PROGRAM = BUILD / "modalfront"
GROUPS = ["audio", "model", "symbolic", "covers", "playlists", "lyrics"]
SIZES = ["tiny", "paper", "rows", "columns", "runs"]


def measure(folder, *arguments):
    """Seconds and megabytes. `time` starts the program, so that none of Python's memory counts."""
    start = time.perf_counter()
    done = subprocess.run(
        ["/usr/bin/time", "-f", "%M", PROGRAM, *map(str, arguments)],
        cwd=folder,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
    )
    assert done.returncode == 0, (arguments, done.stderr)
    return time.perf_counter() - start, int(done.stderr.split()[-1]) / 1000


def repeat_tables(folder, along):
    random = np.random.default_rng(1)
    for name in GROUPS:
        table = pd.read_csv(folder / f"{name}.csv", index_col=0)
        copies = [table]
        for copy in range(1, 10):
            noisy = (table + random.normal(size=table.shape) * table.std().to_numpy() / 2).round(3)
            copies.append(noisy.rename(f"{{}}-{copy}".format, axis=along))
        pd.concat(copies, axis=along).to_csv(folder / f"{name}.csv")
    if along == "index":
        labels = pd.read_csv(folder / "labels.csv")
        copies = [
            labels.assign(id=labels.id + f"-{copy}", artist=labels.artist + f"-{copy}")
            for copy in range(1, 10)
        ]
        pd.concat([labels, *copies]).to_csv(folder / "labels.csv", index=False)


def prepare(folder, size):
    shutil.rmtree(folder, ignore_errors=True)
    measure(folder.parent, "synth", "--shape", "demo" if size == "tiny" else "lmd", folder)
    if size in ("rows", "columns"):
        repeat_tables(folder, "index" if size == "rows" else "columns")
    experiment = folder / "experiment.yaml"
    if size == "tiny":
        studies = "studies: [{kind: importance}, {kind: redundancy}]\n"
        experiment.write_text(experiment.read_text() + studies)
    if size == "runs":
        more = experiment.read_text().replace(
            "repetitions: 10,", "repetitions: 100, null_runs: 30,"
        )
        experiment.write_text(more)
    (folder / "job.yaml").write_text("experiments: [{file: experiment.yaml, store: job.h5}]\n")
    fill = [BUILD / "tests/bin/fill_store", experiment, folder / "whole.h5", "100"]
    subprocess.run(fill, check=True)


def commands(size):
    tables = [f"{name}.csv" for name in GROUPS]
    times = 10 if size == "runs" else 1

    def run(store, study):
        search = f"generations: 100, repetitions: {times}, null_runs: 0, permutations: 0"
        settings = ["--set", f"studies=[{{{study}}}]", "--set", f"search={{{search}}}"]
        return ["run", "experiment.yaml", "-o", store, "--threads", 1, *settings]

    return {
        "show": ["show", "audio.csv"],
        "init": ["init", "labels.csv", *tables],
        "check": ["check", "experiment.yaml"],
        "submit --dry-run": ["submit", "job.yaml", "--dry-run"],
        "run, searches": run("made-1.h5", "kind: importance, targets: audio, classes: Rock"),
        "run, combinations": run(
            "made-2.h5",
            f"kind: combinations, targets: [audio, lyrics], classes: Rock, folds: 3, "
            f"repeats: {times}",
        ),
        "status": ["status", "whole.h5"],
        "merge": ["merge", "whole.h5", "-o", "made-3.h5"],
        "export summary": ["export", "whole.h5", "summary"],
        "export fronts": ["export", "whole.h5", "fronts"],
        "report": ["report", "whole.h5", "-o", "report"],
        "train": ["train", "experiment.yaml", "-o", "made-4.h5"],
        "predict": ["predict", "made-4.h5", *tables],
    }


def main(work, *sizes):
    work = Path(work).resolve()
    work.mkdir(parents=True, exist_ok=True)
    for option in "--help", "--version":
        times = [measure(work, option)[0] for _ in range(21)]
        print(f"{option}: {1000 * np.median(times):.0f} ms, at most {1000 * max(times):.0f}")
    rows = {}
    for size in sizes or SIZES:
        folder = work / size
        if not (folder / "whole.h5").exists():
            prepare(folder, size)
        for made in folder.glob("made-*"):
            made.unlink()
        for name, arguments in commands(size).items():
            seconds, megabytes = measure(folder, *arguments)
            rows.setdefault(name, []).append(f"{seconds:.2f} s, {megabytes:,.0f} MB")
    print("| |", " | ".join(sizes or SIZES), "|\n|---|" + "---|" * len(sizes or SIZES))
    for name, cells in rows.items():
        print(f"| `{name}` |", " | ".join(cells), "|")


if __name__ == "__main__":
    main(*sys.argv[1:])
