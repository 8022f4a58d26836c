"""Kills runs at random moments, and checks after each that nothing finished was lost."""

import collections
import os
import random
import signal
import time
from contextlib import suppress

from running import (
    beside,
    contents,
    processes_by_rank,
    seconds_by_task,
    size,
    started,
    wait_until,
    write_experiment,
)
from support import modalfront

VICTIMS = ["alone", "publishing", "coordinator", "worker"]


def finished_tasks(store):
    """With the journal's, and without touching the store."""
    snapshot = store.with_name("snapshot.h5")
    snapshot.unlink(missing_ok=True)
    if not store.exists():
        return {}
    seconds_by_task(store)  # Whatever the moment, the HDF5 file alone must open too.
    modalfront("merge", store, "-o", snapshot)
    return seconds_by_task(snapshot)


def kill_once(experiment, store, victim, delay):
    """Returns the tasks seen finished just before, and whether the kill hit its moment."""
    ranks = 3 if victim in ("coordinator", "worker") else None
    journal, draft = beside(store, "journal"), beside(store, "draft")
    written = size(journal)
    draft.unlink(missing_ok=True)
    with started("run", experiment, "-o", store, "--threads", 1, ranks=ranks) as run:
        if ranks or victim == "publishing":
            wait_until(lambda: size(journal) > written or run.poll() is not None)
        time.sleep(delay)
        with suppress(ProcessLookupError, FileNotFoundError, KeyError):
            if victim == "publishing":
                run.send_signal(signal.SIGUSR1)
                wait_until(lambda: draft.exists() or run.poll() is not None, pause=0)
                time.sleep(delay / 30)
            target = processes_by_rank(run)[2 if victim == "worker" else 0] if ranks else run.pid
            if run.poll() is None:
                os.kill(target, signal.SIGSTOP)
                seen = finished_tasks(store)
                os.kill(target, signal.SIGKILL)
                # The job must end by itself.
                killed = run.wait(timeout=30) in (-9, 137)
                return seen, killed and (victim != "publishing" or draft.exists())
        run.wait(timeout=60)
    return {}, False


def kill_repeatedly(folder, kills, seed=1):
    """Returns how many kills hit each kind of victim, and how many stores were completed."""
    experiment = write_experiment(folder, generations=400)
    modalfront("run", experiment, "-o", folder / "plain.h5", "--threads", 1)
    plain = contents(folder / "plain.h5")
    total = len(seconds_by_task(folder / "plain.h5"))
    store, draw, counts, kept = folder / "s.h5", random.Random(seed), collections.Counter(), {}

    def complete():
        modalfront("run", experiment, "-o", store, "--threads", 1)
        assert kept.items() <= seconds_by_task(store).items()
        assert contents(store) == plain
        assert [path.name for path in folder.glob("s.h5*")] == ["s.h5"]
        store.unlink()
        kept.clear()
        counts["completed"] += 1

    hits = 0
    while hits < kills:
        victim = VICTIMS[hits % len(VICTIMS)]
        seen, hit = kill_once(experiment, store, victim, draw.uniform(0, 0.15))
        now = finished_tasks(store)
        assert kept.items() <= now.items() and seen.items() <= now.items()
        kept |= now
        hits += hit
        counts[victim if hit else "missed"] += 1
        assert counts["missed"] < 50 + 3 * kills
        if len(kept) > 0.9 * total:
            complete()
    complete()
    return counts
