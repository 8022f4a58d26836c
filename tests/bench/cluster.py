"""Measures the scheduler and the store. Usage, after `./dev build modalfront made_up_run`:

cluster.py scaling [GENERATIONS]  two threads and two workers against one, on generated data
cluster.py throughput             100,000 tasks that cost nothing, over 32 ranks
cluster.py paper                  the same with 18,600 results on 2,803 columns
cluster.py idle                   the CPU that waiting ranks use
cluster.py broadcast              a plan of 2.4 GB
cluster.py kills [N [SEED]]       N times kill -9
cluster.py slurm                  time limits, a preemption and a dead node in a private SLURM
"""

import os
import re
import resource
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "system"))
from kills import kill_repeatedly
from private_slurm import private_slurm
from running import (
    MADE_UP_RUN,
    beside,
    contents,
    descendants,
    done,
    made_up_run,
    processes_by_rank,
    size,
    wait_until,
)
from support import modalfront
from test_slurm import log, submit, under_way, write_job


def timed(function, *arguments, **options):
    start = time.monotonic()
    answer = function(*arguments, **options)
    return time.monotonic() - start, answer


def computing_seconds(run):
    assert run.returncode == 0, run.stderr
    return float(re.search(r"Finished .* in ([\d.]+) s", run.stderr)[1])


def scaling(folder, generations=300):
    modalfront("synth", "--shape", "slac", folder)
    [experiment] = folder.glob("*.yaml")
    search = f"{{generations: {generations}, repetitions: 4, null_runs: 0, permutations: 0}}"
    study = "[{name: one, kind: importance, classes: [Blues]}]"
    arguments = ["run", experiment, "--set", f"search={search}", "--set", f"studies={study}"]
    ways = {"one thread": (None, 1), "two threads": (None, 2), "two ranks": (2, 1)}
    seconds = {way: [] for way in ways}
    for _ in range(3):
        for way, (ranks, threads) in ways.items():
            (folder / "s.h5").unlink(missing_ok=True)
            run = modalfront(*arguments, "-o", folder / "s.h5", "--threads", threads, ranks=ranks)
            seconds[way].append(computing_seconds(run))
    one = statistics.median(seconds["one thread"])
    print(f"{one / done(folder / 's.h5'):.3f} s a task")
    for way, times in seconds.items():
        print(f"{way}: {times} s, {one / statistics.median(times):.2f} times one thread")


def throughput(folder, **shape):
    shape = shape or {"repetitions": 8332}
    store = folder / "s.h5"
    whole, run = timed(made_up_run, store, ranks=32, **shape)
    print(f"{done(store)} tasks, {done(store) / computing_seconds(run):.0f} a second")
    print(f"{whole:.1f} s with starting and publishing; coordinator {run.stdout.strip()}")
    print(f"store {size(store) / 1e6:.1f} MB")
    print(f"status {timed(modalfront, 'status', store)[0]:.2f} s")
    seconds, run = timed(made_up_run, store, **shape)
    print(f"resume {seconds:.2f} s, {run.stdout.strip()}")

    # The same when it is all still in the journal: kill the run as it begins to publish.
    store.unlink()
    pairs = [f"{key}={value}" for key, value in shape.items()]
    with subprocess.Popen([MADE_UP_RUN, store, *pairs], stderr=subprocess.DEVNULL) as killed:
        wait_until(lambda: size(beside(store, "journal")) and beside(store, "draft").exists())
        killed.kill()
    print(f"after a kill: {done(store)} tasks in {size(beside(store, 'journal')) / 1e6:.0f} MB")
    print(f"status {timed(modalfront, 'status', store)[0]:.2f} s")
    with subprocess.Popen([MADE_UP_RUN, store, *pairs], stderr=subprocess.PIPE) as resumed:
        print(f"resume {timed(resumed.stderr.readline)[0]:.2f} s to its first line")
        resumed.communicate()


