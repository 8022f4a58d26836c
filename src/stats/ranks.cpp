#include "modalfront/stats/ranks.hpp"

#include <cmath>

#include "modalfront/stats/moments.hpp"
#include "stats/order.hpp"

namespace modalfront::stats {

std::vector<std::size_t> doubled_ranks(std::span<const double> values) {
  const auto order = rising_order(values);
  std::vector<std::size_t> ranks(values.size());
  for (std::size_t begin = 0, end = 0; begin < order.size(); begin = end) {
    end = begin + 1;
    while (end < order.size() && values[order[end]] == values[order[begin]]) ++end;
    for (std::size_t i = begin; i < end; ++i) ranks[order[i]] = begin + end + 1;
  }
  return ranks;
}

double kendall_tau(std::span<const double> first, std::span<const double> second) {
  const auto sign = [](double a, double b) { return a < b ? -1.0 : a > b ? 1.0 : 0.0; };
  double agreement = 0, untied_first = 0, untied_second = 0;
  for (std::size_t i = 0; i < first.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      const double a = sign(first[i], first[j]), b = sign(second[i], second[j]);
      agreement += a * b;
      untied_first += a * a;
      untied_second += b * b;
    }
  }
  const double scale = std::sqrt(untied_first * untied_second);
  return scale == 0 ? unknown : agreement / scale;
}

}  // namespace modalfront::stats
