// Shapley values: what each player adds to those before it, averaged over orders of arrival. Either
// way they sum to the worth of all players less that of none.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace modalfront::stats {

/// Players' numbers, from 0.
using Players = std::vector<std::uint32_t>;

/// The worth of a coalition, which is given in rising order and may be empty.
using Worth = std::function<double(const Players&)>;

/// Over all orders, from one look at each of the 2^players coalitions.
std::vector<double> exact_shapley(std::uint32_t players, const Worth& worth);

/// Over the given orders, of which there is at least one.
std::vector<double> sampled_shapley(std::span<const Players> orders, const Worth& worth);

/// The players whose bits are set.
Players players_in(std::uint32_t mask);

/// The first `count` of an order, rising.
Players first_players(const Players& order, std::size_t count);

}  // namespace modalfront::stats
