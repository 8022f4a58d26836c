"""New tables, in the ways that they differ from those of training."""

import gzip

import h5py
import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal
from training import Models


@pytest.fixture
def project(tmp_path):
    return Models(tmp_path)


@pytest.fixture
def trained(project):
    project.train("--no-estimate")
    project.right = project.predict("one.csv", "two.csv")
    project.first, project.second = project.tables["one"], project.tables["two"]
    return project


def same(answers, right):
    assert len(answers) > 0
    assert_frame_equal(answers, right.loc[answers.index], check_dtype=False)


def test_the_answers_are_the_classes_and_their_probabilities(trained):
    right = trained.right
    assert list(right.index) == list(trained.first.id)
    assert (right["class"].to_numpy() == trained.tables["labels"]["class"]).mean() > 0.9
    each = right[["p(a)", "p(b)", "p(c)"]]
    assert np.allclose(each.sum(axis=1), 1)
    assert (each.max(axis=1) == right.probability).all()
    assert trained.ask("one.csv", "two.csv").stdout.startswith("id,class,probability\nt0,")


def test_order_extra_columns_names_and_formats_change_nothing(trained):
    shuffled = trained.first.sample(frac=1, random_state=1)
    trained.write("p.csv", shuffled[["key", "y", "id", "x"]].assign(note="n/a, 5%", Y2=1))
    second = trained.second.rename(columns={"z": "Z ", "metre": "Metre"})
    text = second.to_csv(index=False, sep=";", decimal=",")
    (trained.folder / "q.gz").write_bytes(gzip.compress(text.encode()))
    answers = trained.predict("q.gz", "labels.csv", "p.csv")
    assert list(answers.index) == list(shuffled.id)
    same(answers, trained.right)

    trained.write("both.csv", trained.first.merge(trained.second))
    same(trained.predict("both.csv"), trained.right)
    with h5py.File(trained.folder / "new.h5", "w") as file:
        for name, column in trained.second.items():
            file[name] = column.to_numpy()
    head = "@relation r\n@attribute id string\n@attribute x real\n@attribute y real\n"
    rows = trained.first.to_csv(index=False, header=False, na_rep="?")
    trained.write("new.arff", head + "@attribute key {None, moll, dur}\n@data\n" + rows)
    same(trained.predict("new.h5", "new.arff"), trained.right)

    trained.write("top.csv", trained.first[:40])
    trained.write("rest.csv", trained.first[40:][["y", "x", "key", "id"]])
    assert_frame_equal(trained.predict("top.csv", "rest.csv", "two.csv"), trained.right)


def test_a_single_row_is_read_as_among_the_others(trained):
    both = trained.first.merge(trained.second)
    # Alone, a category may look like a number or a missing value, and a column may be empty.
    for row in (
        both.fillna(0).assign(gap=both.x.isna()).drop_duplicates(["key", "metre", "gap"]).index
    ):
        trained.write("row.csv", both.loc[[row]])
        same(trained.predict("row.csv"), trained.right)


def test_a_missing_column_is_named(trained):
    trained.write("new.csv", trained.first.rename(columns={"y": "why"}))
    for files in [
        ("new.csv", "two.csv"),
        ("one=new.csv", "two.csv"),
        ("one.csv", "new.csv", "two.csv"),
    ]:
        assert "new.csv has no column 'y' (the nearest new name is 'why')" in trained.refuses(
            *files
        )
    assert "two: a table like two.csv, with z, w, metre" in trained.refuses("one.csv")
    assert "groups are one, two" in trained.refuses("three=one.csv")
    trained.write("new.csv", trained.first.assign(x="5 kg"))
    assert "new.csv:2: '5 kg' in column 'x'" in trained.refuses("new.csv", "two.csv")
    trained.write("new.csv", pd.concat([trained.first, trained.first.x], axis=1))
    assert "2 columns named 'x'" in trained.refuses("new.csv", "two.csv")


def test_an_unseen_category_is_none_of_the_known_ones(trained):
    trained.write("new.csv", trained.first.assign(key="dorian"))
    assert "never saw 'dorian'" in trained.ask("new.csv", "two.csv").stderr
    unseen = trained.predict("new.csv", "two.csv")
    # The same data set with its indicators written out has the same forest.
    indicators = pd.get_dummies(trained.first, columns=["key"], dtype=int)
    trained.write("one.csv", indicators)
    trained.train("--no-estimate")
    same(trained.predict("one.csv", "two.csv"), trained.right)
    trained.write("new.csv", indicators.assign(key_None=0, key_dur=0, key_moll=0))
    same(trained.predict("new.csv", "two.csv"), unseen)


