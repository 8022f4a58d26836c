#!/usr/bin/env bash
# Runs an experiment in a SLURM allocation, and requeues itself until the store is complete.
#
#   sbatch [SBATCH OPTION]... run.sbatch [OPTION]... EXPERIMENT STORE [RUN OPTION]...
#
#   --program PATH   the modalfront program (default: the one on PATH)
#   --launcher NAME  srun (the default) or mpirun
#   --requeues N     how often at most to requeue (default: 20)
#   --shards N       for --array=1-N: each element computes one shard beside STORE
#   --setup LINE     a line of shell to run first, such as "module load openmpi"; may be repeated
#
#SBATCH --job-name=modalfront
#SBATCH --requeue
#SBATCH --open-mode=append

program=modalfront launcher=srun requeues=20 shards=1
while [[ $1 == --* ]]; do
  case $1 in
  --program) program=$2 ;;
  --launcher) launcher=$2 ;;
  --requeues) requeues=$2 ;;
  --shards) shards=$2 ;;
  --setup) eval "$2" || { echo "run.sbatch: this set-up line failed: $2" >&2 && exit 2; } ;;
  *) echo "run.sbatch: there is no option $1" >&2 && exit 2 ;;
  esac
  shift 2 || exit 2
done
# Whatever the set-up lines chose, the failures below are looked at and not fatal.
set +e -u
experiment=${1:?name an experiment} store=${2:?name a store}
shift 2

job=$SLURM_JOB_ID
if [[ -n ${SLURM_ARRAY_TASK_ID:-} ]]; then
  # One element's plain id is also the whole array's.
  job=${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID
  set -- "$@" --shard "$SLURM_ARRAY_TASK_ID/$shards"
  if ((shards > 1)); then
    [[ -s $store ]] && set -- "$@" --reuse "$store"
    store=${store%.h5}.shard-$SLURM_ARRAY_TASK_ID-of-$shards.h5
  fi
fi

case $launcher in
srun) launch=(srun --mpi=pmix --kill-on-bad-exit) ;;
mpirun) launch=(mpirun --bind-to none -n "${SLURM_NTASKS:-$SLURM_JOB_NUM_NODES}") ;;
*) echo "run.sbatch: the launcher must be srun or mpirun, not $launcher" >&2 && exit 2 ;;
esac
# Since SLURM 22.05, srun does not inherit this from the job.
export SRUN_CPUS_PER_TASK=${SLURM_CPUS_PER_TASK:-1}
# The run stops itself shortly before this moment. SLURM sets it only since 23.02.
SLURM_JOB_END_TIME=$(SLURM_TIME_FORMAT=%s squeue --noheader --jobs "$job" --format %e)
export SLURM_JOB_END_TIME

mark() { "$program" status --mark "$store" 2>/dev/null || echo 0-0; }
stop() {
  echo "run.sbatch: $1" >&2
  exit "$status"
}

# Either signal becomes USR1, which both launchers pass on without killing anything.
run='' signalled=''
trap 'signalled=yes; [[ -n $run ]] && kill -USR1 "$run" 2>/dev/null' USR1 TERM

restarts=${SLURM_RESTART_COUNT:-0}
echo "run.sbatch: job $job, start $((restarts + 1)), $(date '+%F %T'), on $SLURM_JOB_NODELIST" >&2
before=$(mark)
"${launch[@]}" "$program" run "$experiment" -o "$store" "$@" &
run=$!
# A trapped signal ends a wait, but not the run.
while
  signalled=''
  wait "$run"
  status=$?
  [[ -n $signalled ]] && ((status > 128))
do :; done
# srun can exit with 0 without having started anything.
if ((status == 0)); then
  [[ $("$program" status "$store") == "state:     complete"* ]] && exit 0
  status=1
fi

((status == 2)) && stop "not requeued, since the input is at fault"
# A job that is no longer running was cancelled, or else SLURM is already requeueing it.
state=$(squeue --noheader --states all --jobs "$job" --format '%T %r')
[[ $state == RUNNING* || $state == *TimeLimit ]] || stop "not requeued, since the job is $state"
[[ $(mark) != "$before" ]] || stop "not requeued, since this start got no further (status $status)"
((restarts < requeues)) || stop "not requeued, since $requeues requeues are the limit; submit it again"
echo "run.sbatch: requeueing after status $status" >&2
scontrol requeue "$job"
exit "$status"
