"""Fuzzes the journal's reader with libFuzzer, AddressSanitizer and UBSan.

Usage: journal.py build, and then journal.py SECONDS. Needs clang-16, libclang-rt-16-dev
and `./dev build all`, whose library supplies all that is no parser. The
corpus stays in build/fuzz-journal, so runs add up.
"""

import os
import resource
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
OUT = ROOT / "build/fuzz-journal"
SOURCES = ["core/bitset", *(f"store/{name}" for name in ("file", "journal", "ledger", "shapes"))]


def build():
    (OUT / "corpus").mkdir(parents=True, exist_ok=True)
    files = [*(ROOT / f"src/{name}.cpp" for name in SOURCES), ROOT / "tests/fuzz/journal.cpp"]
    (OUT / "all.cpp").write_text("".join(f'#include "{file}"\n' for file in files))
    query = ["pkg-config", "--cflags", "--libs", "eigen3", "fmt", "libxxhash"]
    command = ["clang++-16", "-std=c++20", "-O1", "-g", "-D_GLIBCXX_ASSERTIONS", "all.cpp"]
    command += ["-fsanitize=fuzzer,address,undefined", "-fno-sanitize-recover=all", "-o", "fuzz"]
    command += [f"-I{ROOT / folder}" for folder in ("include", "src", "tests")]
    command += [ROOT / "build/libmodalfront.so", f"-Wl,-rpath,{ROOT}/build"]
    subprocess.run(command + subprocess.check_output(query, text=True).split(), cwd=OUT, check=True)


def fuzz(seconds):
    limits = [f"-max_total_time={seconds}", "-max_len=2048", "-malloc_limit_mb=64"]
    subprocess.run(
        ["../fuzz", ".", *limits, "-artifact_prefix=../", "-print_final_stats=1", "-verbosity=0"],
        cwd=OUT / "corpus",
        # The leak check at exit traces the process, which hangs in some sandboxes.
        env=os.environ | {"ASAN_OPTIONS": "detect_leaks=0"},
        timeout=seconds + 60,
        check=True,
    )
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(f"cpu_seconds: {used.ru_utime + used.ru_stime:.1f}")


if __name__ == "__main__":
    build() if sys.argv[1] == "build" else fuzz(int(sys.argv[1]))
