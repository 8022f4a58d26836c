// Filling the lanes with the sorted keys of one candidate each. Part of kernels.cpp.

/// The candidates that share the lanes. What is sorted is a key: a row's rank in some column, then
/// its class, then its weight. Keys of 16 bits fill twice the lanes, but hold only two classes.
template <class Key>
struct Batch {
  static constexpr KeyTag<Key> tag{};
  static constexpr std::size_t lanes = key_lanes<Key>;
  static constexpr int rank_shift = sizeof(Key) == 2 ? 1 + weight_bits : 32 - number_bits;
  /// Follows a lane's real keys: a rank above theirs, and no weight.
  static constexpr auto padding = static_cast<Key>(UINT32_MAX << rank_shift);

  static constexpr std::uint32_t rank_of(Key key) { return key >> rank_shift; }
  static HWY_INLINE auto ranks_of(KeyVector<Key> some) { return hn::ShiftRight<rank_shift>(some); }
  static HWY_INLINE auto weights_of(KeyVector<Key> some) {
    return hn::And(some, hn::Set(tag, max_weight));
  }
  /// The weights of those of class 1, if there are two.
  static HWY_INLINE auto positives_of(KeyVector<Key> some) {
    return hn::IfThenElseZero(hn::TestBit(some, hn::Set(tag, 1U << weight_bits)), weights_of(some));
  }

  std::span<Candidate> candidates;
  Key* keys;  ///< Rows by lanes.
  std::size_t longest = 0;
  HWY_ALIGN Key row_counts[lanes] = {};
  HWY_ALIGN Key weights[lanes] = {};
  HWY_ALIGN Key positives[lanes] = {};
};

/// Writes the key of each lane's rows, and of a few more.
template <class Key, class Rank>
HWY_INLINE void gather_keys(const Rank* ranks, std::size_t stride, Batch<Key>& batch) {
  // A tile of rows at a time, so that all lanes write to it while it is in the cache.
  constexpr std::size_t tile = 256;
  const std::span<const Candidate> candidates = batch.candidates;
  std::size_t longest = 1;
  for (std::size_t start = 0; start < longest; start += tile) {
    Key* HWY_RESTRICT first = batch.keys + start * batch.lanes;
    for (std::size_t lane = 0; lane < candidates.size(); ++lane) {
      const Rank* column = ranks + candidates[lane].column * stride;
      const Row* rows = candidates[lane].node->rows;
      const std::size_t count = candidates[lane].node->row_count;
      batch.row_counts[lane] = static_cast<Key>(count);
      longest = HWY_MAX(longest, count);
      Key* to = first + lane;
      for (std::size_t at = start; at < HWY_MIN(start + tile, count); at += row_step) {
#pragma GCC unroll 4
        for (std::size_t i = 0; i < row_step; ++i, to += batch.lanes) {
          const Row row = rows[at + i];
          *to = static_cast<Key>(std::uint32_t{column[number_of<Rank>(row)]} << batch.rank_shift |
                                 row >> number_bits);
        }
      }
    }
  }
  batch.longest = longest;
}

/// Pads every lane to the same length, sums its weights, and sorts it.
template <class Key>
HWY_INLINE void sort_keys(Batch<Key>& batch) {
  constexpr KeyTag<Key> each;
  Key* keys = batch.keys;
  const std::size_t count = hwy::RoundUpTo(batch.longest, row_step);
  const auto padding = hn::Set(each, batch.padding);
  const auto row_counts = hn::Load(each, batch.row_counts);
  auto row = hn::Zero(each);
  auto weights = hn::Zero(each);
  auto positives = hn::Zero(each);
  for (Key* at = keys; at < keys + count * batch.lanes; at += batch.lanes) {
    const auto key = hn::IfThenElse(hn::Lt(row, row_counts), hn::Load(each, at), padding);
    hn::Store(key, each, at);
    weights = hn::Add(weights, batch.weights_of(key));
    positives = hn::Add(positives, batch.positives_of(key));
    row = hn::Add(row, hn::Set(each, 1));
  }
  hn::Store(weights, each, batch.weights);
  hn::Store(positives, each, batch.positives);
  const std::size_t padded = count > 16 ? hwy::RoundUpTo(count, 16) : count;
  for (std::size_t i = count; i < padded; ++i) hn::Store(padding, each, keys + i * batch.lanes);
  sort_lanes(keys, count);
}
