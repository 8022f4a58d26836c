#include "modalfront/stats/wilcoxon.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <vector>

#include "modalfront/core/random.hpp"
#include "support/catch.hpp"

using namespace modalfront;

namespace {

/// Whole numbers around zero, so that ties and zeros are common.
std::vector<double> tied_values(Random& random, std::size_t count) {
  const std::size_t reach = 1 + random.below(6);
  std::vector<double> values(count);
  for (double& value : values)
    value = static_cast<double>(random.below(2 * reach + 1)) - static_cast<double>(reach);
  return values;
}

/// The tails of the rank sum of the `observed` values, among every choice that `allowed` accepts.
template <class Allowed>
stats::Tails enumerate(const std::vector<double>& values, unsigned observed, Allowed allowed) {
  std::vector<double> ranks;
  ranks.reserve(values.size());
  for (const double value : values) {
    const auto lower = std::ranges::count_if(values, [&](double other) { return other < value; });
    ranks.push_back(static_cast<double>(2 * lower + std::ranges::count(values, value) + 1) / 2);
  }
  const auto sum = [&](unsigned choice) {
    double total = 0;
    for (std::size_t i = 0; i < ranks.size(); ++i) total += ((choice >> i) & 1U) * ranks[i];
    return total;
  };
  double choices = 0;
  stats::Tails tails{0, 0};
  for (unsigned choice = 0; choice < 1U << values.size(); ++choice) {
    if (!allowed(choice)) continue;
    ++choices;
    if (sum(choice) <= sum(observed)) ++tails.less;
    if (sum(choice) >= sum(observed)) ++tails.greater;
  }
  return {tails.less / choices, tails.greater / choices};
}

void require_equal(stats::Tails computed, stats::Tails enumerated) {
  REQUIRE(std::abs(computed.less - enumerated.less) < 1e-12);
  REQUIRE(std::abs(computed.greater - enumerated.greater) < 1e-12);
}

}  // namespace

TEST_CASE("signed-rank equals full enumeration, with ties and zeros") {
  Random random(1);
  for (int trial = 0; trial < 1000; ++trial) {
    const auto differences = tied_values(random, random.below(13));
    std::vector<double> sizes;
    unsigned positive = 0;
    for (const double difference : differences) {
      if (difference > 0) positive |= 1U << sizes.size();
      if (difference != 0) sizes.push_back(std::abs(difference));
    }
    require_equal(stats::signed_rank(differences),
                  enumerate(sizes, positive, [](unsigned) { return true; }));
  }
}

TEST_CASE("rank-sum equals full enumeration, with ties") {
  Random random(2);
  for (int trial = 0; trial < 1000; ++trial) {
    const auto values = tied_values(random, 2 + random.below(12));
    const std::size_t size = 1 + random.below(values.size() - 1);
    const auto same_size = [&](unsigned choice) {
      return std::popcount(choice) == static_cast<int>(size);
    };
    require_equal(stats::rank_sum(std::span(values).first(size), std::span(values).subspan(size)),
                  enumerate(values, (1U << size) - 1, same_size));
  }
}

TEST_CASE("three pairs give at best 0.125") {
  CHECK(stats::signed_rank(std::vector{0.3, 0.1, 0.2}).greater == 0.125);
}

TEST_CASE("samples without any difference give no evidence, at any size") {
  const std::vector<double> zeros(GENERATE(1, 30, 500));
  require_equal(stats::signed_rank(zeros), {1, 1});
  require_equal(stats::rank_sum(zeros, zeros), {1, 1});
}
