#include "study/permutation.hpp"

#include "modalfront/study/problem.hpp"

namespace modalfront::study {

Confusion test_permutation(const Plan& plan, const Task& task, std::uint32_t number) {
  const Design& design = plan.design;
  const data::Split& split = split_of(design, task);
  const std::vector<std::uint32_t>& columns = group_named(design, task.group).columns;
  Shuffle shuffle;
  if (number > 0) {
    const Seed seed = derive(design.experiment.seed, "permutation", task.group, number);
    shuffle = {columns, shuffle_blocks(design.outline, seed)};
  }
  const SplitView view(plan, split, columns, shuffle);
  const learn::Training training = view.training();
  const learn::Queries test(view.values(split.test));
  const Bitset all = Bitset::full(columns.size());
  return learn::confusion(learn::Forest(training, test, forest_of(design, task)).vote(all),
                          split.test.positive);
}

}  // namespace modalfront::study
