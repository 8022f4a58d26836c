"""The experiment file, `check`, `synth` and `init`."""

import hashlib
import re

import pytest
from inputs import Project, values
from support import ROOT, export, modalfront

SMALL = """\
data:
  labels: {file: labels.csv, id: id, class: class}
  groups:
    one: one.csv
    two: {file: two.csv}
"""


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ("serch: {}", "e.yaml:6: unknown key 'serch'; did you mean 'search'?"),
        (
            "search:\n  repetitons: 2",
            "e.yaml:7: unknown key 'repetitons' in search; did you mean 'repetitions'?",
        ),
        (
            "search:\n  population: many",
            "e.yaml:7: search.population must be a whole number from 2 to 10000, not 'many'",
        ),
        ("forest: {trees: 10001}", "e.yaml:6: forest.trees must be a whole number from 1 to 10000"),
        ("search: {mutation: group}", "search.mutation must be 'published' or 'grouped'"),
        ("search: [1]", "search must be a map"),
        ("seed: 1\nseed: 2", "e.yaml:7: seed is given twice"),
        ("  folds: 2", "e.yaml:6: data.folds must be a whole number from 3"),
        ("studies: [{kind: combination}]", "'combinations'"),
        ("studies: [{kind: importance, targets: [onr]}]", "did you mean 'one'?"),
        ("studies: [{kind: importance}, {kind: importance}]", "second study named"),
        ("studies: [{kind: redundancy, without: [two]}]", "only one group, 'one'"),
        ("    three: {file: one.csv, columns: [xx]}", "has no column 'xx'; the nearest is 'x'"),
        ("    three: {file: one.csv, columns: [*x]}", "starts with * in quotes"),
        ("    three: {file: one.csv, id: 0}", "positions count from 1"),
        ("    three: nowhere.csv", "e.yaml:6: there is no file"),
        ("search:\n\tpopulation: 5", "e.yaml:7: YAML is indented with spaces"),
    ],
)
def test_a_fault_is_named_with_its_line(project, more, message):
    project.write("e.yaml", SMALL + more + "\n")
    assert message in modalfront("check", project.folder / "e.yaml", status=2).stderr


@pytest.mark.parametrize("text", [",", "{seed: 1},", " seed: 1\n" + SMALL, SMALL + "---\nseed: 2"])
def test_text_outside_the_document_is_refused(project, text):
    project.write("e.yaml", text)
    assert "outside the YAML" in modalfront("check", project.folder / "e.yaml", status=2).stderr


def test_an_experiment_as_windows_saves_it(project):
    path = project.folder / "e.yaml"
    path.write_bytes(SMALL.replace("\n", "\r\n").replace(": one", ":\xa0one").encode("utf-16"))
    assert values(path).equals(project.values())


def test_one_group_is_refused_unless_its_sub_groups_are_the_targets(project):
    del project.data["groups"]["two"]
    assert "Add a second group" in project.refusal()
    project.one["subgroups"] = {"first": ["x"], "last": [-1]}
    project.experiment["studies"] = [{"kind": "importance", "targets": ["one/first", "one/last"]}]
    assert "Runs: 180," in project.check()


def test_set_overrides_adds_and_removes_keys(project):
    project.experiment["studies"] = [{"kind": "importance"}, {"kind": "redundancy"}]
    assert "Runs: 360," in project.check()
    shown = project.check(
        "--set", "search.repetitions=2", "--set", "studies.importance.classes=[b]"
    )
    assert "Runs: 48," in shown
    assert "Runs: 180," in project.check("--set", "studies.2=")
    assert "--set search.repeats=2: unknown key 'repeats'" in project.refusal(
        "--set", "search.repeats=2"
    )


def test_check_estimates_the_cost(project):
    shown = modalfront("check", project.save()).stdout
    assert "Null runs: 108" in shown
    assert float(re.search(r"([\d.]+) core-hours", shown)[1]) > 0
    assert re.search(r"memory \d+G and time \d+:\d\d:00", shown)


def test_the_papers_design_has_18600_runs_on_what_synth_writes(tmp_path):
    runs = 0
    for shape, size in [("slac", "250 items"), ("lmd", "1575 items")]:
        modalfront("synth", "--shape", shape, tmp_path / shape)
        ours = ROOT / "experiments" / f"{shape}.yaml"
        shown = modalfront("check", ours, "--data-dir", tmp_path / shape, "--no-estimate").stdout
        assert (
            shown
            == modalfront("check", tmp_path / shape / "experiment.yaml", "--no-estimate").stdout
        )
        assert shown.startswith(f"This data is generated.\n{size}")
        assert re.search(r"symbolic/dynamics +4\n", shown)
        runs += int(re.search(r"Runs: (\d+)", shown)[1])
    assert runs == 18_600


def test_synth_gives_the_same_bytes_everywhere_and_overwrites_nothing(tmp_path):
    def digest():
        content = b"".join(path.read_bytes() for path in sorted(tmp_path.glob("*.csv")))
        return hashlib.sha256(content).hexdigest()[:16]

    modalfront("synth", "--shape", "slac", tmp_path)
    assert digest() == "47e826f3b1fd0df7"
    modalfront("synth", "--shape", "slac", tmp_path)
    refused = modalfront("synth", "--shape", "slac", "--seed", 2, tmp_path, status=2)
    assert "other content" in refused.stderr
    assert digest() == "47e826f3b1fd0df7"


def test_the_demo_ends_with_its_summary_and_finds_what_was_planted(tmp_path):
    done = modalfront("demo", tmp_path)
    assert "generated" in done.stdout and done.stdout.splitlines()[-1].split()[0] == "lyrics"
    assert (tmp_path / "report/index.html").exists()
    rows = [
        row for row in export(tmp_path / "results.h5", "summary") if row["study"] == "importance"
    ]
    for genre, group in [("Classical", "symbolic"), ("Rap", "lyrics")]:
        errors = {row["group"]: float(row["pure_error"]) for row in rows if row["class"] == genre}
        assert min(errors, key=errors.get) == group
    assert all((float(row["q_value"]) > 0.01) == (row["group"] == "covers") for row in rows)
