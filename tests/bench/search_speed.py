"""Whole runs of 2,550 forests on one core, in CPU seconds, from loaded rows to a tested front."""

import os
import time
from pathlib import Path

import numpy as np
from forest import synthesise
from peers import python_forests
from peers.searches import pymoo_search
from search_cells import EXPERIMENTS
from search_shim import Run, open_plan

# daal4py is the faster way to oneDAL on so few rows.
FORESTS = {"oneDAL": python_forests.daal4py, "scikit-learn": python_forests.scikit_learn}


def seconds_of(work, *arguments):
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


def peer_run(run, predict):
    """NSGA-II around another forest, with nothing of ours but the rows and the first population."""
    parts = {part: run.rows(part) for part in ("train", "validation", "test")}
    values = {part: np.ascontiguousarray(rows, np.float32) for part, (rows, _) in parts.items()}

    def error_of(subset, part="validation"):
        rows, queries = (values[each].compress(subset, axis=1) for each in ("train", part))
        said = predict(rows, parts["train"][1], queries, rows.shape[1].bit_length(), 1).ravel()
        labels = parts[part][1]
        return np.mean([np.mean(said[labels == label] != label) for label in (0, 1)])

    return [error_of(subset, "test") for subset in pymoo_search(run, "NSGA-II", error_of=error_of)]


def problems(folder):
    for shape, name in (("slac", "Rock"), ("lmd", "Rock")):
        data = synthesise(shape, folder, 1)
        yield f"{shape.upper()} shape", open_plan(data / "experiment.yaml", data), name, "symbolic"
    data = Path(os.environ["MODALFRONT_DATA"])
    yield "quartets", open_plan(EXPERIMENTS["quartets"], data), "mozart", "jsymbolic"


def speed(folder):
    warm_up = np.eye(10, dtype=np.float32)
    for predict in FORESTS.values():
        predict(warm_up, np.arange(10) % 2, warm_up, 1, 1)
    print("| problem | published | grouped | " + " | ".join(FORESTS) + " |")
    for title, plan, class_name, group in problems(folder):
        ours = []
        for mutation in ("published", "grouped"):
            with Run(plan, f"{mutation} importance", class_name, group, 1) as run:
                ours.append(np.median([seconds_of(run.whole_run) for _ in range(3)]))
        with Run(plan, "published importance", class_name, group, 1) as run:
            theirs = [seconds_of(peer_run, run, predict) for predict in FORESTS.values()]
        cells = [f"{seconds:.3g}" for seconds in ours]
        cells += [f"{each:.3g} ({each / ours[0]:.0f}×, {each / ours[1]:.0f}×)" for each in theirs]
        print(f"| {title} | " + " | ".join(cells) + " |", flush=True)
