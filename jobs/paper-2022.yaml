# The whole study of Vatolkin and McKay (2022): 18,600 runs, with their null runs and permutation
# tests. The two experiment files say which tables they expect in the data folders.
#
# Each experiment gets an allocation of this size. One that runs out of time requeues itself, so the
# time need not be right; `modalfront check` estimates it. docs/cluster.md has every key.
experiments:
  - {file: ../experiments/slac.yaml, data_dir: ../data/slac, store: ../results/slac.h5}
  - {file: ../experiments/lmd.yaml, data_dir: ../data/lmd, store: ../results/lmd.h5}

nodes: 2
tasks: 2
cpus: 16
memory: 8G
time: 2h
launcher: srun
# partition: standard
# account: my-project
# setup:
#   - module load openmpi
