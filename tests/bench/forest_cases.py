"""Problems for the forest benchmark, and the forests that are timed on them."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np

HERE = Path(__file__).resolve().parent
BUILD = Path(os.environ.get("MODALFRONT_BUILD", HERE.parents[1] / "build")).resolve()
OURS = BUILD / "tests/bin/bench_forests"
PYTHON_FORESTS = [sys.executable, HERE / "peers/python_forests.py"]
FORESTS = {
    "modalfront": [OURS, "single"],
    "oneDAL (sklearnex)": [*PYTHON_FORESTS, "sklearnex"],
    "oneDAL (daal4py)": [*PYTHON_FORESTS, "daal4py"],
    "ranger": ["Rscript", HERE / "peers/ranger.R"],
    "WEKA": ["java", "-cp", "/usr/share/java/weka.jar", HERE / "peers/Weka.java"],
    "scikit-learn": [*PYTHON_FORESTS, "scikit-learn"],
}


def output_of(*command):
    environment = os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    return subprocess.check_output([*map(str, command)], text=True, env=environment).splitlines()


def measure(forest, problems):
    """A forest's seconds and balanced error on each subset of each problem."""
    seconds, errors = [], []
    for problem in problems:
        truth = np.fromfile(problem / "test.labels", np.uint8)
        for line in output_of(*FORESTS[forest], problem):
            time, *predicted = line.split()
            wrong = np.array(predicted, int) != truth
            seconds.append(float(time))
            errors.append(np.mean([wrong[truth == label].mean() for label in set(truth)]))
    return np.array(seconds), np.array(errors)


def search(experiment, out, samples, *options):
    """Our seconds per forest over whole runs, and problems with `samples` of each run's subsets."""
    lines = output_of(OURS, "runs", experiment, "--out", out, "--samples", samples, *options)
    forests, seconds = np.array([line.split("\t")[-2:] for line in lines], float).sum(axis=0)
    return seconds / forests, sorted(out.iterdir())


def write_problem(out, values, labels, train, repeats):
    """The rows that `train` marks against the rest, on all columns."""
    out.mkdir(parents=True)
    for name, rows in (("train", train), ("test", ~train)):
        values[rows].T.astype(float).tofile(out / f"{name}.values")
        labels[rows].astype(np.uint8).tofile(out / f"{name}.labels")
    (out / "subsets").write_text((" ".join(map(str, range(values.shape[1]))) + "\n") * repeats)
    return out


def generated(out, rows, columns, repeats, seed):
    """Two overlapping classes, with half as many test rows as training rows.

    A tenth of the columns carry the class, through shared factors; a fifth are whole numbers.
    """
    random = np.random.default_rng([seed, rows, columns])
    count = rows + max(rows // 2, 20)
    labels = np.arange(count) % 2
    factors = random.normal(size=(count, 5)) + 1.1 * labels[:, None] * random.choice([-1, 1], 5)
    values = random.normal(size=(count, columns))
    values[:, ::10] += factors[:, np.arange(values[:, ::10].shape[1]) % 5]
    values[:, 1::5] = np.round(2 * values[:, 1::5])
    return write_problem(out, values, labels, np.arange(count) < rows, repeats)


def read_mfeat(data):
    """All six views, and the digits."""
    tables = [np.loadtxt(f, delimiter=",", skiprows=1) for f in sorted(data.glob("mfeat/*.csv"))]
    return np.hstack([table[:, :-1] for table in tables]), tables[0][:, -1].astype(int)


def mfeat_digits(out, data, repeats):
    """Two rows in three train."""
    values, labels = read_mfeat(data)
    return write_problem(out, values, labels, np.arange(len(values)) % 3 > 0, repeats)
