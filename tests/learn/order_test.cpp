#include <map>

#include "learn/reference_forest.hpp"
#include "support/catch.hpp"

using namespace modalfront;

TEST_CASE("every order of a subset's columns is equally likely in a node") {
  const Bitset subset(300, std::vector<std::uint32_t>{0, 1, 2, 256});
  std::map<std::vector<std::uint32_t>, int> seen;
  for (Seed forest = 0; forest < 24'000; ++forest) {
    ++seen[reference::column_order({300, forest}, learn::root_seed(forest, 0), subset)];
  }
  REQUIRE(seen.size() == 24);
  double chi_square = 0;
  for (const auto& [order, count] : seen) chi_square += (count - 1000.0) * (count - 1000.0) / 1000;
  CHECK(chi_square < 49.7);  // The 0.999 quantile at 23 degrees of freedom.
}

TEST_CASE("within one forest, nodes draw every column about equally often") {
  const std::size_t size = GENERATE(5, 13, 100);
  Bitset subset(100);
  for (std::size_t column = 0; column < size; ++column) subset.set(column);
  const learn::Ring ring(subset.size(), size);
  const std::size_t k = std::bit_width(size);
  const int nodes = 20'000;
  std::vector<double> draws(size);
  for (int node = 0; node < nodes; ++node) {
    const auto order = reference::column_order(ring, learn::root_seed(1, node), subset);
    for (std::size_t i = 0; i < k; ++i) ++draws[order[i]];
  }
  const double expected = nodes * static_cast<double>(k) / static_cast<double>(size);
  for (const double count : draws)
    CHECK(count == Approx(expected).margin(4.5 * std::sqrt(expected)));
}
