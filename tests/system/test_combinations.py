"""A combinations study with planted truth: its figures against scikit-learn and scipy."""

import itertools
import shutil
import subprocess
from types import SimpleNamespace
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from combining import Recomputed, frame, stored, write_study
from running import contents
from scipy import stats
from sklearn import metrics
from support import modalfront

GROUPS = ["signal", "copy", "<b>&_%", "noise"]
STYLE = GROUPS[2]
TOLERANCE = 0.04


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    """`signal` and its copy tell three parents apart, and the third group their halves."""
    folder = tmp_path_factory.mktemp("planted")
    random = np.random.default_rng(1)
    artists = np.repeat(range(240), random.integers(1, 6, 240))
    parents, halves = artists % 3, artists // 3 % 2
    noise = [
        0.5 * random.normal(size=(240, 3))[artists] + random.normal(size=(len(artists), 3))
        for _ in range(3)
    ]
    signal = noise[0] + 2.5 * np.eye(3)[parents]
    values = [signal, signal, noise[1] + 2 * halves[:, None], noise[2]]
    labels = pd.DataFrame(
        {
            "class": [f"<i>{p}{'ab'[h]}" for p, h in zip(parents, halves, strict=True)],
            "parent": [f"p{p}" for p in parents],
            "block": artists,
        }
    )
    groups = dict(zip(GROUPS, values, strict=True))
    experiment = write_study(folder, labels, groups, folds=5, repeats=2, tolerance=TOLERANCE)
    store = folder / "sets.h5"
    summary = " ".join(modalfront("run", experiment, "-o", store, "--threads", 1).stdout.split())
    return SimpleNamespace(experiment=experiment, store=store, summary=summary)


def name_of(groups):
    return "+".join(group for group in GROUPS if group in groups)


def test_the_planted_truth_leads_the_summary(planted):
    overall = frame(planted.store, "verdicts").query("`class` == 'overall'")
    assert list(overall.verdict) == ["droppable", "droppable", "needed", "droppable"]
    assert planted.summary.split("- ")[1].startswith(f"Keep “{STYLE}”.")
    assert "“signal” and “copy” are each droppable, but not together" in planted.summary
    pairs = frame(planted.store, "pairs").set_index(["class", "group", "other"]).loc["overall"]
    assert list(pairs.loc["signal", "copy"][["verdict", "relation"]]) == ["needed", "substitutes"]
    assert pairs.loc[STYLE, "noise"].relation == "undecided"
    smallest = frame(planted.store, "smallest_sets").set_index("class").groups
    assert smallest["overall"] in (f"signal+{STYLE}", f"copy+{STYLE}")


def test_accuracies_are_scikit_learns_on_the_predictions(planted):
    table = frame(planted.store, "combinations").set_index(["level", "groups"])
    cells = frame(planted.store, "confusions").set_index(["level", "groups"]).sort_index()
    predictions = frame(planted.store, "predictions")
    assert len(table) == 30
    for key, rows in predictions.groupby(["level", "groups"]):
        assert (rows.id.value_counts() == 2).all()
        truth, said = rows["class"], rows.predicted
        assert table.accuracy[key] == pytest.approx(metrics.accuracy_score(truth, said))
        balanced = metrics.balanced_accuracy_score(truth, said)
        assert table.balanced_error[key] == pytest.approx(1 - balanced)
        counts = cells.loc[key].pivot(index="class", columns="predicted", values="items").fillna(0)
        assert np.array_equal(counts, metrics.confusion_matrix(truth, said))
        if key[0] == "class":
            weights = np.where(truth.str[:-1] == said.str[:-1], 0.5, 1.5) * (truth != said)
            assert table.weighted_accuracy[key] == pytest.approx(1 - weights.mean())


def test_folds_keep_blocks_whole_and_differ_between_repeats(planted):
    folds = stored(planted.store, "cross_validation").join(
        stored(planted.store, "items").block, on="item"
    )
    assert (folds.groupby(["repetition", "block"]).fold.nunique() == 1).all()
    assert (folds.groupby("item").fold.nunique() == 2).mean() > 0.5


