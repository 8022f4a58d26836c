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
  SplitTerms& terms = space.terms;
  const Information* lefts[max_classes];
  for (std::size_t lane = 0; lane < batch.candidates.size(); ++lane) {
    Candidate& candidate = batch.candidates[lane];
    if (candidate.node != space.terms_node) terms.assign(candidate.node->row_span());
    space.terms_node = candidate.node;
    std::ranges::copy(terms.of_classes(), lefts);
    const Information* of_all = terms.of_all();
    const std::uint32_t* first = batch.keys + lane;
    const std::uint32_t* last = first + (batch.row_counts[lane] - 1) * lanes;
    const std::size_t all = batch.weights[lane];
    const std::size_t least_side = space.least_side;
    std::size_t left = 0;
    Information gained = of_all[0];
    // Rounding can leave a gain of almost nothing just below zero.
    std::int64_t most = 0;
    const std::uint32_t* best = first;
    std::uint32_t thresholds = 0;
    for (const auto* key = first; key < last;) {
      // Within a block, the gains' low bits count down with the rows.
      constexpr std::int64_t last_row = information_step - 1;
      const std::uint32_t* block = key;
      const std::uint32_t* end =
          key + HWY_MIN(last - key, std::ptrdiff_t{information_step * lanes});
      std::int64_t merit = 0;
      for (gained += information_step; key < end; key += lanes) {
        const std::size_t label = (*key & ~batch.padding) >> weight_bits;
        const std::size_t weight = *key & max_weight;
        const Information* was = std::exchange(lefts[label], lefts[label] + weight);
        left += weight;
        gained += was[weight] - was[0] - 1;
        bool is_split = (key[0] | ~batch.padding) < key[lanes];
        if constexpr (for_c45) is_split &= left - least_side <= all - 2 * least_side;
        if constexpr (for_c45) thresholds += is_split;
        const Information gain = (gained - of_all[left]) & -static_cast<Information>(is_split);
        merit = HWY_MAX(merit, static_cast<std::int64_t>(gain));
      }
      best = (merit & ~last_row) > most ? block + (~merit & last_row) * lanes : best;
      most = HWY_MAX(most, merit & ~last_row);
    }
    candidate.gain = static_cast<Information>(most);
    candidate.rank = batch.rank_of(*best);
    if constexpr (for_c45) {
      std::uint32_t best_left = 0;
      for (const auto* key = first; key <= best; key += lanes) best_left += *key & max_weight;
      space.sides[candidate.draw] = {best_left, thresholds};
    } else if (candidate.gain == terms.impurity()) {
      candidate.gain = perfect_gain;
    }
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
  space.terms_node = nullptr;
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
