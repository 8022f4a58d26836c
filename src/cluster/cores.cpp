#include "cluster/cores.hpp"

#include <sched.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <vector>

#include "cluster/environment.hpp"

namespace modalfront::cluster {

CoreSet own_cores() {
  CoreSet cores;
  std::vector<cpu_set_t> mask(cores.size() / CPU_SETSIZE);
  const std::size_t bytes = mask.size() * sizeof(cpu_set_t);
  if (sched_getaffinity(0, bytes, mask.data()) != 0) return cores;
  for (std::size_t core = 0; core < cores.size(); ++core) {
    cores[core] = CPU_ISSET_S(core, bytes, mask.data());
  }
  return cores;
}

unsigned share_of_cores(std::span<const CoreSet> ranks, std::size_t rank) {
  std::vector<unsigned> shares(ranks.size());
  for (std::size_t core = 0; core < CoreSet().size(); ++core) {
    unsigned* poorest = nullptr;
    for (std::size_t other = 0; other < ranks.size(); ++other) {
      if (ranks[other][core] && (poorest == nullptr || shares[other] < *poorest)) {
        poorest = &shares[other];
      }
    }
    if (poorest != nullptr) ++*poorest;
  }
  return std::max(shares[rank], 1U);
}

unsigned default_threads(std::span<const CoreSet> ranks, std::size_t rank) {
  double threads = share_of_cores(ranks, rank);
  if (const auto granted = environment_number("SLURM_CPUS_PER_TASK")) {
    threads = std::min(threads, static_cast<double>(*granted));
  } else if (const auto on_host = environment_number("SLURM_CPUS_ON_NODE")) {
    threads = std::min(threads, static_cast<double>(*on_host) / static_cast<double>(ranks.size()));
  }
  double quota = 0;
  double period = 0;
  if (std::ifstream("/sys/fs/cgroup/cpu.max") >> quota >> period && period > 0) {
    threads = std::min(threads, std::ceil(quota / period / static_cast<double>(ranks.size())));
  }
  return static_cast<unsigned>(std::max(threads, 1.0));
}

}  // namespace modalfront::cluster
