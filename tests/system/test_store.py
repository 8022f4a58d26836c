"""The store as other programs, and later versions, see it."""

import json
import re
import shutil
import subprocess

import h5py
import numpy as np
import pytest
from running import contents, done, write_experiment
from support import ROOT, export, modalfront

MANUAL = (ROOT / "docs/store.md").read_text()
FIXTURES = ROOT / "tests/store/fixtures"


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    folder = tmp_path_factory.mktemp("store")
    modalfront("run", write_experiment(folder), "-o", folder / "results.h5")
    return folder / "results.h5"


def test_the_manual_lists_every_table_column_and_type(store):
    kinds = {"": "u4", "w": "u8", "b": "u1", "t": "S", "f": "f"}
    described, names = {}, set()
    layout = MANUAL[MANUAL.index("## Format 2") : MANUAL.index("## How it is written")]
    for first, second in re.findall(r"^\| (`.*?) \| (.*?) \|", layout, re.MULTILINE):
        for name in re.findall(r"`(\w+)`", first):
            names.add(name)
            described[name] = {
                column: kinds[mark] for column, mark in re.findall(r"`(\w+)`(?: \*(\w)\*)?", second)
            }
    with h5py.File(store, "r") as file:
        assert names == set(file) | set(file.attrs)
        for name, table in file.items():
            if table.dtype.names:
                types = {column: table.dtype[column] for column in table.dtype.names}
                found = {c: t.kind + str(t.itemsize) * (t.kind == "u") for c, t in types.items()}
                assert found == described[name], name


def test_the_manuals_example_in_r(store):
    if subprocess.run("Rscript -e 'library(hdf5r)'", shell=True, capture_output=True).returncode:
        pytest.skip("R or its package hdf5r is not installed")
    script = re.search(r"```r\n(.*?)```", MANUAL, re.DOTALL)[1]
    script += "cat(nrow(points), paste(features$group, features$name, sep = '/'))"
    printed = subprocess.check_output(["Rscript", "-"], input=script, cwd=store.parent, text=True)
    fronts = export(store, "fronts")
    assert printed.split() == [str(len(fronts)), *json.loads(fronts[0]["features"])]


def test_the_manuals_example_and_layout_give_what_export_prints(store, monkeypatch):
    monkeypatch.chdir(store.parent)
    example = {}
    exec(re.search(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1], example)
    points, columns = example["points"], example["columns"]
    names = (columns["group"] + "/" + columns["name"]).to_numpy()
    with h5py.File(store, "r") as file:
        subsets = np.unpackbits(file["subsets"][:], axis=1, count=len(names), bitorder="little")
        splits, items = (example["table"](file, name) for name in ("splits", "items"))

    fronts = export(store, "fronts")
    assert len(fronts) > 108
    assert list(example["features"].index) == list(np.flatnonzero(subsets[0]))
    for row, point, subset in zip(fronts, points.to_dict("records"), subsets, strict=True):
        for column in ("study", "class", "split", "group", "repetition", "size"):
            assert row[column] == str(point[column])
        for column in ("share", "validation_error", "test_error"):
            assert float(row[column]) == point[column]
        missed = point["test_false_negatives"] / point["test_positives"]
        false = point["test_false_positives"] / point["test_negatives"]
        assert point["test_error"] == pytest.approx((missed + false) / 2)
        assert json.loads(row["features"]) == list(names[subset == 1])

    by_id = splits.join(items, on="item")[["class", "split", "id", "role", "positive"]].astype(str)
    printed = [tuple(row[column] for column in by_id) for row in export(store, "splits")]
    assert sorted(printed) == sorted(by_id.itertuples(index=False, name=None))


@pytest.mark.parametrize("name", ["format-1.h5", "format-1-killed.h5"])
def test_a_store_of_format_1_opens_whole(tmp_path, name):
    modalfront("merge", FIXTURES / name, "-o", tmp_path / "now.h5")
    then = contents(FIXTURES / "format-1.h5", times=True)
    now = contents(tmp_path / "now.h5", times=True)
    assert then["failures", "message"] and then["permutations", "shuffle"]
    assert {column: now[column] for column in then} == then


def test_a_newer_format_is_refused_and_left_alone(store, tmp_path):
    newer = shutil.copy(store, tmp_path / "newer.h5")
    with h5py.File(newer, "r+") as file:
        file.attrs["modalfront_format"] = np.uint32(1000)
    before = newer.read_bytes()
    for arguments in (("status", newer), ("run", store.parent / "tiny.yaml", "-o", newer)):
        message = modalfront(*arguments, status=2).stderr
        assert "format 1000" in message and "upgrade" in message
    assert newer.read_bytes() == before


def test_other_files_are_not_overwritten(store, tmp_path):
    (tmp_path / "text").write_text("id,class\n")
    with h5py.File(tmp_path / "theirs", "w") as file:
        file["runs"] = [1, 2, 3]
    (tmp_path / "cut").write_bytes(store.read_bytes()[:5000])
    for name, reason in (("text", "no HDF5"), ("theirs", "not a store"), ("cut", "is damaged")):
        before = (tmp_path / name).read_bytes()
        run = modalfront("run", store.parent / "tiny.yaml", "-o", tmp_path / name, status=2)
        assert reason in run.stderr
        assert (tmp_path / name).read_bytes() == before
    assert "No such file" in modalfront("status", tmp_path / "absent.h5", status=2).stderr
    assert "not a file" in modalfront("status", tmp_path, status=2).stderr


def test_a_store_that_is_open_in_h5py_can_still_grow(store, tmp_path):
    copy = shutil.copy(store, tmp_path / "copy.h5")
    with h5py.File(copy, "r") as file:
        modalfront("run", store.parent / "tiny.yaml", "-o", copy, "--set", "search.repetitions=4")
        assert len(file["runs"][:]) == 108
    assert done(copy) == done(store) + 36
