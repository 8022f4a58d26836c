"""How often the permutation test gives p <= 0.05, for noise and for informative groups.

Usage: calibration.py [DATA_SETS [SHUFFLES]], after `./dev build calibrate`.
tests/drivers/calibrate.cpp describes the generated data sets.
"""

import os
import subprocess
import sys
from pathlib import Path
from statistics import mean

build = Path(os.environ.get("MODALFRONT_BUILD", Path(__file__).resolve().parents[2] / "build"))
count = sys.argv[1] if len(sys.argv) > 1 else "1000"
shuffles = sys.argv[2] if len(sys.argv) > 2 else "39"
lines = subprocess.check_output([build / "tests/bin/calibrate", "1", count, shuffles], text=True)
groups = {}
for _, group, error, p in map(str.split, lines.splitlines()):
    groups.setdefault(group, []).append((float(error), float(p) <= 0.05))
print(f"{count} generated data sets, {shuffles} shuffles each")
for group, trials in groups.items():
    errors, found = zip(*trials, strict=True)
    print(f"{group:28} mean error {mean(errors):.3f}   p <= 0.05 in {mean(found):.1%}")
