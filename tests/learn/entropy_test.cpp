#include "learn/entropy.hpp"

#include <bit>
#include <cmath>

#include "modalfront/learn/training.hpp"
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

TEST_CASE("the rough logarithm keeps within its stated error for every count, fused or not") {
  double least = HUGE_VAL;
  double most = -HUGE_VAL;
  for (std::size_t k = 1; k <= learn::max_rows; ++k) {
    const auto bits = std::bit_cast<std::int32_t>(static_cast<float>(k));
    const auto mantissa = std::bit_cast<float>((bits & 0x7fffff) | 0x3f800000);
    float plain = 0;
    float fused = 0;
    for (std::size_t i = learn::rough_log2_terms.size() + 1; i-- > 0;) {
      const float term =
          i > 0 ? 0x1p23F * learn::rough_log2_terms[i - 1] : static_cast<float>(bits);
      plain = plain * mantissa + term;
      fused = std::fma(fused, mantissa, term);
    }
    least = std::min(least, std::min(plain, fused) * 0x1p-23 - std::log2(k));
    most = std::max(most, std::max(plain, fused) * 0x1p-23 - std::log2(k));
  }
  CHECK(most - least < 2 * learn::rough_log2_error);
  CHECK(most + std::log2(learn::max_rows) < 151);
}
