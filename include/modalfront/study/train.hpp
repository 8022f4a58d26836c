#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "modalfront/study/load.hpp"
#include "modalfront/study/model.hpp"

namespace modalfront::study {

enum class TrainingRows : std::uint8_t {
  all,       ///< Every labelled item.
  balanced,  ///< From all folds, a class's items and as many others, drawn as a split draws them.
  split,     ///< One split's training rows, so that its test fold stays unseen.
};
inline constexpr std::array<std::string_view, 3> training_rows_names{"all", "balanced", "split"};

struct TrainOptions {
  LoadOptions experiment;
  /// Against the rest. Empty: all classes of a level at once, or a store's only class.
  std::string class_name;
  bool parents = false;  ///< The level is the top one, rather than the finest.
  /// Groups and sub-groups, also as "a,b" or "a+b". No `groups` means all.
  std::vector<std::string> groups, without;
  std::optional<TrainingRows> rows;  ///< Unset: `balanced` for one class, else `all`.
  std::uint32_t split = 1;

  // For a set of groups.
  std::string classifier = "forest";
  bool cross_validate = true;

  // For a point; see `Wish`.
  std::string study, target;
  std::uint32_t repetition = 0;
  bool knee = false;
};

/// On all columns of the groups. Throws InputError.
Model train_on_groups(const TrainOptions& options);

/// On a point that keeps to the groups, with its study's classifier. Throws InputError, also if the
/// experiment's data is not that of the results.
Model train_on_point(const TrainOptions& options, const Results& results);

}  // namespace modalfront::study
