"""`run` on one machine: the same tables however it is scheduled, stopped or grown."""

import os
import pty
import signal
import subprocess
import time

import pytest
from running import (
    beside,
    contents,
    done,
    made_up_run,
    processes_by_rank,
    seconds_by_task,
    size,
    started,
    status,
    wait_until,
    write_experiment,
)
from support import ENVIRONMENT, command, export, modalfront

TASKS = 162


@pytest.fixture(scope="module")
def experiment(tmp_path_factory):
    return write_experiment(tmp_path_factory.mktemp("tiny"), generations=400)


@pytest.fixture(scope="module")
def plain(experiment):
    store = experiment.parent / "plain.h5"
    modalfront("run", experiment, "-o", store, "--threads", 1)
    assert done(store) == TASKS
    return store


def exported(store):
    tables = {
        name: export(store, name) for name in ("splits", "runs", "fronts", "nulls", "summary")
    }
    return {name: [row | {"seconds": ""} for row in rows] for name, rows in tables.items()}


def under_way(store):
    wait_until(lambda: size(beside(store, "journal")) > 3000)


def test_run_gives_its_estimate_and_then_the_summary(experiment, tmp_path):
    run = modalfront("run", experiment, cwd=tmp_path)
    assert f"{TASKS} tasks to do on" in run.stderr
    assert "\r" not in run.stderr
    assert "importance" in run.stdout and "c2" in run.stdout
    assert os.listdir(tmp_path) == ["tiny.h5"]

    written = (tmp_path / "tiny.h5").stat().st_mtime_ns
    again = modalfront("run", experiment, cwd=tmp_path)
    assert "to do" not in again.stderr
    assert again.stdout == run.stdout
    assert (tmp_path / "tiny.h5").stat().st_mtime_ns == written


def test_a_terminal_gets_a_bar_with_the_time_left(experiment, tmp_path):
    screen, terminal = pty.openpty()
    arguments = command("run", experiment, "--set", "search.generations=20")
    subprocess.run(arguments, cwd=tmp_path, env=ENVIRONMENT, stderr=terminal, check=True)
    shown = os.read(screen, 1 << 16).decode()
    assert "-] " in shown and f"of {TASKS} tasks" in shown and " left\r" in shown


@pytest.mark.parametrize("ranks, threads", [(None, 2), (4, 1), (2, 3)])
def test_tables_do_not_depend_on_ranks_or_threads(experiment, plain, tmp_path, ranks, threads):
    store = tmp_path / "s.h5"
    run = modalfront("run", experiment, "-o", store, "--threads", threads, ranks=ranks)
    assert f"on {(ranks or 1) * threads} threads" in run.stderr
    assert contents(store) == contents(plain)
    assert exported(store) == exported(plain)


def test_a_killed_run_can_be_read_and_carries_on(experiment, plain, tmp_path):
    store = tmp_path / "s.h5"
    with started("run", experiment, "-o", store, "--threads", 1) as run:
        under_way(store)
        run.kill()
    kept = done(store)
    assert 0 < kept < TASKS
    assert status(store)["state"].startswith("not running")
    assert export(store, "runs")
    assert "missing" in modalfront("export", store, "runs").stderr
    modalfront("report", store, "-o", tmp_path / "report")

    assert f"{TASKS - kept} tasks to do" in modalfront("run", experiment, "-o", store).stderr
    assert contents(store) == contents(plain)
    assert exported(store) == exported(plain)


def test_a_live_store_can_be_read_but_not_written(experiment, plain, tmp_path):
    store = tmp_path / "s.h5"
    with started("run", experiment, "-o", store, "--threads", 1) as run:
        under_way(store)
        run.send_signal(signal.SIGSTOP)
        try:
            assert f"running, as process {run.pid}" in status(store)["state"]
            assert 0 < len(export(store, "runs")) < 108
            for second in (("run", experiment), ("merge", plain)):
                assert f"by process {run.pid}" in modalfront(*second, "-o", store, status=2).stderr
        finally:
            run.send_signal(signal.SIGCONT)
        assert run.wait() == 0
    assert contents(store) == contents(plain)


@pytest.mark.parametrize("number", [signal.SIGUSR1, signal.SIGTERM, signal.SIGINT])
def test_a_signal_publishes_the_store_and_exits_with_3(experiment, plain, tmp_path, number):
    store = tmp_path / "s.h5"
    with started("run", experiment, "-o", store, "--threads", 1) as run:
        under_way(store)
        run.send_signal(number)
        assert run.wait() == 3
    assert os.listdir(tmp_path) == ["s.h5"]
    assert 0 < len(seconds_by_task(store)) < TASKS


