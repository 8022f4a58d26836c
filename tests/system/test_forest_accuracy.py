"""Our forest errs as often as scikit-learn's, on subsets that real searches evaluated."""

import sys

import pytest
from support import ROOT, real_data

sys.path.append(str(ROOT / "tests/bench"))
from forest_cases import generated, measure, search  # noqa: E402


def assert_as_accurate(problems):
    ours, theirs = (measure(name, problems)[1].mean() for name in ("modalfront", "scikit-learn"))
    assert ours == pytest.approx(theirs, abs=0.01)


def test_on_generated_data(tmp_path):
    assert_as_accurate([generated(tmp_path / "problem", 600, 40, 8, seed=1)])


@pytest.mark.parametrize(
    ("name", "classes", "samples"), [("fma", ["Folk", "Rock"], 8), ("mfeat", ["3"], 3)]
)
def test_on_real_data(tmp_path, name, classes, samples):
    options = ["--data-dir", real_data(), "--set", "search.generations=50", "--classes", *classes]
    _, problems = search(ROOT / f"experiments/{name}.yaml", tmp_path, samples, *options)
    assert_as_accurate(problems)
