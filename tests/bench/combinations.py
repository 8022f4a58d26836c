"""All 63 combinations of mfeat's six views in ten folds, beside the same loop around a peer.

Usage: combinations.py PEERS_PYTHON [PEER]..., with MODALFRONT_DATA set. `./dev bench` installs that
Python as build/peers/bin/python. Each peer does one fold, and the fastest goes on to all ten. A
peer is timed only while it fits and predicts, on our folds and sets, with one thread.
"""

import os
import sys
import tempfile
import time
from pathlib import Path

import h5py
import numpy as np
from forest_cases import BUILD, FORESTS, HERE, PYTHON_FORESTS, measure, output_of, write_problem

DATA = Path(os.environ["MODALFRONT_DATA"])
EXPERIMENT = HERE.parents[1] / "experiments/mfeat.yaml"
FILES = ["fac", "fou", "kar", "mor", "pix", "zer"]  # In the experiment's order.


def run_ours(store):
    start = time.perf_counter()
    options = ["--data-dir", DATA, "--threads", 1, "--set", "studies=[{kind: combinations}]"]
    output_of(BUILD / "modalfront", "run", EXPERIMENT, "-o", store, *options)
    whole = time.perf_counter() - start
    rows = output_of(BUILD / "modalfront", "export", store, "combinations")[1:]
    error = np.mean([float(row.split(",")[-1]) for row in rows])
    with h5py.File(store, "r") as file:
        return whole, file["combination_tasks"][:]["seconds"].sum(), error


def write_folds(store, work):
    tables = [
        np.loadtxt(DATA / f"mfeat/mfeat-{name}.csv", delimiter=",", skiprows=1) for name in FILES
    ]
    values = np.hstack([table[:, :-1] for table in tables])
    with h5py.File(store, "r") as file:
        rows = file["items"][:]["id"].astype(int) - 1
        folds, groups = file["cross_validation"][:]["fold"], file["columns"][:]["group"]
        sets = [name.split(b"+") for name in file["sets"][:]["groups"]]
    assert len(groups) == values.shape[1] and len(sets) == 63
    subsets = "".join(" ".join(map(str, np.flatnonzero(np.isin(groups, s)))) + "\n" for s in sets)
    problems = []
    for fold in np.unique(folds):
        out = write_problem(work / str(fold), values[rows], tables[0][rows, -1], folds != fold, 1)
        (out / "subsets").write_text(subsets)
        problems.append(out)
    return problems


def main(python, *peers):
    for command in FORESTS.values():
        if command[:2] == PYTHON_FORESTS:
            command[0] = python
    with tempfile.TemporaryDirectory() as folder:
        store = Path(folder) / "mfeat.h5"
        whole, loop, error = run_ours(store)
        print(f"modalfront: {loop:.1f} s, mean error {error:.3f}; the whole command, {whole:.1f} s")
        first, *rest = write_folds(store, Path(folder))
        trials = {peer: measure(peer, [first]) for peer in peers or list(FORESTS)[1:]}
        for peer, (seconds, _) in trials.items():
            print(f"{peer}, one fold: {seconds.sum():.1f} s", flush=True)
        fastest = min(trials, key=lambda peer: trials[peer][0].sum())
        seconds, errors = np.hstack([trials[fastest], measure(fastest, rest)])
    print(f"{fastest}: {seconds.sum():.1f} s, mean error {errors.mean():.3f}")
    print(f"ratio {seconds.sum() / loop:.1f}, and {seconds.sum() / whole:.1f} to the whole command")


if __name__ == "__main__":
    main(*sys.argv[1:])
