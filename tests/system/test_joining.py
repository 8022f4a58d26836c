"""From tables to one data set: ids, labels, folds, encodings and the guards."""

import unicodedata

import numpy as np
import pandas as pd
import pytest
from inputs import ITEMS, Project, class_sizes, features, ids, labels
from support import modalfront


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


def test_rows_join_by_id_in_any_order_and_spelling(project):
    project.write("labels.csv", labels(id=[f"{i:03}" for i in range(ITEMS)]))
    project.write("one.csv", features("x").assign(id=np.arange(ITEMS, dtype=float))[::-1])
    project.write("two.csv", features("z").assign(id=[f"C:\\a\\{i}.mid" for i in range(ITEMS)]))
    assert "no id of" in project.refusal()
    project.two["id"] = {"column": 1, "pattern": r"(\d+)\.mid"}
    found = project.values()
    assert found.index[7] == "007"
    assert list(found["one/x"]) == list(found["two/z"]) == list(features("x").x)


def test_sorting_the_labels_changes_neither_the_items_nor_their_folds(project):
    project.labels["block"] = "artist"
    table = labels(artist=[f"artist {i // 2}" for i in range(ITEMS)])
    project.write("labels.csv", table)
    short = ["--set", "search={generations: 1, repetitions: 1, null_runs: 0, permutations: 0}"]
    store = project.folder / "store.h5"
    modalfront("run", project.save(), "-o", store, *short)
    project.write("labels.csv", table.sample(frac=1, random_state=1))
    # Other items, blocks or folds would be refused.
    modalfront("run", project.save(), "-o", store, *short)


def test_long_ids_and_accents_match_exactly(project):
    names = [f"{2**60 + i}" for i in range(ITEMS - 1)] + ["Forró"]
    project.write("labels.csv", labels(id=names))
    for file in ["one.csv", "two.csv"]:
        decomposed = [unicodedata.normalize("NFD", name) for name in names]
        project.write(file, features("x").assign(id=decomposed)[::-1])
    assert list(project.values()["one/x"]) == list(features("x").x)


def test_an_id_that_differs_in_case_is_never_dropped_silently(project):
    project.write("one.csv", features("x").replace({"t3": "T3"}))
    project.data["missing_items"] = "drop"
    assert "one.csv:5: the id 'T3' differs only in case or spaces from 't3'" in project.refusal()


def test_row_order_joins_only_when_asked_or_without_ids(project):
    project.write("two.csv", features("z", "w").drop(columns="id"))
    assert "`join: order`" in project.refusal()
    project.two["join"] = "order"
    assert list(project.values()["two/z"]) == list(features("z", "w").z)
    project.write("two.csv", features("z", "w").drop(columns="id")[1:])
    assert "has 35 rows" in project.refusal()


def test_missing_items_stop_the_run_or_are_dropped_or_imputed(project):
    one = features("x", "y")[1:].copy()
    one.loc[1, ["x", "y"]] = np.nan
    one.loc[2, "x"] = np.nan
    project.write("one.csv", one)
    assert all(word in project.refusal() for word in ["t0, t1)", ": drop", ": impute"])
    project.data["missing_items"] = "drop"
    assert list(project.values().index) == ids()[2:]
    project.data["missing_items"] = "impute"
    assert list(project.values()["one/x"].isna()[:4]) == [True, True, True, False]
    assert "5 missing values" in project.check()


def test_columns_are_encoded_dropped_or_left_out(project):
    mode = ["minor", "major", None, "minor"] * 9
    one = features("x").assign(mode=mode, same=7, title=[f"Song no {i}" for i in range(ITEMS)])
    project.write("one.csv", one.assign(key=[1, 5] * 18, **{"class": labels()["class"]}))
    project.one["nominal"] = ["key"]
    found = project.values().filter(like="one/")
    assert [name[4:] for name in found] == ["x", "mode=major", "mode=minor", "key=1", "key=5"]
    np.testing.assert_array_equal(found["one/mode=minor"][:3], [1, 0, np.nan])
    assert "1 constant column: same" in project.check()
    assert "free text or dates: 'title'" in project.check()


def test_a_stray_word_is_an_error_that_names_its_cell(project):
    one = features("x", "y").astype(str)
    one.loc[20, "y"] = "#DIV/0!"
    project.write("one.csv", one)
    assert "one.csv:22: '#DIV/0!' in column 'y' is not a number" in project.refusal()
    project.one["missing"] = ["#DIV/0!"]
    assert project.values()["one/y"].isna().sum() == 1


def test_text_in_another_encoding_is_refused_only_where_it_is_used(project):
    table = labels(note="é")
    table.to_csv(project.folder / "labels.csv", index=False, encoding="cp1252")
    project.check()
    table.replace({"a": "Forró"}).to_csv(
        project.folder / "labels.csv", index=False, encoding="cp1252"
    )
    assert "labels.csv:2" in project.refusal() and "`encoding: windows-1252`" in project.refusal()
    project.labels["encoding"] = "windows-1252"
    assert "Forró" in class_sizes(project.check())


def test_files_stack_and_stand_side_by_side(project):
    expected = project.values()
    one = features("x", "y")
    project.write("part/1.csv", one[20:])
    project.write("part/2.csv", one[:20][["y", "id", "x"]])
    project.one["file"] = "part/*.csv"
    assert project.values().equals(expected)
    project.data["groups"]["two"] = {"parts": [{"file": "two.csv"}, {"file": "two.csv"}]}
    assert "`prefix`" in project.refusal()
    project.data["groups"]["two"]["parts"][1]["prefix"] = "again_"
    assert list(project.values()["two/again_z"]) == list(expected["two/z"])


