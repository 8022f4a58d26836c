// Filling the lanes with the sorted keys of one candidate each. Part of kernels.cpp.

/// The candidates that share the lanes. What is sorted is a key: a row's rank in some column, then
/// its class, then its weight. A vector holds more keys of 16 bits, but they have only two classes.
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

  HWY_INLINE Batch(std::span<Candidate> some, ScoreSpace& space)
      : candidates(some), keys(space.keys.as<Key>()) {
    hn::Store(hn::Zero(tag), tag, row_counts);
    const Node* previous = nullptr;
    std::size_t most = 0;
    std::uint32_t changes = 0;
    for (std::size_t lane = 0; lane < some.size(); ++lane) {
      const Node* node = some[lane].node;
      changes |= static_cast<std::uint32_t>(node != std::exchange(previous, node)) << lane;
      row_counts[lane] = static_cast<Key>(node->row_count);
      most = HWY_MAX(most, node->row_count);
    }
    starts = changes;
    longest = most;
  }

  std::span<Candidate> candidates;
  Key* keys;                 ///< Rows by lanes.
  std::uint32_t starts = 0;  ///< A bit for each lane where another node's candidates start.
  std::size_t longest = 0;
  HWY_ALIGN Key row_counts[lanes];
  HWY_ALIGN Key weights[lanes];    ///< Known once the keys are sorted.
  HWY_ALIGN Key positives[lanes];  ///< Likewise.
};

/// The ranks of each lane's column, looked up one by one.
template <class Key>
class FetchedRanks {
 public:
  template <class Rank>
  HWY_INLINE FetchedRanks(const Rank* ranks, const Batch<Key>& batch, ScoreSpace& space)
      : fetched_(space.left.as<Key>()) {
    // A tile of rows at a time, so that all lanes write to it while it is in the cache.
    constexpr std::size_t tile = 256;
    const std::size_t stride = space.training.rows();
    for (std::size_t start = 0; start < batch.longest; start += tile) {
      Key* HWY_RESTRICT first = fetched_ + start * batch.lanes;
      for (const Candidate& candidate : batch.candidates) {
        const Rank* column = ranks + candidate.column * stride;
        const Row* end = candidate.node->rows + HWY_MIN(start + tile, candidate.node->row_count);
        Key* to = first++;
        for (const Row* row = candidate.node->rows + start; row < end; row += row_step) {
#pragma GCC unroll 4
          for (std::size_t i = 0; i < row_step; ++i, to += batch.lanes) {
            *to = static_cast<Key>(column[number_of<Rank>(row[i])]);
          }
        }
      }
    }
  }

  /// For row i of a node; right in that node's lanes.
  HWY_INLINE KeyVector<Key> at(const Row* /*rows*/, std::size_t i) const {
    return hn::Load(KeyTag<Key>(), fetched_ + i * key_lanes<Key>);
  }

 private:
  Key* fetched_;
};

#if HWY_TARGET != HWY_SCALAR
/// Columns of bytes are so short that, unless the nodes are tiny, it is quicker to transpose them
/// whole. Then one load gives a row's rank in every lane.
template <class Key>
class TransposedRanks {
 public:
  HWY_INLINE TransposedRanks(const std::uint8_t* ranks, const Batch<Key>& batch,
                             const ScoreSpace& space) {
    const std::size_t rows = space.training.rows();
    const std::uint8_t* columns[count];
    for (std::size_t lane = 0; lane < count; ++lane) {
      columns[lane] =
          ranks + batch.candidates[lane < batch.candidates.size() ? lane : 0].column * rows;
    }
    for (std::size_t first = 0; first < rows; first += width) {
      hn::Vec<decltype(bytes)> held[count];
#pragma GCC unroll 16
      for (std::size_t lane = 0; lane < count; ++lane)
        held[lane] = hn::LoadU(bytes, columns[lane] + first);
#pragma GCC unroll 4
      for (std::size_t step = 1; step < count; step *= 2) {
        hn::Vec<decltype(bytes)> woven[count];
#pragma GCC unroll 8
        for (std::size_t i = 0; i < count / 2; ++i) {
          woven[2 * i] = hn::InterleaveLower(bytes, held[i], held[i + count / 2]);
          woven[2 * i + 1] = hn::InterleaveUpper(bytes, held[i], held[i + count / 2]);
        }
#pragma GCC unroll 16
        for (std::size_t i = 0; i < count; ++i) held[i] = woven[i];
      }
#pragma GCC unroll 16
      for (std::size_t i = 0; i < count; ++i)
        hn::Store(held[i], bytes, table_ + first * count + i * width);
    }
  }

