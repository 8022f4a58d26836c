"""A short form of tests/bench/search.py, on generated data of SLAC's shape."""

import sys

import numpy as np
from support import ROOT, modalfront

sys.path.append(str(ROOT / "tests/bench"))
from search_shim import EVALUATIONS, Run, open_plan  # noqa: E402

CELLS = [("Bop", "lyrics"), ("Metal", "covers"), ("Pop Rap", "audio"), ("Baroque", "playlists")]


def test_grouped_gets_as_far_as_published_in_a_quarter_of_the_forests(tmp_path):
    modalfront("synth", "--shape", "slac", tmp_path)
    plan = open_plan(tmp_path / "experiment.yaml", tmp_path)

    def outcome(mutation, cell):
        with Run(plan, f"{mutation} importance", *cell, 1) as run:
            front, trace = run.search()
            assert run.cost(front[-1]) == 0
            return trace[EVALUATIONS // 4 - 1], trace[-1], run.validation_error(front[-1])

    early, _, pure = np.transpose([outcome("grouped", cell) for cell in CELLS])
    _, last, published_pure = np.transpose([outcome("published", cell) for cell in CELLS])
    assert np.median(early - last) >= 0
    assert pure.mean() < published_pure.mean()
