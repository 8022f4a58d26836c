// Finding the best split of one candidate in each lane. Part of kernels.cpp.

/// What is sorted: a row's rank in some column, then its class, then its weight.
constexpr int rank_shift = 32 - number_bits;
constexpr std::uint32_t rank_of(std::uint32_t key) { return key >> rank_shift; }
/// Follows a lane's real keys: the highest rank, and no weight.
constexpr std::uint32_t padding_key = UINT32_MAX << rank_shift;

/// The candidates that share the lanes.
struct Batch {
  std::span<Candidate> candidates;
  std::size_t longest = 0;
  HWY_ALIGN std::uint32_t row_counts[lanes] = {};
  HWY_ALIGN std::uint32_t weights[lanes] = {};
  HWY_ALIGN std::uint32_t positives[lanes] = {};  ///< The weight of class 1, if there are two.
};

/// Fetches each lane's ranks and rows. Neighbouring lanes mostly belong to one node, and share its
/// rows.
template <class Rank>
HWY_INLINE void gather_lanes(const Rank* ranks, Batch& batch, ScoreSpace& space) {
  const std::size_t stride = space.training.rows();
  const auto candidates = batch.candidates;
  std::uint32_t* HWY_RESTRICT lane_ranks = space.keys.get();
  std::uint32_t* HWY_RESTRICT lane_rows = space.right.get();
  Vector row_counts = hn::Zero(tag);
  std::size_t longest = 0;
  for (std::size_t lane = 0; lane < candidates.size();) {
    const Node* node = candidates[lane].node;
    const Row* rows = node->rows;
    const std::size_t count = node->row_count;
    const auto earlier = hn::FirstN(tag, lane);
    longest = HWY_MAX(longest, count);
    row_counts =
        hn::IfThenElse(earlier, row_counts, hn::Set(tag, static_cast<std::uint32_t>(count)));
    for (std::size_t first = 0; first < count; first += row_step) {
#pragma GCC unroll 4
      for (std::size_t i = 0; i < row_step; ++i) {
        std::uint32_t* to = lane_rows + (first + i) * lanes;
        hn::Store(hn::IfThenElse(earlier, hn::Load(tag, to), hn::Set(tag, rows[first + i])), tag,
                  to);
      }
    }
    do {
      const Rank* column = ranks + candidates[lane].column * stride;
      std::uint32_t* to = lane_ranks + lane;
      const Row* row = rows;
      do {
#pragma GCC unroll 4
        for (std::size_t i = 0; i < row_step; ++i) to[i * lanes] = column[number_of<Rank>(row[i])];
        to += row_step * lanes;
      } while ((row += row_step) < rows + count);
    } while (++lane < candidates.size() && candidates[lane].node == node);
  }
  hn::Store(hn::IfThenElseZero(hn::FirstN(tag, candidates.size()), row_counts), tag,
            batch.row_counts);
  batch.longest = longest;
}

HWY_INLINE Vector weights_of(Vector keys) { return hn::And(keys, hn::Set(tag, max_weight)); }
HWY_INLINE auto is_positive(Vector keys) {
  return hn::TestBit(keys, hn::Set(tag, 1U << weight_bits));
}
HWY_INLINE auto same_rank(Vector a, Vector b) {
  return hn::Eq(hn::ShiftRight<rank_shift>(a), hn::ShiftRight<rank_shift>(b));
}

/// Makes keys of what was gathered, pads every lane to the same length, sums its weights, and sorts
/// it.
HWY_INLINE void sort_keys(Batch& batch, ScoreSpace& space) {
  std::uint32_t* keys = space.keys.get();
  const std::uint32_t* lane_rows = space.right.get();
  const std::size_t count = hwy::RoundUpTo(batch.longest, row_step);
  const Vector padding = hn::Set(tag, padding_key);
  const Vector row_counts = hn::Load(tag, batch.row_counts);
  Vector row = hn::Zero(tag);
  Vector weights = hn::Zero(tag);
  Vector positives = hn::Zero(tag);
  for (std::size_t i = 0; i < count; ++i) {
    const Vector joined = hn::Or(hn::ShiftLeft<rank_shift>(hn::Load(tag, keys + i * lanes)),
                                 hn::ShiftRight<number_bits>(hn::Load(tag, lane_rows + i * lanes)));
    const Vector key = hn::IfThenElse(hn::Lt(row, row_counts), joined, padding);
    hn::Store(key, tag, keys + i * lanes);
    weights = hn::Add(weights, weights_of(key));
    positives = hn::Add(positives, hn::IfThenElseZero(is_positive(key), weights_of(key)));
    row = hn::Add(row, hn::Set(tag, 1));
  }
  hn::Store(weights, tag, batch.weights);
  hn::Store(positives, tag, batch.positives);
  const std::size_t padded = count > 16 ? hwy::RoundUpTo(count, 16) : count;
  for (std::size_t i = count; i <= padded; ++i) hn::Store(padding, tag, keys + i * lanes);
  sort_lanes(keys, count);
}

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

