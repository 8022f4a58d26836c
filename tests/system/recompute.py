"""Recomputes the summary from exported tables alone, sharing nothing with the program."""

import numpy as np
import pandas as pd

CELL = ["study", "class", "group"]


def score(points, importance):
    """One less four times the area between the points' ideal and what they dominate."""
    error = points.test_error.to_numpy()
    merit = points.share.to_numpy() if importance else 1 - points.share.to_numpy()
    edges = np.unique(np.append(error, 1))
    gaps = [merit.max() - merit[error <= edge].max() for edge in edges[:-1]]
    return max(0, 1 - 4 * np.dot(np.diff(edges), gaps))


def of_run(points, importance):
    pure = points[points.share == (1 if importance else 0)]
    return {
        "run_score": score(points, importance),
        "pure_error": pure.test_error.item(),
        "chosen_error": points.test_error[points.validation_error.idxmin()],
        "combined_error": points.test_error.min(),
    }


def summary(fronts, redundancy_studies):
    rows = []
    for key, points in fronts.groupby([*CELL, "split"]):
        importance = key[0] not in redundancy_studies
        runs = pd.DataFrame(of_run(run, importance) for _, run in points.groupby("repetition"))
        names = dict(zip([*CELL, "split"], key, strict=True))
        rows.append({**names, **runs.mean(), "score": score(points, importance)})
    splits = pd.DataFrame(rows)
    splits["combined_error"] = splits.groupby(["study", "class", "split"]).combined_error.transform(
        "min"
    )
    cells = splits.drop(columns="split").groupby(CELL)
    return cells.mean().join(cells[["score", "pure_error"]].std().add_suffix("_sd"))