def paper(folder, points=20):
    throughput(folder, repetitions=1550, columns=2803, points=points)


def idle(folder):
    def cpu_seconds(sleep_ms):
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        made_up_run(folder / f"{sleep_ms}.h5", ranks=4, threads=12, sleep_ms=sleep_ms)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    print(f"4 waiting ranks use {(cpu_seconds(10_000) - cpu_seconds(1)) / 10:.1%} of one core")


def broadcast(folder):
    seconds, run = timed(made_up_run, folder / "s.h5", ranks=2, values=300_000_000, sleep_ms=50)
    print(f"exit {run.returncode} after {seconds:.1f} s, {run.stdout.strip()}")


def kills(folder, count=200, seed=1):
    print(dict(kill_repeatedly(folder, count, seed)))


def slurm(folder):
    def finish(cluster, name, ids, expected):
        cluster.hurry(ids[0])
        assert cluster.outcome(ids[1]) == "COMPLETED", log(folder / name / "out")
        assert expected in log(folder / name / "out"), log(folder / name / "out")
        assert contents(folder / name / "out/s.h5") == contents(folder / "plain.h5")
        print(f"{name}: requeued, and equal to a plain run", flush=True)

    modalfront("run", write_job(folder).with_name("tiny.yaml"), "-o", folder / "plain.h5")
    with private_slurm() as cluster:
        # On its first start, this job idles through most of its minute.
        late = ["[[ $SLURM_RESTART_COUNT ]] || sleep 57"]
        ids = submit(cluster, write_job(folder / "deadline", time="1m", setup=late))
        under_way(folder / "deadline/out/s.h5", seconds=90)
        finish(cluster, "deadline", ids, "requeueing after status 3")

        for launcher in ("srun", "mpirun"):
            name = f"limit-{launcher}"
            endless = {"set": ["search.repetitions=1000"]}
            ids = submit(cluster, write_job(folder / name, endless, tasks=2, launcher=launcher))
            under_way(folder / name / "out/s.h5")
            cluster("scontrol", "update", f"JobId={ids[0]}", "EndTime=now")
            state = cluster.wait_for(ids[0], "PENDING", "TIMEOUT", "FAILED")
            assert state == "PENDING", log(folder / name / "out")
            cluster("scancel", *ids)
            print(f"{name}: requeued when SLURM itself ended it", flush=True)

        ids = submit(cluster, write_job(folder / "preempted", nodes=2))
        under_way(folder / "preempted/out/s.h5")
        cluster("scontrol", "requeue", ids[0])
        finish(cluster, "preempted", ids, "already holds")

        ids = submit(cluster, write_job(folder / "dead-rank", nodes=2, launcher="mpirun"))
        under_way(folder / "dead-rank/out/s.h5")
        os.kill(processes_by_rank(cluster)[0], signal.SIGKILL)
        finish(cluster, "dead-rank", ids, "requeueing after status")

        # The node of the batch script and the coordinator goes down; the other one takes over.
        ids = submit(cluster, write_job(folder / "dead-node", tasks=2))
        under_way(folder / "dead-node/out/s.h5")
        steps = [pid for pid in descendants(cluster.pid) if "stepd" in command_name(pid)]
        for pid in [*steps, *(child for step in steps for child in descendants(step))]:
            os.kill(pid, signal.SIGKILL)
        for socket in cluster.home.glob("node1/stepd.slurm.pmix.*"):
            socket.unlink()
        cluster("scontrol", "update", "NodeName=node1", "State=DOWN", "Reason=dead")
        finish(cluster, "dead-node", ids, "on node2")


def command_name(pid):
    return Path(f"/proc/{pid}/comm").read_text()


if __name__ == "__main__":
    measures = [scaling, throughput, paper, idle, broadcast, kills, slurm]
    measure = {function.__name__: function for function in measures}[sys.argv[1]]
    with tempfile.TemporaryDirectory() as scratch:
        measure(Path(scratch), *map(int, sys.argv[2:]))
