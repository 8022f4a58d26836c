#pragma once

#include <string>

#include "modalfront/search/evolution.hpp"
#include "modalfront/study/task.hpp"

namespace modalfront::study {

/// What a checkpoint holds.
struct Unfinished {
  Result partial;  ///< Its seconds, trace and permutations count.
  search::State search;
};

std::string checkpoint_bytes(Unfinished checkpoint);
Unfinished checkpoint_from(const std::string& bytes);

}  // namespace modalfront::study
