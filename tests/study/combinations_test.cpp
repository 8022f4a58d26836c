#include "modalfront/study/combinations.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "modalfront/core/error.hpp"
#include "modalfront/study/runner.hpp"
#include "support/catch.hpp"

namespace modalfront::study {
namespace {

/// Generated: 240 items in pairs, of which every other is "yes". Group g has `widths[g]` columns of
/// noise, to which `plant(values, item, is_yes)` adds.
template <class Plant>
Plan plan_to_combine(const std::vector<std::uint32_t>& widths, Plant plant) {
  Plan plan;
  data::Dataset& outline = plan.design.outline;
  Study study{"sets", StudyKind::combinations, {}, {}, {"no", "yes"}};
  study.folds = 4;
  for (const std::uint32_t width : widths) {
    study.targets.push_back("g" + std::to_string(study.targets.size()));
    outline.groups.push_back({study.targets.back(), "", {}});
    for (std::uint32_t c = 0; c < width; ++c) {
      outline.groups.back().columns.push_back(outline.columns.size());
      outline.columns.push_back({study.targets.back(), std::to_string(c)});
    }
  }
  outline.classes = {{"no", "", {}}, {"yes", "", {}}};
  plan.values.resize(240, std::ssize(outline.columns));
  Random random(3);
  for (double& value : plan.values.reshaped()) value = random.uniform() - 0.5;
  for (std::uint32_t item = 0; item < 240; ++item) {
    outline.ids.push_back(std::to_string(item));
    outline.blocks.push_back(item / 2);
    outline.classes[item / 2 % 2].items.push_back(item);
    plant(plan.values, item, item / 2 % 2 == 1);
  }
  plan.design.experiment.studies = {study};
  plan.design.experiment.forest.trees = 30;
  plan_combinations(plan.design, false);
  return plan;
}

void plant_first_column(Eigen::MatrixXd& values, std::uint32_t item, bool is_yes) {
  values(item, 0) += is_yes ? 0.8 : 0;
}

const Task first_verdict{TaskKind::verdict, "sets", "no", 1, "", 1};

double share_right(const Plan& plan, const Prediction& prediction) {
  const auto members = members_of(plan.design.outline, "no");
  const auto items = tested_items(plan.design, first_verdict);
  double right = 0;
  for (std::size_t i = 0; i < items.size(); ++i) right += members[items[i]] == prediction.labels[i];
  return right / static_cast<double>(items.size());
}

}  // namespace

TEST_CASE("every set is tried up to ten groups, and about as many past that") {
  const Design design;
  Study study;
  for (const std::size_t groups : {1, 3, 10, 11, 21, 200}) {
    study.targets.resize(groups);
    const Combinations combinations(design, study);
    const std::vector<GroupSet>& sets = combinations.sets();
    CHECK((groups <= 10 ? sets.size() == (1U << groups) - 1 : sets.size() < 1300));
    CHECK(sets.back().size() == groups);
    for (std::uint32_t group = 0; group < groups; ++group) {
      REQUIRE(combinations.find({group}) == group);
      REQUIRE(combinations.find(combinations.without({group})).has_value() == (groups > 1));
    }
  }
}

TEST_CASE("the sampled sets are those that stores were written with") {
  Study study;
  study.targets.resize(12);
  const Combinations combinations(Design(), study);
  Seed hash = 0;
  for (const GroupSet& set : combinations.sets()) {
    for (const std::uint32_t group : set) hash = derive(hash, group, set.size());
  }
  CHECK(hash == 0x6ab20f0adada592dU);
}

TEST_CASE("no two sets have one name") {
  Study study;
  study.targets = {"a", "b", "a+b", "a\\"};
  const Combinations combinations(Design(), study);
  std::set<std::string> names;
  for (const GroupSet& set : combinations.sets()) names.insert(name_of(study, set));
  CHECK(names.size() == 15);
  CHECK(names.contains("a+b"));
}

TEST_CASE("two classes that are each other's rest share their tasks") {
  const std::vector<Task> tasks = list_tasks(plan_to_combine({1, 1}, plant_first_column).design);
  CHECK(std::ranges::count(tasks, TaskKind::verdict, &Task::kind) == 4);
  CHECK(std::ranges::count(tasks, TaskKind::combination, &Task::kind) == 12);
}

TEST_CASE("a narrow group beside a wide one is heard through the fusion") {
  const Plan plan = plan_to_combine({1, 1500}, plant_first_column);
  const Prediction both = Runner(plan).run(first_verdict)->predictions.back();
  CHECK(both.model == fusion);
  CHECK(share_right(plan, both) > 0.8);
}

TEST_CASE("what two groups tell only together is found by pooling") {
  const Plan plan = plan_to_combine({1, 1}, [](auto& values, std::uint32_t item, bool is_yes) {
    values(item, 1) = std::copysign(values(item, 1), is_yes ? values(item, 0) : -values(item, 0));
  });
  const Result result = *Runner(plan).run(first_verdict);
  CHECK(result.predictions[2].model == "forest");
  CHECK(share_right(plan, result.predictions[2]) > 0.85);
  CHECK(share_right(plan, result.predictions[0]) < 0.7);
}

TEST_CASE("an item's prediction owes nothing to its fold's labels or other rows") {
  const Plan plan = plan_to_combine({2, 2, 2}, [](auto& values, std::uint32_t item, bool is_yes) {
    for (const int column : {0, 2}) values(item, column) += is_yes ? 0.3 : 0;
    if (item % 3 == 0) values(item, 0) = std::nan("");
  });
  Plan changed = plan;
  const std::vector<std::uint32_t> tested = tested_items(plan.design, first_verdict);
  for (const std::uint32_t item : std::span(tested).subspan(30)) changed.values.row(item).fill(9);
  auto& classes = changed.design.outline.classes;
  for (const std::uint32_t item : tested) {
    const std::size_t to = std::erase(classes[0].items, item);
    std::erase(classes[1].items, item);
    classes[to].items.insert(std::ranges::lower_bound(classes[to].items, item), item);
  }
  for (const Task& task :
       {first_verdict, Task{TaskKind::combination, "sets", "class", 1, "g0+g1"}}) {
    Result before = *Runner(plan).run(task), after = *Runner(changed).run(task);
    for (Result* result : {&before, &after}) {
      for (Prediction& prediction : result->predictions) prediction.labels.resize(30);
    }
    CHECK(before.predictions == after.predictions);
  }
}

TEST_CASE("predictions depend neither on earlier tasks nor on interruptions") {
  const Plan plan = plan_to_combine({2, 3, 1, 2}, plant_first_column);
  std::vector<Task> tasks = list_tasks(plan.design);
  Random(4).shuffle(tasks);
  std::ranges::stable_sort(tasks, {}, &Task::split);
  Runner runner(plan);
  for (const Task& task : std::span(tasks).first(20)) {
    std::string state;
    std::size_t starts = 0;
    std::optional<Result> pieced;
    for (; !pieced; ++starts) {
      pieced = Runner(plan).run(task, {state, [] { return true; },
                                       [&](std::string saved) {
                                         state = std::move(saved);
                                         return false;
                                       }});
    }
    CHECK(starts == (task.kind == TaskKind::verdict ? 16 : 1));
    CHECK(pieced->predictions == runner.run(task)->predictions);
  }
}

TEST_CASE("a class that the other folds lack is predicted for no item") {
  Plan plan = plan_to_combine({1, 1}, plant_first_column);
  for (const std::uint32_t item : plan.design.outline.classes[0].items) {
    plan.design.cross_validations[0].folds[0][item] = 0;
  }
  const Prediction prediction = Runner(plan).run(first_verdict)->predictions.back();
  CHECK(prediction.model == no_model);
  CHECK(std::ranges::max(prediction.labels) == 0);
}

TEST_CASE("too many groups to combine are refused") {
  CHECK_THROWS_AS(plan_to_combine(std::vector<std::uint32_t>(201, 1), plant_first_column),
                  InputError);
}

}  // namespace modalfront::study
