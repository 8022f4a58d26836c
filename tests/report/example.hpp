// Small results whose figures can be worked out by hand.
#pragma once

#include <sstream>

#include "modalfront/report/export.hpp"

namespace example {

using namespace modalfront;

/// A balanced error of `sixteenths` / 16.
inline Confusion error_of(std::uint32_t sixteenths) { return {16, 16, sixteenths, sixteenths}; }

/// Columns 0 and 1 are the first group's, 2 and 3 the second's.
inline study::Point point(const std::vector<std::uint32_t>& columns, std::uint32_t inside,
                          std::uint32_t validation, std::uint32_t test) {
  return {Bitset(4, columns), static_cast<std::uint32_t>(columns.size()), inside,
          error_of(validation), error_of(test)};
}

/// One class, two groups, two splits, two repetitions. Every run has a mix of share 0.5 with a test
/// error of 2/16, and a pure end with (2 + split + repetition) / 16, or 4/16 more for `second`.
inline study::Results results(const std::string& name = "rock", const std::string& first = "audio",
                              const std::string& second = "lyrics") {
  study::Results made;
  study::Design& design = made.design;
  design.experiment.studies = {{"main", study::StudyKind::importance, {}, {first, second}, {name}}};
  design.experiment.search.repetitions = 2;
  design.experiment.search.null_runs = 1;
  design.experiment.search.permutations = 3;
  design.outline.ids = {"x", "y"};
  design.outline.blocks = {0, 1};
  design.outline.columns = {{first, "a"}, {first, "b\"\\"}, {second, "c"}, {second, "d"}};
  design.outline.groups = {{first, "", {0, 1}}, {second, "", {2, 3}}};
  design.outline.fold_count = 2;
  const data::Sample sample{{0, 1}, {1, 0}};
  design.splits = {{name, 1, {sample, sample, sample}}, {name, 2, {sample, sample, sample}}};
  for (const study::Task& task : study::list_tasks(design)) {
    study::Result& result = made.results.emplace_back();
    result.task = task;
    const bool is_first = task.group == first;
    if (task.kind == study::TaskKind::permutation) {
      result.permutations = {error_of(is_first ? 3 : 8), error_of(6 + task.split), error_of(8),
                             error_of(9)};
      continue;
    }
    const std::uint32_t pure = task.kind == study::TaskKind::null_run
                                   ? 8
                                   : 2 + task.split + task.repetition + (is_first ? 0 : 4);
    result.front = {point({1, 2}, 1, 1, 2), point({is_first ? 0U : 3U}, 1, 3, pure)};
    result.trace = {{50, 0.5F, 0.25F}, {100, 0.75F, 0.125F}};
  }
  return made;
}

inline std::string csv(const study::Results& from, std::string_view table) {
  std::ostringstream out;
  report::export_table(from, table, out);
  return out.str();
}

}  // namespace example
