#include "modalfront/learn/training.hpp"

#include <hwy/contrib/sort/vqsort.h>

#include <algorithm>
#include <bit>

#include "modalfront/core/error.hpp"

namespace modalfront::learn {
namespace {

/// Bits that order as the values do.
std::uint64_t ordered_bits(double value) {
  const auto bits = std::bit_cast<std::int64_t>(value);
  return static_cast<std::uint64_t>(bits ^ ((bits >> 63) | INT64_MIN));
}

/// Sorts each column in place, and returns the ranks of the values as they stood.
template <class Rank>
std::vector<Rank> rank_columns(Eigen::MatrixXd& values) {
  const auto rows = static_cast<std::size_t>(values.rows());
  const std::uint64_t row_mask = std::bit_ceil(rows) - 1;
  const auto count = static_cast<std::size_t>(values.size());
  std::vector<Rank> ranks(count + 64);
  std::vector<std::uint64_t> keys(rows);
  std::vector<double> original(rows);
  const auto value_of = [&](std::uint64_t key) { return original[key & row_mask]; };
  const auto smaller = [&](std::uint64_t a, std::uint64_t b) { return value_of(a) < value_of(b); };
  const hwy::Sorter sorter;
  for (std::size_t first = 0; first < count; first += rows) {
    double* column = values.data() + first;
    std::copy_n(column, rows, original.begin());
    // A key's lowest bits carry its row, so values that differ only there need a second sort.
    for (std::size_t row = 0; row < rows; ++row) {
      keys[row] = (ordered_bits(column[row]) & ~row_mask) | row;
    }
    sorter(keys.data(), rows, hwy::SortAscending());
    if (!std::ranges::is_sorted(keys, smaller)) std::ranges::sort(keys, smaller);

    std::size_t rank = 0;
    double previous = value_of(keys[0]);
    for (std::size_t i = 0; i < rows; ++i) {
      const double value = value_of(keys[i]);
      rank = value > previous ? i : rank;
      column[i] = previous = value;
      ranks[first + (keys[i] & row_mask)] = static_cast<Rank>(rank);
    }
  }
  return ranks;
}

}  // namespace

Training::Training(Eigen::MatrixXd values, std::vector<std::uint8_t> labels, std::size_t classes,
                   std::vector<std::uint32_t> blocks)
    : sorted_(std::move(values)),
      labels_(std::move(labels)),
      classes_(classes),
      blocks_(std::move(blocks)) {
  const auto require = [](std::size_t count, std::size_t least, std::size_t most,
                          const char* what) {
    if (count < least || count > most) {
      throw InputError("a classifier learns from {} to {} {}, not {}", least, most, what, count);
    }
  };
  require(rows(), 1, max_rows, "rows");
  require(columns(), 1, max_columns, "columns");
  require(classes, 2, max_classes, "classes");
  if (static_cast<std::size_t>(sorted_.rows()) != rows() || std::ranges::max(labels_) >= classes ||
      sorted_.hasNaN()) {
    throw std::invalid_argument("training rows need a label each, below `classes`, and no NaN");
  }
  if (!blocks_.empty() && blocks_.size() != rows()) {
    throw std::invalid_argument("training rows need a block each, or none at all");
  }
  if (rows() <= 1U << 8U) {
    ranks_ = rank_columns<std::uint8_t>(sorted_);
  } else if (rows() <= 1U << 16U) {
    ranks_ = rank_columns<std::uint16_t>(sorted_);
  } else {
    ranks_ = rank_columns<std::uint32_t>(sorted_);
  }
}

}  // namespace modalfront::learn
