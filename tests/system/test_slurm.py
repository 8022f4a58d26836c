"""`submit` and the batch scripts, against a real SLURM."""

import json
import os
import re
import shlex
import signal
import time

import pytest
from private_slurm import private_slurm, why_not
from running import (
    beside,
    contents,
    done,
    processes_by_rank,
    seconds_by_task,
    size,
    wait_until,
    write_experiment,
)
from support import PROGRAM, ROOT, modalfront

AWKWARD = 'it\'s "a" $(touch pwned) `touch pwned`; 100%j *'


@pytest.fixture(scope="module")
def slurm():
    if reason := why_not():
        pytest.skip(reason)
    with private_slurm() as cluster:
        yield cluster


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    folder = tmp_path_factory.mktemp("plain")
    modalfront("run", write_experiment(folder, generations=1500), "-o", folder / "plain.h5")
    return contents(folder / "plain.h5")


def write_job(folder, part=None, **keys):
    write_experiment(folder, generations=1500)
    part = {"file": "tiny.yaml", "store": "out/s.h5"} | (part or {})
    (folder / "job.yaml").write_text(json.dumps({"experiments": [part], **keys}, indent=0))
    return folder / "job.yaml"


def submit(slurm, job):
    """The ids of the run and of its report."""
    return re.findall(r"^Job (\d+) ", slurm(PROGRAM, "submit", job), re.MULTILINE)


def log(folder):
    return "".join(path.read_text() for path in sorted(folder.glob("*.log")))


def under_way(store, seconds=30):
    wait_until(lambda: size(beside(store, "journal")) > 3000, seconds)


@pytest.mark.parametrize("launcher, extra", [("srun", ""), ("mpirun", "\\")])
def test_a_job_outlives_a_warning_and_a_dead_rank(slurm, plain, tmp_path, launcher, extra):
    folder = tmp_path / (extra + AWKWARD)
    part = {"file": f"{AWKWARD}.yaml", "store": f"{AWKWARD}.h5", "report": AWKWARD, "data_dir": "."}
    setup = ['echo set up in "$PWD"']
    job = write_job(folder, part, nodes=2, tasks=3, launcher=launcher, setup=setup)
    (folder / "tiny.yaml").rename(folder / part["file"])
    run, report = submit(slurm, job)

    under_way(folder / part["store"])
    slurm("scancel", "--batch", "--signal=USR1", run)
    slurm.hurry(run)
    if launcher == "srun":  # The kill tests have mpirun.
        under_way(folder / part["store"])
        os.kill(processes_by_rank(slurm)[2], signal.SIGKILL)
        killed = time.monotonic()
        slurm.hurry(run)
        assert time.monotonic() - killed < 25, "SLURM had to kill the other ranks"
    assert slurm.outcome(report) == "COMPLETED", log(folder) + slurm.log()
    assert slurm.show(run, "RestartCnt") == ("2" if launcher == "srun" else "1")
    for expected in (
        f"set up in {folder}",
        "3 ranks",
        "requeueing after status 3",
        "already holds",
    ):
        assert expected in log(folder)
    assert contents(folder / part["store"]) == plain
    assert (folder / AWKWARD / "index.html").exists()
    assert not list(tmp_path.rglob("pwned"))


def test_an_array_is_merged_and_reuses_the_store(slurm, plain, tmp_path):
    job = write_job(tmp_path, array=3)
    store = tmp_path / "out/s.h5"
    modalfront("run", tmp_path / "tiny.yaml", "-o", store, "--set", "search.repetitions=1")
    earlier = seconds_by_task(store)
    run, report = submit(slurm, job)

    # The last element has the array's own id, and must still requeue only itself.
    under_way(tmp_path / "out/s.shard-3-of-3.h5")
    slurm("scancel", "--batch", "--signal=USR1", f"{run}_3")
    slurm.hurry(f"{run}_3")
    assert slurm.outcome(report) == "COMPLETED", log(store.parent) + slurm.log()
    assert log(store.parent).count(", start 2,") == 1
    assert contents(store) == plain
    assert earlier.items() <= seconds_by_task(store).items()
    assert (tmp_path / "out/s-report/index.html").exists()


