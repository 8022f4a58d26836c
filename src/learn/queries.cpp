#include "modalfront/learn/queries.hpp"

#include <array>
#include <cmath>
#include <stdexcept>

namespace modalfront::learn {

Queries::Scale Queries::scale_of(const double* values, std::size_t count) {
  std::array<double, 7> sample{};
  for (std::size_t i = 0; i < sample.size(); ++i) sample[i] = values[i * count / sample.size()];
  std::ranges::sort(sample);
  const double factor = 4 / (sample[5] - sample[1]);
  return {std::isfinite(sample[3]) ? sample[3] : 0, std::isnormal(factor) ? factor : 256};
}

Queries::Queries(Eigen::MatrixXd values)
    : values_(std::move(values)),
      scales_(static_cast<std::size_t>(values_.cols())),
      codes_(columns() * words()) {
  if (rows() == 0 || values_.hasNaN()) {
    throw std::invalid_argument("queries are at least one row, without NaN");
  }
  for (std::size_t column = 0; column < columns(); ++column) {
    const double* from = this->values(column);
    scales_[column] = scale_of(from, rows());
    Codes* to = codes_.data() + column * words();
    for (std::size_t first = 0; first < rows(); first += 64, ++to) {
      for (std::size_t i = 0; i < std::min<std::size_t>(64, rows() - first); ++i) {
        const Code both = code(column, from[first + i]);
        to->high[i] = both.high;
        to->low[i] = both.low;
      }
    }
  }
}

}  // namespace modalfront::learn
