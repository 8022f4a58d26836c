"""Combinations studies on data that is small, odd or real."""

import re
import shutil
import sys

import numpy as np
import pandas as pd
import pytest
from combining import frame, stored, write_study
from running import contents
from support import ROOT, modalfront, real_data

ONLY_COMBINATIONS = ["--set", "studies=[{kind: combinations}]"]


def two_groups(marks, seed=1):
    """The first group is shifted by `marks`."""
    random = np.random.default_rng(seed)
    shape = (len(marks), 3)
    return {"a": random.normal(size=shape) + np.c_[marks], "b": random.normal(size=shape)}


def run_and_report(experiment, *options):
    """The store and the summary. No figure may hold a number that is none."""
    store = experiment.with_suffix(".h5")
    summary = modalfront("run", experiment, "-o", store, *options).stdout
    modalfront("report", store, "-o", store.with_suffix(""))
    for path in store.with_suffix("").rglob("*.svg"):
        assert not re.search(r"\bnan|\binf\b|\d{6,}[ML]", path.read_text(encoding="utf-8")), path
    return store, " ".join(summary.split())


def test_fewer_blocks_than_folds_and_a_class_of_one_item(tmp_path):
    blocks = np.repeat(range(7), [4] * 6 + [1])
    labels = pd.DataFrame({"class": np.where(blocks == 6, 2, blocks % 2), "block": blocks})
    experiment = write_study(tmp_path, labels, two_groups(2 * (blocks % 2)))
    assert "has 7 folds, as the blocks are too few" in modalfront("check", experiment).stdout
    store, _ = run_and_report(experiment)
    assert set(frame(store, "verdicts").verdict) == {"undecided"}
    predictions = frame(store, "predictions")
    assert len(predictions) == 3 * 25 and (predictions.query("`class` == 2").predicted != 2).all()


