#include "modalfront/core/random.hpp"

#include <array>
#include <map>

#include "support/catch.hpp"

using namespace modalfront;

TEST_CASE("Random gives SplitMix64's published sequence") {
  Random random(1234567);
  CHECK(random.next() == 6457827717110365317ULL);
  CHECK(random.next() == 3203168211198807973ULL);
}

TEST_CASE("derived seeds depend on where one part ends and the next begins") {
  CHECK(derive(1, "ab", "c") != derive(1, "a", "bc"));
  CHECK(derive(1, 2, 3) != derive(1, 3, 2));
  CHECK(derive(1, 2) != derive(2, 1));
}

TEST_CASE("every order is equally likely after a shuffle") {
  Random random(1);
  std::map<std::array<int, 3>, int> seen;
  for (int i = 0; i < 60000; ++i) {
    std::array order{0, 1, 2};
    random.shuffle(order);
    ++seen[order];
  }
  REQUIRE(seen.size() == 6);
  for (const auto& [order, count] : seen) CHECK(count == Approx(10000).margin(400));
}
