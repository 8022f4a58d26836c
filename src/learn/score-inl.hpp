// Finding the best split of one candidate in each lane. Part of kernels.cpp.

using Reals = hn::Vec<decltype(real)>;

/// 2^23 (log2 k + a constant); see `rough_log2_terms`. Finite for 0.
HWY_INLINE Reals rough_log2(Reals k) {
  const Vector bits = hn::BitCast(tag, k);
  const Reals mantissa = hn::BitCast(
      real, hn::OrAnd(hn::BitCast(tag, hn::Set(real, 1.0F)), bits, hn::Set(tag, (1U << 23U) - 1)));
  Reals sum = hn::Set(real, 0x1p23F * rough_log2_terms.back());
  for (std::size_t i = rough_log2_terms.size() - 1; i-- > 0;) {
    sum = hn::MulAdd(sum, mantissa, hn::Set(real, 0x1p23F * rough_log2_terms[i]));
  }
  return hn::MulAdd(sum, mantissa, to_float(bits));
}

/// k log2 k for a part of a whole and for its rest, summed, in 2^-23 bits.
HWY_INLINE Reals rough_terms(Reals whole, Reals part) {
  const Reals rest = hn::Sub(whole, part);
  return hn::MulAdd(part, rough_log2(part), hn::Mul(rest, rough_log2(rest)));
}

/// In each lane, the splits that could be the best: those from `first` to `last`, as indices into
/// the keys, whose estimate is at most `limit`. Without a split, `first` is past `last`.
struct Contenders {
  HWY_ALIGN float limit[lanes];
  HWY_ALIGN std::uint32_t first[lanes];
  HWY_ALIGN std::uint32_t last[lanes];
};

/// Estimates the impurity that each split between two classes leaves.
///
/// The six terms' weights add up to twice the node's, W, and the logarithms' constant cancels. So
/// they are off by at most 2 W rough_log2_error in all. The products and sums, all below 151 W,
/// round by under 0.000064 W. The best split's estimate is therefore within twice the sum of these
/// of the lowest estimate.
HWY_INLINE void estimate_splits(const Batch& batch, ScoreSpace& space, Contenders& contenders) {
  const std::uint32_t* keys = space.keys.get();
  std::uint32_t* HWY_RESTRICT rights = space.right.get();
  std::uint32_t* HWY_RESTRICT right_positives = space.right_positive.get();
  float* HWY_RESTRICT estimates = space.estimates.get();
  const std::size_t end = (batch.longest - 1) * lanes;
  const Reals no_split = hn::Set(real, std::numeric_limits<float>::infinity());

  Vector right = hn::Load(tag, batch.weights);
  Vector right_positive = hn::Load(tag, batch.positives);
  const Reals all = to_float(right);
  const Reals positives = to_float(right_positive);
  const Reals negatives = hn::Sub(all, positives);
  Reals positive_terms = hn::Mul(positives, rough_log2(positives));
  Reals negative_terms = hn::Mul(negatives, rough_log2(negatives));
  Reals least = hn::Set(real, 1e30F);
  for (std::size_t at = 0; at < end; at += lanes) {
    const Vector key = hn::Load(tag, keys + at);
    const auto moves_positive = is_positive(key);
    right = hn::Sub(right, weights_of(key));
    right_positive =
        hn::IfThenElse(moves_positive, hn::Sub(right_positive, weights_of(key)), right_positive);
    hn::Store(right, tag, rights + at);
    hn::Store(right_positive, tag, right_positives + at);
    // A row that moves left changes the terms of its own class alone.
    const auto positive = hn::RebindMask(real, moves_positive);
    const Reals terms = rough_terms(
        hn::IfThenElse(positive, positives, negatives),
        to_float(hn::IfThenElse(moves_positive, right_positive, hn::Sub(right, right_positive))));
    positive_terms = hn::IfThenElse(positive, terms, positive_terms);
    negative_terms = hn::IfThenElse(positive, negative_terms, terms);
    const Reals impurity =
        hn::Sub(rough_terms(all, to_float(right)), hn::Add(positive_terms, negative_terms));
    // The step to the padding counts as a split too, but it gains nothing.
    const auto tied = hn::RebindMask(real, same_rank(key, hn::Load(tag, keys + at + lanes)));
    const Reals estimate = hn::IfThenElse(tied, no_split, impurity);
    hn::Store(estimate, real, estimates + at);
    least = hn::Min(least, estimate);
  }

  constexpr float doubt = 0x1p23F * 2 * (2 * rough_log2_error + 0.000064F);
  const Reals limit = hn::MulAdd(all, hn::Set(real, doubt), least);
  Vector index = hn::Iota(tag, 0);
  Vector first = hn::Set(tag, INT32_MAX);
  Vector last = hn::Zero(tag);
  for (std::size_t at = 0; at < end; at += lanes) {
    const auto contends = hn::RebindMask(tag, hn::Le(hn::Load(real, estimates + at), limit));
    first = hn::IfThenElse(contends, hn::Min(first, index), first);
    last = hn::IfThenElse(contends, index, last);
    index = hn::Add(index, hn::Set(tag, lanes));
  }
  hn::Store(limit, real, contenders.limit);
  hn::Store(first, tag, contenders.first);
  hn::Store(last, tag, contenders.last);
}

