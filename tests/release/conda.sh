#!/usr/bin/env bash
# conda.sh WORK: builds and tests the checkout in environment.yml's environment. Then its demo must
# give the tables that build/modalfront's gives, and each program must read the other's store.
# Needs micromamba, and `./dev build` first.
set -euo pipefail
mkdir -p "$1"
work=$(realpath "$1")
cd "$(dirname "$0")/../.."

[[ -d $work/env ]] || micromamba create -y -q -p "$work/env" -f environment.yml
within() { micromamba run -p "$work/env" "$@"; }
within cmake -S . -B "$work/build" -G Ninja -DCMAKE_PREFIX_PATH="$work/env" -DMODALFRONT_TESTS=ON
within cmake --build "$work/build" -j "$(nproc)"
within ctest --test-dir "$work/build" --verbose

rm -rf "${work:?}"/{debian,conda}{,-by-other}
build/modalfront demo "$work/debian" >/dev/null
within "$work/build/modalfront" demo "$work/conda" >/dev/null
build/modalfront report "$work/conda/results.h5" -o "$work/conda-by-other"
within "$work/build/modalfront" report "$work/debian/results.h5" -o "$work/debian-by-other"
for maker in debian conda; do diff -r "$work/$maker/report" "$work/$maker-by-other"; done

without_seconds() {
  awk -F, -v OFS=, 'NR == 1 { for (i = 1; i <= NF; ++i) if ($i == "seconds") timed = i }
                    timed { $timed = "" } 1' "$1"
}
for table in "$work"/debian/report/tables/*.csv; do
  cmp <(without_seconds "$table") <(without_seconds "$work/conda/report/tables/${table##*/}")
done
within "$work/build/modalfront" --version
echo "conda.sh: all passed"
