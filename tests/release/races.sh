#!/usr/bin/env bash
# races.sh PROGRAM: a small study of every kind on four threads. `./dev races` builds the program
# with ThreadSanitizer, which fails it at the first race.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export TSAN_OPTIONS=halt_on_error=1
# ThreadSanitizer cannot start under some kernels' address randomisation.
program=(setarch --addr-no-randomize "$1")

"${program[@]}" synth --shape demo "$work"
"${program[@]}" run "$work/experiment.yaml" -o "$work/store.h5" --threads 4 --set forest.trees=10 \
  --set 'search={population: 8, generations: 12, repetitions: 1, null_runs: 1, permutations: 3}' \
  --set 'studies=[{kind: importance}, {kind: redundancy, mutation: grouped, classifier: 1nn},
    {kind: selection, classifier: linear_svm}, {kind: combinations, folds: 3},
    {name: auto, kind: combinations, folds: 2, classifier: auto, targets: [audio, lyrics]}]' >/dev/null
"${program[@]}" report "$work/store.h5"
echo "races.sh: no race"