/// Entropy times weight, in 2^-23 bits. The logarithms' constant cancels.
HWY_INLINE Reals rough_impurity(Reals all, Reals positive) {
  const Reals negative = hn::Sub(all, positive);
  const Reals sum = hn::NegMulAdd(positive, rough_log2(positive), hn::Mul(all, rough_log2(all)));
  return hn::NegMulAdd(negative, rough_log2(negative), sum);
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
/// The six terms' weights add up to twice the node's, W, so the logarithms are off by at most
/// 2 W rough_log2_error in all. The products and sums, all below 151 W, round by under 0.000064 W.
/// The best split's estimate is therefore within twice the sum of these of the lowest estimate.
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
  const Reals all_positive = to_float(right_positive);
  Reals least = hn::Set(real, 1e30F);
  for (std::size_t at = 0; at < end; at += lanes) {
    const Vector key = hn::Load(tag, keys + at);
    right = hn::Sub(right, weights_of(key));
    right_positive = hn::Sub(right_positive, hn::IfThenElseZero(is_positive(key), weights_of(key)));
    hn::Store(right, tag, rights + at);
    hn::Store(right_positive, tag, right_positives + at);
    const Reals impurity = hn::Add(rough_impurity(to_float(right), to_float(right_positive)),
                                   rough_impurity(hn::Sub(all, to_float(right)),
                                                  hn::Sub(all_positive, to_float(right_positive))));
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
    batch.candidates[lane].gain = before - least;
    batch.candidates[lane].rank = rank_of(keys[best]);
  }
}

/// Moves one row after another to the left, which changes the terms of its own class alone.
void scan_many_classes(const Batch& batch, const ScoreSpace& space) {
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
    for (const auto* key = first; key < last; key += lanes) {
      const std::uint32_t total = totals[label_of(*key << number_bits)];
      const std::uint32_t was = lefts[label_of(*key << number_bits)];
      const std::uint32_t is = lefts[label_of(*key << number_bits)] =
          was + weight_of(*key << number_bits);
      left += weight_of(*key << number_bits);
      gained += table[is] + table[total - is] - table[was] - table[total - was];
      // Rounding can leave a gain of almost nothing just below zero.
      const auto gain = static_cast<std::int64_t>(gained - table[left] - table[all - left]);
      const bool is_split = rank_of(key[0]) != rank_of(key[lanes]);
      const auto counted = static_cast<Information>(HWY_MAX(gain, 0)) * is_split;
      best = HWY_MAX(best, *key * static_cast<std::uint32_t>(counted > most));
      most = HWY_MAX(most, counted);
    }
    batch.candidates[lane].gain = most;
    batch.candidates[lane].rank = rank_of(best);
  }
}

void score(ScoreSpace& space, std::span<Candidate> listed) {
  const Training& training = space.training;
  for (std::size_t first = 0; first < listed.size(); first += lanes) {
    Batch batch{listed.subspan(first, HWY_MIN(lanes, listed.size() - first))};
    with_ranks(training, [&](const auto* ranks) HWY_ATTR { gather_lanes(ranks, batch, space); });
    if (training.rows() > 64)
      for (std::size_t i = first + lanes; i < HWY_MIN(first + 2 * lanes, listed.size()); ++i) {
        prefetch_ranks(training, listed[i].column);
      }
    sort_keys(batch, space);
    if (training.classes() == 2) {
      scan_two_classes(batch, space);
    } else {
      scan_many_classes(batch, space);
    }
  }
}
