"""The report's time and size on a store of 18,600 runs, filled with generated results.

Usage: report.py DIR, after `./dev build modalfront fill_store`. The store is kept in DIR.

The paper's study is two stores, and three quarters of it have SLAC's small folds, whose fronts are
short. This is one store with all 20 classes at LMD-aligned's size, so it errs on the large side.
"""

import csv
import os
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("MODALFRONT_BUILD", ROOT / "build"))
PROGRAM = BUILD / "modalfront"
folder = Path(sys.argv[1])
store = folder / "paper.h5"


def add_three_subgenres_to_each_genre(path):
    with path.open(newline="") as file:
        rows = list(csv.DictReader(file))
    artists = {}
    for row in rows:
        seen = artists.setdefault(row["genre"], {})
        row["subgenre"] = f"{row['genre']}{'ABC'[seen.setdefault(row['artist'], len(seen)) % 3]}"
    with path.open("w", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)


if not store.exists():
    subprocess.run([PROGRAM, "synth", "--shape", "lmd", folder], check=True)
    add_three_subgenres_to_each_genre(folder / "labels.csv")
    design = (ROOT / "experiments/lmd.yaml").read_text()
    experiment = folder / "paper.yaml"
    experiment.write_text(design.replace("class: genre", "class: subgenre, parent: genre"))
    subprocess.run([BUILD / "tests/bin/fill_store", experiment, store, "2500"], check=True)

start = time.perf_counter()
subprocess.run([PROGRAM, "report", store, "-o", folder / "report"], check=True)
seconds = time.perf_counter() - start


def rows_of(table):
    return len((folder / f"report/tables/{table}.csv").read_text().splitlines()) - 1


files = [path for path in (folder / "report").rglob("*") if path.is_file()]
print(f"{rows_of('runs')} runs with {rows_of('fronts')} points, {rows_of('nulls')} null runs")
print(f"store {store.stat().st_size / 1e6:.1f} MB")
print(f"report {seconds:.1f} s")
print(f"folder {len(files)} files, {sum(file.stat().st_size for file in files) / 1e6:.0f} MB")
print(f"page {(folder / 'report/index.html').stat().st_size / 1e6:.1f} MB")
