// Finding the best split of one candidate in each lane. Part of kernels.cpp.

/// Scores the splits that could be the best.
template <class Key>
HWY_NOINLINE void scan_two_classes(const Batch<Key>& batch, ScoreSpace& space) {
  const auto impurity = [table = space.k_log_k.data()](std::size_t all, std::size_t positive) {
    return table[all] - table[positive] - table[all - positive];
  };
  constexpr std::size_t count = key_lanes<Key>;
  const Key* lefts = space.left.as<Key>();
  const Key* left_positives = space.left_positive.as<Key>();
  Information least[count];
  std::uint32_t best[count];
  std::fill_n(best, count, (batch.longest - 1) * count);
  std::fill_n(least, count, UINT64_MAX);
  for (const std::uint32_t at : list_records(batch, space)) {
    const std::size_t lane = at % count;
    const std::size_t left = lefts[at];
    const std::size_t positive = left_positives[at];
    const Information after = impurity(left, positive) + impurity(batch.weights[lane] - left,
                                                                  batch.positives[lane] - positive);
    best[lane] = std::min(best[lane], at | -static_cast<std::uint32_t>(after > least[lane]));
    least[lane] = HWY_MIN(least[lane], after);
  }
  for (std::size_t lane = 0; lane < batch.candidates.size(); ++lane) {
    const Information before = impurity(batch.weights[lane], batch.positives[lane]);
    batch.candidates[lane].gain =
        least[lane] == 0 ? perfect_gain : before - HWY_MIN(before, least[lane]);
    batch.candidates[lane].rank = batch.rank_of(batch.keys[best[lane]]);
  }
}

/// Moves one row after another to the left, which changes the terms of its own class alone.
template <bool for_c45>
HWY_NOINLINE void scan_many_classes(const Batch<std::uint32_t>& batch, ScoreSpace& space) {
  const Information* table = space.k_log_k.data();
  const std::size_t classes = space.training.classes();
  std::uint32_t totals[max_classes];
  std::uint32_t lefts[max_classes];
  for (std::size_t lane = 0; lane < batch.candidates.size(); ++lane) {
    const std::uint32_t* first = batch.keys + lane;
    const std::uint32_t* last = first + (batch.row_counts[lane] - 1) * lanes;
    if ((batch.starts >> lane & 1U) != 0) {
      std::fill_n(totals, classes, 0);
      for (const auto* key = first; key <= last; key += lanes) {
        totals[label_of(*key << number_bits)] += weight_of(*key << number_bits);
      }
    }
    std::fill_n(lefts, classes, 0);
    const std::uint32_t all = batch.weights[lane];
    std::uint32_t left = 0;
    Information gained = table[all];
    Information most = 0;
    std::uint32_t best = 0;
    const std::uint32_t least_side = space.least_side;
    ScoreSpace::Sides sides{};
    for (const auto* key = first; key < last; key += lanes) {
      const std::uint32_t total = totals[label_of(*key << number_bits)];
      const std::uint32_t was = lefts[label_of(*key << number_bits)];
      const std::uint32_t is = lefts[label_of(*key << number_bits)] =
          was + weight_of(*key << number_bits);
      left += weight_of(*key << number_bits);
      gained += table[is] + table[total - is] - table[was] - table[total - was];
      // Rounding can leave a gain of almost nothing just below zero.
      const auto gain = static_cast<std::int64_t>(gained - table[left] - table[all - left]);
      bool is_split = batch.rank_of(key[0]) != batch.rank_of(key[lanes]);
      if constexpr (for_c45) is_split &= left - least_side <= all - 2 * least_side;
      const auto counted = static_cast<Information>(HWY_MAX(gain, 0)) * is_split;
      if constexpr (for_c45) {
        sides.thresholds += is_split;
        sides.left = HWY_MAX(sides.left, left * static_cast<std::uint32_t>(counted > most));
      }
      best = HWY_MAX(best, *key * static_cast<std::uint32_t>(counted > most));
      most = HWY_MAX(most, counted);
    }
    batch.candidates[lane].gain = most;
    batch.candidates[lane].rank = batch.rank_of(best);
    if constexpr (for_c45) space.sides[batch.candidates[lane].draw] = sides;
  }
}

template <class Key, auto scan>
HWY_INLINE void score_with(ScoreSpace& space, std::span<Candidate> listed) {
  constexpr std::size_t count = key_lanes<Key>;
  const Training& training = space.training;
  for (std::size_t first = 0; first < listed.size(); first += count) {
    Batch<Key> batch(listed.subspan(first, HWY_MIN(count, listed.size() - first)), space);
    with_ranks(training, [&](const auto* ranks) HWY_ATTR { gather_rows(ranks, batch, space); });
    if (training.rows() > 64) {
      for (std::size_t i = first + count; i < HWY_MIN(first + 2 * count, listed.size()); ++i) {
        prefetch_ranks(training, listed[i].column);
      }
    }
    sort_keys(batch);
    scan(batch, space);
  }
}

void score(ScoreSpace& space, std::span<Candidate> listed) {
  using Short = Batch<std::uint16_t>;
  if (space.least_side != 0) {
    score_with<std::uint32_t, scan_many_classes<true>>(space, listed);
  } else if (space.training.classes() > 2) {
    score_with<std::uint32_t, scan_many_classes<false>>(space, listed);
  } else if (space.training.rows() > Short::rank_of(Short::padding)) {
    score_with<std::uint32_t, scan_two_classes<std::uint32_t>>(space, listed);
  } else {
    score_with<std::uint16_t, scan_two_classes<std::uint16_t>>(space, listed);
  }
}