  HWY_INLINE KeyVector<Key> at(const Row* rows, std::size_t i) const {
    const std::uint8_t* ranks = table_ + offsets[number_of<std::uint8_t>(rows[i])];
    return hn::PromoteTo(KeyTag<Key>(), hn::LoadU(hn::Rebind<std::uint8_t, KeyTag<Key>>(), ranks));
  }

 private:
  static constexpr hn::Repartition<std::uint8_t, KeyTag<Key>> bytes{};
  static constexpr std::size_t count = key_lanes<Key>;
  static constexpr std::size_t width = sizeof(Key) * count;

  /// Where each row ends up. Interleaving works within blocks of 16 bytes.
  static constexpr std::array<std::uint16_t, 256> offsets = [] {
    std::array<std::uint16_t, 256> result{};
    for (std::size_t row = 0; row < result.size(); ++row) {
      const std::size_t woven = row % 16 * count;
      result[row] =
          row / width * width * count + woven / 16 * width + row % width / 16 * 16 + woven % 16;
    }
    return result;
  }();

  HWY_ALIGN std::uint8_t table_[256 * count];
};
#endif

/// A row's class and weight, in the top bits of every lane.
template <class Key>
HWY_INLINE KeyVector<Key> spread(const Row& row) {
  constexpr KeyTag<Key> each;
  if constexpr (sizeof(Key) == sizeof(Row)) {
    return hn::And(hn::Set(each, row), hn::Set(each, UINT32_MAX << number_bits));
  } else {
    // Short keys are for few rows, whose numbers end in the lower half.
    Key upper = 0;
    std::memcpy(&upper, reinterpret_cast<const std::byte*>(&row) + sizeof upper, sizeof upper);
    return hn::ShiftLeft<32 - number_bits - Batch<Key>::rank_shift>(hn::Set(each, upper));
  }
}

/// Writes each lane's rows with their ranks in place of their numbers. Neighbouring lanes mostly
/// belong to one node, and are written together.
template <class Key, class Ranks>
HWY_INLINE void join_rows(const Ranks& ranks, Batch<Key>& batch) {
  constexpr KeyTag<Key> each;
  for (std::uint32_t starts = batch.starts; starts != 0; starts &= starts - 1) {
    const std::size_t lane = std::countr_zero(starts);
    const Row* rows = batch.candidates[lane].node->rows;
    const Row* end = rows + batch.candidates[lane].node->row_count;
    const auto earlier = hn::FirstN(each, lane);
    Key* HWY_RESTRICT to = batch.keys;
    for (std::size_t first = 0; rows + first < end; first += row_step) {
#pragma GCC unroll 4
      for (std::size_t step = 0; step < row_step; ++step, to += batch.lanes) {
        const auto ranked = hn::Or(ranks.at(rows, first + step), spread<Key>(rows[first + step]));
        hn::Store(hn::IfThenElse(earlier, hn::Load(each, to), ranked), each, to);
      }
    }
  }
}

template <class Key, class Rank>
HWY_INLINE void gather_rows(const Rank* ranks, Batch<Key>& batch, ScoreSpace& space) {
#if HWY_TARGET != HWY_SCALAR
  if constexpr (sizeof(Rank) == 1) {
    if (batch.longest * 14 > space.training.rows()) {
      return join_rows(TransposedRanks<Key>(ranks, batch, space), batch);
    }
  }
#endif
  join_rows(FetchedRanks<Key>(ranks, batch, space), batch);
}

/// Makes keys of what was gathered, pads every lane to the same length, sums its weights, and sorts
/// it.
template <class Key>
HWY_INLINE void sort_keys(Batch<Key>& batch) {
  constexpr KeyTag<Key> each;
  constexpr int shift = Batch<Key>::rank_shift;
  Key* keys = batch.keys;
  const std::size_t count = hwy::RoundUpTo(batch.longest, row_step);
  const auto padding = hn::Set(each, batch.padding);
  const auto row_counts = hn::Load(each, batch.row_counts);
  auto row = hn::Zero(each);
  auto weights = hn::Zero(each);
  auto positives = hn::Zero(each);
  for (Key* at = keys; at < keys + count * batch.lanes; at += batch.lanes) {
    const auto ranked = hn::Load(each, at);
    const auto turned =
        hn::Or(hn::ShiftLeft<shift>(ranked), hn::ShiftRight<8 * sizeof(Key) - shift>(ranked));
    const auto key = hn::IfThenElse(hn::Lt(row, row_counts), turned, padding);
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
