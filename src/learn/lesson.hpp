// What a classifier learns from, and what it then votes on. Both keep what has been derived from
// their rows, for the next classifier and for the next subset. One thread uses them at a time.
#pragma once

#include <optional>

#include "learn/distances.hpp"
#include "learn/rows.hpp"

namespace modalfront::learn {

/// Some columns of the training rows.
class Lesson {
 public:
  /// Columns in `one_unit` keep their relative sizes when they become points.
  Lesson(const Training& rows, ClassifierOptions settings, bool one_unit = false);

  const Training& training;
  const ClassifierOptions options;
  Bitset subset;

  /// The subset's columns.
  Eigen::MatrixXd values() const;
  /// Every column, whatever the subset.
  const std::shared_ptr<const Sample>& sample();
  /// From each row to each.
  Distances& distances();
  /// Each row's block, numbered from 0.
  std::vector<std::uint32_t> blocks() const;
  /// How many rows each class has.
  std::vector<std::uint32_t> class_sizes() const;

 private:
  bool one_unit_;
  std::shared_ptr<const Sample> sample_;
  std::optional<Distances> distances_;
};

/// The same columns of the queries. All that vote on it have learned from one lesson.
class Exam {
 public:
  /// Starts with every column.
  explicit Exam(const Queries& rows, std::size_t reuse_bytes = 0);

  const Queries& queries;
  Bitset subset;

  /// The subset's columns alone, as points. There is a scale for each of those.
  Points points(const Scales& scales) const;
  /// From the sample's rows to the queries.
  Distances& distances(const Sample& sample);

 private:
  std::size_t reuse_bytes_;
  std::optional<Points> points_;
  std::optional<Distances> distances_;
};

}  // namespace modalfront::learn
