#pragma once

#include <Eigen/Core>
#include <algorithm>
#include <bit>
#include <cstdint>
#include <limits>
#include <vector>

namespace modalfront::learn {

/// The rows that a forest is to classify. Each value also has a 16-bit code that never falls as the
/// value rises, so one vector instruction compares many rows with a threshold, and only a row whose
/// code equals the threshold's needs its value looked at.
class Queries {
 public:
  /// `values` is rows by columns, without NaN.
  explicit Queries(Eigen::MatrixXd values);

  std::size_t rows() const { return static_cast<std::size_t>(values_.rows()); }
  std::size_t columns() const { return centres_.size(); }
  /// Rows go 64 to a word.
  std::size_t words() const { return (rows() + 63) / 64; }
  const double* values(std::size_t column) const { return values_.data() + column * rows(); }
  /// Padded to whole words.
  const std::int16_t* codes(std::size_t column) const {
    return codes_.data() + column * words() * 64;
  }

  /// The top half of a float. Measured from the column's centre, it is finest where the rows are.
  std::int16_t code(std::size_t column, double value) const {
    constexpr double largest = std::numeric_limits<float>::max();
    const double offset = std::max(-largest, std::min(largest, value - centres_[column]));
    const std::int32_t bits = std::bit_cast<std::int32_t>(static_cast<float>(offset)) >> 16;
    const std::int32_t sign = bits >> 15;
    return static_cast<std::int16_t>(((bits & 0x7fff) ^ sign) - sign);
  }

 private:
  Eigen::MatrixXd values_;
  std::vector<double> centres_;
  std::vector<std::int16_t> codes_;
};

}  // namespace modalfront::learn
