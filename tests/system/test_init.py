"""Drafts for tables as R, WEKA and folders of recordings give them."""

import numpy as np
import pandas as pd
import pytest
from inputs import Project, class_sizes, features, labels, values
from support import modalfront

ROWS = 72
NUMBER = np.arange(ROWS)


def table(*names, **columns):
    numbers = np.random.default_rng(0).random((ROWS, len(names))).round(4)
    return pd.DataFrame(columns | dict(zip(names, numbers.T, strict=True)))


def drafted(folder, frame, *options):
    frame.to_csv(folder / "table.csv", index=False)
    done = modalfront("init", "table.csv", *options, cwd=folder)
    assert done.stderr == ""
    (folder / "draft.yaml").write_text(done.stdout)
    return folder / "draft.yaml"


@pytest.mark.parametrize(
    ("path", "blocks"),
    [
        ("music/{genre}/band{source}/{n}.mp3", 18),
        ("C:\\scores\\{genre}\\op{source}-{n}.mid", 18),
        ("{genre}/take_{source}_{n}.wav", 18),
        ("{half}/{genre}/{genre}.{n}.wav", ROWS),
    ],
)
def test_the_class_and_the_block_are_found_inside_a_path(tmp_path, path, blocks):
    paths = [
        path.format(genre="abc"[n // 24], source=n // 4, n=n, half=["train", "test"][n % 2])
        for n in NUMBER
    ]
    draft = drafted(tmp_path, table("x", "y", file=paths))
    sizes = class_sizes(modalfront("check", draft, "--no-estimate").stdout)
    assert sizes == dict.fromkeys("abc", 24)
    assert values(draft).block.nunique() == blocks


def test_an_id_that_repeats_is_the_block(tmp_path):
    frame = table("x", "y", ID=[f"X{n // 4}" for n in NUMBER], label=NUMBER % 2)
    assert values(drafted(tmp_path, frame)).block.nunique() == 18


def test_a_class_that_cannot_be_guessed_is_asked_for(tmp_path):
    frame = table("x", "y", sp=list("BO") * 36, tank=NUMBER // 6)
    frame.to_csv(tmp_path / "table.csv", index=False)
    message = modalfront("init", tmp_path / "table.csv", status=2).stderr
    assert "--class; these have few values: 'sp', 'tank'" in message
    found = values(drafted(tmp_path, frame, "--class", "sp", "--block", "tank"))
    assert list(found.columns[2:]) == ["x/x", "y/y"]
    assert found.block.nunique() == 12


def test_one_group_with_an_empty_row_runs_as_drafted(tmp_path):
    frame = table("V1", "V2", "V3", Class=NUMBER % 2)
    frame.loc[5, ["V1", "V2", "V3"]] = np.nan
    text = modalfront("check", drafted(tmp_path, frame), "--no-estimate").stdout
    assert "71 items" in text
    assert "selection" in text


def test_columns_that_share_only_their_last_word_are_a_group(tmp_path):
    forms = ["mean {}", "{} error", "worst {}"]
    frame = table(*(form.format(x) for form in forms for x in "pqrstuv"), target=NUMBER % 2)
    groups = [name.split("/")[0] for name in values(drafted(tmp_path, frame)).columns[2:]]
    assert groups == ["mean"] * 7 + ["error"] * 7 + ["worst"] * 7


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


def draft(project, *files):
    text = modalfront("init", *files, cwd=project.folder).stdout
    project.write("draft.yaml", text)
    return text, project.folder / "draft.yaml"


def test_init_finds_keys_and_leaves_out_leaks(project):
    artists = [f"band {i // 2}" for i in range(36)]
    project.write("labels.csv", labels(artist=artists).rename(columns={"class": "Genre"}))
    two = features("z", seed=1).assign(n=range(36), code=[3, 1, 2] * 12)
    project.write(
        "two.csv", two.assign(id="audio/" + two.id + ".mp3").rename(columns={"id": "file"})
    )
    text, path = draft(project, "one.csv", "labels.csv", "two.csv")
    assert "'n' counts the rows" in text and "'code' predicts the class" in text
    found = values(path)
    assert list(found.columns) == ["block", "fold", "one/x", "one/y", "two/z"]
    assert found.block.nunique() == 18
    assert list(found["two/z"]) == list(two.z)


def test_init_divides_a_lone_table_by_prefix_into_eight_groups_at_most(project):
    names = ["mfcc1_mean", "mfcc2_mean", "mfcc1_var", *(f"{letter}_mean" for letter in "pqrstuvwx")]
    project.write("all.csv", features(*names).assign(label=labels()["class"]))
    _, path = draft(project, "all.csv")
    groups = [name.split("/")[0] for name in values(path).columns[2:]]
    assert groups == ["mfcc"] * 3 + list("pqrstu") + ["other"] * 3
    assert class_sizes(modalfront("check", path, "--no-estimate").stdout) == dict.fromkeys(
        "abc", 12
    )


def test_init_without_labels_says_so(project):
    assert "found no labels" in modalfront("init", project.folder / "one.csv", status=2).stderr