def test_the_papers_tests_are_scipys(planted):
    table = frame(planted.store, "combinations").query("level == 'class'").set_index("groups")
    for row in frame(planted.store, "weighting").fillna({"with": ""}).to_dict("records"):
        sets = table[table.index.str.contains(row["with"], regex=False)]
        test = stats.ttest_rel(sets.weighted_accuracy, sets.accuracy)
        assert (row["t"], row["p"]) == pytest.approx((test.statistic, test.pvalue))
    sizes = frame(planted.store, "combination_sizes").query("level == 'class'").set_index("size")
    for size in (2, 3):
        gains = [
            table.accuracy[name_of(groups)]
            - table.accuracy[[name_of(set(groups) - {g}) for g in groups]].mean()
            for groups in itertools.combinations(GROUPS, size)
        ]
        assert sizes.p[size] == pytest.approx(stats.wilcoxon(gains, alternative="greater").pvalue)


def test_verdicts_follow_from_the_stores_tables(planted):
    again = Recomputed(planted.store)
    verdicts = frame(planted.store, "verdicts")
    assert len(verdicts) == 40
    for name, rows in verdicts.groupby("class"):
        classes = list(again.positive) if name == "overall" else [name]
        errors = {
            name_of(groups): again.error(classes, name_of(groups))
            for size in range(1, 5)
            for groups in itertools.combinations(GROUPS, size)
        } | {"": (0.5, 0)}
        full, full_terms = errors[name_of(GROUPS)]
        assert rows.shapley.sum() == pytest.approx(0.5 - full, abs=1e-12)
        for row in rows.itertuples():
            error, terms = errors[name_of(set(GROUPS) - {row.group})]
            loss, reach = error - full, again.reach(classes, terms - full_terms)
            assert (row.loss, row.low, row.high) == pytest.approx(
                (loss, loss - reach, loss + reach), abs=1e-8
            )
            expected = (
                "droppable" if row.high < TOLERANCE else "needed" if row.low > 0 else "undecided"
            )
            assert row.verdict == expected
            earlier = [order[: order.index(row.group)] for order in itertools.permutations(GROUPS)]
            gains = [errors[name_of(s)][0] - errors[name_of((*s, row.group))][0] for s in earlier]
            assert row.shapley == pytest.approx(np.mean(gains), abs=1e-12)


def test_costs_and_tolerance_change_the_answer_without_computing_again(planted, tmp_path):
    store = shutil.copy(planted.store, tmp_path / "sets.h5")
    for cheap, dear in (("signal", "copy"), ("copy", "signal")):
        cost = f"{{{cheap}: 1, {dear}: 5, '{STYLE}': 2, noise: 0.5}}"
        same = "name: sets, kind: combinations, folds: 5, repeats: 2"
        study = f"{{{same}, tolerance: 0.03, cost: {cost}}}"
        run = modalfront("run", planted.experiment, "-o", store, "--set", f"studies=[{study}]")
        assert "at a cost of 3 rather than 8.5" in " ".join(run.stdout.split())
        assert frame(store, "smallest_sets").groups[0] == f"{cheap}+{STYLE}"
    assert stored(store, "verdict_tasks").equals(stored(planted.store, "verdict_tasks"))


def test_shards_and_ranks_give_the_same_store_and_no_partial_figure(planted, tmp_path):
    whole = tmp_path / "whole.h5"
    modalfront("run", planted.experiment, "-o", whole, "--shard", "1/3")
    (part,) = tmp_path.glob("*.h5")
    done = modalfront("report", part)
    assert "combination tasks" in done.stderr and "verdict tasks missing" in done.stderr
    for table in ("verdicts", "combinations", "combination_sizes", "predictions"):
        assert frame(part, table).empty
    modalfront("merge", part, "-o", whole)
    modalfront("run", planted.experiment, "-o", whole, ranks=2)
    assert contents(whole) == contents(planted.store)


def test_the_report_has_the_figures_and_keeps_names_as_text(planted, tmp_path):
    modalfront("report", planted.store, "-o", tmp_path)
    figures = {path.stem: path for path in (tmp_path / "figures/sets-sets").glob("*.svg")}
    assert {"accuracy-parent", "accuracy-class", "sizes", "weighting", "verdicts"} <= set(figures)
    for path in tmp_path.rglob("*.svg"):
        tags = {element.tag.split("}")[1] for element in ElementTree.parse(path).iter()}
        assert tags <= {"svg", "rect", "path", "text", "title", "desc"}
    assert STYLE in ElementTree.parse(figures["verdicts"]).getroot().itertext()
    page = (tmp_path / "index.html").read_text(encoding="utf-8")
    assert "<b>&" not in page and "<i>" not in page and 'href="#scores"' not in page
    assert "each droppable, but not together" in page[: page.index('id="verdicts"')]
    latex = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "all.tex"]
    assert subprocess.run(latex, cwd=tmp_path / "tables", capture_output=True).returncode == 0
