#pragma once

#include <algorithm>
#include <vector>

#include "learn/node.hpp"
#include "modalfront/learn/training.hpp"

namespace modalfront::learn {

/// Lists each training row with the weight of its `draws`, which become 0, and returns the count.
inline std::uint32_t list_drawn(const Training& training, std::span<std::uint32_t> draws,
                                Row* out) {
  std::uint32_t count = 0;
  for (std::uint32_t number = 0; number < draws.size(); ++number) {
    for (std::uint32_t& left = draws[number]; left > 0; left -= std::min(left, max_weight)) {
      out[count++] = make_row(training.labels()[number], std::min(left, max_weight), number);
    }
  }
  return count;
}

inline std::vector<Row> rows_drawn(const Training& training, std::vector<std::uint32_t> draws) {
  std::vector<Row> rows(training.rows());
  rows.resize(list_drawn(training, draws, rows.data()));
  return rows;
}

/// Adds as many uniform draws as there are rows.
inline void draw_bootstrap(Seed seed, std::span<std::uint32_t> draws) {
  Random random(seed);
  for (std::size_t draw = 0; draw < draws.size(); ++draw) ++draws[random.below(draws.size())];
}

inline std::vector<Row> bootstrap_rows(const Training& training, Seed seed) {
  std::vector<std::uint32_t> draws(training.rows());
  draw_bootstrap(seed, draws);
  return rows_drawn(training, std::move(draws));
}

}  // namespace modalfront::learn
