#include "modalfront/stats/student.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <charconv>

namespace modalfront::stats {
namespace {

/// Without long double, which differs between processors.
using Student = boost::math::students_t_distribution<
    double, boost::math::policies::policy<boost::math::policies::promote_double<false>>>;

double to_ten_digits(double value) {
  const std::string digits = fmt::format("{:.9e}", value);
  std::from_chars(digits.data(), digits.data() + digits.size(), value);
  return value;
}

}  // namespace

double t_reach(double degrees_of_freedom) {
  return to_ten_digits(quantile(Student(degrees_of_freedom), 0.975));
}

PairedT paired_t(std::span<const double> differences) {
  PairedT test{mean(differences)};
  if (std::isnan(test.mean) || std::ranges::min(differences) == std::ranges::max(differences)) {
    return test;
  }
  const auto pairs = static_cast<double>(differences.size());
  test.t = test.mean * std::sqrt(pairs) / standard_deviation(differences);
  test.p = to_ten_digits(2 * cdf(Student(pairs - 1), -std::abs(test.t)));
  return test;
}

}  // namespace modalfront::stats
