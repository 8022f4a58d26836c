from types import SimpleNamespace

import pytest
from awkward import write_experiment
from support import modalfront


@pytest.fixture(scope="session")
def awkward(tmp_path_factory):
    """The study of awkward.py, run and reported."""
    folder = tmp_path_factory.mktemp("awkward")
    experiment, store, report = write_experiment(folder), folder / "store.h5", folder / "report"
    summary = modalfront("run", experiment, "-o", store).stdout
    modalfront("report", store, "-o", report)
    return SimpleNamespace(experiment=experiment, store=store, report=report, summary=summary)
