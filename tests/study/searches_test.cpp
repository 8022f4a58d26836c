// Grouped searches, selections, and searches with another classifier or measure.
#include <algorithm>
#include <bit>

#include "modalfront/study/runner.hpp"
#include "modalfront/study/validator.hpp"
#include "study/generated_plan.hpp"
#include "study/merits.hpp"

using namespace modalfront;

namespace {

study::Plan plan_of_new_searches() {
  study::Plan plan = searching::generated_plan();
  std::vector<study::Study>& studies = plan.design.experiment.studies;
  for (study::Study& each : studies) each.mutation = study::MutationKind::grouped;
  studies[1].measure = Measure::f1;
  studies.push_back({"s", study::StudyKind::selection, {}, {"a", "b"}, {"x"}});
  studies.push_back({"fixed", study::StudyKind::selection, {}, {"a"}, {"x"}});
  studies.back().always = {"a/1", "c/9"};
  plan.design.experiment.search.permutations = 0;
  plan.design.experiment.search.repetitions = 1;
  return plan;
}

study::Result run_of(const study::Plan& plan, const std::string& name, const std::string& group) {
  return *study::Runner(plan).run({study::TaskKind::run, name, "x", 1, group, 1});
}

}  // namespace

TEST_CASE("grouped searches and selections carry on from any checkpoint to the same result") {
  const study::Plan plan = plan_of_new_searches();
  study::Runner busy(plan);
  for (const study::Task& task : list_tasks(plan.design)) {
    if (task.split != 2) continue;
    std::string saved;
    const auto stop = [&](std::string bytes) {
      saved = std::move(bytes);
      return false;
    };
    std::optional<study::Result> result;
    while (!result) result = busy.run(task, {saved, [] { return true; }, stop});
    searching::require_same_outcome(*result, *study::Runner(plan).run(task));
  }
}

TEST_CASE("grouped searches and selections give the same bits on every machine") {
  const study::Plan plan = plan_of_new_searches();
  study::Runner runner(plan);
  Seed digest = 0;
  for (const study::Task& task : list_tasks(plan.design)) {
    const study::Result result = *runner.run(task);
    for (const study::Point& point : result.front) {
      digest = derive(digest, Bitset::Hash()(point.subset), point.test.numerator());
    }
    for (const study::Progress& state : result.trace) {
      digest = derive(digest, std::bit_cast<std::uint32_t>(state.hypervolume));
    }
  }
  CHECK(study::method_version == 1);
  CHECK(digest == 0x1f00c1d02bb1a1bbULL);
}

TEST_CASE("the test fold's values guide no grouped search and no selection") {
  const study::Plan plan = plan_of_new_searches();
  for (const study::Task& task : list_tasks(plan.design)) {
    study::Plan changed = plan;
    for (const auto item : split_of(plan.design, task).test.items) {
      changed.values.row(item) = -1000 * plan.values.row(item).reverse();
    }
    CHECK(std::ranges::equal(study::Runner(plan).run(task)->front,
                             study::Runner(changed).run(task)->front,
                             [](const study::Point& a, const study::Point& b) {
                               return a.subset == b.subset && a.validation == b.validation;
                             }));
  }
}

TEST_CASE("a selection keeps to its targets and its fixed columns, down to the fewest") {
  const study::Plan plan = plan_of_new_searches();
  const auto free = run_of(plan, "s", "").front;
  CHECK(free.size() > 1);
  CHECK(free.back().size == 1);
  CHECK(free.back().subset.members().back() < 4);
  for (const study::Point& point : free) CHECK(point.subset.members().back() < 8);

  const auto fixed = run_of(plan, "fixed", "").front;
  const Bitset allowed(12, std::vector<std::uint32_t>{0, 1, 2, 3, 9});
  CHECK(fixed.back().subset.members() == std::vector<std::uint32_t>{1, 9});
  for (const study::Point& point : fixed) {
    CHECK(point.subset.count_common(fixed.back().subset) == 2);
    CHECK(point.subset.count_common(allowed) == point.size);
    CHECK(point.inside == point.size);
  }
}

