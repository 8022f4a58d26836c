#include "learn/entropy.hpp"

#include <cmath>

#include "support/catch.hpp"

using namespace modalfront;

TEST_CASE("the table holds k log2 k, and its logarithms add up exactly") {
  const auto table = learn::k_log_k_table(5000);
  for (std::size_t k = 1; k < table.size(); ++k) {
    const auto size = static_cast<double>(k);
    REQUIRE(static_cast<double>(table[k]) * 0x1p-39 / size ==
            Approx(std::log2(size)).margin(1e-9).epsilon(0));
    REQUIRE(table[k] % learn::information_step == 0);
  }
  // 6 of 15 rows split into 2 of 5 and 4 of 10 gain nothing.
  CHECK(table[15] - table[6] - table[9] ==
        table[5] - table[2] - table[3] + table[10] - table[4] - table[6]);
}
