"""Measures `train` and `predict`.

models.py reproduce DIR    a point's stored test error through `predict`, on $MODALFRONT_DATA
models.py damage DIR       a small model with a bit changed in every third byte, or cut off
models.py write DIR        generated data of LMD's shape, and ten times its rows
models.py speed DIR        `predict` on 1 and 100,000 generated rows, beside scikit-learn
"""

import os
import pickle
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd

sys.path.insert(0, str(Path(__file__).parents[1] / "system"))
from inputs import frame  # noqa: E402
from support import ROOT, command, modalfront, real_data  # noqa: E402
from training import facts, features, mistakes, stored_points  # noqa: E402

SHORT = ["population=20", "generations=60", "repetitions=1", "null_runs=0", "permutations=0"]
STUDIES = "studies=[{kind: importance}, {kind: redundancy}, {kind: selection}]"


def reproduce(folder):
    for name in ["fma", "fma-audio", "quartets", "mfeat"]:
        store, model = folder / f"{name}.h5", folder / "model.h5"
        data = [ROOT / f"experiments/{name}.yaml", "--data-dir", real_data()]
        sets = [word for each in SHORT for word in ("--set", f"search.{each}")]
        modalfront("run", *data, *sets, "--set", STUDIES, "-o", store, "--threads", 1)
        points = stored_points(store)
        splits = frame(
            modalfront("export", store, "splits").stdout, dtype={"id": str, "class": str}
        )
        groups = points[points.group != ""].group.unique()
        tried = equal = 0
        for n, (target, split) in enumerate(points.groupby(["class", "split"]).groups):
            group = groups[n % len(groups)]
            for rule in [[], ["--knee"], ["--pure", group], ["--without", group]]:
                point = ["--store", store, "--class", target, "--split", split, *rule]
                modalfront("train", *data, *point, "--rows", "split", "-o", model)
                known, used = facts(model), features(model)
                run = points[(points["class"] == target) & (points.split == split)]
                run = run[(run.study == known["study"]) & (run.group == known["target"])]
                (stored,) = run[run.features.map(used.__eq__)].test_counts
                text = modalfront("predict", model, "--data-dir", real_data()).stdout
                answers = frame(text, dtype={"id": str, "class": str}, index_col="id")
                tried += 1
                equal += mistakes(answers, splits, target, split) == stored
        print(f"{name}: {equal} of {tried} models repeat their stored counts", flush=True)


def damage(folder):
    fixture = ROOT / "tests/store/fixtures/model-format-1"
    whole, model = (fixture / "forest.h5").read_bytes(), folder / "model.h5"
    right = (fixture / "forest.csv").read_bytes()
    tables = ["--data-dir", fixture, "--items", fixture / "labels.txt", "--all"]
    outcomes = Counter()
    for place in range(0, len(whole), 3):
        changed = whole[:place] + bytes([whole[place] ^ 1 << place % 8]) + whole[place + 1 :]
        for harm, content in [("changed", changed), ("cut", whole[:place])][
            : 1 + (place % 30 == 0)
        ]:
            model.write_bytes(content)
            done = subprocess.run(command("predict", model, *tables), capture_output=True)
            refused = done.returncode == 2 and b"model.h5 " in done.stderr and not done.stdout
            outcomes[
                harm, "refused" if refused else "right" if done.stdout == right else "WRONG"
            ] += 1
    print(dict(outcomes))


def cells(path):
    return np.array([line.split(",") for line in path.read_text().splitlines()], dtype=object)


def save(path, rows):
    with open(path, "w") as out:
        out.writelines(",".join(row) + "\n" for row in rows.tolist())


