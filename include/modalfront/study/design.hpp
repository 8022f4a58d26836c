#pragma once

#include <string>
#include <vector>

#include "modalfront/data/dataset.hpp"
#include "modalfront/data/split.hpp"
#include "modalfront/study/experiment.hpp"
#include "modalfront/study/task.hpp"

namespace modalfront::study {

/// Rises whenever the same experiment and data would give other results, so that no store mixes
/// two.
inline constexpr int method_version = 1;

/// One thing that results depend on, such as {"search.generations", "2500"}, or
/// {"data.groups.audio", a hash of its names and values}.
struct Setting {
  std::string key;
  std::string value;

  bool operator==(const Setting&) const = default;
};

struct ClassSplit {
  std::string class_name;
  std::uint32_t number = 1;  ///< From 1.
  data::Split split;
};

/// The folds of a combinations study.
struct Folding {
  std::string study;
  std::uint32_t fold_count = 0;
  /// For each repeat, each item's fold, from 0. No fold is empty.
  std::vector<std::vector<std::uint32_t>> folds;
};

/// All that a store holds besides results: enough to read them without the data files.
struct Design {
  /// Resolved: every study lists its targets and its classes, none of them skipped.
  Experiment experiment;
  /// The resolved experiment as YAML, with its `data` section, for people to read.
  std::string text;
  /// Two designs give the same result for any task that they share if they have the same keys
  /// under "data.", and the same value for every key in common. What only adds tasks, such as
  /// `search.repetitions`, is not listed.
  std::vector<Setting> settings;
  /// The data is generated, and whatever shows results must say so.
  bool generated = false;
  /// What was joined, dropped, imputed, encoded and skipped, a sentence each.
  std::vector<std::string> notes;
  /// With every item and column named, and `values` empty.
  data::Dataset outline;
  /// For each class that some study has.
  std::vector<ClassSplit> splits;
  std::vector<Folding> cross_validations;
};

/// An experiment that is ready to run: what the coordinator broadcasts.
struct Plan {
  Design design;
  Eigen::MatrixXd values;  ///< Those that the design's outline lacks.
};

/// Every task of a design, in the order of the tables: by kind, then by study, class, split, group
/// and repetition as the experiment lists them.
std::vector<Task> list_tasks(const Design& design);

/// A design with its finished tasks, in the order of `list_tasks`. Some may be missing.
struct Results {
  Design design;
  std::vector<Result> results;
};

}  // namespace modalfront::study
