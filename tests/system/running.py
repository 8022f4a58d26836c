"""A tiny generated experiment, and ways to run it, interrupt it and compare its stores."""

import os
import random
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import h5py
from support import BUILD, ENVIRONMENT, command, modalfront

MADE_UP_RUN = BUILD / "tests/bin/made_up_run"


def write_experiment(folder, generations=40, repetitions=3, name="tiny.yaml"):
    """Three classes and two groups of generated data: 36 runs a repetition, and 54 other tasks."""
    folder.mkdir(parents=True, exist_ok=True)
    draw = random.Random(1).random
    lines = ["id,class," + ",".join(f"{group}{i}" for group in "ab" for i in range(40))]
    for item in range(72):
        values = (draw() + (i % 3 == item % 3) * weight for weight in (0.5, 0.1) for i in range(40))
        lines.append(f"item{item},c{item % 3}," + ",".join(f"{value:.3f}" for value in values))
    (folder / "generated.csv").write_text("\n".join(lines) + "\n")
    (folder / name).write_text(f"""\
data:
  labels: {{file: generated.csv, id: id, class: class}}
  groups:
    a: {{file: generated.csv, id: id, columns: ["a*"]}}
    b: {{file: generated.csv, id: id, columns: ["b*"]}}
studies:
  - {{name: importance, kind: importance}}
  - {{name: redundancy, kind: redundancy}}
search:
  population: 10
  generations: {generations}
  repetitions: {repetitions}
  null_runs: 1
  permutations: 9
forest: {{trees: 60}}
""")
    return folder / name


def contents(store, times=False):
    """Every column of every table, and every matrix, as lists."""
    found = {}
    with h5py.File(store, "r") as file:
        for name, table in file.items():
            rows = table[:]
            for column in rows.dtype.names or [None]:
                if times or column != "seconds":
                    values = rows[column] if column else rows
                    # As bytes, a NaN equals itself.
                    real = values.dtype.kind == "f"
                    found[name, column] = values.tobytes() if real else values.tolist()
    return found


def seconds_by_task(store):
    """What tells a task that was kept from one that was computed again."""
    with h5py.File(store, "r") as file:
        return {
            (name, *row[:5]): row[-1]
            for name in ("runs", "nulls", "permutation_tasks")
            for row in file[name][:].tolist()
        }


def status(store):
    lines = modalfront("status", store).stdout.splitlines()
    return {label: value.strip() for label, _, value in (line.partition(":") for line in lines)}


def done(store):
    return int(status(store)["done"].split()[0])


def beside(store, suffix):
    return Path(f"{store}.{suffix}")


def size(path):
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return 0


def wait_until(condition, seconds=60, pause=0.002):
    end = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < end, "waited too long"
        time.sleep(pause)


@contextmanager
def started(*arguments, ranks=None):
    """The program, in the background; it does not outlive the block."""
    with subprocess.Popen(
        command(*arguments, ranks=ranks),
        env=ENVIRONMENT,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            yield process
        finally:
            process.terminate()


def descendants(pid):
    with suppress(FileNotFoundError, ProcessLookupError):
        for children in Path(f"/proc/{pid}/task").glob("*/children"):
            for child in map(int, children.read_text().split()):
                yield child
                yield from descendants(child)


def processes_by_rank(ancestor):
    """The process of each rank that runs under this one."""
    found = {}
    for pid in descendants(ancestor.pid):
        with suppress(FileNotFoundError, ProcessLookupError):
            for entry in Path(f"/proc/{pid}/environ").read_bytes().split(b"\0"):
                if entry.startswith(b"PMIX_RANK="):
                    found[int(entry.split(b"=")[1])] = pid
    return found


def made_up_run(store, ranks=None, **options):
    launcher = command(ranks=ranks)[:-1]
    pairs = [f"{key}={value}" for key, value in options.items()]
    return subprocess.run(
        [*launcher, MADE_UP_RUN, store, *pairs],
        env=ENVIRONMENT,
        capture_output=True,
        text=True,
        timeout=600,
    )


def can_unshare(*namespaces):
    return os.geteuid() == 0 and subprocess.run(["unshare", *namespaces, "true"]).returncode == 0
