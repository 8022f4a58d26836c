#include "learn/arithmetic.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "learn/dense.hpp"

namespace modalfront::learn {

double exp_of(double exponent) {
  const double twos = std::floor(exponent * std::numbers::log2e + 0.5);
  const double rest = exponent - twos * std::numbers::ln2;
  double sum = 1;
  for (int term = 13; term > 0; --term) sum = 1 + sum * rest / term;
  return std::ldexp(sum, static_cast<int>(twos));
}

double log_of(double number) {
  int twos = 0;
  const double mantissa = std::frexp(number, &twos) * std::numbers::sqrt2;
  const double ratio = (mantissa - 1) / (mantissa + 1);
  double sum = 0;
  for (int power = 19; power > 0; power -= 2) sum = sum * (ratio * ratio) + 1.0 / power;
  return 2 * ratio * sum + (twos - 0.5) * std::numbers::ln2;
}

Votes votes_by_weight(std::span<const double> weights, std::size_t classes) {
  const std::size_t rows = weights.size() / classes;
  Votes votes{rows, classes, 1, std::vector<std::uint64_t>(weights.size())};
  for (std::size_t row = 0; row < rows; ++row) {
    double all = 0;
    std::size_t best = row;
    for (std::size_t at = row; at < weights.size(); at += rows) {
      all += weights[at];
      best = weights[at] > weights[best] ? at : best;
    }
    // Every class's part is rounded down, and the winner gets what remains.
    const double scale = static_cast<double>(Votes::unit) / all;
    std::uint64_t rest = Votes::unit;
    for (std::size_t at = row; at < weights.size(); at += rows) {
      rest -= votes.sums[at] = static_cast<std::int64_t>(weights[at] * scale);
    }
    votes.sums[best] += rest;
  }
  return votes;
}

Votes votes_by_log_weight(std::span<const double> logs, std::size_t classes) {
  const std::size_t rows = logs.size() / classes;
  std::vector<float> relative(logs.size());
  for (std::size_t row = 0; row < rows; ++row) {
    double most = logs[row];
    for (std::size_t at = row; at < logs.size(); at += rows) most = std::max(most, logs[at]);
    for (std::size_t at = row; at < logs.size(); at += rows) {
      relative[at] = static_cast<float>(std::max(logs[at] - most, double{least_exponent}));
    }
  }
  best_dense().exponentiate(relative);
  return votes_by_weight(std::vector<double>(relative.begin(), relative.end()), classes);
}

}  // namespace modalfront::learn
