#pragma once

#include <span>
#include <vector>

#include "modalfront/study/design.hpp"

namespace modalfront::study {

struct Estimate {
  std::vector<double> seconds;   ///< For each task, on one core of this machine.
  std::size_t plan_bytes = 0;    ///< Memory that each rank needs once.
  std::size_t thread_bytes = 0;  ///< Memory that each searching thread needs.
};

/// Times a few forests on the plan's own data, in about half a second, and scales up. Runs of one
/// class and split get the same figure, but for null runs and permutation tasks.
Estimate estimate(const Plan& plan, std::span<const Task> tasks);

}  // namespace modalfront::study
