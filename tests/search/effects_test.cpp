#include "modalfront/search/effects.hpp"

#include <cmath>

#include "search/spaces.hpp"
#include "support/catch.hpp"

using namespace modalfront;
using namespace modalfront::search;

namespace {

struct Guesses {
  double mean = 0;
  double deviation = 0;
};

Guesses guesses_of(const Effects& effects, std::uint32_t column) {
  constexpr int draws = 20'000;
  Random random(1);
  double sum = 0;
  double squares = 0;
  for (int draw = 0; draw < draws; ++draw) {
    const double guess = effects.guess(column, random);
    sum += guess;
    squares += guess * guess;
  }
  return {sum / draws, std::sqrt(squares / draws - (sum / draws) * (sum / draws))};
}

}  // namespace

TEST_CASE("effects start from the merits of the eligible columns alone") {
  Space space = space_with(1, 1);
  space.merits.assign(space.columns, 1'000'000);
  space.merits[0] = 30;
  space.merits[1] = 10;
  const Effects effects(space);
  CHECK(guesses_of(effects, 0).mean == Approx(-0.0075).margin(0.0005));
  CHECK(guesses_of(effects, 1).mean == Approx(0.0075).margin(0.0005));
  CHECK(guesses_of(effects, 1).deviation == Approx(0.03).epsilon(0.02));

  space.merits[1] = 30;
  CHECK(guesses_of(Effects(space), 1).mean == Approx(0).margin(0.0005));
}

TEST_CASE("effects are found from noisy sums of several") {
  const Space space = space_with(16, 17);
  const auto truth = [](std::uint32_t column) { return column % 4 == 0 ? -0.04 : 0.01; };
  Effects effects(space);
  Random random(GENERATE(1U, 2U, 3U));
  for (int step = 0; step < 3000; ++step) {
    std::vector<std::uint32_t> columns = Bitset::full(32).members();
    random.shuffle(columns);
    // Three columns leave a subset of 16, and three join it. Column 32 is never tried.
    const Bitset parent(space.columns, std::span(columns).first(16));
    const Bitset offspring(space.columns, std::span(columns).subspan(3, 16));
    double rise = 0.02 + 0.02 * (random.uniform() - 0.5);
    for (std::size_t i = 0; i < 3; ++i) rise += (truth(columns[16 + i]) - truth(columns[i])) / 4;
    effects.observe(parent, offspring, rise);
  }
  // Swaps show only the differences between effects.
  for (std::uint32_t column = 1; column < 32; ++column) {
    const Guesses guesses = guesses_of(effects, column);
    CHECK(guesses.mean - guesses_of(effects, 0).mean ==
          Approx(truth(column) - truth(0)).margin(0.008));
    CHECK(guesses.deviation < 0.005);
  }
  CHECK(guesses_of(effects, 32).deviation == Approx(0.03).epsilon(0.02));
}
