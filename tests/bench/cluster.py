"""Measures the scheduler and the store. Usage, after `./dev build modalfront made_up_run`:

cluster.py throughput             100,000 tasks that cost nothing, over 32 ranks
cluster.py paper                  the same with 18,600 results on 2,803 columns
cluster.py idle                   the CPU that waiting ranks use
cluster.py broadcast              a plan of 2.4 GB
cluster.py kills [N [SEED]]       N times kill -9
cluster.py slurm                  time limits, a preemption and a dead node in a private SLURM
"""

import os
import resource
import signal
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
from support import ENVIRONMENT, command, modalfront
from test_slurm import log, submit, under_way, write_job


def timed(function, *arguments, **options):
    start = time.monotonic()
    answer = function(*arguments, **options)
    return time.monotonic() - start, answer


def computing_seconds(arguments):
    """From the line that announces the tasks to the one that says they are done; and the output."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(arguments, env=ENVIRONMENT, text=True, **pipes) as run:
        lines = [(line, time.monotonic()) for line in run.stderr]
        output = run.stdout.read()
    assert run.returncode == 0, lines
    start, end = (at for line, at in lines if " to do on " in line or line.startswith("Finished"))
    return end - start, output


def throughput(folder, **shape):
    shape = shape or {"repetitions": 8332}
    store = folder / "s.h5"
    pairs = [f"{key}={value}" for key, value in shape.items()]
    launch = [*command(ranks=32)[:-1], MADE_UP_RUN, store, *pairs]
    whole, (seconds, output) = timed(computing_seconds, launch)
    print(f"{done(store)} tasks, {done(store) / seconds:.0f} a second")
    print(f"{whole:.1f} s with starting and publishing; coordinator {output.strip()}")
    print(f"store {size(store) / 1e6:.1f} MB")
    print(f"status {timed(modalfront, 'status', store)[0]:.2f} s")
    seconds, run = timed(made_up_run, store, **shape)
    print(f"resume {seconds:.2f} s, {run.stdout.strip()}")

    # The same when it is all still in the journal: kill the run as it begins to publish.
    store.unlink()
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
    measures = [throughput, paper, idle, broadcast, kills, slurm]
    measure = {function.__name__: function for function in measures}[sys.argv[1]]
    with tempfile.TemporaryDirectory() as scratch:
        measure(Path(scratch), *(int(word) if word.isdigit() else word for word in sys.argv[2:]))
