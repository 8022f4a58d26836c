// What every classifier and reduction must do.
#include "modalfront/learn/classifier.hpp"

#include <hwy/targets.h>

#include "learn/problems.hpp"
#include "modalfront/core/error.hpp"
#include "support/catch.hpp"

using namespace problems;

namespace {

std::vector<std::string> every_name() {
  std::vector<std::string> names{"pca+svm", "pca+forest", "genetic+naive_bayes", "exhaustive+1nn"};
  for (const std::string_view name : learn::classifier_names()) names.emplace_back(name);
  return names;
}

learn::Votes votes_of(const reference::Problem& problem, const Bitset& subset,
                      const std::string& name) {
  const learn::Training training(problem.train, problem.labels, problem.classes);
  const learn::Queries queries(problem.queries);
  return learn::Voter(training, queries, {name, 5, 10}).vote(subset);
}

bool adds_up(const learn::Votes& votes) {
  for (std::size_t row = 0; row < votes.rows; ++row) {
    std::uint64_t rest = votes.trees * learn::Votes::unit;
    for (std::size_t label = 0; label < votes.classes; ++label) {
      if (votes.sum(row, label) > rest) return false;
      rest -= votes.sum(row, label);
    }
    if (rest != 0) return false;
  }
  return true;
}

}  // namespace

TEST_CASE("a name is a classifier's, perhaps after a reduction") {
  for (const std::string& name : every_name()) CHECK(learn::is_classifier(name));
  for (const char* name :
       {"", "pca", "pca+", "+svm", "svm+pca", "pca+auto", "pca+pca+svm", "SVM"}) {
    CHECK_FALSE(learn::is_classifier(name));
    CHECK_THROWS_AS(learn::check_limits(name, 10, 10), InputError);
  }
}

