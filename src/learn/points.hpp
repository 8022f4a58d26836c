// Rows in standard units, for every classifier that is not a tree.
//
// A value becomes a whole number of steps from its column's mean over the training rows. That tames
// infinite and huge values, and makes sums over columns exact in any order.
#pragma once

#include <string>
#include <vector>

#include "learn/dense.hpp"
#include "modalfront/learn/classifier.hpp"

namespace modalfront::learn {

inline constexpr int steps_per_deviation = 1024;
/// Values further out than 7.5 standard deviations count as that far.
inline constexpr int most_steps = 7680;

/// Distances over more columns are taken in coarser steps, by so many bits, to stay below 2^32.
constexpr int shift_for(std::size_t columns) {
  int shift = 0;
  while (columns > std::size_t{16} << (2 * shift)) shift += 2;
  return shift;
}

/// How one column's values become steps.
struct Scale {
  double centre = 0;
  double factor = 0;  ///< Steps for a difference of 2. It is 0 for a constant column.

  /// `sorted` holds the training values, rising.
  static Scale of(std::span<const double> sorted);
  void apply(std::span<const double> values, std::int16_t* steps) const;
};

using Scales = std::vector<Scale>;

/// Those of the subset's columns alone.
Scales scales_of(const Scales& all, const Bitset& subset);
void save_scales(const Scales& scales, const std::string& prefix, Arrays& arrays);
Scales load_scales(const Arrays& arrays, const std::string& prefix, std::size_t columns);

class Points {
 public:
  /// All at the centre.
  Points(std::size_t rows, std::size_t columns)
      : rows_(rows), steps_(padded(rows) * columns + panel) {}

  std::size_t rows() const { return rows_; }
  /// Padded with zeros to whole panels.
  const std::int16_t* column(std::size_t index) const { return &steps_[index * padded(rows_)]; }
  std::int16_t* column(std::size_t index) { return &steps_[index * padded(rows_)]; }
  StepRows span(std::size_t first, std::size_t count) const {
    return {steps_.data() + first, padded(rows_), count};
  }

  /// Some rows and columns as points of their own.
  Points part(std::span<const std::uint32_t> rows, std::span<const std::uint32_t> columns) const;
  /// Writes `count` rows from `first` on, in standard deviations, as out[row * row_stride + i *
  /// column_stride] for the i-th of the columns.
  void write(std::size_t first, std::size_t count, std::span<const std::uint32_t> columns,
             float* out, std::size_t row_stride, std::size_t column_stride) const;

 private:
  std::size_t rows_;
  std::vector<std::int16_t> steps_;
};

/// Training rows as points.
struct Sample {
  Scales scales;
  Points points;
  std::vector<std::uint8_t> labels;
};

/// Saves some rows, in the subset's columns alone.
void save_sample(const Sample& sample, std::span<const std::uint32_t> rows, const Bitset& subset,
                 Arrays& arrays);
Sample load_sample(const Arrays& arrays, std::size_t columns, std::size_t classes);

}  // namespace modalfront::learn