TEST_CASE("a search minimises its study's measure") {
  study::Plan plan = searching::generated_plan();
  study::Study& first = plan.design.experiment.studies[0];
  first.mutation = GENERATE(study::MutationKind::published, study::MutationKind::grouped);
  plan.design.experiment.search.generations = 300;
  const auto pure_end_by = [&](Measure measure) {
    first.measure = measure;
    const study::Result result = run_of(plan, "i", "b");
    for (std::size_t i = 1; i < result.front.size(); ++i) {
      CHECK(result.front[i - 1].validation.error(measure) <
            result.front[i].validation.error(measure));
    }
    CHECK(result.trace.back().lowest_error == Approx(result.front[0].validation.error(measure)));
    return result.front.back().validation;
  };
  const Confusion by_recall = pure_end_by(Measure::recall);
  const Confusion by_specificity = pure_end_by(Measure::specificity);
  CHECK(by_recall.false_negatives < by_specificity.false_negatives);
  CHECK(by_recall.false_positives > by_specificity.false_positives);
}

TEST_CASE("a run's points have the errors of its study's classifier, whatever ran before") {
  study::Plan plan = plan_of_new_searches();
  plan.design.experiment.studies[1].classifier = "tree";
  study::Runner runner(plan);
  for (const auto& [name, group] : {std::pair{"i", "a"}, {"r", "a"}, {"s", ""}}) {
    const study::Task task{study::TaskKind::run, name, "x", 1, group, 1};
    const study::Scoring scoring = scoring_of(plan.design, task);
    const study::Problem problem = make_problem(plan, scoring.split);
    learn::Voter validator(problem.training, problem.validation, scoring.classifier);
    learn::Voter tester(problem.training, problem.test, scoring.classifier);
    const study::Result result = *runner.run(task);
    for (const study::Point& point : result.front) {
      CHECK(confusion(validator.vote(point.subset), scoring.split.validation.positive) ==
            point.validation);
      CHECK(confusion(tester.vote(point.subset), scoring.split.test.positive) == point.test);
    }
  }
}

TEST_CASE("a graded error counts close calls in part") {
  const study::Plan plan = searching::generated_plan();
  const study::Problem problem = make_problem(plan, plan.design.splits[0].split);
  const Bitset subset(12, std::vector<std::uint32_t>{0, 5, 9});
  learn::Voter voter(problem.training, problem.validation, {});
  const learn::Votes& votes = voter.vote(subset);
  std::array<double, 2> wrong{};
  for (std::size_t row = 0; row < votes.rows; ++row) {
    const std::uint8_t label = problem.split.validation.positive[row];
    wrong.at(label) += std::clamp((0.625 - votes.probability(row, label)) / 0.25, 0.0, 1.0);
  }
  const auto [counted, graded] = study::Validator(problem, {})(subset);
  CHECK(graded.error(Measure::recall) == Approx(wrong[1] / counted.positives).margin(0.003));
  CHECK(graded.error(Measure::specificity) == Approx(wrong[0] / counted.negatives).margin(0.003));
}

TEST_CASE("a column's merit counts the pairs of rows that it orders, ties as neither") {
  Random random(GENERATE(1, 2, 3));
  const int rows = GENERATE(9, 300);
  Eigen::MatrixXd values(rows, 5);
  std::vector<std::uint8_t> labels(rows);
  for (std::uint8_t& label : labels) label = static_cast<std::uint8_t>(random.below(2));
  for (double& value : values.reshaped()) value = static_cast<double>(random.below(6));
  const auto merits = study::merits_of({values, labels, 2});
  for (int column = 0; column < 5; ++column) {
    int balance = 0;
    for (int a = 0; a < rows; ++a) {
      for (int b = 0; b < rows; ++b) {
        if (values(a, column) > values(b, column)) balance += labels[a] - labels[b];
      }
    }
    CHECK(static_cast<int>(merits[column]) == std::abs(balance));
  }
}