def test_windows_are_an_error_until_aggregated_as_pandas_does(project):
    windows = pd.concat([features("x", "y", seed=seed) for seed in range(3)])
    statistics = windows.groupby("id", sort=False).agg(["mean", "std", "median"]).to_numpy()
    project.write("one.csv", windows)
    assert "`aggregate: [mean, sd]`" in project.refusal()
    project.one["aggregate"] = ["mean", "sd", "median"]
    np.testing.assert_allclose(project.values().filter(like="one/"), statistics, rtol=1e-12)
    for name, rows in windows.groupby("id"):
        project.write(f"tracks/{name}.csv", rows.drop(columns="id"))
    project.one |= {"file": "tracks/*.csv", "id": {"path": r"(\w+)\.csv"}}
    np.testing.assert_allclose(project.values().filter(like="one/"), statistics, rtol=1e-12)


def test_labels_that_differ_in_case_are_refused_merged_or_kept(project):
    project.write("labels.csv", labels(**{"class": ["Rock", " Rock ", "rock", "Pop"] * 9}))
    assert "labels.csv:4: the class 'rock' differs only in case" in project.refusal()
    project.labels["spelling"] = "merge"
    assert class_sizes(project.check()) == {"Pop": 9, "Rock": 27}
    project.labels["spelling"] = "keep"
    assert class_sizes(project.check()) == {"Pop": 9, "Rock": 18, "rock": 9}


def test_parents_come_from_a_column_or_a_taxonomy(project):
    project.write("labels.csv", labels(top=["a", "a", "d"] * 12))
    project.labels["parent"] = "top"
    expected = {"a": 24, "a/a": 12, "b": 12, "d": 12, "c": 12}
    assert class_sizes(project.check()) == expected
    project.write("taxonomy.csv", "class,parent\nb,middle\nmiddle,top\na,top\nc,\n")
    del project.labels["parent"]
    project.labels["taxonomy"] = "taxonomy.csv"
    assert class_sizes(project.check()) == {"c": 12, "top": 24, "a": 12, "b": 12}


def test_several_labels_come_from_lists_or_indicators(project):
    expected = {"a": 18, "b": 18}
    project.write("labels.csv", labels(**{"class": ["['a', 'b']", '["a"]', "[b]", "[]"] * 9}))
    assert class_sizes(project.check()) == expected
    assert "36 items" in project.check() and "several labels" in project.check()
    project.write("labels.csv", labels(**{"class": ["a; b", "a", "b", ";"] * 9}))
    assert "looks like a list" in project.refusal()
    project.labels["class"] = {"column": "class", "separator": ";"}
    assert class_sizes(project.check()) == expected
    project.write("labels.csv", labels(a=[1, 1, 0, 0] * 9, b=[True, False] * 18))
    del project.labels["class"]
    project.labels["classes"] = [{"from": "a", "to": -1}]
    assert class_sizes(project.check()) == expected


def test_a_rare_class_is_skipped_and_named(project):
    project.write("labels.csv", labels(**{"class": ["a", "b"] * 16 + ["rare"] * 4}))
    assert "Skipped the class 'rare'" in project.check() and "Runs: 240," in project.check()


def test_blocks_and_identical_rows_share_a_fold_whatever_the_other_values(project):
    project.write(
        "labels.csv",
        labels(artist=[f"Band {i // 2}" if i % 2 else f"BAND{i // 2}" for i in range(ITEMS)]),
    )
    project.labels["block"] = "artist"
    before = project.values()
    assert list(before.fold[::2]) == list(before.fold[1::2])
    project.write("one.csv", features("x", "y", seed=9))
    assert project.values().fold.equals(before.fold)
    other = np.flatnonzero(before.fold != before.fold.iloc[0])[0]
    for file in ["one.csv", "two.csv"]:
        table = features("x", "y")
        table.iloc[other, 1:] = table.iloc[0, 1:]
        project.write(file, table)
    after = project.values()
    assert after.fold.iloc[other] == after.fold.iloc[0] == after.fold.iloc[1]


def test_the_users_folds_are_kept_and_must_respect_blocks(project):
    folds = [10] * 12 + [2] * 12 + [1] * 12
    project.write("labels.csv", labels(part=folds, artist=[i // 5 for i in range(ITEMS)]))
    project.labels["fold"] = "part"
    assert list(project.values().fold) == [3] * 12 + [2] * 12 + [1] * 12
    project.labels["block"] = "artist"
    assert "labels.csv:14: item 't12' is in fold '2' and item 't10'" in project.refusal()


@pytest.mark.parametrize(
    ("column", "reason"),
    [
        (range(5, 5 + ITEMS), "counts the rows"),
        (np.random.default_rng(0).permutation(ITEMS), "counts the rows"),
        ([i % 3 + i / 100 for i in range(ITEMS)], "predicts the class alone"),
        (["Rock", "Pop", "Jazz"] * 12, "predicts the class alone"),
        ([0, 1, 0] * 12, "predicts the class 'b' alone"),
    ],
)
def test_a_leak_stops_the_run_until_it_is_named(project, column, reason):
    project.write("one.csv", features("x").assign(leak=column))
    assert f"column 'leak' of group 'one' {reason}" in project.refusal()
    project.one["allow"] = ["leak"]
    assert project.values().filter(like="one/leak").shape[1] > 0
    project.data["groups"]["one"] = {"file": "one.csv", "except": ["leak"]}
    assert project.values().filter(like="one/leak").shape[1] == 0
