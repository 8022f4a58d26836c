"""Files that other programs wrote, and files that are past the limits."""

import gzip
import resource
import subprocess

import h5py
import numpy as np
import pytest
from inputs import ITEMS, Project, class_sizes, features, ids, show
from support import command, modalfront

MATRIX = np.random.default_rng(0).normal(size=(ITEMS, 4)) * 50


@pytest.mark.parametrize("kind", ["<f8", ">f4", "<f2", "<i8", ">i2", "i1", "?"])
def test_npy_of_any_number_type_and_order(tmp_path, kind):
    for array in [MATRIX.astype(kind), np.asfortranarray(MATRIX.astype(kind))]:
        np.save(tmp_path / "a.npy", array)
        np.testing.assert_array_equal(show(tmp_path / "a.npy"), array.astype(float))


def test_npy_labels_and_embeddings_join_by_order(tmp_path):
    project = Project(tmp_path)
    np.save(tmp_path / "y.npy", np.array(["Forró", "Pop"] * 18))
    np.save(tmp_path / "x.npy", MATRIX)
    project.data["labels"] = {"file": "y.npy", "class": 1}
    project.one["file"] = "x.npy"
    assert class_sizes(project.check()) == {"Forró": 18, "Pop": 18}
    np.testing.assert_array_equal(project.values().filter(like="one/"), MATRIX)


@pytest.mark.parametrize("suffix", ["npy", "h5"])
def test_a_vector_in_a_file_for_each_track_is_its_row(tmp_path, suffix):
    project = Project(tmp_path)
    for name, row in zip(ids(), MATRIX, strict=True):
        np.save(tmp_path / f"{name}.npy", row)
        with h5py.File(tmp_path / f"{name}.h5", "w") as file:
            file["embedding"] = row
    project.one |= {"file": f"*.{suffix}", "id": {"path": r"t\d+"}}
    np.testing.assert_array_equal(project.values().filter(like="one/"), MATRIX)


@pytest.mark.parametrize(
    ("array", "cut", "message"),
    [(MATRIX, 8, "cut short"), (np.zeros((2, 3, 4)), 0, "reshape"), (np.array([{}]), 0, "objects")],
)
def test_an_unfit_npy_is_refused(tmp_path, array, cut, message):
    path = tmp_path / "a.npy"
    np.save(path, array)
    path.write_bytes(path.read_bytes()[: -cut or None])
    assert message in modalfront("show", path, status=2).stderr


def test_hdf5_as_a_matrix_with_ids_or_a_data_set_for_each_item(tmp_path):
    project = Project(tmp_path)
    with h5py.File(tmp_path / "e.h5", "w") as file:
        file["set/ids"] = ids()[::-1]
        file.create_dataset("set/vectors", data=MATRIX[::-1], compression="gzip")
        file["other/fixed"] = np.array([b"ab", b"c"])
        file["other/flag"] = [True, False]
        file["other/half"] = np.array([0.5, -2], dtype="f2")
        for name, row in zip(ids(), MATRIX, strict=True):
            file[f"each/{name}"] = row
    assert (
        "set `dataset` to one of each, other, set"
        in modalfront("show", tmp_path / "e.h5", status=2).stderr
    )
    assert show(tmp_path / "e.h5", "--dataset", "other").values.tolist() == [
        ["ab", 1, 0.5],
        ["c", 0, -2],
    ]
    for options in [{"dataset": "set", "id": "ids"}, {"dataset": "each/*", "id": "name"}]:
        project.one |= {"file": "e.h5"} | options
        np.testing.assert_array_equal(project.values().filter(like="one/"), MATRIX)


def test_gzip(tmp_path):
    table = features("x", "y")
    table.to_csv(tmp_path / "a.csv.gz", index=False)
    assert show(tmp_path / "a.csv.gz").equals(table)
    (tmp_path / "cut.gz").write_bytes((tmp_path / "a.csv.gz").read_bytes()[:-30])
    assert "is the file whole?" in modalfront("show", tmp_path / "cut.gz", status=2).stderr


def tag(name, *content):
    return f"<{name}>{''.join(map(str, content))}</{name}>\n"


def feature(name, *values):
    return tag("feature", tag("name", name), *(tag("v", value) for value in values))


