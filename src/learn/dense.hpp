// The inner loops of the classifiers that are not trees, compiled once for each instruction set.
//
// All give the same bits at every vector width. Distances are sums of integers. In the loops over
// floats each lane works out a result of its own, in a fixed order and without fused multiply-adds.
// Eigen's products and decompositions promise none of this, so only its storage is used.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "modalfront/core/bitset.hpp"

namespace modalfront::learn {

/// Rows are handled this many at a time, and arrays are padded to match.
inline constexpr std::size_t panel = 32;
constexpr std::size_t padded(std::size_t count) { return (count + panel - 1) / panel * panel; }

/// Lower exponents count as this one, which keeps clear of slow, denormal numbers.
inline constexpr float least_exponent = -50;

/// A span of rows of a column-major array of steps.
struct StepRows {
  const std::int16_t* first;
  std::size_t stride;  ///< Between columns.
  std::size_t count;
};

/// Asks for the squared distances between rows and points, as [panel of points][row][point].
struct DistanceJob {
  StepRows rows;
  StepRows points;
  std::span<const std::uint32_t> added;    ///< Columns that count, on top of `base`.
  std::span<const std::uint32_t> removed;  ///< Columns that count in `base`, but should not.
  int shift;                               ///< Steps are first rounded to so many bits fewer.
  const std::uint32_t* base;               ///< Null for zeros. It may be `out`.
  std::uint32_t* out;
};

/// Asks which rows are nearest to each of a panel's points.
struct NeighbourJob {
  const std::uint32_t* distances;  ///< [row][point]
  std::size_t rows;
  std::size_t depth;  ///< 1 or `deepest`.
  std::uint32_t*
      lowest;  ///< Gets each point's `depth` lowest distances, rising, as [place][point].
  /// Gets the indices of all the distances that are as low as those. It has room for every index
  /// and a panel more.
  std::uint32_t* hits;
};
inline constexpr std::size_t deepest = 11;

/// out = left × right, for row-major `right` and `out` whose width is a multiple of `panel`.
struct ProductJob {
  const float* left;
  std::size_t row_stride;    ///< Of `left`.
  std::size_t inner_stride;  ///< Likewise.
  const float* right;
  float* out;
  std::size_t rows;
  std::size_t inner;
  std::size_t width;
};

/// One step of Adam (Kingma and Ba, 2015).
struct AdamJob {
  std::span<float> weights;
  const float* gradients;
  float* means;
  float* squares;
  float rate;
};

struct Dense {
  /// In how many members two sets differ, or any number from `enough` up if in that many or more.
  std::size_t (*differences)(const Bitset& a, const Bitset& b, std::size_t enough);
  void (*distances)(const DistanceJob& job);
  /// Returns the number of hits.
  std::size_t (*neighbours)(const NeighbourJob& job);

  /// The sum, and the sum of squares, of the values' halves as parts of the way from `low` to
  /// `high`, kept within those.
  std::array<double, 2> (*moments)(std::span<const double> values, double low, double high);
  /// steps = (value / 2 - half_centre) × factor, rounded, and at most `most` either way.
  void (*to_steps)(std::span<const double> values, double half_centre, double factor, int most,
                   std::int16_t* steps);
  /// sums -= (step - mean)² × factor + base
  void (*take_squares)(std::span<double> sums, const std::int16_t* steps, float mean, float factor,
                       float base);

  void (*multiply)(const ProductJob& job);
  /// to += factor × from
  void (*add_scaled)(std::span<float> to, const float* from, float factor);
  /// Sets a panel of `sums` to the weighted sum of some rows of `values`, which are a panel wide.
  void (*add_rows)(float* sums, const float* values, std::span<const std::uint32_t> rows,
                   const float* weights);
  /// out[i] = factor × the sum of masses[j] × shape[i - j], for two panels of masses.
  void (*convolve)(float* out, std::span<const float> masses, const float* shape, float factor);
  /// (a, b) = (cosine a - sine b, sine a + cosine b)
  void (*rotate)(std::span<float> a, float* b, float cosine, float sine);
  void (*adam)(const AdamJob& job);
  /// Replaces numbers of at most 0 by their exponentials, to about six digits.
  void (*exponentiate)(std::span<float> numbers);
  /// Replaces positive, normal numbers by their logarithms, likewise.
  void (*take_logs)(std::span<float> numbers);
};

/// Those of the best instruction set that this processor has.
const Dense& best_dense();

}  // namespace modalfront::learn
