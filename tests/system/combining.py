"""Generated data for combinations studies, and verdicts recomputed from a store's own tables."""

import io
import json

import h5py
import numpy as np
import pandas as pd
from scipy import stats
from support import modalfront


def write_study(folder, labels, groups, keys=None, **options):
    """`labels` has the columns that `keys` names, and `groups` an array of values for each name."""
    labels = labels.assign(id=[f"generated-{i:04}" for i in range(len(labels))])
    labels.to_csv(folder / "labels.csv", index=False)
    for g, values in enumerate(groups.values()):
        table = pd.DataFrame(values.round(3), index=labels.id).add_prefix("c")
        table.to_csv(folder / f"{g}.csv")
    keys = keys or {column: column for column in labels if column != "id"}
    experiment = {
        "data": {
            "labels": {"file": "labels.csv", "id": "id", **keys},
            "groups": {name: {"file": f"{g}.csv", "id": "id"} for g, name in enumerate(groups)},
        },
        "studies": [{"name": "sets", "kind": "combinations", **options}],
        "forest": {"trees": 20},
    }
    (folder / "sets.yaml").write_text(json.dumps(experiment))
    return folder / "sets.yaml"


def frame(store, table):
    text = modalfront("export", store, table, "--verbatim").stdout
    return pd.read_csv(io.StringIO(text), float_precision="round_trip")


def stored(store, name):
    with h5py.File(store, "r") as file:
        rows = file[name][:]
    if not rows.dtype.names:
        return rows
    table = pd.DataFrame(rows)
    for column in table.select_dtypes(object):
        table[column] = table[column].str.decode("utf-8")
    return table


class Recomputed:
    """One-against-rest errors and their intervals, as docs/combinations.md defines them."""

    def __init__(self, store):
        self.blocks = stored(store, "items").block.to_numpy().astype(int)
        self.folds = stored(store, "cross_validation").fold.to_numpy().reshape(-1, len(self.blocks))
        sets, members = stored(store, "sets").groups, stored(store, "class_items")
        tasks = stored(store, "verdict_tasks")
        self.positive = {
            name: np.isin(range(len(self.blocks)), rows.item)
            for name, rows in members.groupby("class")
        }
        self.said = {}
        models = stored(store, "verdict_models").join(tasks, on="task").to_dict("records")
        for model, labels in zip(models, stored(store, "verdict_labels"), strict=True):
            said = self.said.setdefault((model["class"], sets[model["position"]]), 0 * self.folds)
            repeat = model["repetition"] - 1
            said[repeat, self.folds[repeat] == model["split"]] = labels[: model["items"]]

    def weights(self, name):
        positive = self.positive[name]
        return np.where(positive, 0.5 / positive.sum(), 0.5 / (~positive).sum())

    def error(self, classes, groups):
        """The mean balanced error, and each item's term in each repeat."""
        values, terms = [], []
        for name in classes:
            positive = self.positive[name]
            wrong = self.said[name, groups] != positive
            rates = [wrong[:, side].mean(axis=1, keepdims=True) for side in (positive, ~positive)]
            values.append(np.mean(rates))
            terms.append((wrong - np.where(positive, *rates)) * self.weights(name))
        return np.mean(values), np.mean(terms, axis=0)

    def reach(self, classes, terms):
        mass = np.bincount(self.blocks, np.mean([self.weights(name) for name in classes], axis=0))
        blocks = (mass**2).sum() ** 2 / (mass**4).sum()
        sides = [side for name in classes for side in (self.positive[name], ~self.positive[name])]
        step = max(mass[np.unique(self.blocks[side])].mean() for side in sides)
        of_items = (np.bincount(self.blocks, terms.mean(axis=0)) ** 2).sum() * blocks / (blocks - 1)
        k = int(self.folds.max())
        by_fold = [k * np.bincount(f, t)[1:] for f, t in zip(self.folds, terms, strict=True)]
        of_models = np.var(by_fold, axis=1, ddof=1).mean() / (k - 1)
        if of_items + of_models == 0:
            return 3 * step
        freedom = (of_items + of_models) ** 2 / (
            of_items**2 / (blocks - 1) + of_models**2 / (len(terms) * (k - 1))
        )
        t = stats.t.ppf(0.975, min(freedom, blocks - 1))
        return max(3 * step, t * np.sqrt(of_items + of_models))
