// Intervals, Shapley values and stacking. tests/system/test_combinations.py compares them with
// scipy.
#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "modalfront/core/random.hpp"
#include "modalfront/stats/interval.hpp"
#include "modalfront/stats/shapley.hpp"
#include "modalfront/stats/stacking.hpp"
#include "modalfront/stats/student.hpp"
#include "support/catch.hpp"

using namespace modalfront;

namespace {

bool is_near(double a, double b, double margin = 1e-12) { return std::abs(a - b) < margin; }

/// Items in blocks of one size and one side, dealt into ten folds.
struct Layout {
  Layout(std::uint32_t block_count, std::uint32_t size) {
    for (std::uint32_t item = 0; item < block_count * size; ++item) {
      blocks.push_back(item / size);
      positive.push_back(item / size % 2);
      folds[0].push_back(item / size / 2 % 10);
    }
  }

  stats::Interval error_of(const std::vector<std::uint8_t>& predicted) const {
    const stats::Resampling resampling(blocks, folds);
    return resampling.interval(resampling.balanced_error(positive, predicted),
                               resampling.resolution({&positive, 1}));
  }

  std::vector<std::uint32_t> blocks;
  std::vector<std::uint8_t> positive;
  std::vector<std::vector<std::uint32_t>> folds{1};
};

}  // namespace

TEST_CASE("Student's t has its tabulated values") {
  CHECK(is_near(stats::t_reach(1), 12.7062, 1e-4));
  CHECK(is_near(stats::t_reach(9), 2.2622, 1e-4));
  const stats::PairedT test = stats::paired_t(std::vector{1.0, 2.0, 3.0});
  CHECK(is_near(test.t, std::sqrt(12.0)));
  CHECK(is_near(test.p, 1 - std::sqrt(12.0 / 14), 1e-9));
  CHECK(std::isnan(stats::paired_t(std::vector{0.1, 0.1, 0.1}).p));
}

TEST_CASE("repeating every item within its block leaves an interval as it is") {
  const Layout single(200, 1), fivefold(200, 5);
  Random random(1);
  std::vector<std::uint8_t> once, repeated;
  for (const std::uint8_t truth : single.positive) {
    once.push_back(random.below(4) == 0 ? 1 - truth : truth);
    repeated.insert(repeated.end(), 5, once.back());
  }
  const stats::Interval a = single.error_of(once), b = fivefold.error_of(repeated);
  CHECK(is_near(a.value, b.value));
  CHECK(is_near(a.high, b.high, 1e-9));
  CHECK(a.high - a.value > 1.96 * std::sqrt(a.value * (1 - a.value) / 200));
}

TEST_CASE("an interval is wider if the errors gather in one fold") {
  const Layout layout(200, 1);
  std::vector<std::uint8_t> spread = layout.positive, gathered = layout.positive;
  for (std::size_t item = 0; item < 200; ++item) {
    spread[item] ^= item < 20 ? 1 : 0;
    gathered[item] ^= layout.folds[0][item] == 0 ? 1 : 0;
  }
  CHECK(is_near(layout.error_of(spread).value, layout.error_of(gathered).value));
  CHECK(layout.error_of(gathered).high > layout.error_of(spread).high + 0.1);
}

TEST_CASE("the same predictions on the same folds again do not narrow an interval") {
  Layout layout(200, 1);
  std::vector<std::uint8_t> predicted = layout.positive;
  for (std::size_t item = 0; item < 200; item += 20) predicted[item] ^= 1;
  const stats::Interval once = layout.error_of(predicted);
  layout.folds.push_back(layout.folds[0]);
  const std::vector<std::uint8_t> again = predicted;
  predicted.insert(predicted.end(), again.begin(), again.end());
  CHECK(is_near(layout.error_of(predicted).high, once.high, 1e-9));
}

TEST_CASE("no error in a few blocks does not show that there is none") {
  const Layout layout(20, 50);
  CHECK(is_near(layout.error_of(layout.positive).high, 3.0 / 20));
}

TEST_CASE("exact Shapley values are the mean over all orders, and sum to the whole") {
  Random random(2);
  for (std::uint32_t players = 1; players <= 5; ++players) {
    std::map<stats::Players, double> worths;
    const stats::Worth worth = [&](const stats::Players& coalition) {
      return worths.try_emplace(coalition, random.uniform()).first->second;
    };
    std::vector<stats::Players> orders;
    stats::Players order = stats::players_in((1U << players) - 1);
    do {
      orders.push_back(order);
    } while (std::ranges::next_permutation(order).found);
    const std::vector<double> exact = stats::exact_shapley(players, worth);
    const std::vector<double> averaged = stats::sampled_shapley(orders, worth);
    for (std::uint32_t p = 0; p < players; ++p) CHECK(is_near(exact[p], averaged[p]));
    CHECK(is_near(std::accumulate(exact.begin(), exact.end(), 0.0), worth(order) - worth({})));
  }
}

TEST_CASE("stacking gives no weight to the contrary or the silent, and copies share theirs") {
  const std::vector<std::uint8_t> positive{1, 1, 0, 0};
  const stats::Leanings good{0.25, 0.25, -0.25, -0.25}, contrary{-0.1, -0.3, 0.2, 0.1};
  const auto weights =
      stats::stacking_weights(std::vector{contrary, good, stats::Leanings(4), good}, positive);
  CHECK(weights[0] == 0);
  CHECK(weights[2] == 0);
  CHECK(is_near(weights[1] + weights[3], 2));
}
