#include <map>

#include "modalfront/stats/adjust.hpp"
#include "modalfront/stats/permutation.hpp"
#include "report/analysis.hpp"

namespace modalfront::report {

std::vector<InformationTest> test_information(const study::Results& results) {
  std::map<std::pair<std::string, std::string>, std::vector<const study::Result*>> by_split;
  std::vector<InformationTest> tests;
  for (const study::Task& task : study::list_tasks(results.design)) {
    if (task.kind == study::TaskKind::permutation && task.split == 1) {
      tests.push_back({task.class_name, task.group});
    }
  }
  for (const study::Result& result : results.results) {
    if (result.task.kind != study::TaskKind::permutation) continue;
    by_split[{result.task.class_name, result.task.group}].push_back(&result);
  }

  std::vector<double> p_values;
  for (InformationTest& test : tests) {
    const auto& splits = by_split[{test.class_name, test.group}];
    if (splits.size() == results.design.outline.fold_count) {
      std::vector<double> errors(1 + std::size_t{results.design.experiment.search.permutations});
      for (std::size_t i = 0; i < errors.size(); ++i) {
        errors[i] = mean_of(splits, [&](const study::Result* split) {
          return split->permutations.at(i).balanced_error();
        });
      }
      const auto shuffled = std::span(errors).subspan(1);
      test.error = errors[0];
      test.shuffled_error = stats::mean(shuffled);
      test.p = stats::permutation_p(test.error, shuffled);
    }
    p_values.push_back(test.p);
  }
  const auto q_values = stats::benjamini_hochberg(p_values);
  for (std::size_t i = 0; i < tests.size(); ++i) tests[i].q = q_values[i];
  return tests;
}

}  // namespace modalfront::report
