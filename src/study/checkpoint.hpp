#pragma once

#include <string>

#include "modalfront/search/evolution.hpp"
#include "modalfront/study/task.hpp"

namespace modalfront::study {

/// An unfinished task.
struct Checkpoint {
  Result partial;  ///< Its seconds, trace and permutations count.
  search::State search;
};

std::string checkpoint_bytes(Checkpoint checkpoint);
Checkpoint checkpoint_from(const std::string& bytes);

}  // namespace modalfront::study