HWY_NOINLINE void scan_two_classes(const Batch& batch, ScoreSpace& space) {
  Contenders contenders;
  estimate_splits(batch, space, contenders);
  const auto impurity = [table = space.k_log_k.data()](std::size_t all, std::size_t positive) {
    return table[all] - table[positive] - table[all - positive];
  };
  const std::uint32_t* keys = space.keys.get();
  const std::uint32_t* rights = space.right.get();
  const std::uint32_t* right_positives = space.right_positive.get();
  const float* estimates = space.estimates.get();
#pragma GCC unroll 1
  for (std::size_t lane = 0; lane < batch.candidates.size(); ++lane) {
    const std::size_t all = batch.weights[lane];
    const std::size_t positive = batch.positives[lane];
    const auto impurity_after = [&](std::size_t at) {
      return impurity(rights[at], right_positives[at]) +
             impurity(all - rights[at], positive - right_positives[at]);
    };
    const Information before = impurity(all, positive);
    Information least = before;
    std::size_t best = 0;
    const std::size_t first = contenders.first[lane];
    const std::size_t last = contenders.last[lane];
    if (HWY_LIKELY(first == last)) {
      best = first;
      least = std::min(least, impurity_after(first));
    } else {
      for (std::size_t at = first; at <= last; at += lanes) {
        if (estimates[at] > contenders.limit[lane]) continue;
        const Information after = impurity_after(at);
        best = after < least ? at : best;
        least = HWY_MIN(least, after);
      }
    }
    batch.candidates[lane].gain = least == 0 ? perfect_gain : before - least;
    batch.candidates[lane].rank = rank_of(keys[best]);
  }
}

/// Moves one row after another to the left, which changes the terms of its own class alone.
template <bool for_c45>
HWY_NOINLINE void scan_many_classes(const Batch& batch, ScoreSpace& space) {
  const Information* table = space.k_log_k.data();
  const std::size_t classes = space.training.classes();
  std::uint32_t totals[max_classes];
  std::uint32_t lefts[max_classes];
  for (std::size_t lane = 0; lane < batch.candidates.size(); ++lane) {
    const std::uint32_t* first = space.keys.get() + lane;
    const std::uint32_t* last = first + (batch.row_counts[lane] - 1) * lanes;
    if (lane == 0 || batch.candidates[lane].node != batch.candidates[lane - 1].node) {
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
      bool is_split = rank_of(key[0]) != rank_of(key[lanes]);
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
    batch.candidates[lane].rank = rank_of(best);
    if constexpr (for_c45) space.sides[batch.candidates[lane].draw] = sides;
  }
}

void score(ScoreSpace& space, std::span<Candidate> listed) {
  const Training& training = space.training;
  for (std::size_t first = 0; first < listed.size(); first += lanes) {
    Batch batch{listed.subspan(first, HWY_MIN(lanes, listed.size() - first))};
    with_ranks(training, [&](const auto* ranks) HWY_ATTR { gather_rows(ranks, batch, space); });
    if (training.rows() > 64)
      for (std::size_t i = first + lanes; i < HWY_MIN(first + 2 * lanes, listed.size()); ++i) {
        prefetch_ranks(training, listed[i].column);
      }
    sort_keys(batch, space);
    if (space.least_side != 0) {
      scan_many_classes<true>(batch, space);
    } else if (training.classes() == 2) {
      scan_two_classes(batch, space);
    } else {
      scan_many_classes<false>(batch, space);
    }
  }
}