def write(folder):
    """Each copy of a table has its columns' values shuffled within each class."""
    modalfront("synth", "--shape", "lmd", folder / "lmd")
    random = np.random.default_rng(1)
    labels = pd.read_csv(folder / "lmd/labels.csv", dtype=str)
    classes = dict(zip(labels.id, labels.genre, strict=True))
    (folder / "rows").mkdir(exist_ok=True)
    copies = [
        labels.assign(id=labels.id + f"-{n}", artist=labels.artist + f"-{n}") for n in range(10)
    ]
    pd.concat(copies).to_csv(folder / "rows/labels.csv", index=False)
    for path in sorted((folder / "lmd").glob("*.csv")):
        table = cells(path)
        if path.stem != "labels" and not path.stem.endswith("_subgroups"):
            genres = np.array([classes[each] for each in table[1:, 0]])
            copies = [table[1:, 1:].copy() for _ in range(10)]
            for copy in copies:
                for genre in np.unique(genres):
                    copy[genres == genre] = random.permuted(copy[genres == genre], axis=0)
            long = [np.c_[table[1:, 0] + f"-{n}", copy] for n, copy in enumerate(copies)]
            save(folder / "rows" / path.name, np.vstack([table[:1], *long]))


def measure(arguments, repeats=1):
    """The least seconds, CPU seconds and peak MB. A shell stands between, so that the peak is not
    this process's own."""
    figures = []
    for _ in range(repeats):
        start = time.perf_counter()
        timed = ["/usr/bin/time", "-f", "%U %S %M", *map(str, arguments)]
        done = subprocess.run(timed, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True)
        user, system, peak = map(float, done.stderr.splitlines()[-1].split())
        figures.append((time.perf_counter() - start, user + system, peak / 1024))
    return "{:.3f} s, {:.2f} s of CPU, {:.0f} MB".format(*min(figures))


PEER = """
import pickle, sys, time
import pandas as pd
with open(sys.argv[1], "rb") as file:
    forest = pickle.load(file)
start = time.perf_counter()
new = pd.read_csv(sys.argv[2], index_col="id", usecols=["id", *forest.feature_names_in_])
read = time.perf_counter()
votes = forest.predict_proba(new[forest.feature_names_in_])
voted = time.perf_counter()
answers = {"class": forest.classes_[votes.argmax(axis=1)], "probability": votes.max(axis=1)}
pd.DataFrame(answers, index=new.index).to_csv(sys.stdout)
print(f"{time.perf_counter() - start:.3f} s, {voted - read:.3f} s in the forest", file=sys.stderr)
"""


def speed(folder):
    from sklearn.ensemble import RandomForestClassifier

    labels = pd.read_csv(folder / "lmd/labels.csv", index_col="id").genre
    training = pd.read_csv(folder / "lmd/playlists.csv", index_col="id")
    columns = int(np.log2(training.shape[1])) + 1
    forest = RandomForestClassifier(criterion="entropy", max_features=columns, random_state=1)
    (folder / "forest.pickle").write_bytes(
        pickle.dumps(forest.fit(training, labels[training.index]))
    )
    model = folder / "playlists.h5"
    modalfront("train", folder / "lmd/experiment.yaml", "--groups", "playlists", "-o", model)
    head, *lines = (folder / "rows/playlists.csv").read_text().splitlines(keepends=True)
    for rows in [1, 100_000]:
        new = folder / f"new-{rows}.csv"
        with open(new, "w") as out:
            out.write(head)
            out.writelines(f"{n}-{lines[n % len(lines)]}" for n in range(rows))
        peer = [sys.executable, "-c", PEER, folder / "forest.pickle", new]
        print(rows, "rows, modalfront:", measure(command("predict", model, new), 3))
        print(rows, "rows, scikit-learn:", measure(peer, 3))
        inside = [subprocess.run(peer, capture_output=True, text=True).stderr for _ in range(2)]
        print("  once Python, the libraries and the forest are loaded:", min(inside), end="")


if __name__ == "__main__":
    os.makedirs(sys.argv[2], exist_ok=True)
    commands = {each.__name__: each for each in (reproduce, damage, write, speed)}
    commands[sys.argv[1]](Path(sys.argv[2]))
