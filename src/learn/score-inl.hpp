// Finding the best split of one candidate in each lane. Part of kernels.cpp.

/// Follows a lane's real keys: the highest rank, and no weight.
constexpr std::uint32_t padding_key = ~payload_mask;

/// The candidates that share the lanes.
struct Batch {
  std::span<Candidate* const> candidates;
  std::size_t longest = 0;
  HWY_ALIGN std::uint32_t row_counts[lanes] = {};
  HWY_ALIGN std::uint32_t weights[lanes] = {};
  HWY_ALIGN std::uint32_t positives[lanes] = {};  ///< The weight of class 1, if there are two.
};

template <class Rank>
HWY_INLINE void gather_keys(const Rank* ranks, std::size_t stride, const Node* nodes, Batch& batch,
                            std::uint32_t* HWY_RESTRICT keys) {
  std::size_t longest = 0;
  for (std::size_t lane = 0; lane < batch.candidates.size(); ++lane) {
    const Candidate& candidate = *batch.candidates[lane];
    const Rank* column = ranks + candidate.column * stride;
    const Row* row = nodes[candidate.node].rows;
    const std::uint32_t count = nodes[candidate.node].row_count;
    batch.row_counts[lane] = count;
    longest = HWY_MAX(longest, count);
    std::uint32_t* key = keys + lane;
    for (const Row* end = row + count; row < end; row += row_step, key += row_step * lanes) {
#pragma GCC unroll 4
      for (std::size_t i = 0; i < row_step; ++i) {
        key[i * lanes] =
            (std::uint32_t{column[number_of(row[i])]} << number_shift) | (row[i] & payload_mask);
      }
    }
  }
  batch.longest = longest;
}

HWY_INLINE Vector weights_of(Vector keys) { return hn::And(keys, hn::Set(tag, weight_mask)); }
HWY_INLINE auto is_positive(Vector keys) {
  return hn::TestBit(keys, hn::Set(tag, 1U << label_shift));
}
HWY_INLINE auto same_rank(Vector a, Vector b) {
  return hn::Eq(hn::ShiftRight<number_shift>(a), hn::ShiftRight<number_shift>(b));
}
HWY_INLINE auto to_float(Vector counts) {
  return hn::ConvertTo(hn::RebindToFloat<Tag>(), hn::BitCast(hn::RebindToSigned<Tag>(), counts));
}

