"""Problems for the classifier benchmark, and each classifier's counterparts."""

import csv
import re
import time
import warnings
from contextlib import suppress

import numpy as np
from forest_cases import BUILD, FORESTS, output_of, write_problem
from sklearn.decomposition import PCA
from sklearn.ensemble import BaggingClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import RepeatedStratifiedKFold
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier
from threadpoolctl import threadpool_limits

OURS = BUILD / "tests/bin/bench_classify"
J48 = "weka.classifiers.trees.J48"


def read_problem(problem, name):
    labels = np.fromfile(problem / f"{name}.labels", np.uint8)
    values = np.fromfile(problem / f"{name}.values").reshape(-1, len(labels)).T
    return np.ascontiguousarray(values), labels


def parsed(lines):
    """Each problem's seconds and predictions."""
    return [(float(line.split()[0]), np.array(line.split()[1:], int)) for line in lines]


def ours(name):
    return lambda problems: parsed(output_of(OURS, name, *problems))


def weka(name, *options):
    def classify(problems):
        listed = ":".join(map(str, problems))
        return parsed(output_of(*FORESTS["WEKA"], listed, f"weka.classifiers.{name}", *options))

    return classify


def python(steps):
    """`steps` makes a pipeline's steps for a number of columns."""

    def classify(problem):
        (train, labels), (test, _) = (read_problem(problem, name) for name in ("train", "test"))
        pipeline = make_pipeline(*steps(train.shape[1]))
        with threadpool_limits(1), warnings.catch_warnings():
            warnings.simplefilter("ignore", ConvergenceWarning)
            start = time.perf_counter()
            predicted = pipeline.fit(train, labels).predict(test)
            return time.perf_counter() - start, predicted

    return lambda problems: list(map(classify, problems))


def scaled(*steps):
    return python(lambda _: [StandardScaler(), *steps])


def linear(machine, **more):
    return python(lambda width: [StandardScaler(), machine(kernel="linear", C=10 / width, **more)])


def entropy_tree():
    return DecisionTreeClassifier(criterion="entropy", random_state=1)


gaussian = python(lambda _: [GaussianNB()])

# The same method, as far as the peer has it.
COUNTERPARTS = {
    "1nn": ("scikit-learn", scaled(KNeighborsClassifier(1))),
    "knn": ("WEKA", weka("lazy.IBk", "-K", "10", "-X", "-I")),
    "naive_bayes": ("WEKA", weka("bayes.NaiveBayes")),
    "kernel_bayes": ("WEKA", weka("bayes.NaiveBayes", "-K")),
    "svm": ("scikit-learn", scaled(SVC(C=10))),
    "linear_svm": ("scikit-learn", linear(SVC)),
    "tree": ("WEKA", weka("trees.J48")),
    "mlp": ("scikit-learn", scaled(MLPClassifier(95, random_state=1))),
    "adaboost": ("WEKA", weka("meta.AdaBoostM1", "-Q", "-W", J48)),
    "bagging": ("WEKA", weka("meta.Bagging", "-W", J48)),
    "pca+svm": ("scikit-learn", scaled(PCA(0.95), SVC(C=10))),
}


def faster_peers():
    """Relatives that are faster than the counterpart. oneDAL's need scikit-learn-intelex."""
    from sklearnex import neighbors, svm

    return {
        "1nn": ("oneDAL", scaled(neighbors.KNeighborsClassifier(1, n_jobs=1))),
        "knn": ("oneDAL, k = 5", scaled(neighbors.KNeighborsClassifier(5, n_jobs=1))),
        "naive_bayes": ("scikit-learn", gaussian),
        "svm": ("oneDAL", scaled(svm.SVC(C=10, n_jobs=1))),
        "linear_svm": ("oneDAL", linear(svm.SVC, n_jobs=1)),
        "tree": ("scikit-learn", python(lambda _: [entropy_tree()])),
        "bagging": ("scikit-learn", python(lambda _: [BaggingClassifier(entropy_tree())])),
    }


def read_gtzan(data):
    """Without the file's name and the clip's length."""
    with (data / "gtzan/features_30_sec.csv").open(encoding="utf-8") as file:
        rows = np.array(list(csv.reader(file))[1:])
    return rows[:, 2:-1].astype(float), np.unique(rows[:, -1], return_inverse=True)[1]


def read_quartets(data):
    """The numeric columns that experiments/quartets.yaml uses, the composers, and the works."""
    tables = []
    for name, key, skipped in [
        ("jsymbolic-mid", "", ()),
        ("music21-krn", "FileName_0", ("I1_40", "I1_41", "I1_42")),
        ("music21-mid", "FileName_0", ()),
        ("musif-krn", "FileName", ("Id", "WindowId")),
    ]:
        with (data / f"quartets/{name}.csv").open(encoding="utf-8") as file:
            rows = csv.DictReader(file, skipinitialspace=True)
            by_id = {re.search(r"quartets/(.+)\.\w+$", row[key])[1]: row for row in rows}
        ids = sorted(by_id)
        for column in (column for column in by_id[ids[0]] if column not in skipped):
            with suppress(ValueError):
                tables.append([float(by_id[each][column] or "nan") for each in ids])
    works = [re.match(r"[^/]+/[^-.]+", each)[0] for each in ids]
    return np.array(tables).T, [each.split("/")[0] for each in ids], works


def in_halves(folder, values, labels, blocks=None):
    """Writes an experiment whose groups, a and b, are each half of the columns."""
    folder.mkdir(parents=True)
    with (folder / "table.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        width = values.shape[1]
        writer.writerow(
            ["id", "class", "block", *(f"{'ab'[2 * i // width]}_{i}" for i in range(width))]
        )
        for i, (label, row) in enumerate(zip(labels, values.tolist(), strict=True)):
            writer.writerow([f"item{i:05}", label, blocks[i] if blocks else i, *row])
    (folder / "experiment.yaml").write_text(
        "data:\n"
        "  labels: {file: table.csv, id: id, class: class, block: block}\n"
        "  groups:\n"
        "    a: {file: table.csv, id: id, columns: ['a_*']}\n"
        "    b: {file: table.csv, id: id, columns: ['b_*']}\n"
    )
    return folder / "experiment.yaml"


def on_all_columns(combinations):
    """Each study's accuracy, from the rows of that table."""
    return {row["study"]: float(row["accuracy"]) for row in combinations if row["groups"] == "a+b"}


def shuffled(folder, seed, items=100, columns=2000):
    """Generated columns that tell two classes well apart, with the labels then shuffled."""
    random = np.random.default_rng(seed)
    labels = np.arange(items) % 2
    values = random.normal(size=(items, columns))
    values[:, ::10] += labels[:, None]
    return in_halves(folder, values.round(3), random.permutation(labels))


def thirds(out, values, labels, repeats):
    """The problems of a repeated, stratified cross-validation in three folds."""
    folds = RepeatedStratifiedKFold(n_splits=3, n_repeats=repeats, random_state=1)
    return [
        write_problem(out / str(i), values, labels, np.isin(np.arange(len(labels)), train), 1)
        for i, (train, _) in enumerate(folds.split(values, labels))
    ]


def accuracy(classify, problems):
    truth = [np.fromfile(problem / "test.labels", np.uint8) for problem in problems]
    predicted = [each for _, each in classify(problems)]
    return np.mean(np.concatenate(predicted) == np.concatenate(truth))