def test_categories_match_however_a_program_respelled_them(trained):
    trained.write("p.csv", trained.first.assign(key=trained.first.key.str.upper()))
    trained.write("q.csv", trained.second.replace({"3": "3.0", "4": "04"}))
    same(trained.predict("p.csv", "q.csv"), trained.right)


def test_an_empty_column_takes_the_training_median(trained):
    trained.write("p.csv", trained.first.assign(x=trained.first.x.median()))
    for nothing in ["", "None", "NA"]:
        trained.write("q.csv", trained.first.assign(x=nothing))
        same(trained.predict("q.csv", "two.csv"), trained.predict("p.csv", "two.csv"))
    assert "no value at all for 'x'" in trained.ask("q.csv", "two.csv").stderr


def test_items_that_a_table_lacks(trained):
    trained.write("new.csv", trained.second[2:])
    files = "one.csv", "new.csv"
    assert "for 2 of the 90 items ('t0', 't1'). Add --missing-items" in trained.refuses(*files)
    assert_frame_equal(trained.predict(*files, "--missing-items", "drop"), trained.right[2:])
    imputed = trained.predict(*files, "--missing-items", "impute")
    hollow = trained.second.assign(note="unused")
    hollow.loc[:1, ["z", "w", "metre"]] = np.nan
    trained.write("hollow.csv", hollow)
    assert_frame_equal(trained.predict("one.csv", "hollow.csv"), imputed)

    trained.write("new.csv", trained.second.replace({"t5": "T5"}))
    assert "'t5' and 'T5' differ only in case" in trained.refuses(*files, "--missing-items", "drop")
    trained.write("new.csv", trained.second.replace({"t5": "t6"}))
    assert "new.csv:8: the id 't6' already has a row" in trained.refuses(*files)
    trained.write("new.csv", trained.second.rename(columns={"id": "track"}))
    assert "--id" in trained.refuses(*files)
    same(trained.predict(*files, "--id", "track"), trained.right)


def test_groups_with_the_same_column_names_are_never_confused(project):
    project.write("two.csv", project.tables["two"].set_axis(["id", "x", "y", "key"], axis=1))
    project.train("--no-estimate")
    right = project.predict("two.csv", "one.csv")
    for old, new in [("one", "p"), ("two", "q")]:
        project.write(f"{new}.csv", (project.folder / f"{old}.csv").read_text())
    assert "Say which, as in one=p.csv" in project.refuses("p.csv", "q.csv")
    same(project.predict("two=q.csv", "one=p.csv"), right)
    project.train("--no-estimate", "--groups", "one")
    assert "could be the table of 'one' or of 'two'" in project.refuses("q.csv")
    assert "one.csv" in project.refuses("two.csv")


def test_tables_that_share_some_names_are_told_apart_by_the_others(project):
    project.write("two.csv", project.tables["two"].rename(columns={"z": "x", "w": "y"}))
    project.train("--no-estimate")
    for old, new in [("one", "p"), ("two", "q")]:
        project.write(f"{new}.csv", (project.folder / f"{old}.csv").read_text())
    same(project.predict("q.csv", "p.csv"), project.predict("--data-dir", "."))
    project.write("both.csv", project.tables["one"].assign(metre="3"))
    assert "could be the table of 'one' or of 'two'" in project.refuses("both.csv")


def test_ace_xml_and_a_file_for_each_item(project):
    numbers = project.tables["one"].fillna(0)

    def ace(rows):
        feature = "<feature><name>Bins</name><v>{0.x}</v><v>{0.y}</v></feature>"
        item = f"<data_set><data_set_id>{{0.id}}</data_set_id>{feature}</data_set>"
        return f"<feature_vector_file>{''.join(map(item.format, rows))}</feature_vector_file>"

    project.write("one.xml", ace(numbers.itertuples()))
    project.one |= {"file": "one.xml", "id": "data_set_id"}
    (project.folder / "two").mkdir()
    for row in project.tables["two"].fillna(0).itertuples():
        np.save(project.folder / f"two/{row.id}.npy", [row.z, row.w])
    project.data["groups"]["two"] = {"file": "two/*.npy", "id": {"path": r"(\w+)\.npy"}}
    project.train("--no-estimate")
    project.write("new.xml", ace(numbers[7:8].itertuples()))
    same(project.predict("new.xml", "two/t7.npy"), project.predict("--data-dir", "."))


