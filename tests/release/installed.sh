#!/usr/bin/env bash
# installed.sh PREFIX [demo] [submit] [library]: uses what is installed there, from an empty folder.
set -euo pipefail
prefix=$1
outside=$(dirname "$(realpath "$0")")/outside
PATH=$prefix/bin:$PATH
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

for part in "${@:2}"; do
  case $part in
  demo)
    modalfront --version
    modalfront demo
    test -s modalfront-demo/report/index.html
    ;;
  submit)
    cp -r "$prefix"/share/modalfront/{experiments,jobs} .
    modalfront synth --shape slac data/generated-slac
    modalfront submit jobs/small.yaml --dry-run | grep -F "$prefix/share/modalfront/slurm/run.sbatch"
    ;;
  library)
    cmake -S "$outside" -B outside -G Ninja -DCMAKE_PREFIX_PATH="$prefix" --log-level=WARNING
    cmake --build outside
    modalfront synth --shape demo data
    modalfront run data/experiment.yaml -o small.h5 --set 'studies=[{kind: importance}]' \
      --set 'search={generations: 0, repetitions: 1, null_runs: 0, permutations: 0}' >summary.txt
    test -s summary.txt
    outside/outside small.h5 | cmp - summary.txt
    ;;
  *) echo "installed.sh: there is no part $part" >&2 && exit 2 ;;
  esac
done
