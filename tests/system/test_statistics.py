"""The statistics, against scipy, and the permutation test's calibration."""

import shutil
import subprocess

import numpy as np
import pytest
from scipy import stats
from support import BUILD

TAILS = ("less", "greater")


def ours(name, cases):
    lines = [" | ".join(" ".join(repr(float(x)) for x in s) for s in case) for case in cases]
    done = subprocess.run(
        [BUILD / "tests/bin/rank_tests"],
        input="".join(f"{name} {line}\n" for line in lines),
        capture_output=True,
        text=True,
        check=True,
    )
    return [[float(word) for word in line.split()] for line in done.stdout.splitlines()]


def agree(name, cases, reference):
    for case, result in zip(cases, ours(name, cases), strict=True):
        assert result == pytest.approx(reference(*case), abs=1e-9), case


def test_exact_signed_rank_agrees_with_scipy():
    random = np.random.default_rng(1)
    cases = [[random.normal(random.normal(0, 0.5), 1, random.integers(1, 51))] for _ in range(200)]
    agree(
        "signed_rank",
        cases,
        lambda d: [stats.wilcoxon(d, alternative=t, method="exact").pvalue for t in TAILS],
    )


def test_exact_rank_sum_agrees_with_scipy():
    random = np.random.default_rng(2)
    cases = [
        [random.normal(random.normal(0, 0.5), 1, random.integers(1, 31)) for _ in "xy"]
        for _ in range(100)
    ]
    agree(
        "rank_sum",
        cases,
        lambda x, y: [
            stats.mannwhitneyu(x, y, alternative=t, method="exact").pvalue for t in TAILS
        ],
    )


def test_large_samples_with_ties_and_zeros_agree_with_scipy():
    random = np.random.default_rng(3)
    cases = [[random.integers(-6, 7, random.integers(260, 500)) for _ in "xy"] for _ in range(100)]
    agree(
        "signed_rank",
        [case[:1] for case in cases],
        lambda d: [stats.wilcoxon(d, alternative=t, correction=True).pvalue for t in TAILS],
    )
    agree(
        "rank_sum",
        cases,
        lambda x, y: [stats.mannwhitneyu(x, y, alternative=t).pvalue for t in TAILS],
    )


def test_small_samples_with_ties_and_zeros_agree_with_scipys_enumeration():
    def enumerated(samples, statistic, kind):
        results = stats.permutation_test(
            samples, statistic, permutation_type=kind, n_resamples=np.inf, vectorized=True
        )
        null, observed = results.null_distribution, results.statistic
        return [np.mean(null <= observed), np.mean(null >= observed)]

    def positive_ranks(d, axis):
        return np.sum(stats.rankdata(abs(d), axis=axis) * (d > 0), axis=axis)

    def first_ranks(x, y, axis):
        return stats.rankdata(np.concatenate([x, y], axis=axis), axis=axis)[..., : x.shape[-1]].sum(
            axis=axis
        )

    random = np.random.default_rng(4)
    cases = [
        [np.append(random.integers(-3, 4, random.integers(0, 5)), [1, -2]) for _ in "xy"]
        for _ in range(40)
    ]
    agree(
        "signed_rank",
        [[np.concatenate(case)[:9]] for case in cases],
        lambda d: enumerated([d[d != 0]], positive_ranks, "samples"),
    )
    agree("rank_sum", cases, lambda x, y: enumerated([x, y], first_ranks, "independent"))


def test_adjustments_agree_with_their_definitions():
    def holm(p):
        return [min(1, max(q * np.sum(p >= q) for q in p[p <= own])) for own in p]

    def benjamini_hochberg(p):
        return [min(q * len(p) / np.sum(p <= q) for q in p[p >= own]) for own in p]

    random = np.random.default_rng(5)
    cases = [[np.round(random.random(random.integers(1, 40)) ** 3, 3)] for _ in range(100)]
    agree("holm", cases, holm)
    agree("benjamini_hochberg", cases, benjamini_hochberg)


@pytest.mark.skipif(not shutil.which("Rscript"), reason="R is not installed")
@pytest.mark.parametrize(("name", "method"), [("holm", "holm"), ("benjamini_hochberg", "BH")])
def test_adjustments_agree_with_r(name, method):
    random = np.random.default_rng(6)
    cases = [[np.round(random.random(random.integers(1, 200)) ** 4, 5)] for _ in range(200)]
    script = f"""for (p in strsplit(readLines("stdin"), " "))
        cat(format(p.adjust(as.numeric(p), "{method}"), digits = 17), fill = 1e5)"""
    lines = "".join(" ".join(map(str, p)) + "\n" for (p,) in cases)
    answers = iter(
        subprocess.check_output(
            ["Rscript", "-e", " ".join(script.split())], input=lines, text=True
        ).splitlines()
    )
    agree(name, cases, lambda _: [float(word) for word in next(answers).split()])


def test_the_permutation_test_finds_information_and_not_noise():
    """The short form of tests/bench/calibration.py."""
    done = subprocess.run(
        [BUILD / "tests/bin/calibrate", "1", "60", "19"], capture_output=True, text=True, check=True
    )
    found = {}
    for _, group, _, p in map(str.split, done.stdout.splitlines()):
        found.setdefault(group, []).append(float(p) <= 0.05)
    assert max(np.mean(found["noise"]), np.mean(found["noise_alike"])) <= 0.1
    assert (
        min(np.mean(found["informative_only"]), np.mean(found["informative_beside_another"])) >= 0.8
    )
