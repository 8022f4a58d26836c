"""Choosing a point, the rows that a model learns from, and its file."""

import time

import h5py
import numpy as np
import pytest
from inputs import frame
from sklearn.metrics import accuracy_score, balanced_accuracy_score
from support import ROOT, modalfront
from training import Models, error_of, facts, features, mistakes, stored_points, tables

FIXTURE = ROOT / "tests/store/fixtures/model-format-1"


@pytest.fixture
def project(tmp_path):
    return Models(tmp_path)


@pytest.fixture(scope="module")
def studied(tmp_path_factory):
    project = Models(tmp_path_factory.mktemp("studied"))
    project.experiment["studies"] = [
        {"kind": "importance"},
        {"kind": "redundancy"},
        {"kind": "selection", "classifier": "1nn", "measure": "f1"},
    ]
    project.experiment["search"] = {
        "population": 10,
        "generations": 40,
        "repetitions": 2,
        "null_runs": 0,
        "permutations": 0,
    }
    project.store = project.folder / "store.h5"
    modalfront("run", project.save(), "-o", project.store, "--threads", 1)
    project.splits = frame(modalfront("export", project.store, "splits").stdout)
    project.fronts = stored_points(project.store)
    return project


@pytest.mark.parametrize(
    ("name", "split", "options", "groups"),
    [
        ("a", 1, [], {"one", "two"}),
        ("b", 2, ["--pure", "one"], {"one"}),
        ("c", 3, ["--without", "one"], {"two"}),
        ("a", 2, ["--knee", "--target", "two"], None),
        ("c", 1, ["--knee"], None),
        ("a", 3, ["--study", "selection"], None),
        ("b", 3, ["--knee", "--target", "one", "--study", "redundancy"], None),
    ],
)
def test_a_point_repeats_its_stored_test_error(studied, name, split, options, groups):
    point = ["--store", studied.store, "--class", name, "--split", split, *options]
    said = studied.train(*point, "--rows", "split")
    known, used = facts(studied.model), features(studied.model)
    fronts = studied.fronts[(studied.fronts["class"] == name) & (studied.fronts.split == split)]
    (stored,) = fronts[
        (fronts.study == known["study"])
        & (fronts.group == known["target"])
        & (fronts.repetition == int(known["repetition"]))
        & fronts.features.map(lambda names: names == used)
    ].itertuples()
    answers = studied.predict("--data-dir", ".", "--missing-items", "impute")
    counts = mistakes(answers, studied.splits, name, split)
    assert counts == stored.test_counts
    error = error_of(counts, "f1" if stored.study == "selection" else "balanced_error")
    assert f", {error:.4f}. Of the test fold" in said
    if groups:
        fits = fronts.features.map(lambda names: {name[:3] for name in names} <= groups)
        fits &= fronts.study != "selection"  # Its measure is another.
        assert stored.validation_error == fronts[fits].validation_error.min()

    said = studied.train(*point)
    assert features(studied.model) == used
    assert "this model has no test error" in said
    assert "30 of the class's 30 items and 30 of the 60 others" in said


def test_medians_come_from_the_training_rows_alone(studied):
    studied.train("--class", "a", "--rows", "split", "--split", 2)
    rows = studied.splits.query("`class` == 'a' and split == 2 and role == 'train'").id
    with h5py.File(studied.model) as file:
        medians = file["columns"]["median"]
    assert np.allclose(medians, studied.values().loc[rows, features(studied.model)].median())


def test_other_data_and_unclear_wishes_are_refused(studied):
    def refusal(*options):
        return studied.train("--store", studied.store, *options, status=2)

    changed = studied.tables["two"].copy()
    changed.loc[0, "w"] = 9
    studied.write("changed.csv", changed)
    assert "data.groups.two" in refusal("--class", "a", "--set", "data.groups.two.file=changed.csv")
    assert "--class: a, b, c" in refusal()
    assert "--target: one, two" in refusal("--class", "a", "--knee", "--study", "importance")
    assert "no finished run" in refusal("--class", "a", "--repetition", 3)
    assert "from 1 to 3" in refusal("--class", "a", "--split", 4)
    assert "the groups are one, two" in refusal("--class", "a", "--without", "three")


def test_no_store_or_input_is_replaced(studied):
    for name in ["store.h5", "one.csv", "experiment.yaml"]:
        path = studied.folder / name
        studied.save()
        before = path.read_bytes()
        done = modalfront("train", studied.save(), "-o", path, status=2)
        assert "left as it is" in done.stderr
        assert path.read_bytes() == before
    modalfront("train", studied.save(), "-o", f"{studied.store}.journal", status=2)
    studied.train()
    before = studied.model.read_bytes()
    studied.train("--class", "nothing", status=2)
    modalfront("run", studied.save(), "-o", studied.model, status=2)
    assert studied.model.read_bytes() == before
    assert not list(studied.folder.glob("*.draft"))


def test_cross_validation_is_that_of_models_trained_on_the_other_folds(project):
    folds = project.values().fold
    labels = project.tables["labels"].set_index("id")
    project.labels["fold"] = "fold"
    project.write("labels.csv", labels.join(folds).reset_index())
    project.train()
    known = facts(project.model)
    said = labels["class"].copy()
    del project.labels["fold"]
    for fold in (1, 2, 3):
        project.write("labels.csv", labels[folds != fold].reset_index())
        project.train("--no-estimate")
        said[folds == fold] = project.predict("one.csv", "two.csv")["class"]
    assert float(known["cross_validated_accuracy"]) == accuracy_score(labels["class"], said)
    assert float(known["cross_validated_error"]) == pytest.approx(
        1 - balanced_accuracy_score(labels["class"], said)
    )


