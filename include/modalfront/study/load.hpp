#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "modalfront/study/design.hpp"

namespace modalfront::study {

struct LoadOptions {
  std::filesystem::path experiment;
  /// What the experiment's paths are relative to; unset, its own folder.
  std::optional<std::filesystem::path> data_dir;
  /// KEY=VALUE, such as "search.repetitions=1".
  std::vector<std::string> overrides;
};

/// Reads an experiment file and its tables, checks them, and makes the folds and splits.
/// Throws InputError.
Plan load_plan(const LoadOptions& options);

}  // namespace modalfront::study
