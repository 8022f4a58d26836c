#pragma once

#include <cmath>

#include "modalfront/study/design.hpp"
#include "support/catch.hpp"

namespace modalfront::searching {

/// Generated: two classes in blocks of one to four items; group "a" carries the class, "b" is
/// noise.
inline study::Plan generated_plan() {
  study::Plan plan;
  data::Dataset& outline = plan.design.outline;
  outline.fold_count = 3;
  outline.classes = {{"x", "", {}}, {"y", "", {}}};
  for (std::uint32_t block = 0; block < 90; ++block) {
    for (std::uint32_t i = 0; i <= block / 6 % 4; ++i) {
      outline.classes[block % 2].items.push_back(static_cast<std::uint32_t>(outline.ids.size()));
      outline.ids.push_back(std::to_string(outline.ids.size()));
      outline.blocks.push_back(block);
      outline.folds.push_back(block % 3);
    }
  }
  outline.groups = {{"a", "", {0, 1, 2, 3}}, {"b", "", {4, 5, 6, 7}}, {"c", "", {8, 9, 10, 11}}};
  for (const data::Group& group : outline.groups) {
    for (const auto column : group.columns)
      outline.columns.push_back({group.name, std::to_string(column)});
  }
  Random random(1);
  plan.values.resize(std::ssize(outline.ids), 12);
  for (int column = 0; column < 12; ++column) {
    for (int item = 0; item < plan.values.rows(); ++item) {
      const double signal = column < 4 ? 0.5 * (outline.blocks[item] % 2) : 0;
      plan.values(item, column) = random.below(10) == 0 ? std::nan("") : random.uniform() + signal;
    }
  }

  study::Experiment& experiment = plan.design.experiment;
  experiment.studies = {{"i", study::StudyKind::importance, {}, {"a", "b"}, {"x"}},
                        {"r", study::StudyKind::redundancy, {"c"}, {"a"}, {"x"}}};
  experiment.search = {10, 60, 2, {}, 1, 19};
  experiment.forest.trees = 20;
  for (std::uint32_t number = 1; number <= 3; ++number) {
    plan.design.splits.push_back({"x", number, make_split(outline, outline.classes[0], number, 1)});
  }
  return plan;
}

inline void require_same_outcome(const study::Result& a, const study::Result& b) {
  REQUIRE(a.evaluations == b.evaluations);
  REQUIRE((a.front == b.front));
  REQUIRE((a.trace == b.trace));
  REQUIRE((a.permutations == b.permutations));
}

}  // namespace modalfront::searching
