"""Measures the readers and the generated data.

readers.py write DIR [MB] [COLUMNS]   a generated CSV and its experiment (default 500 and 1000)
readers.py load DIR                   `check` against pandas.read_csv: seconds and peak memory
readers.py bombs                      seconds to refuse each bomb under a 1 GB cap
readers.py synth                      scikit-learn's forest on each group of what `synth` writes
readers.py weka WEKA_JAR              every ARFF file under $MODALFRONT_DATA against WEKA
"""

import itertools
import os
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import numpy as np
import pandas as pd

sys.path.insert(0, str(Path(__file__).parents[1] / "system"))
import test_formats  # noqa: E402
from inputs import frame, show, values  # noqa: E402
from support import command, modalfront, real_data  # noqa: E402


def write(folder, megabytes=500, columns=1000):
    folder, columns = Path(folder), int(columns)
    folder.mkdir(parents=True, exist_ok=True)
    random = np.random.default_rng(1)
    # Formatting every number anew would take minutes, so the cells are drawn from a pool.
    pool = np.array([f"{x:.6f}" for x in random.normal(size=100_000)], dtype=object)
    rows = 0
    with open(folder / "large.csv", "w") as out:
        print("id,class", *(f"{'ab'[c % 2]}{c}" for c in range(columns)), sep=",", file=out)
        while rows % 100 or out.tell() < int(megabytes) * 10**6:
            cells = ",".join(pool[random.integers(len(pool), size=columns)].tolist())
            out.write(f"track{rows},genre{rows % 5},{cells}\n")
            rows += 1
    (folder / "bytes").write_text(str(8 * rows * columns))
    (folder / "experiment.yaml").write_text("""\
data:
  labels: {file: large.csv, id: id, class: class}
  groups: {a: {file: large.csv, columns: "a*"}, b: {file: large.csv, columns: "b*"}}
""")


def measure(arguments):
    start = time.perf_counter()
    child = subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True)
    output = child.stdout.read()
    _, status, used = os.wait4(child.pid, 0)
    assert status == 0
    return time.perf_counter() - start, used.ru_maxrss * 1024, output


def load(folder):
    folder = Path(folder)
    matrix = int((folder / "bytes").read_text())
    print(
        f"file {(folder / 'large.csv').stat().st_size / 1e6:.0f} MB, matrix {matrix / 1e6:.0f} MB"
    )
    script = (
        "import pandas,sys,time;t=time.time();pandas.read_csv(sys.argv[1]);print(time.time()-t)"
    )
    for _ in range(2):
        ours, peak, _ = measure(command("check", folder / "experiment.yaml", "--no-estimate"))
        _, their_peak, theirs = measure([sys.executable, "-c", script, folder / "large.csv"])
        print(f"modalfront check {ours:.2f} s, {peak / matrix:.2f} x the matrix; ", end="")
        print(f"read_csv alone {float(theirs):.2f} s, {their_peak / matrix:.2f} x")


def bombs():
    with tempfile.NamedTemporaryFile() as file:
        for name, (verb, content, message) in test_formats.bombs().items():
            Path(file.name).write_bytes(content)
            start = time.perf_counter()
            done = test_formats.refuse_in_a_gigabyte(verb, file.name)
            assert done.returncode == 2 and message in done.stderr, done.stderr
            print(f"{name}: refused in {time.perf_counter() - start:.2f} s")


def synth():
    from sklearn.ensemble import RandomForestClassifier
    from sklearn.metrics import balanced_accuracy_score

    for shape in ["slac", "lmd"]:
        with tempfile.TemporaryDirectory() as folder:
            modalfront("synth", "--shape", shape, folder)
            table = values(f"{folder}/experiment.yaml")
            genres = pd.read_csv(f"{folder}/labels.csv").genre.to_numpy()
        errors = defaultdict(lambda: defaultdict(float))
        for genre, split in itertools.product(sorted(set(genres)), [1, 2, 3]):
            positive, test = genres == genre, (table.fold == (split + 1) % 3 + 1).to_numpy()
            sides = [
                np.flatnonzero((table.fold == split) & (positive == side)) for side in (True, False)
            ]
            train = [*sides[0], *np.random.default_rng(1).permutation(sides[1])[: len(sides[0])]]
            for group in ["audio/", "model/", "symbolic/", "playlists/", "lyrics/", "covers/", "/"]:
                x = table.filter(like=group).to_numpy()
                forest = RandomForestClassifier(
                    criterion="entropy", max_features="log2", random_state=1
                )
                guess = forest.fit(x[train], positive[train]).predict(x[test])
                error = 1 - balanced_accuracy_score(positive[test], guess)
                errors[group[:-1] or "all"][genre] += error / 3
        print(f"Generated {shape}, mean balanced test error:\n{pd.DataFrame(errors).round(2)}")


def weka(jar):
    for path in sorted(real_data().rglob("*.arff")):
        saver = [
            "java",
            "-cp",
            jar,
            "weka.filters.unsupervised.instance.SparseToNonSparse",
            "-i",
            path,
        ]
        done = subprocess.run(saver, capture_output=True, text=True)
        text = done.stdout
        if done.stderr.strip():
            print(
                f"{path.name}: WEKA refuses it; ours: {modalfront('show', path, status=2).stderr}",
                end="",
            )
            continue
        ours, rows = show(path), text.split("@data")[1].strip()
        assert ours.shape[1] == text.count("\n@attribute "), path
        if rows:
            rows = rows.replace("\\n", " ").replace("\\t", " ")
            theirs = frame(rows, header=None, quotechar="'", escapechar="\\", na_values="?")
            assert ours.shape == theirs.shape, path
            for (name, mine), (_, other) in zip(ours.items(), theirs.items(), strict=True):
                if mine.dtype.kind in "if":  # WEKA prints six decimals.
                    np.testing.assert_allclose(mine, other.astype(float), atol=1e-6, err_msg=name)
                else:
                    words = [
                        [cell.lstrip("'").split() for cell in side.fillna("")]
                        for side in (mine, other)
                    ]
                    assert words[0] == words[1], (path, name)
        print(f"{path.name}: {ours.shape} equal")


if __name__ == "__main__":
    {f.__name__: f for f in [write, load, bombs, synth, weka]}[sys.argv[1]](*sys.argv[2:])
