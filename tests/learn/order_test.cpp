#include <map>

#include "learn/reference_forest.hpp"
#include "support/catch.hpp"

using namespace modalfront;

TEST_CASE("every order of a subset's columns is equally likely in a node") {
  // Neighbours, and columns that differ in one high bit, are what a weak hash would keep together.
  const auto columns =
      GENERATE(std::vector<std::uint32_t>{0, 1, 2, 3}, std::vector<std::uint32_t>{0, 256, 512, 768},
               std::vector<std::uint32_t>{5, 37, 69, 1000});
  const Bitset subset(1024, columns);
  const int nodes = 24'000;
  std::map<std::vector<std::uint32_t>, int> seen;
  for (int node = 0; node < nodes; ++node) {
    ++seen[reference::column_order(learn::root_seed(1, node), subset)];
  }
  REQUIRE(seen.size() == 24);
  double chi_square = 0;
  for (const auto& [order, count] : seen) chi_square += (count - 1000.0) * (count - 1000.0) / 1000;
  CHECK(chi_square < 49.7);  // The 0.999 quantile at 23 degrees of freedom.
}