def test_the_users_own_folds_are_kept(tmp_path):
    labels = pd.DataFrame({"class": np.arange(80) % 2, "fold": np.arange(80) // 20 + 1})
    store, _ = run_and_report(write_study(tmp_path, labels, two_groups(labels["class"])))
    assert list(stored(store, "cross_validation").fold) == list(labels.fold)


def test_two_folds_are_enough(tmp_path):
    labels = pd.DataFrame({"class": np.arange(200) % 2})
    store, _ = run_and_report(
        write_study(tmp_path, labels, two_groups(3 * labels["class"]), folds=2)
    )
    assert "fusion" in set(stored(store, "verdict_models").model)
    assert frame(store, "verdicts").loss[0] > 0.35


def test_several_labels_an_item_give_verdicts_alone(tmp_path):
    tags = np.random.default_rng(2).random((300, 2)) < 0.4
    labels = pd.DataFrame(tags.astype(int), columns=["overall", "other"])
    keys = {"classes": ["overall", "other"]}
    store, summary = run_and_report(write_study(tmp_path, labels, two_groups(3 * tags[:, 0]), keys))
    assert frame(store, "combinations").empty and "Nothing can be decided for other" in summary
    verdicts = frame(store, "verdicts").set_index(["class", "group"])
    assert set(verdicts.index.levels[0]) == {"(overall)", "overall", "other"}
    assert verdicts.verdict["overall", "a"] == "needed"
    assert set(verdicts.remark["other"]) == {"class not learned"}


def test_a_class_that_is_lost_within_the_overall_tolerance_is_named(tmp_path):
    random = np.random.default_rng(5)
    classes = np.arange(400) % 8
    a = 4 * np.eye(8)[np.minimum(classes, 6)] + random.normal(size=(400, 8))
    b = 3 * np.c_[classes == 7] + random.normal(size=(400, 2))
    labels = pd.DataFrame({"class": classes})
    _, summary = run_and_report(write_study(tmp_path, labels, {"a": a, "b": b}, tolerance=0.035))
    assert re.search(
        r"can drop “b”: on average [^“]* But without “b” it rises by .{5} for", summary
    )


def test_past_ten_groups_orders_are_sampled(tmp_path):
    random = np.random.default_rng(3)
    labels = pd.DataFrame({"class": np.arange(120) % 2})
    groups = {
        f"g{g}": random.normal(size=(120, 1)) + 4 * (g == 7) * labels.values for g in range(11)
    }
    store, summary = run_and_report(write_study(tmp_path, labels, groups, folds=3))
    assert len(frame(store, "combinations")) < 1023 and "sampled orders" in summary
    overall = frame(store, "verdicts").query("`class` == 'overall'").set_index("group")
    assert overall.shapley.sum() == pytest.approx(0.5 - overall.full_error.iloc[0], abs=1e-12)
    assert overall.shapley["g7"] > 0.4 and overall.verdict["g7"] == "needed"


def test_with_shuffled_labels_accuracy_is_at_chance(tmp_path):
    """Artists are easy to recognise, so folds that split them would do far better."""
    random = np.random.default_rng(4)
    artists = np.repeat(range(200), 3)
    labels = pd.DataFrame(
        {"class": random.permutation(np.arange(200) % 4)[artists], "block": artists}
    )
    groups = {
        g: 9 * random.normal(size=(200, 5))[artists] + random.normal(size=(600, 5)) for g in "ab"
    }
    store, summary = run_and_report(write_study(tmp_path, labels, groups))
    assert (abs(frame(store, "combinations").accuracy - 0.25) < 0.09).all()
    assert set(frame(store, "verdicts").verdict) == {"undecided"}
    assert "Nothing can be decided for any class" in summary


def test_what_auto_chose_is_kept_and_told(tmp_path):
    labels = pd.DataFrame({"class": np.arange(36) % 2})
    experiment = write_study(
        tmp_path, labels, two_groups(labels["class"]), classifier="auto", folds=3
    )
    store, summary = run_and_report(experiment)
    chosen = frame(store, "classifiers").groupby("classifier").folds.sum()
    assert dict(chosen) == dict(stored(store, "combination_models").model.value_counts())
    assert chosen.sum() == 9 and "auto" not in chosen and f"({chosen.max()})" in summary


def test_the_2008_design_runs_on_generated_tables(tmp_path):
    modalfront("synth", "--shape", "slac", tmp_path)
    experiment = shutil.copy(ROOT / "experiments/sac.yaml", tmp_path / "sac.yaml")
    study = "studies=[{kind: combinations, classes: [Blues]}]"
    store, summary = run_and_report(experiment, "--set", study, "--set", "forest.trees=20")
    assert "Among 5 classes" in summary and "Among 10 classes" in summary
    assert len(frame(store, "combinations")) == 14


def test_on_fma_a_rare_genre_that_is_not_learned_gets_no_droppable(tmp_path):
    store = tmp_path / "fma.h5"
    options = ["--data-dir", real_data(), *ONLY_COMBINATIONS]
    summary = modalfront("run", ROOT / "experiments/fma.yaml", "-o", store, *options).stdout
    assert "one or two blocks hold much of" in " ".join(summary.split())
    rare = frame(store, "verdicts").query("`class` == 'Experimental'")
    assert set(rare.verdict) == {"undecided"} and set(rare.remark) == {"class not learned"}


def test_intervals_cover_the_true_loss_on_a_few_generated_data_sets():
    """tests/bench/verdicts.py does this at length."""
    sys.path.append(str(ROOT / "tests/bench"))
    from verdicts import measure

    figures = measure("noise", 300, 1, 30)
    assert figures["overall", "noise"]["needed"] <= 0.1
    assert figures["overall", "signal"]["needed"] >= 0.8
    assert all(group["covered"] >= 0.85 for group in figures.values())


@pytest.mark.parametrize("name", ["format-2.h5", "format-2-killed.h5"])
def test_a_store_of_format_2_opens_whole(tmp_path, name):
    fixtures = ROOT / "tests/store/fixtures"
    modalfront("merge", fixtures / name, "-o", tmp_path / "now.h5")
    then = contents(fixtures / "format-2.h5", times=True)
    now = contents(tmp_path / "now.h5", times=True)
    assert then["verdict_labels", None] and then["combination_models", "model"]
    assert {column: now[column] for column in then} == then
