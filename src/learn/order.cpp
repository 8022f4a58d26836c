#include "learn/order.hpp"

#include <algorithm>
#include <numeric>

namespace modalfront::learn {
namespace {

std::uint32_t least_prime_from(std::uint32_t number) {
  for (std::uint32_t divisor = 2; divisor * divisor <= number; ++divisor) {
    if (number % divisor == 0) return least_prime_from(number + 1);
  }
  return number;
}

}  // namespace

Ring::Ring(std::size_t columns, Seed forest)
    : size(least_prime_from(static_cast<std::uint32_t>(std::max<std::size_t>(columns, 500)))),
      slot_angle(UINT64_MAX / size + 1),
      column_in(size),
      slot_of(size),
      inverse_of(size, 1) {
  std::iota(column_in.begin(), column_in.end(), 0);
  Random(derive(forest, 2)).shuffle(column_in);
  for (std::uint32_t slot = 0; slot < size; ++slot) slot_of[column_in[slot]] = slot;
  // size = q * n + r gives 1 / n = -q / r.
  for (std::uint32_t n = 2; n < size; ++n) {
    inverse_of[n] = std::uint64_t{size - size / n} * inverse_of[size % n] % size;
  }
}

}  // namespace modalfront::learn
