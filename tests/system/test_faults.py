"""Kills, full and read-only disks, damaged journals, and hosts that share no files."""

import itertools
import re
import shlex
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from kills import VICTIMS, kill_repeatedly
from running import (
    beside,
    can_unshare,
    contents,
    done,
    size,
    started,
    status,
    wait_until,
    write_experiment,
)
from support import ENVIRONMENT, command, modalfront

needs_root = pytest.mark.skipif(
    not can_unshare("--mount", "--net"), reason="making namespaces needs root"
)


@pytest.fixture(scope="module")
def experiment(tmp_path_factory):
    return write_experiment(tmp_path_factory.mktemp("tiny"), generations=150)


@pytest.fixture(scope="module")
def plain(experiment):
    modalfront("run", experiment, "-o", experiment.parent / "plain.h5")
    return experiment.parent / "plain.h5"


class Namespaces:
    """Mounts, a network and a host name that only `run` sees."""

    def __init__(self, holder):
        self.pid = holder.pid
        self.enter = ["nsenter", "--target", str(holder.pid), "--mount", "--net", "--uts"]
        self.enter += ["--root", "--wd"]  # Or else it would leave a chroot.

    def run(self, *arguments, status=0):
        ran = subprocess.run(
            [*self.enter, *map(str, arguments)],
            capture_output=True,
            text=True,
            env=ENVIRONMENT,
            timeout=120,
        )
        assert status in (None, ran.returncode), ran.stderr
        return ran

    def seen_from_outside(self, path):
        return Path(f"/proc/{self.pid}/root{path}")


@contextmanager
def namespaces():
    holding = ["unshare", "--mount", "--net", "--uts", "sh", "-c", "ip link set lo up; echo; cat"]
    with subprocess.Popen(holding, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        assert holder.stdout.readline()
        yield Namespaces(holder)


def test_kills_lose_nothing_and_change_nothing(tmp_path):
    counts = kill_repeatedly(tmp_path, 8)
    assert [counts[victim] for victim in VICTIMS] == [2, 2, 2, 2]


def test_a_damaged_journal_is_reported_and_made_good(experiment, plain, tmp_path):
    store = tmp_path / "s.h5"
    with started("run", experiment, "-o", store, "--threads", 1) as run:
        wait_until(lambda: size(beside(store, "journal")) > 5000)
        run.kill()
    before = done(store)
    journal = bytearray(beside(store, "journal").read_bytes())
    journal[100] ^= 4
    beside(store, "journal").write_bytes(journal[:-10])
    assert done(store) == before - 2
    assert "damaged" in status(store)["journal"]
    assert "damaged" in modalfront("run", experiment, "-o", store).stderr
    assert contents(store) == contents(plain)


@needs_root
def test_a_full_disk_is_named_at_every_stage_and_the_run_carries_on(experiment, plain, tmp_path):
    store, stages = tmp_path / "s.h5", []
    with namespaces() as host:
        host.run("mount", "-t", "tmpfs", "-o", "size=4k", "small", tmp_path)
        for kilobytes in range(4, 1000, 16):
            host.run("mount", "-o", f"remount,size={kilobytes}k", tmp_path)
            ranks = 3 if len(stages) == 2 else None
            run = host.run(*command("run", experiment, "-o", store, ranks=ranks), status=None)
            if run.returncode == 0:
                break
            assert run.returncode == 1 and "make room" in run.stderr
            stages.append(re.search(r"s\.h5\.(\w+): No space left on device", run.stderr)[1])
        assert [stage for stage, _ in itertools.groupby(stages)][:2] == ["draft", "journal"]
        assert stages[-1] == "draft" and "already holds" in run.stderr
        assert contents(host.seen_from_outside(store)) == contents(plain)


@needs_root
def test_a_read_only_folder_is_named_and_can_be_read(experiment, plain):
    with namespaces() as host:
        host.run("mount", "--bind", "-o", "ro", plain.parent, plain.parent)
        for store in (plain, plain.parent / "new/s.h5"):
            message = host.run(*command("run", experiment, "-o", store), status=2).stderr
            assert f"cannot write in {plain.parent}: Read-only file system" in message
        assert "complete" in host.run(*command("status", plain)).stdout


@needs_root
def test_workers_on_a_host_without_the_files_give_the_same_tables(experiment, plain, tmp_path):
    store = tmp_path / "stores/s.h5"
    store.parent.mkdir()
    with namespaces() as near, namespaces() as far:
        near.run("ip", "link", "add", "wire", "type", "veth", "peer", "wire", "netns", far.pid)
        for number, host in enumerate((near, far), 1):
            host.run("hostname", f"host{number}")
            host.run("ip", "address", "add", f"192.0.2.{number}/24", "dev", "wire")
            host.run("ip", "link", "set", "wire", "up")
        for folder in (experiment.parent, store.parent):
            far.run("mount", "-t", "tmpfs", "-o", "ro", "nothing", folder)
        far.run("test", "-e", experiment, status=1)

        # mpirun calls this as it would ssh: a host, and then a line of shell.
        agent = tmp_path / "agent"
        agent.write_text(f'#!/bin/sh\nshift\nexec {shlex.join(far.enter)} sh -c "$*"\n')
        agent.chmod(0o755)
        mpirun = ["mpirun", "--mca", "plm_rsh_agent", agent, "--host", "192.0.2.1:1,192.0.2.2:3"]
        run = near.run(*mpirun, "--bind-to", "none", *command("run", experiment, "-o", store))
    assert "in 4 ranks" in run.stderr
    assert contents(store) == contents(plain)
