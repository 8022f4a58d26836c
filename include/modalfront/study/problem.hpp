#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "modalfront/learn/classifier.hpp"
#include "modalfront/study/design.hpp"

namespace modalfront::study {

/// Some columns whose values each item takes from another item, its donor.
struct Shuffle {
  std::span<const std::uint32_t> columns;  ///< Rising.
  std::vector<std::uint32_t> donors;
};

/// For each item, a donor such that whole blocks change places with blocks of similar size. A block
/// takes its donor's items in random order, and cycles through them if it is the larger. Blocks
/// stay within their fold, so no validation or test row reaches training in any split.
std::vector<std::uint32_t> shuffle_blocks(const data::Dataset& outline, Seed seed);

/// Some of a plan's columns as one split sees them: a missing value takes its column's median over
/// the training rows, or 0 if they have none. The arguments must outlive the view.
class SplitView {
 public:
  SplitView(const Plan& plan, const data::Split& split, std::span<const std::uint32_t> columns,
            const Shuffle& shuffle);

  /// The sample's items by the view's columns.
  Eigen::MatrixXd values(const data::Sample& sample) const;
  learn::Training training() const;

 private:
  const Plan& plan_;
  const data::Split& split_;
  std::span<const std::uint32_t> columns_;
  const Shuffle& shuffle_;
};

/// The number of each item's block.
std::vector<std::uint32_t> blocks_in(const Plan& plan, const data::Sample& sample);

/// The memory that so many training rows and queries take, ready for classifiers.
std::size_t ready_bytes(std::size_t training, std::size_t queries, std::size_t columns);

/// The rows of one class and split over all columns, ready for classifiers.
struct Problem {
  const data::Split& split;
  learn::Training training;
  learn::Queries validation;
  learn::Queries test;
};

Problem make_problem(const Plan& plan, const data::Split& split, const Shuffle& shuffle = {});

const Study& study_of(const Design& design, const Task& task);
const data::Split& split_of(const Design& design, const Task& task);
const data::Group& group_named(const Design& design, const std::string& name);

/// The forest of a task. Its seed leaves out the study and the group, so that groups are paired.
learn::ForestOptions forest_of(const Design& design, const Task& task);

}  // namespace modalfront::study
