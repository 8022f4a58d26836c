#pragma once

#include <span>
#include <vector>

#include "modalfront/study/design.hpp"

namespace modalfront::study {

struct Estimate {
  std::vector<double> seconds;   ///< For each task, on one core of this machine.
  std::size_t plan_bytes = 0;    ///< Memory that each rank needs once.
  std::size_t thread_bytes = 0;  ///< Memory that each searching thread needs.
  std::size_t result_bytes = 0;  ///< Memory that the coordinator needs for predictions.
};

/// Times a little of each kind of work on the plan's own data, about a second in all, and scales
/// up. Like searches of one class and split get the same figure.
Estimate estimate(const Plan& plan, std::span<const Task> tasks);

}  // namespace modalfront::study
