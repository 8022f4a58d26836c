"""A real SLURM of two nodes for the tests' own use.

Its daemons run in namespaces of their own: no network but a loop, so that nothing clashes with or
reaches a SLURM outside; their own processes, so that all of them end with the first; and a host
name for each node.
"""

import os
import shutil
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from running import can_unshare, wait_until
from support import ENVIRONMENT

NODES = ["node1", "node2"]
PATH = os.environ["PATH"] + ":/usr/sbin:/sbin"

# Runs in the cluster's folder, as process 1.
BOOT = """
set -e
hostname node1
ip link set lo up
# getaddrinfo answers only for address families that an interface besides the loop has.
ip link add spare type veth
ip address add 192.0.2.1/24 dev spare
ip link set spare up
ip link set veth0 up
munged --foreground --force --key-file key --socket "$PWD/munge" --pid-file munged.pid \
  --seed-file seed &
until [ -S munge ]; do sleep 0.02; done
slurmctld -D &
for node in "$@"; do unshare --uts sh -c 'hostname $0 && exec slurmd -D -N $0' "$node" & done
touch booted
wait
"""


def why_not():
    """What keeps SLURM from starting here, if anything does."""
    for program in ("slurmctld", "slurmd", "sbatch", "munged", "ip", "nsenter"):
        if not shutil.which(program, path=PATH):
            return f"SLURM tests need {program}"
    return None if can_unshare("--net", "--pid", "--fork") else "SLURM tests need root"


def configuration(home):
    settings = {
        "ClusterName": "private",
        "SlurmctldHost": "node1(127.0.0.1)",
        "SlurmUser": "root",
        "AuthInfo": f"socket={home}/munge",
        "StateSaveLocation": home / "state",
        "SlurmctldPidFile": home / "slurmctld.pid",
        "SlurmdPidFile": home / "%n/slurmd.pid",
        "SlurmdSpoolDir": home / "%n",
        "TmpFS": home / "%n",
        "SlurmdLogFile": home / "%n/log",
        "MailProg": shutil.which("true"),
        # No cgroups, and more CPUs than the machine has.
        "ProctrackType": "proctrack/linuxproc",
        "SlurmdParameters": "config_overrides",
        "SelectType": "select/cons_tres",
        "SelectTypeParameters": "CR_CPU",
        "SchedulerParameters": "sched_interval=1,batch_sched_delay=0",
    }
    lines = [f"{key}={value}" for key, value in settings.items()]
    for port, node in enumerate(NODES, 7001):
        lines.append(f"NodeName={node} NodeAddr=127.0.0.1 Port={port} CPUs=8 RealMemory=8000")
    return "\n".join([*lines, "PartitionName=tests Nodes=ALL Default=YES", ""])


class Slurm:
    def __init__(self, process, home, environment):
        self.pid = process.pid
        self.home = home
        self.enter = ["nsenter", f"--net=/proc/{process.pid}/ns/net"]
        self.environment = environment

    def __call__(self, *command, cwd=None):
        """Runs a command where it can reach the cluster, and returns its output."""
        done = subprocess.run(
            [*self.enter, *map(str, command)],
            env=self.environment,
            cwd=cwd,
            capture_output=True,
            text=True,
            timeout=120,
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    def log(self):
        return (self.home / "log").read_text()[-6000:]

    def show(self, job, field):
        return self("squeue", "-h", "-t", "all", "-j", job, "-O", f"{field}:40").strip()

    def wait_for(self, job, *states):
        wait_until(lambda: self.show(job, "State") in states, seconds=180, pause=0.1)
        return self.show(job, "State")

    def outcome(self, job):
        return self.wait_for(job, "COMPLETED", "FAILED", "CANCELLED", "TIMEOUT")

    def hurry(self, job):
        """Waits for a job to be requeued, and spares it SLURM's two minutes' delay."""
        assert self.wait_for(job, "PENDING", "COMPLETED", "FAILED") == "PENDING"
        # The delay has a purpose: nodes refuse a job in the second in which they last ended it,
        # and a step that lingers holds a socket that the next one needs.
        time.sleep(1.1)
        wait_until(lambda: not list(self.home.glob("*/stepd.slurm.pmix.*")), pause=0.05)
        self("scontrol", "update", f"JobId={job}", "StartTime=now")


@contextmanager
def private_slurm():
    # Socket paths are limited in length, so not one of pytest's folders.
    with tempfile.TemporaryDirectory(prefix="slurm-") as name:
        home = Path(name)
        for folder in ("state", *NODES):
            (home / folder).mkdir()
        (home / "key").write_bytes(os.urandom(64))
        (home / "key").chmod(0o600)
        (home / "slurm.conf").write_text(configuration(home))
        outside = ("SLURM", "SBATCH", "SRUN", "SQUEUE")
        environment = {
            key: text for key, text in ENVIRONMENT.items() if not key.startswith(outside)
        }
        environment |= {
            "PATH": PATH,
            "SLURM_CONF": str(home / "slurm.conf"),
            "OMPI_MCA_btl": "self,tcp",
        }
        namespaces = ["--net", "--uts", "--pid", "--mount-proc", "--fork", "--kill-child"]
        with (
            open(home / "log", "w") as log,
            subprocess.Popen(
                ["unshare", *namespaces, "bash", "-c", BOOT, "boot", *NODES],
                cwd=home,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            ) as first,
        ):
            slurm = Slurm(first, home, environment)
            try:
                wait_until((home / "booted").exists, seconds=20)
                wait_until(lambda: slurm("sinfo", "-h", "-o", "%D %t") == "2 idle\n", pause=0.1)
                yield slurm
            except BaseException:
                print(slurm.log())
                raise
            finally:
                first.kill()
