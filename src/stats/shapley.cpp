#include "modalfront/stats/shapley.hpp"

#include <algorithm>
#include <bit>

namespace modalfront::stats {

Players players_in(std::uint32_t mask) {
  Players players;
  for (; mask != 0; mask &= mask - 1) players.push_back(std::countr_zero(mask));
  return players;
}

Players first_players(const Players& order, std::size_t count) {
  Players players(order.begin(), order.begin() + static_cast<std::ptrdiff_t>(count));
  std::ranges::sort(players);
  return players;
}

std::vector<double> exact_shapley(std::uint32_t players, const Worth& worth) {
  std::vector<double> worths(std::size_t{1} << players);
  for (std::uint32_t mask = 0; mask < worths.size(); ++mask) worths[mask] = worth(players_in(mask));
  // The share of orders in which a player finds a given coalition of each size before it.
  std::vector<double> shares{1.0 / players};
  for (std::uint32_t size = 1; size < players; ++size) {
    shares.push_back(shares.back() * size / (players - size));
  }
  std::vector<double> values(players);
  for (std::uint32_t player = 0; player < players; ++player) {
    const std::uint32_t own = 1U << player;
    for (std::uint32_t mask = 0; mask < worths.size(); ++mask) {
      if ((mask & own) != 0) continue;
      values[player] += shares[std::popcount(mask)] * (worths[mask | own] - worths[mask]);
    }
  }
  return values;
}

std::vector<double> sampled_shapley(std::span<const Players> orders, const Worth& worth) {
  std::vector<double> values(orders.front().size());
  for (const Players& order : orders) {
    double before = worth({});
    for (std::size_t i = 0; i < order.size(); ++i) {
      const double after = worth(first_players(order, i + 1));
      values[order[i]] += (after - before) / static_cast<double>(orders.size());
      before = after;
    }
  }
  return values;
}

}  // namespace modalfront::stats
