#include "learn/entropy.hpp"

#include <bit>

namespace modalfront::learn {
namespace {

/// Squaring a number in [1, 2) doubles its logarithm, which brings out one bit after another.
Information fixed_log2(std::uint64_t number) {
  __extension__ using Wide = unsigned __int128;
  Information log = std::bit_width(number) - 1;
  std::uint64_t mantissa = number << (62 - log);
  for (int bit = 0; bit < 34; ++bit) {
    mantissa = static_cast<std::uint64_t>((Wide{mantissa} * mantissa) >> 62U);
    const std::uint64_t carry = mantissa >> 63U;
    log = 2 * log + carry;
    mantissa >>= carry;
  }
  return log * information_step;
}

}  // namespace

std::vector<Information> k_log_k_table(std::size_t most) {
  std::vector<Information> table(most + 1);
  for (std::size_t prime = 2; prime <= most; ++prime) {
    if (table[prime] != 0) continue;
    const Information log = fixed_log2(prime);
    for (std::size_t power = prime; power <= most; power *= prime) {
      for (std::size_t k = power; k <= most; k += power) table[k] += k * log;
    }
  }
  return table;
}

}  // namespace modalfront::learn