/// Pads every lane to the same length, sums its weights, and sorts it.
HWY_INLINE void sort_keys(Batch& batch, std::uint32_t* keys) {
  const std::size_t count = hwy::RoundUpTo(batch.longest, row_step);
  const Vector padding = hn::Set(tag, padding_key);
  const Vector row_counts = hn::Load(tag, batch.row_counts);
  Vector row = hn::Zero(tag);
  Vector weights = hn::Zero(tag);
  Vector positives = hn::Zero(tag);
  for (std::size_t i = 0; i < count; ++i) {
    const Vector key =
        hn::IfThenElse(hn::Lt(row, row_counts), hn::Load(tag, keys + i * lanes), padding);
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

/// Lists the splits between two classes that could be their lane's best, as indices into the keys,
/// and returns how many there are.
///
/// Take a split as the point (negatives, positives) on its right. Gain is convex in that point, and
/// zero at the two ends: everything on the right, and nothing. Say that the right has a smaller
/// fraction of positives than the whole node; the other case is its mirror image. Then a split is
/// beaten
///  1. by an earlier split whose right has a yet smaller fraction, since it lies inside the
///  triangle
///     of that split and the two ends. Division rounds monotonically, so no winner is lost to it;
///  2. by a neighbour, if the next value's rows are all positive or the last value's all negative,
///     since gain rises as the positives go left or the negatives right. Among equal values
///     negatives sort first, so the two rows beside the split tell.
HWY_INLINE std::size_t list_contenders(const Batch& batch, ScoreSpace& space) {
  const std::uint32_t* keys = space.keys.get();
  std::uint32_t* HWY_RESTRICT rights = space.right.get();
  std::uint32_t* HWY_RESTRICT right_positives = space.right_positive.get();
  std::uint32_t* HWY_RESTRICT contenders = space.contenders.get();
  const hn::RebindToFloat<Tag> real;

  Vector right = hn::Load(tag, batch.weights);
  Vector right_positive = hn::Load(tag, batch.positives);
  auto least = hn::Div(to_float(right_positive), to_float(right));
  auto most = least;
  Vector index = hn::Iota(tag, 0);
  Vector key = hn::Load(tag, keys);
  Vector next = hn::Load(tag, keys + lanes);
  auto tied_before = hn::FirstN(tag, 0);
  auto tied = same_rank(key, next);
  std::size_t count = 0;
  for (std::size_t at = 0, end = (batch.longest - 1) * lanes; at < end; at += lanes) {
    const Vector after = hn::Load(tag, keys + at + 2 * lanes);
    const auto tied_after = same_rank(next, after);
    right = hn::Sub(right, weights_of(key));
    right_positive = hn::Sub(right_positive, hn::IfThenElseZero(is_positive(key), weights_of(key)));
    hn::Store(right, tag, rights + at);
    hn::Store(right_positive, tag, right_positives + at);

    const auto is_split = hn::RebindMask(real, hn::AndNot(tied, hn::Ne(right, hn::Zero(tag))));
    const auto fraction = hn::Div(to_float(right_positive), to_float(right));
    const auto is_least = hn::And(is_split, hn::Le(fraction, least));
    const auto is_most = hn::And(is_split, hn::Ge(fraction, most));
    least = hn::IfThenElse(is_least, fraction, least);
    most = hn::IfThenElse(is_most, fraction, most);
    const auto peak = hn::AndNot(is_positive(next), is_positive(key));
    const auto trough = hn::AndNot(hn::AndNot(tied_before, is_positive(key)),
                                   hn::Or(is_positive(next), tied_after));
    const auto contends = hn::Or(hn::And(hn::RebindMask(tag, is_least), peak),
                                 hn::And(hn::RebindMask(tag, is_most), trough));
    hn::StoreU(hn::Compress(index, contends), tag, contenders + count);
    count += hn::CountTrue(tag, contends);

    index = hn::Add(index, hn::Set(tag, lanes));
    key = next;
    next = after;
    tied_before = tied;
    tied = tied_after;
  }
  return count;
}

HWY_INLINE void scan_two_classes(const Batch& batch, ScoreSpace& space) {
  const std::size_t count = list_contenders(batch, space);
  const auto impurity = [table = space.k_log_k.data()](std::uint32_t all, std::uint32_t positive) {
    return table[all] - table[positive] - table[all - positive];
  };
  Information before[lanes];
  Information least[lanes];
  std::uint32_t best[lanes] = {};
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    least[lane] = before[lane] = impurity(batch.weights[lane], batch.positives[lane]);
  }
  for (const std::uint32_t at : std::span(space.contenders.get(), count)) {
    const std::size_t lane = at % lanes;
    const std::uint32_t right = space.right[at];
    const std::uint32_t positive = space.right_positive[at];
    const Information after =
        impurity(right, positive) +
        impurity(batch.weights[lane] - right, batch.positives[lane] - positive);
    // A lane's contenders come in rising order. This form compiles without a branch.
    best[lane] = HWY_MAX(best[lane], at * static_cast<std::uint32_t>(after < least[lane]));
    least[lane] = HWY_MIN(least[lane], after);
  }
  for (std::size_t lane = 0; lane < batch.candidates.size(); ++lane) {
    batch.candidates[lane]->gain = before[lane] - least[lane];
    batch.candidates[lane]->rank = number_of(space.keys[best[lane]]);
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
    if (lane == 0 || batch.candidates[lane]->node != batch.candidates[lane - 1]->node) {
      std::fill_n(totals, classes, 0);
      for (const auto* key = first; key <= last; key += lanes) {
        totals[label_of(*key)] += weight_of(*key);
      }
    }
    std::fill_n(lefts, classes, 0);
    const std::uint32_t all = batch.weights[lane];
    std::uint32_t left = 0;
    Information gained = table[all];
    Information most = 0;
    std::uint32_t best = 0;
    for (const auto* key = first; key < last; key += lanes) {
      const std::uint32_t total = totals[label_of(*key)];
      const std::uint32_t was = lefts[label_of(*key)];
      const std::uint32_t is = lefts[label_of(*key)] = was + weight_of(*key);
      left += weight_of(*key);
      gained += table[is] + table[total - is] - table[was] - table[total - was];
      // Rounding can leave a gain of almost nothing just below zero.
      const auto gain = static_cast<std::int64_t>(gained - table[left] - table[all - left]);
      const bool is_split = number_of(key[0]) != number_of(key[lanes]);
      const auto counted = static_cast<Information>(HWY_MAX(gain, 0)) * is_split;
      best = HWY_MAX(best, *key * static_cast<std::uint32_t>(counted > most));
      most = HWY_MAX(most, counted);
    }
    batch.candidates[lane]->gain = most;
    batch.candidates[lane]->rank = number_of(best);
  }
}

void score(ScoreSpace& space, const Node* nodes, std::span<Candidate* const> listed) {
  const Training& training = space.training;
  for (std::size_t first = 0; first < listed.size(); first += lanes) {
    Batch batch{listed.subspan(first, HWY_MIN(lanes, listed.size() - first))};
    if (const auto* bytes = std::get_if<0>(&training.ranks())) {
      gather_keys(bytes->data(), training.rows(), nodes, batch, space.keys.get());
    } else if (const auto* shorts = std::get_if<1>(&training.ranks())) {
      gather_keys(shorts->data(), training.rows(), nodes, batch, space.keys.get());
    } else {
      gather_keys(std::get<2>(training.ranks()).data(), training.rows(), nodes, batch,
                  space.keys.get());
    }
    sort_keys(batch, space.keys.get());
    if (training.classes() == 2) {
      scan_two_classes(batch, space);
    } else {
      scan_many_classes(batch, space);
    }
  }
}
