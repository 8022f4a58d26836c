#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "modalfront/core/random.hpp"

namespace modalfront::study {

enum class StudyKind : std::uint8_t { importance, redundancy };

struct Study {
  std::string name;
  StudyKind kind = StudyKind::importance;
  std::vector<std::string> without;  ///< Groups and sub-groups whose columns are never selected.
  std::vector<std::string> targets;  ///< The groups and sub-groups to score.
  std::vector<std::string> classes;
};

struct SearchSettings {
  std::uint32_t population = 50;
  std::uint32_t generations = 2500;
  std::uint32_t repetitions = 10;
  /// Expected flips per mutation. Unset, max(1, 0.023 N) for a study's N columns.
  std::optional<double> strength;
  std::uint32_t null_runs = 3;
  std::uint32_t permutations = 999;
};

struct ForestSettings {
  std::uint32_t trees = 100;
};

/// What to compute on a data set.
struct Experiment {
  Seed seed = 1;
  std::vector<Study> studies;
  SearchSettings search;
  ForestSettings forest;
};

}  // namespace modalfront::study
