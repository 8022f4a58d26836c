"""The classifiers beside scikit-learn's, and inside studies that are scheduled in any way."""

import json
import re
import subprocess
import sys

import numpy as np
import pytest
from running import beside, contents, size, started, wait_until, write_experiment
from support import ENVIRONMENT, ROOT, command, export, modalfront, real_data

sys.path.append(str(ROOT / "tests/bench"))
import classifier_cases as cases  # noqa: E402
from forest_cases import generated  # noqa: E402


@pytest.fixture(scope="module")
def problem(tmp_path_factory):
    return generated(tmp_path_factory.mktemp("generated") / "problem", 600, 20, 1, seed=1)


@pytest.mark.parametrize("name", ["1nn", "svm", "linear_svm", "pca+svm", "naive_bayes"])
def test_predictions_are_nearly_all_scikit_learn_s(problem, name):
    peer = cases.gaussian if name == "naive_bayes" else cases.COUNTERPARTS[name][1]
    (_, ours), (_, theirs) = (classify([problem])[0] for classify in (cases.ours(name), peer))
    assert np.mean(ours == theirs) > 0.97


# WEKA 3.6's, from `tests/bench/classifiers.py accuracy`; the perceptron's is scikit-learn's.
ON_GTZAN = {
    "knn": 0.685,
    "naive_bayes": 0.537,
    "kernel_bayes": 0.539,
    "tree": 0.507,
    "mlp": 0.740,
    "adaboost": 0.637,
    "bagging": 0.620,
}


def test_accuracies_on_gtzan_are_the_counterparts(tmp_path):
    problems = cases.thirds(tmp_path, *cases.read_gtzan(real_data()), 3)
    ours = {name: cases.accuracy(cases.ours(name), problems) for name in ON_GTZAN}
    assert ours == pytest.approx(ON_GTZAN, abs=0.02)


def test_auto_scores_at_chance_on_shuffled_labels(tmp_path):
    store = tmp_path / "store.h5"
    studies = "studies=[{kind: combinations, classifier: auto, folds: 5}]"
    modalfront("run", cases.shuffled(tmp_path / "data", seed=1), "-o", store, "--set", studies)
    # Three standard errors of a hundred coin tosses.
    accuracy = cases.on_all_columns(export(store, "combinations"))["combinations"]
    assert accuracy == pytest.approx(0.5, abs=0.15)


def test_stores_do_not_depend_on_ranks_threads_or_interruptions(tmp_path):
    searches = [
        {"name": f"s{i}", "kind": "importance", "classifier": name, "classes": ["c0"]}
        for i, name in enumerate(["1nn", "linear_svm", "pca+knn"])
    ]
    studies = [*searches, {"kind": "combinations", "classifier": "auto", "folds": 3}]
    experiment = write_experiment(tmp_path, generations=60, repetitions=1)
    run = ["run", experiment, "--set", f"studies={json.dumps(studies)}", "-o"]
    plain, spread, stopped = (tmp_path / f"{name}.h5" for name in ("plain", "spread", "stopped"))
    modalfront(*run, plain, "--threads", 1)
    modalfront(*run, spread, "--threads", 2, ranks=3)
    assert contents(spread) == contents(plain)

    with started(*run, stopped, "--threads", 1) as process:
        wait_until(lambda: size(beside(stopped, "journal")) > 3000)
        process.terminate()
        assert process.wait() == 3
    modalfront(*run, stopped, "--threads", 2)
    assert contents(stopped) == contents(plain)


def test_a_study_past_a_classifier_s_limit_is_refused_before_it_starts(tmp_path):
    studies = "studies=[{kind: combinations, classifier: exhaustive+svm}]"
    refusal = modalfront("check", write_experiment(tmp_path), "--set", studies, status=2)
    assert "exhaustive takes at most 12 columns, not 80" in refusal.stderr


@pytest.mark.parametrize("study", ["kind: combinations, folds: 2", "kind: importance"])
def test_check_counts_an_svm_s_kernel_in_a_thread_s_memory(tmp_path, study):
    items = 6000
    random = np.random.default_rng(1)
    labels = random.integers(2, size=items)
    table = np.column_stack([labels, random.normal(size=(items, 2)) + labels[:, None]])
    np.savetxt(tmp_path / "generated.csv", table, "%.4f", ",", header="class,x,y", comments="")
    (tmp_path / "study.yaml").write_text(f"""
data:
  labels: {{file: generated.csv, class: class}}
  groups: {{x: {{file: generated.csv, columns: [x]}}, y: {{file: generated.csv, columns: [y]}}}}
search: {{population: 2, generations: 1, repetitions: 1, null_runs: 0, permutations: 0}}
studies: [{{{study}, classifier: svm}}]""")
    shown = modalfront("check", "study.yaml", cwd=tmp_path).stdout
    said = int(re.search(r"(\d+) MB for each of its threads", shown)[1])
    run = command("run", "study.yaml", "-o", "study.h5", "--threads", 1)
    timed = ["time", "-f", "%M", *run]
    done = subprocess.run(timed, cwd=tmp_path, env=ENVIRONMENT, capture_output=True, check=True)
    peak = int(done.stderr.split()[-1]) / 1000
    assert 0.6 * peak < said < 2.5 * peak
