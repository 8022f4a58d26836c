#include "modalfront/study/runner.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "modalfront/study/estimate.hpp"
#include "modalfront/study/problem.hpp"
#include "study/generated_plan.hpp"
#include "support/catch.hpp"

using namespace modalfront;
using searching::generated_plan;
using searching::require_same_outcome;

TEST_CASE("a result does not depend on what its runner did before") {
  const study::Plan plan = generated_plan();
  auto tasks = list_tasks(plan.design);
  if (GENERATE(false, true)) Random(1).shuffle(tasks);
  study::Runner busy(plan);
  for (const study::Task& task : tasks) {
    require_same_outcome(*busy.run(task), *study::Runner(plan).run(task));
  }
}

TEST_CASE("a task stopped after any number of forests carries on to the same result") {
  const study::Plan plan = generated_plan();
  const int every = GENERATE(1, 7);
  for (const auto kind :
       {study::TaskKind::run, study::TaskKind::null_run, study::TaskKind::permutation}) {
    const study::Task task{kind, "i", "x", 2, "a", 1};
    int forests = 0;
    int stops = 0;
    std::string saved;
    std::optional<study::Result> result;
    while (!result) {
      result = study::Runner(plan).run(task, {saved, [&] { return ++forests % every == 0; },
                                              [&](std::string bytes) {
                                                saved = std::move(bytes);
                                                ++stops;
                                                return false;
                                              }});
    }
    CHECK(stops == static_cast<int>(result->evaluations) / every);
    require_same_outcome(*result, *study::Runner(plan).run(task));
  }
}

TEST_CASE("the test fold's values change no subset that a search picks, nor its validation error") {
  const study::Plan plan = generated_plan();
  int other_test_errors = 0;
  for (const study::Task& task : list_tasks(plan.design)) {
    study::Plan changed = plan;
    for (const auto item : split_of(plan.design, task).test.items) {
      changed.values.row(item) = -1000 * plan.values.row(item).reverse();
    }
    const auto front = study::Runner(plan).run(task)->front;
    auto other = study::Runner(changed).run(task)->front;
    REQUIRE(other.size() == front.size());
    for (std::size_t i = 0; i < front.size(); ++i) {
      other_test_errors += std::exchange(other[i].test, front[i].test) != front[i].test ? 1 : 0;
    }
    CHECK((other == front));
  }
  CHECK(other_test_errors > 0);
}

TEST_CASE("a front ends in a pure subset, and keeps out of the groups that its study is without") {
  const study::Plan plan = generated_plan();
  const auto importance = *study::Runner(plan).run({study::TaskKind::run, "i", "x", 1, "b", 1});
  CHECK(importance.front.back().share() == 1);
  CHECK(importance.evaluations == 70);
  CHECK(importance.trace.size() == 26);
  CHECK(importance.trace.back().evaluations == 70);
  const auto redundancy = *study::Runner(plan).run({study::TaskKind::run, "r", "x", 1, "a", 1});
  CHECK(redundancy.front.back().share() == 0);
  for (const study::Point& point : redundancy.front) CHECK(point.subset.members().back() < 8);
}

TEST_CASE("shuffling takes away what a group knows") {
  const study::Plan plan = generated_plan();
  const auto errors =
      study::Runner(plan).run({study::TaskKind::permutation, "", "x", 1, "a", 1})->permutations;
  REQUIRE(errors.size() == 20);
  double sum = 0;
  for (std::size_t i = 1; i < errors.size(); ++i) sum += errors[i].balanced_error();
  CHECK(errors[0].balanced_error() < 0.15);
  CHECK(sum / 19 == Approx(0.5).margin(0.08));
}

TEST_CASE("a shuffle gives each block the items of one other, of its fold and of similar size") {
  const data::Dataset outline = generated_plan().design.outline;
  const auto donors = study::shuffle_blocks(outline, GENERATE(1, 2, 3));
  std::set<std::pair<std::uint32_t, std::uint32_t>> pairs;
  std::set<std::uint32_t> used;
  for (std::size_t item = 0; item < donors.size(); ++item) {
    const auto block = outline.blocks[item];
    const auto donor = outline.blocks[donors[item]];
    CHECK(outline.folds[donors[item]] == outline.folds[item]);
    CHECK(std::abs(std::ranges::count(outline.blocks, block) -
                   std::ranges::count(outline.blocks, donor)) <= 1);
    pairs.emplace(block, donor);
    used.insert(donor);
  }
  CHECK(pairs.size() == 90);
  CHECK(used.size() == 90);
  CHECK(std::ranges::count_if(pairs, [](auto pair) { return pair.first == pair.second; }) < 25);
}

TEST_CASE("a shuffle parts rows from their labels where every block lists its classes alike") {
  data::Dataset outline;
  outline.fold_count = 3;
  const std::uint32_t block_size = GENERATE(4, 400);
  for (std::uint32_t item = 0; item < 1200; ++item) {
    outline.blocks.push_back(item / block_size);
    outline.folds.push_back(item / block_size % 3);
  }
  const auto donors = study::shuffle_blocks(outline, 1);
  int same_class = 0;
  for (std::size_t item = 0; item < 1200; ++item)
    same_class += donors[item] % 2 == item % 2 ? 1 : 0;
  CHECK(same_class == Approx(600).margin(80));
}

TEST_CASE("results are the same bits on every machine, until the method's version changes") {
  const study::Plan plan = generated_plan();
  study::Runner runner(plan);
  Seed digest = 0;
  for (const study::Task& task : list_tasks(plan.design)) {
    const study::Result result = *runner.run(task);
    for (const study::Point& point : result.front) {
      digest = derive(digest, Bitset::Hash()(point.subset), point.validation.numerator(),
                      point.test.numerator());
    }
    for (const Confusion& error : result.permutations) digest = derive(digest, error.numerator());
  }
  CHECK(study::method_version == 1);
  CHECK(digest == 0x493856070de7c78dULL);
}

TEST_CASE("a missing value takes the median of the training rows alone") {
  const double none = std::nan("");
  study::Plan plan;
  plan.values.resize(6, 3);
  plan.values << 1, 1, none, 9, 9, none, 2, 2, none, none, 4, none, 100, 100, 100, none, none, none;
  const data::Split split{{{0, 1, 2, 3}, {0, 1, 0, 1}}, {{4, 5}, {0, 1}}, {}};
  const std::vector<std::uint32_t> columns{0, 1, 2};
  const study::Shuffle unshuffled;
  const study::SplitView view(plan, split, columns, unshuffled);
  CHECK(view.values(split.train)(3, 0) == 2);
  CHECK(view.values(split.validation).row(1) == Eigen::RowVector3d(2, 3, 0));
}

TEST_CASE("an estimate has a figure for every task") {
  const study::Plan plan = generated_plan();
  const auto tasks = list_tasks(plan.design);
  const study::Estimate figures = estimate(plan, tasks);
  REQUIRE(figures.seconds.size() == tasks.size());
  CHECK(std::ranges::min(figures.seconds) > 0);
}
