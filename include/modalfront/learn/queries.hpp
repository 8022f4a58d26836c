#pragma once

#include <Eigen/Core>
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <vector>

namespace modalfront::learn {

/// The rows that a classifier is to classify. Each value also has a 16-bit code that never falls as
/// the value rises, so one vector instruction compares many rows with a threshold, and only a row
/// whose code equals the threshold's needs its value looked at.
class Queries {
 public:
  /// `values` is rows by columns, without NaN.
  explicit Queries(Eigen::MatrixXd values);

  std::size_t rows() const { return static_cast<std::size_t>(values_.rows()); }
  std::size_t columns() const { return scales_.size(); }
  /// Rows go 64 to a word.
  std::size_t words() const { return (rows() + 63) / 64; }
  const double* values(std::size_t column) const { return values_.data() + column * rows(); }
  /// The codes of one word's rows, padded at the end of a column. Their two bytes lie apart, since
  /// vectors of bytes become bits most cheaply.
  struct alignas(64) Codes {
    std::array<std::int8_t, 64> high;
    std::array<std::int8_t, 64> low;
  };
  const Codes* codes(std::size_t column) const { return codes_.data() + column * words(); }

  /// Ordered by `high`, which stays below 127, and then by `low`.
  struct Code {
    std::int8_t high;
    std::int8_t low;
  };

  /// A tiny floating-point number: even steps near the column's centre, and ever wider ones beyond
  /// its spread, so that few rows share a code whatever their distribution.
  Code code(std::size_t column, double value) const {
    const double offset = (value - scales_[column].centre) * scales_[column].factor;
    const auto size = static_cast<float>(std::min(std::abs(offset) + 1, 59000.0));
    const std::int32_t steps =
        (std::bit_cast<std::int32_t>(size) - std::bit_cast<std::int32_t>(1.0F)) >> 12;
    const std::int32_t sign = -static_cast<std::int32_t>(std::signbit(offset));
    const std::int32_t both = (steps ^ sign) - sign;
    return {static_cast<std::int8_t>(both >> 8), static_cast<std::int8_t>((both & 255) - 128)};
  }

 private:
  /// Finite, with a positive factor. Any would give the same votes.
  struct Scale {
    double centre;
    double factor;
  };
  static Scale scale_of(const double* values, std::size_t count);

  Eigen::MatrixXd values_;
  std::vector<Scale> scales_;
  std::vector<Codes> codes_;
};

}  // namespace modalfront::learn
