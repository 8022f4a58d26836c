#include "modalfront/core/bitset.hpp"

#include <set>

#include "modalfront/core/random.hpp"
#include "support/catch.hpp"

using namespace modalfront;

TEST_CASE("a bitset behaves as a std::set") {
  const std::size_t size = GENERATE(1, 63, 64, 65, 300);
  Random random(size);
  Bitset bits(size);
  std::set<std::uint32_t> plain;
  for (int step = 0; step < 500; ++step) {
    const auto i = static_cast<std::uint32_t>(random.below(size));
    bits.flip(i);
    if (plain.erase(i) == 0) plain.insert(i);
    REQUIRE(bits.test(i) == plain.contains(i));
  }
  CHECK(bits.count() == plain.size());
  CHECK(bits.members() == std::vector(plain.begin(), plain.end()));
  CHECK(Bitset(size, bits.members()) == bits);
}