def test_a_warning_to_one_worker_stops_all_ranks(experiment, plain, tmp_path):
    store = tmp_path / "s.h5"
    with started("run", experiment, "-o", store, "--threads", 1, ranks=3) as run:
        under_way(store)
        os.kill(processes_by_rank(run)[2], signal.SIGUSR1)
        assert run.wait() == 3
    modalfront("run", experiment, "-o", store)
    assert contents(store) == contents(plain)


def test_runs_longer_than_the_time_limit_finish_through_checkpoints(experiment, tmp_path):
    long = ["run", experiment, "--threads", 3]
    for setting in (
        "studies=[{kind: importance, name: one, classes: [c0], targets: [a]}]",
        "search={population: 10, generations: 4000, repetitions: 1, null_runs: 0, permutations: 0}",
        "forest.trees=500",
    ):
        long += ["--set", setting]
    modalfront(*long, "-o", tmp_path / "whole.h5")

    store = tmp_path / "s.h5"
    arguments = command(*long, "-o", store, "--time-limit", "0.4s")
    marks = []
    while subprocess.run(arguments, capture_output=True).returncode == 3 and len(marks) < 200:
        marks.append(modalfront("status", store, "--mark").stdout)
    # Some start finished no task, and yet got further.
    assert any(mark.startswith("0-") and mark != "0-0\n" for mark in marks)
    assert contents(store) == contents(tmp_path / "whole.h5")


def test_a_run_stops_itself_before_its_allocation_ends(experiment, tmp_path):
    arguments = command("run", experiment, "--set", "search.repetitions=1000", "--threads", 1)
    ending = ENVIRONMENT | {"SLURM_JOB_END_TIME": str(int(time.time()) + 3)}
    assert subprocess.run(arguments, cwd=tmp_path, env=ending, timeout=60).returncode == 3


def test_growing_a_study_computes_only_the_new_runs(experiment, plain, tmp_path):
    store = tmp_path / "s.h5"
    one_class = "studies=[{name: importance, kind: importance, classes: [c1]}]"
    modalfront("run", experiment, "-o", store, "--set", one_class, "--set", "search.repetitions=1")
    first = seconds_by_task(store)
    assert f"{TASKS - len(first)} tasks to do" in modalfront("run", experiment, "-o", store).stderr
    assert first.items() <= seconds_by_task(store).items()
    assert contents(store) == contents(plain)


def test_shards_merge_into_the_plain_store(experiment, plain, tmp_path):
    for index in (1, 2, 3):
        modalfront("run", experiment, "--shard", f"{index}/3", cwd=tmp_path)
    shards = sorted(tmp_path.glob("tiny.shard-?-of-3.h5"))
    assert sum(map(done, shards)) == TASKS
    assert status(shards[1])["state"] == "complete"
    some = modalfront("merge", *shards[:2], "-o", tmp_path / "s.h5")
    assert f"{done(shards[2])} are missing" in some.stderr
    modalfront("merge", *shards, "-o", tmp_path / "s.h5")
    assert contents(tmp_path / "s.h5") == contents(plain)


@pytest.mark.parametrize("ranks", [None, 2])
def test_a_store_of_other_settings_or_data_is_refused(experiment, plain, tmp_path, ranks):
    before = plain.read_bytes()
    changed = write_experiment(tmp_path, generations=401)
    table = tmp_path / "generated.csv"
    table.write_text(table.read_text()[:-1] + "1\n")
    message = modalfront("run", changed, "-o", plain, ranks=ranks, status=2).stderr
    assert "search.generations: 400 in" in message
    assert "data.groups.b" in message and "data.groups.a" not in message
    assert plain.read_bytes() == before


def test_tasks_that_throw_on_workers_are_listed_and_tried_again(tmp_path):
    store = tmp_path / "s.h5"
    assert made_up_run(store, ranks=3, failing=2, sleep_ms=5).returncode == 1
    assert (status(store)["failed"], done(store)) == ("12", 36)
    assert status(store)["failure"].endswith("told to fail")
    assert "12 tasks to do" in made_up_run(store).stderr
    assert status(store)["state"] == "complete"


def test_large_plans_and_results_cross_between_ranks(tmp_path):
    large = {"values": 5_000_000, "columns": 40_000, "points": 30, "sleep_ms": 5}
    assert made_up_run(tmp_path / "three.h5", ranks=3, **large).returncode == 0
    assert made_up_run(tmp_path / "one.h5", **large).returncode == 0
    assert contents(tmp_path / "three.h5") == contents(tmp_path / "one.h5")
