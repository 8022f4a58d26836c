"""A small generated data set with every kind of column, and ways to train on it and predict."""

import h5py
import numpy as np
import pandas as pd
from inputs import Project, frame
from support import modalfront

ITEMS = 90


def tables(seed=0):
    """Each column says something of the class, and some cells are missing."""
    random = np.random.default_rng(seed)
    ids = [f"t{i}" for i in range(ITEMS)]
    label = np.arange(ITEMS) % 3

    def numbers(mark):
        values = (random.normal(size=ITEMS) + 1.2 * (label == mark)).round(3)
        return np.where(random.random(ITEMS) < 0.08, np.nan, values)

    def words(*choices):
        picked = np.where(random.random(ITEMS) < 0.5, label, random.integers(0, 3, ITEMS))
        return np.array(choices)[picked]

    return {
        "labels": pd.DataFrame({"id": ids, "class": np.array(["a", "b", "c"])[label]}),
        "one": pd.DataFrame(
            {"id": ids, "x": numbers(0), "y": numbers(1), "key": words("dur", "moll", "None")}
        ),
        "two": pd.DataFrame(
            {"id": ids, "z": numbers(2), "w": numbers(0), "metre": words("3", "4", "free")}
        ),
    }


class Models(Project):
    def __init__(self, folder):
        super().__init__(folder)
        self.tables = tables()
        for name, table in self.tables.items():
            self.write(f"{name}.csv", table)
        self.two["nominal"] = [-1]
        self.experiment["forest"] = {"trees": 15}
        self.model = folder / "model.h5"

    def train(self, *arguments, status=0):
        done = modalfront("train", self.save(), "-o", self.model, *arguments, status=status)
        return done.stdout if status == 0 else done.stderr

    def ask(self, *arguments, status=0):
        return modalfront("predict", self.model, *arguments, status=status, cwd=self.folder)

    def predict(self, *arguments):
        """By id, the class and every probability."""
        text = self.ask(*arguments, "--all").stdout
        return frame(text, dtype={"id": str, "class": str}, index_col="id", keep_default_na=False)

    def refuses(self, *arguments):
        done = self.ask(*arguments, status=2)
        assert done.stdout == ""
        return done.stderr


def facts(model):
    with h5py.File(model) as file:
        return {key.decode(): value.decode() for key, value in file["facts"][:]}


def full_names(file):
    return [f"{row['group'].decode()}/{row['name'].decode()}" for row in file["columns"][:]]


def features(model):
    with h5py.File(model) as file:
        return full_names(file)


def stored_points(store):
    """Each point beside its run, with `features`, and `test_counts` as `mistakes` has them."""
    with h5py.File(store) as file:
        runs, points = pd.DataFrame(file["runs"][:]), pd.DataFrame(file["fronts"][:])
        names = np.array(full_names(file))
        bits = np.unpackbits(file["subsets"][:], axis=1, count=len(names), bitorder="little")
    for text in ["study", "class", "group"]:
        runs[text] = runs[text].str.decode("utf-8")
    counts = ["test_false_negatives", "test_positives", "test_false_positives", "test_negatives"]
    points["test_counts"] = list(points[counts].itertuples(index=False, name=None))
    points["features"] = [list(names[row == 1]) for row in bits]
    return points.join(runs, on="run")


def mistakes(answers, splits, name, split):
    """False negatives, positives, false positives and negatives on a split's test rows."""
    test = splits[(splits["class"] == name) & (splits.split == split) & (splits.role == "test")]
    said, truth = (answers.loc[test.id, "class"] == name).to_numpy(), test.positive.to_numpy() == 1
    return (truth & ~said).sum(), truth.sum(), (said & ~truth).sum(), (~truth).sum()


def error_of(counts, measure="balanced_error"):
    misses, positives, alarms, negatives = map(int, counts)
    if measure == "f1":
        return (misses + alarms) / (2 * positives - misses + alarms)
    return (misses * negatives + alarms * positives) / (2 * positives * negatives)
