#include "study/fold_models.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <stdexcept>

#include "modalfront/study/columns.hpp"
#include "modalfront/study/problem.hpp"

namespace modalfront::study {
namespace {

std::vector<std::uint8_t> labels_for(const data::Dataset& outline, const Task& task,
                                     std::size_t& classes) {
  if (task.kind == TaskKind::verdict) return members_of(outline, task.class_name);
  for (Level& level : levels_of(outline)) {
    classes = level.classes.size();
    if (level.name == task.class_name) return std::move(level.labels);
  }
  throw std::invalid_argument("the task is not of this experiment");
}

void balance(std::vector<std::uint32_t>& items, std::span<const std::uint8_t> positive, Seed seed) {
  std::array<std::size_t, 2> room{};
  for (const std::uint32_t item : items) ++room[positive[item]];
  room.fill(std::min(room[0], room[1]));
  Random(derive(seed, "balance")).shuffle(items);
  std::vector<std::uint32_t> kept;
  for (const std::uint32_t item : items) {
    if (room[positive[item]] == 0) continue;
    --room[positive[item]];
    kept.push_back(item);
  }
  std::ranges::sort(kept);
  items = std::move(kept);
}

/// Two halves, each with about half of either side. They are made of whole folds, since a user's
/// own may keep together what no block names; or of blocks, if there is only one fold to divide.
std::array<data::Sample, 2> halve(const data::Sample& sample, std::span<const std::uint32_t> folds,
                                  std::span<const std::uint32_t> blocks) {
  const bool one_fold = std::ranges::all_of(
      sample.items, [&](std::uint32_t item) { return folds[item] == folds[sample.items[0]]; });
  const auto unit_of = one_fold ? blocks : folds;
  using Counts = std::array<std::int64_t, 2>;
  std::map<std::uint32_t, Counts> units;
  for (std::size_t i = 0; i < sample.items.size(); ++i) {
    ++units[unit_of[sample.items[i]]][sample.positive[i]];
  }
  std::map<std::uint32_t, std::size_t> half_of;
  Counts lead{};  // Of the first half over the second.
  for (const auto& [unit, counts] : units) {
    const bool second = lead[0] * counts[0] + lead[1] * counts[1] > 0;
    half_of[unit] = second ? 1 : 0;
    for (const std::size_t side : {0, 1}) lead[side] += second ? -counts[side] : counts[side];
  }
  std::array<data::Sample, 2> halves;
  for (std::size_t i = 0; i < sample.items.size(); ++i) {
    data::Sample& half = halves[half_of[unit_of[sample.items[i]]]];
    half.items.push_back(sample.items[i]);
    half.positive.push_back(sample.positive[i]);
  }
  return halves;
}

bool has_both_sides(const data::Sample& sample) {
  return std::ranges::count(sample.positive, 0) > 0 && std::ranges::count(sample.positive, 1) > 0;
}

/// A tie is negative.
std::vector<std::uint8_t> weighted_vote(std::span<const stats::Leanings> voters,
                                        std::span<const double> weights) {
  std::vector<std::uint8_t> labels(voters[0].size());
  for (std::size_t row = 0; row < labels.size(); ++row) {
    double sum = 0;
    for (std::size_t i = 0; i < voters.size(); ++i) sum += weights[i] * voters[i][row];
    labels[row] = sum > 0 ? 1 : 0;
  }
  return labels;
}

}  // namespace

FoldRows rows_of(const Design& design, const Task& task) {
  FoldRows rows;
  rows.seed = derive(design.experiment.seed, task.kind == TaskKind::verdict ? "verdict" : "level",
                     task.class_name, task.split, task.repetition);
  const std::vector<std::uint8_t> labels = labels_for(design.outline, task, rows.classes);
  auto& [train, validation, test] = rows.split;
  test.items = tested_items(design, task);
  for (std::uint32_t item = 0; item < labels.size(); ++item) {
    if (!std::ranges::binary_search(test.items, item)) train.items.push_back(item);
  }
  if (task.kind == TaskKind::verdict) balance(train.items, labels, rows.seed);
  for (const std::uint32_t item : train.items) train.positive.push_back(labels[item]);
  return rows;
}

std::size_t reuse_bytes(const Design& design, const Study& study, const FoldRows& rows) {
  if (!rows.for_many_sets || study.targets.size() < 4) return 0;
  // Between two classes, three such models are at work together.
  const std::size_t most = (rows.classes > 2 ? 64U : 24U) << 20U;
  return std::min(most, 400 * rows.split.train.items.size() * design.experiment.forest.trees);
}

PooledModels::PooledModels(const Plan& plan, const Study& study, const FoldRows& rows)
    : PooledModels(plan, study, rows, usable_columns(plan.design.outline, study).members()) {}

PooledModels::PooledModels(const Plan& plan, const Study& study, const FoldRows& rows,
                           const std::vector<std::uint32_t>& columns)
    : training_(SplitView(plan, rows.split, columns, {}).values(rows.split.train),
                rows.split.train.positive, rows.classes, blocks_in(plan, rows.split.train)),
      queries_(SplitView(plan, rows.split, columns, {}).values(rows.split.test)),
      voter_(training_, queries_,
             {study.classifier, rows.seed, plan.design.experiment.forest.trees,
              reuse_bytes(plan.design, study, rows)}) {
  for (const std::string& target : study.targets) {
    const Bitset own = columns_of(plan.design.outline, {target});
    std::vector<std::uint32_t>& positions = columns_.emplace_back();
    for (std::uint32_t i = 0; i < columns.size(); ++i) {
      if (own.test(columns[i])) positions.push_back(i);
    }
  }
}

const learn::Votes& PooledModels::vote(const GroupSet& set) {
  Bitset subset(training_.columns());
  for (const std::uint32_t group : set) {
    for (const std::uint32_t column : columns_[group]) subset.set(column);
  }
  return voter_.vote(subset);
}

Prediction PooledModels::predict(const GroupSet& set) {
  const learn::Votes& votes = vote(set);
  Prediction prediction{choice(), std::vector<std::uint8_t>(votes.rows)};
  for (std::size_t row = 0; row < votes.rows; ++row) prediction.labels[row] = votes.winner(row);
  return prediction;
}

stats::Leanings PooledModels::lean(const GroupSet& set) {
  const learn::Votes& votes = vote(set);
  stats::Leanings leanings(votes.rows);
  for (std::size_t row = 0; row < votes.rows; ++row) {
    leanings[row] = (votes.probability(row, 1) - votes.probability(row, 0)) / 2;
  }
  return leanings;
}

VerdictModels::VerdictModels(const Plan& plan, const Study& study, const FoldRows& rows,
                             std::span<const std::uint32_t> folds)
    : tested_(rows.split.test.items.size()), specialists_(study.targets.size()) {
  if (rows.split.train.items.empty()) return;
  whole_ = std::make_unique<PooledModels>(plan, study, rows);
  const auto halves = halve(rows.split.train, folds, plan.design.outline.blocks);
  if (!std::ranges::all_of(halves, has_both_sides)) return;
  for (const std::size_t tested : {0, 1}) {
    const FoldRows inner{{halves[1 - tested], {}, halves[tested]}, 2, derive(rows.seed, tested)};
    halves_.push_back(std::make_unique<PooledModels>(plan, study, inner));
    std::ranges::copy(halves[tested].positive, std::back_inserter(labels_of_halves_));
  }
}

bool VerdictModels::pooling_wins(const GroupSet& set, std::span<const std::uint8_t> fused) {
  std::vector<std::uint8_t> pooled;
  for (std::size_t half = 0;; ++half) {
    // A row that pooling has yet to see is counted in its favour, so a lost cause ends early.
    std::int64_t lead = 0, disputed = 0;
    for (std::size_t row = 0; row < fused.size(); ++row) {
      const std::uint8_t truth = labels_of_halves_[row];
      const std::uint8_t said = row < pooled.size() ? pooled[row] : truth;
      if (said == fused[row]) continue;
      ++disputed;
      lead += said == truth ? 1 : -1;
    }
    // McNemar's statistic must pass two standard errors.
    if (lead <= 0 || lead * lead <= 4 * disputed) return false;
    if (half == halves_.size()) return true;
    std::ranges::copy(halves_[half]->predict(set).labels, std::back_inserter(pooled));
  }
}

const VerdictModels::Specialist& VerdictModels::specialist(std::uint32_t group) {
  std::optional<Specialist>& known = specialists_[group];
  if (!known) {
    stats::Leanings on_test = whole_->lean({group});
    known = {whole_->choice(), std::move(on_test), {}};
    for (const auto& half : halves_) {
      std::ranges::copy(half->lean({group}), std::back_inserter(known->on_halves));
    }
  }
  return *known;
}

std::vector<stats::Leanings> VerdictModels::leanings_of(const GroupSet& set,
                                                        stats::Leanings Specialist::*rows) {
  std::vector<stats::Leanings> leanings;
  for (const std::uint32_t group : set) leanings.push_back(specialist(group).*rows);
  return leanings;
}

Prediction VerdictModels::predict(const GroupSet& set) {
  if (!whole_) return {std::string(no_model), std::vector<std::uint8_t>(tested_)};
  if (halves_.empty()) return whole_->predict(set);
  if (set.size() == 1) {
    const Specialist& only = specialist(set[0]);
    return {only.classifier, weighted_vote({&only.on_test, 1}, std::array{1.0})};
  }
  const std::vector<stats::Leanings> on_halves = leanings_of(set, &Specialist::on_halves);
  const std::vector<double> weights = stats::stacking_weights(on_halves, labels_of_halves_);
  if (std::ranges::max(weights) == 0 || pooling_wins(set, weighted_vote(on_halves, weights))) {
    return whole_->predict(set);
  }
  return {std::string(fusion), weighted_vote(leanings_of(set, &Specialist::on_test), weights)};
}

}  // namespace modalfront::study
