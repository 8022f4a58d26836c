"""A small generated study whose names would break a careless writer."""

import csv
import json

import numpy as np

NAMES = ["<script>", "50%_a&b", "a/b", "=1+1", "Forró"]
COLUMNS = ["</script><img src=x>", '\\end{x} "q", $^~#', "-2+3", "plain"]


def write_table(path, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)


def write_experiment(folder):
    """Every name is a class and a group. Only the first group carries information."""
    random = np.random.default_rng(1)
    classes = np.repeat(range(len(NAMES)), 30)
    ids = [f"t{i}" for i in range(len(classes))]
    labels = [[ids[i], NAMES[c], f"artist {i // 2}"] for i, c in enumerate(classes)]
    write_table(folder / "labels.csv", [["id", "genre", "artist"], *labels])
    groups = {}
    for g, name in enumerate(NAMES):
        values = random.normal(size=(len(classes), len(COLUMNS)))
        if g == 0:
            values += 2.5 * np.vstack([np.eye(4), -np.ones(4) / 2])[classes]
        rows = [[i, *row] for i, row in zip(ids, values.round(3), strict=True)]
        write_table(folder / f"{g}.csv", [["id", *COLUMNS], *rows])
        groups[name] = {"file": f"{g}.csv", "id": "id"}
    experiment = {
        "data": {
            "labels": {"file": "labels.csv", "id": "id", "class": "genre", "block": "artist"},
            "groups": groups,
        },
        "studies": [
            {"name": "importance", "kind": "importance"},
            {"name": "<b>&_%", "kind": "redundancy"},
        ],
        "search": {
            "population": 10,
            "generations": 25,
            "repetitions": 3,
            "null_runs": 2,
            "permutations": 119,
        },
        "forest": {"trees": 15},
    }
    path = folder / "awkward.yaml"
    path.write_text(json.dumps(experiment, indent=1, ensure_ascii=False), encoding="utf-8")
    return path
