"""Tables and the report's files, from one small study with awkward names."""

import io
import json
import re
import shutil
import subprocess
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
import recompute
from awkward import COLUMNS, NAMES
from scipy import stats
from support import command, export, modalfront

REDUNDANCY = "<b>&_%"


def frame(store, table):
    text = modalfront("export", store, table, "--verbatim").stdout
    return pd.read_csv(io.StringIO(text), float_precision="round_trip")


def test_the_summary_follows_from_the_fronts(awkward):
    ours = frame(awkward.store, "summary").set_index(recompute.CELL).sort_index()
    theirs = recompute.summary(frame(awkward.store, "fronts"), [REDUNDANCY])
    theirs["null_score"] = frame(awkward.store, "nulls").groupby(recompute.CELL).score.mean()
    assert len(theirs) == 50
    pd.testing.assert_frame_equal(ours[theirs.columns], theirs, rtol=0, atol=1e-12)
    assert list(ours.loc["importance"].without_error) == list(ours.loc[REDUNDANCY].pure_error)


def test_only_the_informative_group_is_found(awkward):
    tests = frame(awkward.store, "permutations")
    assert (tests[tests.group == NAMES[0]].q_value <= 0.05).all()
    assert (tests[tests.group != NAMES[0]].q_value <= 0.05).sum() <= 1
    assert "“<script>” carries information on all 5 classes" in " ".join(awkward.summary.split())


def test_the_wilcoxon_table_follows_from_the_runs(awkward):
    runs = frame(awkward.store, "runs").set_index(recompute.CELL).sort_index()
    table = frame(awkward.store, "wilcoxon")
    assert len(table) == 2 * 5 * 2 * 20
    for _, row in table.iterrows():
        first, second = (
            runs.loc[row.study, row["class"], g]
            .sort_values(["split", "repetition"])[row.measure]
            .to_numpy()
            for g in (row.group, row.other)
        )
        differences = np.round(first - second, 12)
        differences = differences[differences != 0]
        ranks = stats.rankdata(abs(differences))
        signs = np.arange(2 ** len(ranks))[:, None] >> np.arange(len(ranks)) & 1
        assert row.n == 9
        assert row.p == pytest.approx(
            np.mean(signs @ ranks <= ranks[differences > 0].sum()), abs=1e-9
        )
    families = table.groupby(["study", "class", "measure"])
    assert np.allclose(families.p_holm.min(), np.minimum(1, 20 * families.p.min()))


def test_names_are_text_in_csv(awkward):
    disarmed = {"'=1+1" if name == "=1+1" else name for name in NAMES}
    for table in ("summary", "runs", "fronts", "wilcoxon"):
        rows = export(awkward.store, table)
        assert {row["class"] for row in rows} == {row["group"] for row in rows} == disarmed
    fronts = frame(awkward.store, "fronts")
    assert set(fronts["class"]) == set(NAMES)
    subsets = [json.loads(features) for features in fronts.features]
    assert [len(subset) for subset in subsets] == list(fronts["size"])
    assert set().union(*subsets) == {f"{group}/{column}" for group in NAMES for column in COLUMNS}
    for path in (awkward.report / "tables").glob("*.csv"):
        cells = pd.read_csv(path, header=None, dtype=str, keep_default_na=False).to_numpy().ravel()
        assert not any(cell.startswith(("=", "@", "+")) for cell in cells), path


def test_names_are_text_in_svg(awkward):
    figures = sorted((awkward.report / "figures").rglob("*.svg"))
    assert len(figures) == 2 * (6 + 5 * (3 + 5 * (1 + 3 * 2)))
    for path in figures:
        tags = {element.tag.split("}")[1] for element in ElementTree.parse(path).iter()}
        assert tags <= {"svg", "rect", "path", "text", "title", "desc"}
    texts = list(
        ElementTree.parse(awkward.report / "figures/importance/errors.svg").getroot().itertext()
    )
    assert [texts.count(name) for name in NAMES] == [2] * 5


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="LaTeX is not installed")
def test_the_latex_compiles_with_names_as_text(awkward, tmp_path):
    tables = shutil.copytree(awkward.report / "tables", tmp_path / "tables")
    document = (tables / "all.tex").read_text()
    rest = "".join(
        f"\\input{{{p.name}}}\\clearpage\n"
        for p in tables.glob("*.tex")
        if p.name not in document and p.name != "all.tex"
    )
    (tables / "all.tex").write_text(document.replace("\\end{document}", rest + "\\end{document}"))
    done = subprocess.run(
        ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "all.tex"],
        cwd=tables,
        capture_output=True,
    )
    assert done.returncode == 0, done.stdout[-2000:]
    assert b"Missing character" not in (tables / "all.log").read_bytes()
    assert b"too large" not in (tables / "all.log").read_bytes()
    paper = (tables / "paper-importance.tex").read_text(encoding="utf-8")
    for name in (r"\textless{}script\textgreater{}", r"50\%\_a\&b", "a/b", "=1+1", "Forró"):
        assert f"\n{name} & error alone" in paper and f" & {name} " in paper


def test_a_shard_says_what_it_lacks_and_shows_no_partial_figure(awkward, tmp_path):
    modalfront("run", awkward.experiment, "-o", tmp_path / "part.h5", "--shard", "1/3")
    (part,) = tmp_path.glob("*.h5")
    done = modalfront("report", part)
    assert f"{450 - len(export(part, 'runs'))} of 450 runs" in done.stderr
    assert "The results are incomplete" in open(done.stdout.strip(), encoding="utf-8").read()
    for row, whole in zip(
        export(part, "summary_by_split"), export(awkward.store, "summary_by_split"), strict=True
    ):
        assert all(value in ("", whole[column]) for column, value in row.items())
    assert {row["q_value"] for row in export(part, "summary")} == {""}


def test_a_table_that_cannot_be_written_is_a_failure(awkward):
    with open("/dev/full", "w") as full:
        done = subprocess.run(
            command("export", awkward.store, "settings"),
            stdout=full,
            stderr=subprocess.PIPE,
            text=True,
        )
    assert done.returncode == 1 and "cannot write" in done.stderr


def test_bad_arguments_name_the_cure(awkward):
    assert "wilcoxon" in modalfront("export", awkward.store, "sumary", status=2).stderr
    assert (
        "name another" in modalfront("report", awkward.store, "-o", awkward.store, status=2).stderr
    )


def test_a_report_replaces_a_report_but_no_other_page(awkward, tmp_path):
    page = tmp_path / "index.html"
    page.write_text("<h1>My site</h1>")
    assert "is not a report" in modalfront("report", awkward.store, "-o", tmp_path, status=2).stderr
    assert page.read_text() == "<h1>My site</h1>"
    shutil.copy(awkward.report / "index.html", page)
    modalfront("report", awkward.store, "-o", tmp_path)
    assert page.read_bytes() == (awkward.report / "index.html").read_bytes()


def test_the_least_experiment_says_what_is_turned_off(awkward, tmp_path):
    settings = ["null_runs=0", "permutations=0", "repetitions=1", "generations=1"]
    options = [word for setting in settings for word in ("--set", f"search.{setting}")]
    modalfront("run", awkward.experiment, "-o", tmp_path / "least.h5", *options)
    modalfront("report", tmp_path / "least.h5")
    page = (tmp_path / "least-report/index.html").read_text(encoding="utf-8")
    assert "Noise floors were turned off" in page and "test was turned off" in page
    for path in (tmp_path / "least-report").rglob("*.svg"):
        assert not re.search(r"nan|inf\b|\d{6,}[ML]", path.read_text(encoding="utf-8")), path
