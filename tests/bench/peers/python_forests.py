"""scikit-learn's and oneDAL's forests. Usage: python_forests.py NAME PROBLEM"""

import sys
import time
from pathlib import Path

import numpy as np


def scikit_learn(train, labels, test, k, seed):
    from sklearn.ensemble import RandomForestClassifier

    forest = RandomForestClassifier(100, criterion="entropy", max_features=k, random_state=seed)
    return forest.fit(train, labels).predict(test)


def sklearnex(train, labels, test, k, seed):
    """oneDAL as its users call it, which bins the values."""
    from sklearnex.ensemble import RandomForestClassifier

    forest = RandomForestClassifier(100, max_features=k, n_jobs=1, random_state=seed)
    return forest.fit(train, labels).predict(test)


def daal4py(train, labels, test, k, seed):
    """oneDAL without the wrapper's checks or bins, which is faster on few rows."""
    import daal4py as daal

    daal.daalinit(1)
    common = {"nClasses": int(labels.max()) + 1, "fptype": "float"}
    trainer = daal.decision_forest_classification_training(
        nTrees=100,
        featuresPerNode=k,
        bootstrap=True,
        engine=daal.engines_mcg59(seed=seed),
        **common,
    )
    model = trainer.compute(train, labels.astype(np.float32)[:, None]).model
    return daal.decision_forest_classification_prediction(**common).compute(test, model).prediction


def main(name, problem):
    predict = {"scikit-learn": scikit_learn, "sklearnex": sklearnex, "daal4py": daal4py}[name]
    labels = np.fromfile(problem / "train.labels", np.uint8)
    train = np.fromfile(problem / "train.values").reshape(-1, len(labels)).T
    test = np.fromfile(problem / "test.values").reshape(train.shape[1], -1).T
    warm_up = np.eye(10, dtype=np.float32)
    predict(warm_up, np.arange(10) % 2, warm_up, 1, 1)
    for seed, line in enumerate((problem / "subsets").read_text().splitlines(), 1):
        subset = np.array(line.split(), int)
        rows, queries = (np.ascontiguousarray(x[:, subset], np.float32) for x in (train, test))
        start = time.perf_counter()
        predicted = predict(rows, labels, queries, len(subset).bit_length(), seed)
        print(time.perf_counter() - start, *predicted.ravel().astype(int))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