def test_parts_of_a_group_and_data_sets_of_one_file(project):
    first, second = project.tables["one"], project.tables["two"]
    project.write("two.csv", second.set_axis(first.columns, axis=1))
    for name, rows in [("all.h5", slice(None)), ("new.h5", slice(4, 9))]:
        with h5py.File(project.folder / name, "w") as file:
            for group, values in [("p", first[["x", "y"]]), ("q", second[["z", "w"]])]:
                file[f"{group}/id"] = first.id[rows].to_numpy()
                file[f"{group}/bins"] = values[rows].fillna(0).to_numpy()
    project.data["groups"] = {
        "both": {"parts": [project.one, project.two | {"prefix": "2 "}]},
        "p": {"file": "all.h5", "dataset": "p"},
        "q": {"file": "all.h5", "dataset": "q"},
    }
    project.train("--no-estimate")
    right = project.predict("--data-dir", ".")
    project.write("a.csv", first[4:9])
    project.write("b.csv", second[4:9].set_axis(first.columns, axis=1))
    assert "as in both:1=a.csv" in project.refuses("both=a.csv", "both=b.csv", "new.h5")
    same(project.predict("both:2=b.csv", "both:1=a.csv", "new.h5"), right)


def test_an_item_that_no_needed_table_has_is_answered_if_listed(project):
    project.write("one.csv", project.tables["one"][1:])
    project.data["missing_items"] = "impute"
    project.train("--no-estimate", "--groups", "one")
    assert "t0" not in project.predict("one.csv").index
    assert len(project.predict("one.csv", "--items", "labels.csv")) == 90


def test_repeated_and_nameless_columns_match_only_in_their_order(project):
    numbers = project.tables["one"][["x", "y"]].assign(label=np.arange(90) % 3).fillna(0)
    project.write("one.csv", numbers.set_axis(["0", "1", "0"], axis=1).to_csv(index=False))
    matrix = project.tables["two"][["z", "w"]].fillna(0).to_numpy()
    np.save(project.folder / "two.npy", matrix)
    project.data["labels"] = {"file": "one.csv", "class": -1, "header": 1}
    project.one["header"] = 1
    project.data["groups"]["two"] = "two.npy"
    project.train("--no-estimate")
    right = project.predict("--data-dir", ".")
    assert list(right.index[:2]) == ["1", "2"]
    project.write("p.csv", numbers[["y", "x"]].set_axis(["1", "0"], axis=1))
    project.write("q.csv", pd.DataFrame(matrix).to_csv(index=False, header=False))
    same(project.predict("one=p.csv", "two=q.csv"), right)
    np.save(project.folder / "wide.npy", np.c_[matrix, matrix])
    assert "4 columns, but the training table had 2" in project.refuses("one=p.csv", "two=wide.npy")
    np.save(project.folder / "short.npy", matrix[1:])
    assert "cannot join by row order" in project.refuses("one=p.csv", "two=short.npy")


def test_a_table_without_ids_follows_the_list_of_items(trained):
    trained.write("one.csv", trained.first[::-1])
    trained.write("two.csv", trained.second.drop(columns="id"))
    trained.two["join"] = "order"
    trained.train("--no-estimate")
    assert "--items" in trained.refuses("one.csv", "two.csv")
    answers = trained.predict("one.csv", "two.csv", "--items", "labels.csv")
    assert_frame_equal(answers, trained.right)


def test_windows_are_aggregated_as_in_training(project):
    random = np.random.default_rng(2)
    windows = project.tables["one"].loc[np.repeat(np.arange(90), 3)].fillna(0)
    windows["x"] += random.normal(size=270).round(2)
    for name, rows in windows.groupby("id"):
        project.write(f"windows/{name}.csv", rows.drop(columns="id"))
    project.one |= {"file": "windows/*.csv", "id": {"path": r"(\w+)\.csv"}}
    project.one["aggregate"] = ["max", "median"]
    project.train("--no-estimate")
    right = project.predict("--data-dir", ".")
    same(project.predict("windows/*.csv", "two.csv"), right)
    project.write("long.csv", windows.rename(columns={"id": "track"}))
    same(project.predict("long.csv", "two.csv", "--id", "track"), right)

    summed = windows.groupby("id").agg(
        a=("x", "max"), b=("x", "median"), c=("y", "max"), d=("y", "median"), key=("key", "first")
    )
    project.write("one.csv", summed.reset_index())
    project.data["groups"]["one"] = "one.csv"
    project.train("--no-estimate")
    same(project.predict("one.csv", "two.csv"), right)


def test_ids_and_classes_stay_text(project):
    project.write("labels.csv", project.tables["labels"].replace({"a": '=1+1,"a"'}))
    project.train("--no-estimate", "--groups", "one")
    project.write("new.csv", project.tables["one"][:2].assign(id=["007", "@x"]))
    lines = project.ask("new.csv").stdout.splitlines()
    assert lines[1].startswith('007,"\'=1+1,""a""",')
    assert lines[2].startswith("'@x,")
    assert project.ask("new.csv", "--verbatim").stdout.splitlines()[2].startswith("@x,")
    project.write("new.csv", project.tables["one"][:2].drop(columns="id"))
    assert list(project.predict("new.csv").index) == ["1", "2"]
