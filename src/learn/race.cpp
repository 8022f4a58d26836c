// "auto": a race in cross-validation on the training rows.
//
// First the classifiers race, a fold at a time, and those that are clearly behind drop out. Then
// the best few run again after each reduction, and must clearly beat the winner to replace it.
// Recipes in one fold share its ranks, points, distances and reductions.
#include <algorithm>
#include <cmath>

#include "learn/trials.hpp"
#include "modalfront/data/folds.hpp"

namespace modalfront::learn {
namespace {

constexpr std::uint32_t inner_folds = 5;
/// The race is run on a sample of at most so many rows.
constexpr std::size_t most_race_rows = 2500;

/// The rows to learn from, and those to be judged on.
struct Heat {
  std::vector<std::uint32_t> training;
  std::vector<std::uint32_t> judged;
};

/// Stratified folds that respect blocks. Few rows are dealt out twice, for a steadier verdict.
std::vector<Heat> heats_of(const Lesson& lesson) {
  const Seed seed = derive(lesson.options.seed, "race");
  const auto rows = some_below(lesson.training.rows(), most_race_rows, seed);
  data::Dataset items;
  items.blocks = renumbered(picked(lesson.blocks(), rows));
  items.classes.resize(lesson.training.classes());
  for (std::uint32_t i = 0; i < rows.size(); ++i) {
    items.classes[lesson.training.labels()[rows[i]]].items.push_back(i);
  }
  for (std::size_t label = 0; label < items.classes.size(); ++label) {
    items.classes[label].name = std::to_string(label);
  }
  std::vector<Heat> heats;
  for (std::uint32_t deal = 0; deal < (rows.size() < 500 ? 2 : 1); ++deal) {
    const auto folds = data::make_folds(items, inner_folds, derive(seed, deal));
    for (std::uint32_t fold = 0; fold < inner_folds; ++fold) {
      Heat heat;
      for (std::size_t i = 0; i < rows.size(); ++i) {
        (folds[i] == fold ? heat.judged : heat.training).push_back(rows[i]);
      }
      if (!heat.training.empty() && !heat.judged.empty()) heats.push_back(std::move(heat));
    }
  }
  return heats;
}

struct Entrant {
  Recipe recipe;
  std::vector<bool> is_right{};  ///< For each row that has been judged so far.

  std::ptrdiff_t score() const { return std::ranges::count(is_right, true); }
};

/// How far the first is ahead on the rows that both were judged on, as McNemar's z. A row that is
/// dealt twice counts twice, so this is a rule for choosing and no test.
double lead_of(const Entrant& first, const Entrant& second) {
  double lead = 0;
  double differing = 0;
  for (std::size_t i = 0; i < std::min(first.is_right.size(), second.is_right.size()); ++i) {
    if (first.is_right[i] == second.is_right[i]) continue;
    lead += first.is_right[i] ? 1 : -1;
    ++differing;
  }
  return lead / std::sqrt(std::max(differing, 1.0));
}

/// Whether the first has less than one chance in ten of ending with a lead of `goal`, to
/// judge by the part of the race that is `done`.
bool is_hopeless(const Entrant& first, const Entrant& second, double goal, double done) {
  return lead_of(first, second) < goal * std::sqrt(done) - 1.28 * std::sqrt(1 - done);
}

class Race {
 public:
  explicit Race(const Lesson& lesson)
      : lesson_(lesson), values_(lesson.values()), blocks_(lesson.blocks()) {}

  /// Leaves the entrants by falling score, and otherwise in their order.
  void run(const Heat& heat, std::vector<Entrant>& entrants) const {
    const auto labels = lesson_.training.labels();
    const Training training(values_of(heat.training), picked(labels, heat.training),
                            lesson_.training.classes(), picked(blocks_, heat.training));
    const Queries queries(values_of(heat.judged));
    Trials trials(training, queries, {"", lesson_.options.seed, lesson_.options.trees});
    for (Entrant& entrant : entrants) {
      const Votes& votes = trials.vote(entrant.recipe);
      for (std::size_t i = 0; i < votes.rows; ++i) {
        entrant.is_right.push_back(votes.winner(i) == labels[heat.judged[i]]);
      }
    }
    std::ranges::stable_sort(entrants, [](const Entrant& a, const Entrant& b) {
      return std::pair(b.score(), a.recipe.classifier) < std::pair(a.score(), b.recipe.classifier);
    });
  }

 private:
  Eigen::MatrixXd values_of(const std::vector<std::uint32_t>& rows) const {
    Eigen::MatrixXd some(rows.size(), values_.cols());
    double* to = some.data();
    for (Eigen::Index column = 0; column < values_.cols(); ++column) {
      for (const std::uint32_t row : rows) *to++ = values_(row, column);
    }
    return some;
  }

  const Lesson& lesson_;
  Eigen::MatrixXd values_;
  std::vector<std::uint32_t> blocks_;
};

}  // namespace

Recipe race(const Lesson& lesson) {
  const std::size_t rows = lesson.training.rows();
  const std::size_t columns = lesson.subset.count();
  const std::vector<Heat> heats = heats_of(lesson);
  // One block cannot be cross-validated.
  if (heats.empty()) return *Recipe::named(forest_name);

  const Race course(lesson);
  std::vector<Entrant> field;
  for (const Classifier& classifier : classifiers()) {
    if (classifier.limits.allow(rows, columns)) field.push_back({{&classifier}});
  }
  const auto done_after = [&](std::size_t heat) {
    return static_cast<double>(heat + 1) / static_cast<double>(heats.size());
  };
  std::vector<Recipe> podium;  // The last to drop out come first.
  for (std::size_t i = 0; i < heats.size(); ++i) {
    course.run(heats[i], field);
    // However close the field is, it narrows as the evidence grows.
    const std::size_t room = i + 1 < heats.size() ? 3 + 200 / field[0].is_right.size() : 1;
    for (std::size_t place = field.size() - 1; place > 0; --place) {
      if (place < room && !is_hopeless(field[place], field[0], 0, done_after(i))) continue;
      podium.insert(podium.begin(), field[place].recipe);
      field.erase(field.begin() + static_cast<std::ptrdiff_t>(place));
    }
  }
  const Entrant& winner = field[0];
  podium.insert(podium.begin(), winner.recipe);
  podium.resize(3);

  // Nothing can get that far ahead of a winner with fewer errors than its square.
  constexpr int clear_lead = 2;
  if (columns == 1 || std::ranges::count(winner.is_right, false) < clear_lead * clear_lead)
    return winner.recipe;
  std::vector<Entrant> challengers;
  for (const Reduction& reduction : reductions()) {
    if (!reduction.cheap.allow(rows, columns)) continue;
    for (const Recipe& recipe : podium) challengers.push_back({{recipe.classifier, &reduction}});
  }
  for (std::size_t i = 0; i < heats.size() && !challengers.empty(); ++i) {
    course.run(heats[i], challengers);
    std::erase_if(challengers, [&](const Entrant& each) {
      return is_hopeless(each, winner, clear_lead, done_after(i));
    });
  }
  return challengers.empty() ? winner.recipe : challengers[0].recipe;
}

}  // namespace modalfront::learn