TEST_CASE("a classifier refuses more than its limits, and auto has none") {
  CHECK_NOTHROW(learn::check_limits("svm", 10'000, 100'000));
  CHECK_THROWS_AS(learn::check_limits("pca+svm", 10'001, 5), InputError);
  CHECK_THROWS_AS(learn::check_limits("exhaustive+forest", 10, 13), InputError);
  CHECK_NOTHROW(learn::check_limits("pca+forest", 100'000, 4000));
  CHECK_THROWS_AS(learn::check_limits("pca+forest", 4001, 4001), InputError);
  CHECK_NOTHROW(learn::check_limits("auto", learn::max_rows, learn::max_columns));
}

TEST_CASE("a model votes as its voter does, also from its arrays, on awkward rows of any number") {
  Random random(1);
  for (const int rows : {1, 2, 3, 7, 33, 90}) {
    const std::size_t classes = 2 + random.below(4);
    const reference::Problem problem = make_problem({rows, 12, classes, 37}, random);
    const learn::Training training(problem.train, problem.labels, classes);
    const learn::Queries queries(problem.queries);
    const Bitset subset = drifting_subsets(12, 1, random)[0];
    for (const std::string& name : every_name()) {
      CAPTURE(rows, name);
      learn::Voter voter(training, queries, {name, 5, 10});
      const learn::Votes& votes = voter.vote(subset);
      REQUIRE(adds_up(votes));
      const learn::Model model(training, subset, {name, 5, 10});
      REQUIRE(model.name() == voter.choice());
      REQUIRE((name == "auto") != (model.name() == name));
      const learn::Model again(model.name(), model.arrays());
      REQUIRE((again.vote(columns_of(problem.queries, subset)) == votes));
      // No row's votes depend on the other queries.
      const learn::Votes last = again.vote(columns_of(problem.queries.bottomRows(1), subset));
      REQUIRE(last.sum(0, 1) == votes.sum(36, 1));
    }
  }
}

TEST_CASE("votes have the same bits on every instruction set") {
  Random random(2);
  for (const Shape& shape : {Shape{70, 11, 3, 45}, Shape{37, 430, 2, 20}}) {
    const reference::Problem problem = make_problem(shape, random);
    for (const std::string& name : every_name()) {
      if (name.starts_with("exhaustive") && shape.columns > 12) continue;
      const learn::Votes expected = votes_of(problem, every_column(shape.columns), name);
      for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        CAPTURE(name, shape.columns, hwy::TargetName(target));
        hwy::SetSupportedTargetsForTest(target);
        const learn::Votes votes = votes_of(problem, every_column(shape.columns), name);
        hwy::SetSupportedTargetsForTest(0);
        REQUIRE((votes == expected));
      }
    }
  }
}

TEST_CASE("votes do not depend on the subsets that came before") {
  Random random(3);
  // Around 16 and 256 columns the size of a step changes.
  for (const int columns : {5, 32, 512}) {
    const reference::Problem problem = make_problem({41, columns, 3, 70}, random);
    const learn::Training training(problem.train, problem.labels, 3);
    const learn::Queries queries(problem.queries);
    std::vector<Bitset> subsets = drifting_subsets(columns, 10, random);
    Bitset half(columns);
    for (int column = 0; column < columns; column += 2) half.set(column);
    for (int column = 1; column < 5; ++column) {
      subsets.push_back(half);
      half.flip(column);
    }
    for (const char* name : {"1nn", "knn", "linear_svm", "pca+1nn"}) {
      for (const std::size_t reuse_bytes : {0, 80'000, 4'000'000}) {
        CAPTURE(columns, name, reuse_bytes);
        learn::Voter voter(training, queries, {name, 5, 10, reuse_bytes});
        for (const Bitset& subset : subsets) {
          REQUIRE((voter.vote(subset) == votes_of(problem, subset, name)));
        }
      }
    }
  }
}

TEST_CASE("every classifier learns a plain pattern beside wild values, and no absent class") {
  Random random(4);
  reference::Problem problem{Eigen::MatrixXd(120, 4), std::vector<std::uint8_t>(120), 4,
                             Eigen::MatrixXd(30, 4)};
  const auto label_of = [](Eigen::Index row) { return static_cast<std::uint8_t>(1 + row % 3); };
  for (Eigen::MatrixXd* values : {&problem.train, &problem.queries}) {
    for (Eigen::Index row = 0; row < values->rows(); ++row) {
      const double level = label_of(row) + random.uniform() / 4;
      values->row(row) << level, 1e307 * level, 1e-290 * level,
          values == &problem.train ? 7 : 1e308;
      problem.labels[row] = label_of(row);
    }
  }
  problem.train(0, 0) = 1e308;
  problem.train(1, 2) = -std::numeric_limits<double>::infinity();
  for (const std::string& name : every_name()) {
    CAPTURE(name);
    const learn::Votes votes = votes_of(problem, every_column(4), name);
    for (int row = 0; row < 30; ++row) REQUIRE(votes.winner(row) == label_of(row));
  }
}

TEST_CASE("damaged arrays are refused, or else still make a model that votes") {
  Random random(5);
  const reference::Problem problem = make_problem({30, 5, 3, 9}, random);
  const learn::Training training(problem.train, problem.labels, 3);
  for (const std::string& name : every_name()) {
    const learn::Model model(training, every_column(5), {name, 5, 3});
    for (const auto& entry : model.arrays()) {
      const std::string& key = entry.first;
      const std::size_t size = entry.second.size();
      CAPTURE(name, key);
      learn::Arrays arrays = model.arrays();
      arrays.erase(key);
      REQUIRE_THROWS_AS(learn::Model(model.name(), arrays), InputError);
      arrays[key] = entry.second;
      arrays[key].push_back(std::nan(""));
      REQUIRE_THROWS_AS(learn::Model(model.name(), arrays), InputError);
      for (const double number : {-1.0, 0.0, 0.5, 2.0, 1e6, 1e308}) {
        arrays[key] = entry.second;
        if (size > 0) arrays[key][random.below(size)] = number;
        try {
          const learn::Model changed(model.name(), arrays);
          if (changed.columns() == 5) REQUIRE(changed.vote(problem.queries).rows == 9);
        } catch (const InputError&) {
          SUCCEED();
        }
      }
    }
  }
  CHECK_THROWS_AS(learn::Model("auto", {}), InputError);
}

TEST_CASE("votes are those of every other build") {
  Random random(6);
  const reference::Problem problem = make_problem({150, 12, 3, 40}, random);
  Seed digest = 0;
  for (const std::string& name : every_name()) {
    for (const std::uint64_t sum : votes_of(problem, every_column(12), name).sums) {
      digest = derive(digest, sum);
    }
  }
  // A change here changes users' results, and study::method_version must rise with it.
  CHECK(digest == 0xf4c9158f8ac19912U);
}