def test_requeues_are_bounded_and_need_progress_and_a_cancelled_job_stays_so(slurm, tmp_path):
    endless = {"set": ["search.repetitions=1000"]}
    jobs = {
        "the limit": write_job(tmp_path / "bounded", endless, requeues=0),
        "since the job is": write_job(tmp_path / "cancelled", endless),
        "got no further": write_job(tmp_path / "stuck", setup=["srun() { return 0; }"]),
    }
    (bounded, _), (cancelled, _), _ = ids = [submit(slurm, job) for job in jobs.values()]
    under_way(tmp_path / "bounded/out/s.h5")
    slurm("scancel", "--batch", "--signal=USR1", bounded)
    under_way(tmp_path / "cancelled/out/s.h5")
    slurm("scancel", cancelled)

    assert [slurm.outcome(run) for run, _ in ids] == ["FAILED", "CANCELLED", "FAILED"]
    for reason, job in jobs.items():
        assert reason in log(job.parent / "out")
    assert done(tmp_path / "cancelled/out/s.h5") > 0


def test_a_dry_run_prints_commands_that_a_shell_reads_back_and_changes_nothing(tmp_path):
    folder = tmp_path / AWKWARD
    resources = {"nodes": 2, "cpus": 8, "memory": "1.5 GB", "time": "1-12", "partition": "a b"}
    job = write_job(folder, {"set": ["seed=2"]}, account="me", sbatch=["--qos=x y"], **resources)
    before = set(folder.iterdir())
    run, report = map(shlex.split, modalfront("submit", job, "--dry-run").stdout.splitlines())
    both = {"--mem=1536M", "--partition=a b", "--account=me", "--qos=x y", f"{folder}/out/s.h5"}
    assert both | {"--ntasks=2", "--cpus-per-task=8", "--time=2160", "--set=seed=2"} <= set(run)
    assert "--signal=B:USR1@120" in run
    assert both | {"--dependency=afterok:RUN_JOB_ID"} <= set(report)
    assert set(folder.iterdir()) == before


@pytest.mark.parametrize(
    "part, keys, complaint",
    [
        ({}, {"node": 2}, r"job.yaml:8: unknown key 'node'; did you mean 'nodes'"),
        ({}, {"time": 60}, r"job.yaml:8: time must be a time such as"),
        ({}, {"memory": 4}, r"memory must be an amount with its unit"),
        ({}, {"nodes": 4, "tasks": 2}, r"tasks must be a whole number from 4"),
        ({}, {"launcher": "ssh"}, r"launcher must be 'srun' or 'mpirun'"),
        ({}, {"sbatch": ["--qos short"]}, r"one long option"),
        ({}, {"scripts": "nowhere"}, r"run.sbatch is not in .*nowhere"),
        ({"file": "absent.yaml"}, {}, r"absent.yaml"),
        ({"data_dir": "elsewhere"}, {}, r"elsewhere"),
        ({"set": ["search.population=x"]}, {}, r"search.population must be"),
        ({"store": "generated.csv"}, {}, r"generated.csv is not a store"),
        ({"report": "generated.csv/report"}, {}, r"cannot write in .*generated.csv: Not a dir"),
    ],
)
def test_a_bad_job_is_refused_before_anything_is_queued(tmp_path, part, keys, complaint):
    refusal = modalfront("submit", write_job(tmp_path, part, **keys), "--dry-run", status=2)
    assert re.search(complaint, refusal.stderr)
    assert not refusal.stdout


def test_the_shipped_jobs_are_accepted(tmp_path):
    (tmp_path / "experiments").symlink_to(ROOT / "experiments")
    (tmp_path / "jobs").mkdir()
    for shape in ("slac", "lmd"):
        modalfront("synth", "--shape", shape, tmp_path / "data" / shape)
    (tmp_path / "data/generated-slac").symlink_to("slac")
    for name, commands in (("small.yaml", 2), ("paper-2022.yaml", 4)):
        job = tmp_path / "jobs" / name
        job.write_text((ROOT / "jobs" / name).read_text())
        assert modalfront("submit", job, "--dry-run").stdout.count("sbatch --parsable") == commands
