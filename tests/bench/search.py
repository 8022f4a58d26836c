"""Sets our searches against the published one, random search and pymoo. docs/search.md has how.

quality    fronts of the cells in search_cells.py, on validation and on test
selection  error against size for those cells' classes, beside a ranking and NSGA-II
speed      whole runs beside pymoo around scikit-learn's and oneDAL's forests

The real data sets are taken from the folder that MODALFRONT_DATA names.
"""

import argparse
import json
import os
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
from peers.searches import pymoo_search, random_search
from pymoo.indicators.hv import HV
from scipy.stats import wilcoxon
from search_cells import CELLS, EXPERIMENTS, REPETITIONS, SEED
from search_shim import EVALUATIONS, Run, open_plan
from search_speed import speed
from sklearn.metrics import roc_auc_score

DATA = Path(os.environ["MODALFRONT_DATA"])
SIZES = (1, 2, 4, 8, 16, 32, 10_000)


def ranking(run):
    """The k columns with the most extreme training AUC, for every k."""
    values, labels = run.rows("train")
    merits = [abs(roc_auc_score(labels, column) - 0.5) for column in values.T]
    places = np.argsort(np.argsort(np.negative(merits), kind="stable"))
    return sorted((places <= k for k in range(run.columns)), key=run.validation_error)


# A name, its study, and the peer that searches in our place.
SEARCHES = {
    "grouped": ("grouped importance", None),
    "published": ("published importance", None),
    "random": ("published importance", random_search),
    "NSGA-II": ("published importance", partial(pymoo_search, algorithm="NSGA-II")),
    "NSGA-II, two-point": (
        "published importance",
        partial(pymoo_search, algorithm="NSGA-II", crossover="two-point"),
    ),
    "SMS-EMOA": ("published importance", partial(pymoo_search, algorithm="SMS-EMOA")),
    "grouped, redundancy": ("grouped redundancy", None),
    "published, redundancy": ("published redundancy", None),
    "selection": ("selection", None),
    "ranking": ("selection", ranking),
    "NSGA-II, selection": ("selection", partial(pymoo_search, algorithm="NSGA-II")),
}


def figures_of(run, peer):
    front, trace = (peer(run), []) if peer else run.search()
    if run.study == "selection":
        front = [next(subset for subset in front if subset.sum() <= size) for size in SIZES]
    return {
        "costs": [run.cost(subset) for subset in front],
        "validation": [run.validation_error(subset) for subset in front],
        "test": [run.test_error(subset) for subset in front],
        "trace": list(trace),
    }


def runs_of(name, cells, folder):
    """Each cell's runs, which are computed unless the folder has them."""
    file = folder / f"{name}.json"
    if not file.exists():
        study, peer = SEARCHES[name]
        done = []
        for data_set, class_name, group in cells:
            done.append([])
            for repetition in REPETITIONS:
                plan = open_plan(EXPERIMENTS[data_set], DATA, SEED)
                with Run(plan, study, class_name, group, repetition) as run:
                    done[-1].append(figures_of(run, peer))
        file.write_text(json.dumps(done))
    return json.loads(file.read_text())


def by_run(cells, figure):
    return np.array([[figure(run) for run in runs] for runs in cells])


def hypervolume(fold, run):
    return HV(ref_point=np.ones(2))(np.column_stack([run[fold], run["costs"]]))


def cell_text(ours, theirs, sign):
    """Their mean; then in how many cells ours is better and worse, and the signed-rank test."""
    gains = np.round(sign * (ours - theirs).mean(axis=1), 12)
    if not gains.any():
        return f"{theirs.mean():.4f}"
    tally = f"{(gains > 0).sum()}:{(gains < 0).sum()}"
    return f"{theirs.mean():.4f} ({tally}, p = {wilcoxon(gains[gains != 0]).pvalue:.2g})"


def print_table(searches, figures):
    """The first search is ours. A figure has a title, a function of a run, and its good sign."""
    print("| search | " + " | ".join(title for title, *_ in figures) + " |")
    ours = next(iter(searches.values()))
    for name, theirs in searches.items():
        cells = [cell_text(by_run(ours, of), by_run(theirs, of), sign) for _, of, sign in figures]
        print(f"| {name} | " + " | ".join(cells) + " |")


def print_pace(grouped, published):
    goals = by_run(published, lambda run: run["trace"][-1])[..., None]
    behind = (by_run(grouped, lambda run: run["trace"]) < goals - 1e-12).sum(axis=2)
    needed = np.where(behind < EVALUATIONS, behind + 1, np.inf)
    print(f"Evaluations to the published search's last hypervolume: median {np.median(needed)}")
    print(f"  never in {np.isinf(needed).sum()} of {needed.size} runs")
    for data_set in EXPERIMENTS:
        print(f"  {data_set}: {np.median(needed[[cell[0] == data_set for cell in CELLS]])}")


def quality(folder):
    figures = [
        ("validation hypervolume", partial(hypervolume, "validation"), 1),
        ("test hypervolume", partial(hypervolume, "test"), 1),
        ("pure test error", lambda run: run["test"][-1], -1),
        ("chosen test error", lambda run: run["test"][0], -1),
    ]
    for kind in ("importance", "redundancy"):
        names = [name for name, (study, _) in SEARCHES.items() if study.endswith(kind)]
        searches = {name: runs_of(name, CELLS, folder) for name in names}
        print_table(searches, figures)
        print_pace(searches[names[0]], searches[names[1]])


def selection(folder):
    classes = list(dict.fromkeys((data_set, name, "") for data_set, name, _ in CELLS))
    names = [name for name, (study, _) in SEARCHES.items() if study == "selection"]
    searches = {name: runs_of(name, classes, folder) for name in names}
    for fold in ("validation", "test"):
        figures = [
            (f"{fold}, {size}", lambda run, fold=fold, i=i: run[fold][i], -1)
            for i, size in enumerate(SIZES)
        ]
        print_table(searches, figures)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (quality, selection, speed)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("parts", nargs="+", choices=parts)
    parser.add_argument("--keep", type=Path, help="a folder that keeps runs for the next time")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for part in options.parts:
            (options.keep or Path(scratch)).mkdir(exist_ok=True)
            parts[part](options.keep or Path(scratch))
