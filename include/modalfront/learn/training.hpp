#pragma once

#include <Eigen/Core>
#include <cstdint>
#include <span>
#include <variant>
#include <vector>

namespace modalfront::learn {

inline constexpr std::size_t max_rows = 2'000'000;
inline constexpr std::size_t max_columns = std::size_t{1} << 20U;
inline constexpr std::size_t max_classes = 256;

/// Labelled rows, with every column ranked once for all the classifiers that will learn from them.
class Training {
 public:
  /// Each value's rank, the number of smaller values in its column, one column after another, in
  /// the narrowest type that holds it. 64 spare ones at the end let a vector be read anywhere.
  using Ranks = std::variant<std::vector<std::uint8_t>, std::vector<std::uint16_t>,
                             std::vector<std::uint32_t>>;

  /// `values` is rows by columns, without NaN. Labels are below `classes`. Rows with the same
  /// number in `blocks` stay together in a classifier's inner folds; if it is empty, none need to.
  Training(Eigen::MatrixXd values, std::vector<std::uint8_t> labels, std::size_t classes,
           std::vector<std::uint32_t> blocks = {});

  std::size_t rows() const { return labels_.size(); }
  std::size_t columns() const { return static_cast<std::size_t>(sorted_.cols()); }
  std::size_t classes() const { return classes_; }
  std::span<const std::uint8_t> labels() const { return labels_; }
  std::span<const std::uint32_t> blocks() const { return blocks_; }
  const Ranks& ranks() const { return ranks_; }
  /// The column's values, rising, so that a value stands at its rank.
  const double* sorted(std::size_t column) const { return sorted_.data() + column * rows(); }

 private:
  Eigen::MatrixXd sorted_;
  std::vector<std::uint8_t> labels_;
  std::size_t classes_;
  std::vector<std::uint32_t> blocks_;
  Ranks ranks_;
};

}  // namespace modalfront::learn