def test_levels_and_several_labels(project):
    labels = project.tables["labels"]
    project.write(
        "labels.csv", labels.assign(top=labels["class"].map({"a": "P", "b": "P", "c": "Q"}))
    )
    project.labels["parent"] = "top"
    assert "3 classes (a, b, c)" in project.train("--groups", "one+two")
    assert "2 classes (P, Q)" in project.train("--parents")
    project.train("--class", "P", "--groups", "one")
    assert set(project.predict("one.csv")["class"]) == {"P", "not P"}

    del project.labels["parent"]
    project.write("labels.csv", labels.replace({"c": "['a', 'b']"}))
    assert "with --class" in project.train(status=2)
    assert "30 of the class's 60 items and 30 of the 30 others" in project.train("--class", "a")


@pytest.mark.parametrize(
    "classifier", ["knn", "pca+svm", "kernel_bayes", "mlp", "adaboost", "auto"]
)
def test_any_classifier_answers_from_its_file_as_it_did_in_training(studied, classifier):
    said = studied.train("--class", "b", "--rows", "split", "--classifier", classifier)
    answers = studied.predict("--data-dir", ".")
    assert error_of(mistakes(answers, studied.splits, "b", 1)) == float(
        facts(studied.model)["test_error"]
    )
    assert classifier in said


def test_a_set_of_groups_is_named_as_a_combinations_study_prints_it(project):
    project.data["groups"]["one+two"] = {"file": "one.csv", "columns": "x"}
    project.data["groups"]["c++"] = {"file": "one.csv", "columns": "y"}
    for typed, groups in [
        ("one+two", {"one", "two"}),
        (r"one+one\+two", {"one", "one+two"}),
        ("c++", {"c++"}),
    ]:
        project.train("--no-estimate", "--groups", typed)
        assert {name.split("/")[0] for name in features(project.model)} == groups


def test_the_same_data_gives_the_same_file(project):
    project.train()
    first = project.model.read_bytes()
    time.sleep(1)  # HDF5 can stamp its objects with the second.
    project.train()
    assert project.model.read_bytes() == first
    assert "one: 3 columns of a table like one.csv" in modalfront("show", project.model).stdout


def test_a_cut_or_damaged_file_is_refused_or_gives_the_same_answers(project):
    project.train()
    whole, right = project.model.read_bytes(), project.ask("--data-dir", ".").stdout
    random = np.random.default_rng(1)
    for length in [0, 5, 48, len(whole) - 1, *random.integers(0, len(whole), 12)]:
        project.model.write_bytes(whole[:length])
        assert "cut off" in project.refuses("--data-dir", ".")
    refused = 0
    for place in random.integers(0, len(whole), 60):
        project.model.write_bytes(whole[:place] + bytes([whole[place] ^ 16]) + whole[place + 1 :])
        try:
            assert project.ask("--data-dir", ".").stdout == right
        except AssertionError:
            assert "model.h5" in project.refuses("--data-dir", ".")
            refused += 1
    assert refused > 30


def test_foreign_newer_and_edited_files_are_refused(studied):
    def edited(edit):
        studied.train()
        with h5py.File(studied.model, "r+") as file:
            edit(file)
        message = studied.refuses("--data-dir", ".")
        studied.model.unlink()
        return message

    def misdirect(file):
        columns = file["columns"][:]
        columns["heading"][0] = 99
        file["columns"][:] = columns

    assert "upgrade" in edited(lambda file: file.attrs.modify("modalfront_model_format", 2))
    assert "not a model" in edited(lambda file: file.attrs.pop("modalfront_model_format"))
    assert "damaged" in edited(misdirect)
    assert "damaged" in edited(lambda file: file["arrays"].clear())
    assert "is a store" in modalfront("predict", studied.store, status=2).stderr
    assert "no HDF5 file" in modalfront("predict", studied.save(), status=2).stderr


@pytest.mark.parametrize(
    "model",
    [path.with_suffix(".h5") for path in sorted(FIXTURE.glob("*.csv"))],
    ids=lambda path: path.stem,
)
def test_a_model_of_format_1_still_gives_its_answers(model):
    done = modalfront(
        "predict", model, "--data-dir", FIXTURE, "--items", FIXTURE / "labels.txt", "--all"
    )
    assert done.stdout == model.with_suffix(".csv").read_text()


@pytest.mark.parametrize("classifier", ["forest", "pca+svm", "auto"])
def test_no_value_of_a_validation_or_test_row_reaches_a_split_s_model(
    studied, tmp_path, classifier
):
    def learned(project):
        project.train("--class", "a", "--rows", "split", "--classifier", classifier)
        with h5py.File(project.model) as file:
            arrays = {name: list(array[:]) for name, array in file["arrays"].items()}
            return arrays, list(file["columns"]["median"])

    rows = studied.splits.query("`class` == 'a' and split == 1 and role == 'train'").id
    changed = Models(tmp_path)
    for name, other in tables(seed=1).items():
        if name == "labels":
            continue
        own, numbers = changed.tables[name], other.select_dtypes("number").columns
        other[numbers] = 100 * other[numbers] + 7
        changed.write(f"{name}.csv", own.where(own.id.isin(rows), other))
    assert learned(changed) == learned(studied)
