"""Drives the built program as a user would."""

import csv
import io
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("MODALFRONT_BUILD", ROOT / "build")).resolve()
PROGRAM = BUILD / "modalfront"

# ob1 starts in a tenth of the time, and these tests have no fabric to find.
ENVIRONMENT = os.environ | {
    "OMPI_ALLOW_RUN_AS_ROOT": "1",
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
    "OMPI_MCA_pml": "ob1",
}


def command(*arguments, ranks=None):
    launcher = ["mpirun", "--oversubscribe", "-n", str(ranks)] if ranks else []
    return [*launcher, str(PROGRAM), *map(str, arguments)]


def modalfront(*arguments, ranks=None, status=0, cwd=None):
    """Runs the program, and requires that exit status."""
    done = subprocess.run(
        command(*arguments, ranks=ranks),
        capture_output=True,
        text=True,
        env=ENVIRONMENT,
        cwd=cwd,
        timeout=600,
    )
    assert done.returncode == status, done.stderr
    return done


def export(store, table):
    """A table's rows, as dictionaries of text."""
    return list(csv.DictReader(io.StringIO(modalfront("export", store, table).stdout)))


def real_data():
    """The folder of real data sets; skips the test without it."""
    if "MODALFRONT_DATA" not in os.environ:
        pytest.skip("MODALFRONT_DATA is not set")
    return Path(os.environ["MODALFRONT_DATA"])
