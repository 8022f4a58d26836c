#!/usr/bin/env bash
# Merges a finished experiment's shards, if it has any, and writes its report.
#
#   sbatch --dependency=afterok:JOB report.sbatch [OPTION]... STORE FOLDER
#
#   --program PATH   the modalfront program (default: the one on PATH)
#   --shards N       as given to run.sbatch
#   --setup LINE     a line of shell to run first; may be repeated
#
#SBATCH --job-name=modalfront-report
#SBATCH --ntasks=1
#SBATCH --kill-on-invalid-dep=yes
#SBATCH --open-mode=append

program=modalfront shards=1
while [[ $1 == --* ]]; do
  case $1 in
  --program) program=$2 ;;
  --shards) shards=$2 ;;
  --setup) eval "$2" || { echo "report.sbatch: this set-up line failed: $2" >&2 && exit 2; } ;;
  *) echo "report.sbatch: there is no option $1" >&2 && exit 2 ;;
  esac
  shift 2 || exit 2
done
set -eu
store=${1:?name a store} folder=${2:?name a folder for the report}

if ((shards > 1)); then
  parts=()
  for ((i = 1; i <= shards; i++)); do parts+=("${store%.h5}.shard-$i-of-$shards.h5"); done
  "$program" merge "${parts[@]}" -o "$store"
fi
"$program" report "$store" -o "$folder"
