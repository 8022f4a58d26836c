"""Studies with other classifiers and measures, and selection studies, from file to report."""

import json
from collections import defaultdict
from statistics import mean
from xml.etree import ElementTree

import h5py
import numpy as np
import pytest
from running import write_experiment
from scipy import stats
from sklearn import metrics
from support import export, modalfront

GROUPS = ", ".join(
    f"{name}: {{file: generated.csv, columns: [{{from: {first}, to: {last}}}]}}"
    for name, first, last in [("a", 3, 8), ("b", 9, 42), ("c", 43, 50), ("d", 51, 82)]
)
MEASURES = {
    "importance": metrics.balanced_accuracy_score,
    "recall": metrics.recall_score,
    "specificity": lambda *pair: metrics.recall_score(*pair, pos_label=0),
    "f1": metrics.f1_score,
}
STUDIES = """[{kind: importance}, {name: recall, kind: importance, measure: recall},
  {name: specificity, kind: importance, measure: specificity, classifier: 1nn},
  {name: f1, kind: importance, measure: f1, classifier: linear_svm, targets: [d, c, b, a]},
  {kind: redundancy, classifier: 1nn},
  {kind: selection, targets: [b, c], always: [a/a0, "d/b3?"]}]"""


def run(folder, studies, status=0):
    arguments = ["--set", f"data.groups={{{GROUPS}}}", "--set", f"studies={studies}"]
    arguments += ["--set", "search.repetitions=2", "--set", "forest.trees=15"]
    experiment = write_experiment(folder)
    return modalfront("run", experiment, "-o", folder / "s.h5", *arguments, status=status)


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    folder = tmp_path_factory.mktemp("methods")
    (folder / "summary.txt").write_text(run(folder, STUDIES).stdout)
    return folder / "s.h5"


def test_errors_are_one_minus_the_measure_as_scikit_learn_has_it(store):
    with h5py.File(store) as file:
        counts = file["fronts"][:]
    for row, point in zip(export(store, "fronts"), counts, strict=True):
        if row["study"] not in MEASURES or row["split"] != "1" or row["repetition"] != "1":
            continue
        positives, negatives = point["test_positives"], point["test_negatives"]
        truth = np.repeat([1, 0], [positives, negatives])
        said = truth.copy()
        said[: point["test_false_negatives"]] = 0
        said[positives : positives + point["test_false_positives"]] = 1
        assert float(row["test_error"]) == pytest.approx(1 - MEASURES[row["study"]](truth, said))


def test_only_studies_of_one_method_lend_each_other_errors(store):
    for row in export(store, "summary"):
        assert row["alone_error" if row["study"] == "redundancy" else "without_error"] == ""


def test_rankings_and_their_agreement_are_scipys(store):
    errors, scores = defaultdict(dict), defaultdict(dict)
    for row in export(store, "summary"):
        errors[row["study"], row["class"]][row["group"]] = round(float(row["pure_error"]), 12)
        scores[row["study"], row["class"]][row["group"]] = -round(float(row["score"]), 12)

    def ranks(figures, study, name):
        return stats.rankdata([figures[study, name][group] for group in "abcd"])

    rankings = export(store, "rankings")
    assert len(rankings) == 4 * 3 * 4
    for row in rankings:
        for column, figures in ("error_rank", errors), ("score_rank", scores):
            expected = ranks(figures, row["study"], row["class"])["abcd".index(row["group"])]
            assert float(row[column]) == expected
    agreements = export(store, "ranking_agreement")
    assert len(agreements) == 6 * 3
    for row in agreements:
        for column, figures in ("score_tau", scores), ("error_tau", errors):
            own, other = (ranks(figures, row[key], row["class"]) for key in ("study", "other"))
            tau = stats.kendalltau(own, other).correlation
            assert float(row[column] or "nan") == pytest.approx(tau, nan_ok=True)
        assert int(row["same_first"]) == any((own == own.min()) & (other == other.min()))


def test_the_curve_of_a_selection_follows_from_its_fronts(store):
    fronts = defaultdict(lambda: defaultdict(list))
    always = {"a/a0", *(f"d/b3{digit}" for digit in range(10))}
    for row in export(store, "fronts"):
        if row["study"] == "selection":
            fronts[row["class"]][row["split"], row["repetition"]].append(row)
            features = set(json.loads(row["features"]))
            assert always <= features and {name[0] for name in features - always} <= {"b", "c"}
    curve = export(store, "selection_by_size")
    assert {row["class"] for row in curve} == set(fronts) == {"c0", "c1", "c2"}
    for row in curve:
        picked = [
            min(
                (point for point in front if int(point["size"]) <= int(row["at_most"])),
                key=lambda point: float(point["validation_error"]),
            )
            for front in fronts[row["class"]].values()
        ]
        for column in "size", "validation_error", "test_error":
            assert float(row[column]) == pytest.approx(mean(float(p[column]) for p in picked))


def test_the_summary_and_the_report_show_both(store, tmp_path):
    summary = " ".join((store.parent / "summary.txt").read_text().split())
    modalfront("report", store, "-o", tmp_path)
    page = (tmp_path / "index.html").read_text()
    for text in summary, page:
        assert "agree on the best group alone for" in text
        assert "In the selection study “selection”" in text
        assert "with linear_svm and 1 − F1 as the error" in text
    for figure in "ranks-1.svg", "sizes-selection/c0.svg":
        ElementTree.parse(tmp_path / "figures" / figure)
        assert (tmp_path / "figures" / figure).read_text().strip() in page


def test_a_store_refuses_a_study_whose_method_changed(store):
    message = run(store.parent, STUDIES.replace("measure: recall", "measure: f1"), 2).stderr
    assert "studies.recall.kind: importance with measure recall in" in message


@pytest.mark.parametrize(
    ("study", "message"),
    [
        ("kind: importance, classifier: tre", "classifier must be"),
        ("kind: importance, measure: accuracy", "balanced_error"),
        ("kind: importance, tolerance: 0.1", "tolerance"),
        ("kind: selection, always: [a3]", "did you mean 'a/a3'"),
        ("kind: selection, always: [a], without: [a]", "`without` takes away"),
        ("kind: selection, always: [a], targets: [a]", "nothing to select"),
        ("kind: combinations, targets: [a]", "only one group"),
        ("kind: combinations, targets: [a, b], cost: {a: 1}", "needs the key 'b'"),
        ("kind: combinations, targets: [a, b], cost: {a: 1, b: -2}", "cost.b"),
    ],
)
def test_a_wrong_key_is_named(tmp_path, study, message):
    assert message in run(tmp_path, f"[{{{study}}}]", 2).stderr
