"""Small generated tables, and what the program makes of them."""

import io
import json

import numpy as np
import pandas as pd
from support import modalfront

ITEMS = 36


def labels(**columns):
    """Items t0, t1, ... in classes a, b and c."""
    return pd.DataFrame({"id": ids(), "class": list("abc") * (ITEMS // 3)} | columns)


def ids():
    return [f"t{i}" for i in range(ITEMS)]


def features(*names, seed=0):
    values = np.random.default_rng(seed).random((ITEMS, len(names))).round(4)
    return pd.DataFrame({"id": ids()} | dict(zip(names, values.T, strict=True)))


class Project:
    """labels.csv, one.csv and two.csv in a folder, and an experiment that tests change."""

    def __init__(self, folder):
        self.folder = folder
        self.write("labels.csv", labels())
        self.write("one.csv", features("x", "y"))
        self.write("two.csv", features("z", "w", seed=1))
        self.labels = {"file": "labels.csv", "id": "id", "class": "class"}
        self.one, self.two = {"file": "one.csv"}, {"file": "two.csv"}
        self.data = {"labels": self.labels, "groups": {"one": self.one, "two": self.two}}
        self.experiment = {"data": self.data}

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        if isinstance(content, str):
            path.write_text(content)
        else:
            content.to_csv(path, index=False)

    def save(self):
        path = self.folder / "experiment.yaml"
        path.write_text(json.dumps(self.experiment, indent=1, ensure_ascii=False))
        return path

    def check(self, *arguments):
        return modalfront("check", self.save(), "--no-estimate", *arguments).stdout

    def refusal(self, *arguments):
        return modalfront("check", self.save(), *arguments, status=2).stderr

    def values(self):
        return values(self.save())


def frame(text, **options):
    return pd.read_csv(io.StringIO(text), float_precision="round_trip", **options)


def values(experiment, *arguments):
    done = modalfront("check", experiment, "--values", *arguments)
    return frame(done.stdout, dtype={"id": str}, index_col="id")


def show(file, *arguments):
    return frame(modalfront("show", file, *arguments).stdout, low_memory=False)


def class_sizes(text):
    """From what `check` prints."""
    rows = text.split("by fold\n")[1].split("\n\n")[0].splitlines()
    cells = [[cell for cell in row.split("  ") if cell] for row in rows]
    return {row[0].strip(): int(row[1]) for row in cells}
