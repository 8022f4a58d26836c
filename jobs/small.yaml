# A few minutes on generated data, to try a cluster with. From the top of the checkout:
#
#   modalfront synth --shape slac data/generated-slac
#   modalfront submit jobs/small.yaml
#
# Paths start from this file's folder. docs/cluster.md has every key.
experiments:
  - file: ../experiments/slac.yaml
    data_dir: ../data/generated-slac
    store: ../results/small.h5
    set:
      - search.repetitions=1
      - search.generations=200
      - search.null_runs=1
      - search.permutations=99

tasks: 2
cpus: 2
memory: 2G
time: 15m
# partition: short
# account: my-project
# setup:
#   - module load openmpi
