"""Other people's files, against pandas, scipy and Python's own XML parser."""

import re
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from inputs import class_sizes, show, values
from scipy.io import arff
from support import ROOT, export, modalfront, real_data

BROKEN = {
    "tracks_truncated.csv": "ends inside the quoted cell",
    "output.arff": "has the type",
    # These name 1,497 features, and their rows hold 231 values that are not the first 231.
    "windowed_file1.arff": "231 values",
    "windowed_file1.csv": "232 cells",
}
QUICK = [
    "--set",
    "search={population: 4, generations: 2, repetitions: 1, null_runs: 0, permutations: 0}",
]


def files(suffix):
    return [path for path in sorted(real_data().rglob("*" + suffix)) if path.name not in BROKEN]


def plain(cell):
    """`show` puts an apostrophe before a formula, and spells a title such as 02 as its number."""
    text = str(cell).replace("\r\n", "\n").strip().lstrip("'")
    try:
        return repr(float(text))
    except ValueError:
        return text


def assert_same(ours, theirs, path):
    assert ours.shape == theirs.shape, path
    for (name, mine), (_, other) in zip(ours.items(), theirs.items(), strict=True):
        if mine.dtype.kind in "if":
            assert np.array_equal(mine, other.astype(float), equal_nan=True), (path, name)
        else:
            assert list(map(plain, mine.fillna(""))) == list(map(plain, other.fillna(""))), (
                path,
                name,
            )


def test_every_csv_equals_pandas():
    for path in files(".csv"):
        options = dict(
            float_precision="round_trip", skipinitialspace=True, low_memory=False, na_values="?"
        )
        if path.name == "fma_features.csv":
            theirs = pd.read_csv(path, header=[0, 1, 2], index_col=0, **options).reset_index()
        else:
            theirs = pd.read_csv(path, **options)
        assert_same(show(path), theirs, path)


def test_every_arff_that_scipy_reads_equals_it():
    # scipy reads no strings and no sparse rows, nor names in double quotes.
    beyond = ["amuse", "Reuters", "sparse", "jaudio"]
    for path in files(".arff"):
        if any(word in str(path) for word in beyond):
            continue
        theirs = pd.DataFrame(arff.loadarff(path)[0])
        for name in theirs.select_dtypes(object):
            theirs[name] = (
                theirs[name].str.decode("utf-8").replace({"?": np.nan, "TRUE": 1, "FALSE": 0})
            )
        for name in theirs.select_dtypes("datetime"):
            theirs[name] = theirs[name].astype(str)
        assert_same(show(path), theirs, path)


def test_every_file_of_ace_values_equals_its_xml():
    for path in files(".xml"):
        root = ElementTree.parse(path).getroot()
        if root.tag == "feature_vector_file":
            rows = []
            for item in root.findall("data_set"):
                whole = [float(v.text) for v in item.findall("feature/v")]
                windows = [[float(v.text) for v in s.iter("v")] for s in item.findall("section")]
                rows += [
                    [item.findtext("data_set_id"), *window, *whole] for window in windows or [[]]
                ]
            assert_same(show(path), pd.DataFrame(rows), path)
        elif root.tag != "ace_project_file":
            assert len(show(path)) > 0


def test_jsymbolics_three_formats_give_one_matrix():
    stem = real_data() / "formats/jsymbolic/ExtractedFeatureValues"
    csv, xml, plain = (show(stem.with_suffix(suffix)) for suffix in [".csv", ".xml", ".arff"])
    assert csv.iloc[:, 1:].equals(plain) and xml.iloc[:, 1:].equals(plain)
    assert list(csv.iloc[:, 0]) == list(xml.iloc[:, 0])


@pytest.mark.parametrize("name", BROKEN)
def test_a_broken_file_gets_its_line(name):
    message = modalfront("show", next(real_data().rglob(name)), status=2).stderr
    assert re.search(rf"{name}:\d+: .*{BROKEN[name]}", message)


@pytest.mark.parametrize(
    ("name", "items", "classes"),
    [("fma", 1285, 8), ("fma-audio", 470, 2), ("mfeat", 2000, 10), ("quartets", 363, 3)],
)
def test_the_shipped_experiments_load(name, items, classes):
    done = modalfront(
        "check", ROOT / f"experiments/{name}.yaml", "--data-dir", real_data(), "--no-estimate"
    )
    sizes = class_sizes(done.stdout)
    assert (sum(sizes.values()), len(sizes)) == (items, classes)
    assert "kipped" not in done.stdout


def test_no_fma_artist_is_in_two_folds():
    folds = values(ROOT / "experiments/fma.yaml", "--data-dir", real_data()).fold
    tracks = pd.read_csv(real_data() / "fma/fma_small.csv", index_col="Song ID")
    artists = tracks.loc[folds.index.astype(int), "Artist ID"].to_numpy()
    assert folds.groupby(artists).nunique().tolist() == [1] * 494


@pytest.mark.parametrize(
    ("name", "change", "columns"),
    [
        ("quartets", "data.groups.musif.except=", ["Id"]),
        ("fma-audio", "data.groups.listeners.columns=", ["genres", "genres_all", "genre_top"]),
        ("mfeat", "data.groups.zernike.except=", ["0.1"]),
    ],
)
def test_the_guards_catch_real_leaks(name, change, columns):
    experiment = ROOT / f"experiments/{name}.yaml"
    done = modalfront("check", experiment, "--data-dir", real_data(), "--set", change, status=2)
    assert sorted(re.findall(r"column '(.*?)' of group", done.stderr)) == sorted(columns)


def test_init_then_run(tmp_path):
    draft = tmp_path / "draft.yaml"
    draft.write_text(modalfront("init", real_data() / "gtzan/features_30_sec.csv").stdout)
    modalfront("run", draft, "-o", tmp_path / "gtzan.h5", *QUICK)
    assert len(export(tmp_path / "gtzan.h5", "summary")) == 2 * 10 * 8

    draft.write_text(modalfront("init", *sorted(real_data().glob("fma/*.csv"))).stdout)
    assert (
        "`missing_items: drop`"
        in modalfront("run", draft, "-o", tmp_path / "fma.h5", status=2).stderr
    )
    draft.write_text(draft.read_text().replace("# missing_items: drop", "missing_items: drop"))
    modalfront("run", draft, "-o", tmp_path / "fma.h5", *QUICK)
    assert len(export(tmp_path / "fma.h5", "summary")) == 2 * 2 * 3


def test_short_rows_are_padded_as_by_pandas_when_asked():
    path = real_data() / "formats/jsymbolic/windowed_file1.csv"
    theirs = pd.read_csv(path, float_precision="round_trip", skipinitialspace=True, na_values="?")
    assert_same(show(path, "--pad"), theirs, path)