def test_ace_values_definitions_classifications_and_taxonomy(tmp_path):
    project = Project(tmp_path)
    values, classes = [], []
    for i, (name, row) in enumerate(zip(ids(), MATRIX, strict=True)):
        sections = [tag("section", feature("Pitch Bins", row[0] + d, row[1])) for d in (-1, 1)]
        values.append(
            tag("data_set", tag("data_set_id", name), *sections, feature("Length", row[2]))
        )
        label = tag("classification", tag("class", ["Bop", "Swing", "Rap"][i % 3]))
        artist = f'<misc_info info_type="Artist">{i // 2}</misc_info>'
        classes.append(tag("data_set", tag("data_set_id", name), artist, label))
    styles = [tag("sub_class", tag("class_name", name)) for name in ["Bop", "Swing"]]
    tops = [tag("class_name", "Jazz") + "".join(styles), tag("class_name", "Rap")]
    project.write("values.xml", tag("feature_vector_file", *values))
    project.write("classes.xml", tag("classifications_file", *classes))
    project.write("tree.xml", tag("taxonomy_file", *(tag("parent_class", top) for top in tops)))
    project.labels |= {"file": "classes.xml", "id": 1, "block": "Artist", "taxonomy": "tree.xml"}
    project.one |= {"file": "values.xml", "id": 1, "aggregate": "mean", "definitions": "key.xml"}
    project.two["id"] = "id"

    def define(bins):
        sizes = [("Length", 1), ("Pitch Bins", bins)]
        each = [
            tag("feature", tag("name", name), tag("parallel_dimensions", n)) for name, n in sizes
        ]
        project.write("key.xml", tag("feature_key_file", *each))

    define(2)
    assert class_sizes(project.check()) == {"Jazz": 24, "Bop": 12, "Swing": 12, "Rap": 12}
    found = project.values()
    assert found.block.nunique() == 18
    assert list(found)[2:5] == ["one/Length_mean", "one/Pitch_Bins_0_mean", "one/Pitch_Bins_1_mean"]
    np.testing.assert_allclose(found.filter(like="one/"), MATRIX[:, [2, 0, 1]])
    define(3)
    assert "has 2 values, but is defined with 3" in project.refusal()


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("1,c", ":5: 'c' is not among the values"),
        ("1", ":5: this row has 1 values"),
        ("1,a,2", ":5: this row has more values"),
        ("1,'a", ":5: a closing quote is missing"),
        ("{1 a,0 1}", ":5: '0' is no index here"),
    ],
)
def test_a_broken_arff_row_is_refused_with_its_line(tmp_path, rows, message):
    (tmp_path / "a").write_text(
        f"@relation r\n@attribute x real\n@attribute k {{a,b}}\n@data\n{rows}\n"
    )
    assert message in modalfront("show", tmp_path / "a", status=2).stderr


def bombs():
    """Each one's command, bytes and message."""
    aliases = "a0: &a0 [x]\n" + "".join(
        f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 10}]\n" for n in range(12)
    )
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
    xml = "<!DOCTYPE feature_vector_file [{}]><feature_vector_file>&e12;</feature_vector_file>"
    arff = "@relation r\n@attribute x numeric\n@data\n{2147483648 1}\n"
    return {
        "YAML aliases": ("check", aliases.encode(), "aliases"),
        "YAML cycle": ("check", b"a: &a [*a]", "aliases"),
        "XML entities": ("show", xml.format('<!ENTITY e0 "x">' + entities).encode(), "entities"),
        "XML external entity": (
            "show",
            xml.format('<!ENTITY e12 SYSTEM "other.txt">').encode(),
            "entities",
        ),
        "gzip rows": ("show", gzip.compress(b"0,0,0,0\n" * 2**20) * 500, "unpacks to more"),
        "gzip line": ("show", gzip.compress(b"0" * 2**23) * 500, "unpacks to more"),
        "gzip cells": ("show", gzip.compress(b"," * 2**23) * 500, "1000000 columns"),
        "sparse index": ("show", arff.encode(), ":4: '2147483648' is no index"),
    }


def refuse_in_a_gigabyte(verb, path):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))

    return subprocess.run(
        command(verb, path), capture_output=True, text=True, preexec_fn=cap, timeout=60
    )


def test_bombs_are_refused_under_a_memory_cap(tmp_path):
    for name, (verb, content, message) in bombs().items():
        (tmp_path / "bomb").write_bytes(content)
        done = refuse_in_a_gigabyte(verb, tmp_path / "bomb")
        assert done.returncode == 2 and message in done.stderr, (name, done.stderr)
