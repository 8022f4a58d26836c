// Filling the lanes with the sorted keys of one candidate each. Part of kernels.cpp.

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

/// The ranks of each lane's column, looked up one by one.
template <class Rank>
class LaneRanks {
 public:
  HWY_INLINE LaneRanks(const Rank* ranks, const Batch& batch, ScoreSpace& space)
      : fetched_(space.right.get()) {
    // A tile of rows at a time, so that all lanes write to it while it is in the cache.
    constexpr std::size_t tile = 128;
    const std::size_t stride = space.training.rows();
    for (std::size_t start = 0, longest = 1; start < longest; start += tile) {
      for (std::size_t lane = 0; lane < batch.candidates.size(); ++lane) {
        const Rank* column = ranks + batch.candidates[lane].column * stride;
        const Node& node = *batch.candidates[lane].node;
        longest = HWY_MAX(longest, node.row_count);
        std::uint32_t* HWY_RESTRICT to = fetched_ + lane;
        const Row* rows = node.rows;
        const std::size_t end = HWY_MIN(start + tile, node.row_count);
        for (std::size_t first = start; first < end; first += row_step) {
#pragma GCC unroll 4
          for (std::size_t i = 0; i < row_step; ++i) {
            to[(first + i) * lanes] = column[number_of<Rank>(rows[first + i])];
          }
        }
      }
    }
  }

  /// For row i of a node; right in that node's lanes.
  HWY_INLINE Vector at(const Row* /*rows*/, std::size_t i) const {
    return hn::Load(tag, fetched_ + i * lanes);
  }

 private:
  std::uint32_t* fetched_;
};

#if HWY_TARGET != HWY_SCALAR
/// Columns of bytes are so short that it is quicker to transpose them whole. Then one load gives a
/// row's rank in every lane.
template <>
class LaneRanks<std::uint8_t> {
 public:
  HWY_INLINE LaneRanks(const std::uint8_t* ranks, const Batch& batch, const ScoreSpace& space) {
    const std::size_t rows = space.training.rows();
    const std::uint8_t* columns[lanes];
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      columns[lane] =
          ranks + batch.candidates[lane < batch.candidates.size() ? lane : 0].column * rows;
    }
    for (std::size_t first = 0; first < rows; first += width) {
      hn::Vec<decltype(bytes)> held[lanes];
#pragma GCC unroll 16
      for (std::size_t lane = 0; lane < lanes; ++lane)
        held[lane] = hn::LoadU(bytes, columns[lane] + first);
#pragma GCC unroll 4
      for (std::size_t step = 1; step < lanes; step *= 2) {
        hn::Vec<decltype(bytes)> woven[lanes];
#pragma GCC unroll 8
        for (std::size_t i = 0; i < lanes / 2; ++i) {
          woven[2 * i] = hn::InterleaveLower(bytes, held[i], held[i + lanes / 2]);
          woven[2 * i + 1] = hn::InterleaveUpper(bytes, held[i], held[i + lanes / 2]);
        }
#pragma GCC unroll 16
        for (std::size_t i = 0; i < lanes; ++i) held[i] = woven[i];
      }
#pragma GCC unroll 16
      for (std::size_t i = 0; i < lanes; ++i)
        hn::Store(held[i], bytes, table_ + first * lanes + i * width);
    }
  }

  HWY_INLINE Vector at(const Row* rows, std::size_t i) const {
    const std::uint8_t* ranks = table_ + offsets[number_of<std::uint8_t>(rows[i])];
    return hn::PromoteTo(tag, hn::LoadU(hn::Rebind<std::uint8_t, Tag>(), ranks));
  }

 private:
  static constexpr hn::Repartition<std::uint8_t, Tag> bytes{};
  static constexpr std::size_t width = 4 * lanes;

  /// Where each row ends up. Interleaving works within blocks of 16 bytes.
  static constexpr std::array<std::uint16_t, 256> offsets = [] {
    std::array<std::uint16_t, 256> result{};
    for (std::size_t row = 0; row < result.size(); ++row) {
      const std::size_t woven = row % 16 * lanes;
      result[row] =
          row / width * width * lanes + woven / 16 * width + row % width / 16 * 16 + woven % 16;
    }
    return result;
  }();

  HWY_ALIGN std::uint8_t table_[256 * lanes];
};
#endif

/// Writes each lane's rows with their ranks in place of their numbers. Neighbouring lanes mostly
/// belong to one node, and are written together.
template <class Rank>
HWY_INLINE void gather_rows(const Rank* ranks, Batch& batch, ScoreSpace& space) {
  const LaneRanks<Rank> lane_ranks(ranks, batch, space);
  const auto candidates = batch.candidates;
  std::uint32_t* HWY_RESTRICT keys = space.keys.get();
  const Vector payload = hn::Set(tag, UINT32_MAX << number_bits);
  Vector row_counts = hn::Zero(tag);
  std::size_t longest = 0;
  std::uint32_t starts = 1;
  for (std::size_t lane = 1; lane < candidates.size(); ++lane) {
    starts |= static_cast<std::uint32_t>(candidates[lane].node != candidates[lane - 1].node)
              << lane;
  }
  for (; starts != 0; starts &= starts - 1) {
    const std::size_t lane = std::countr_zero(starts);
    const Row* rows = candidates[lane].node->rows;
    const std::uint32_t count = candidates[lane].node->row_count;
    const auto earlier = hn::FirstN(tag, lane);
    longest = HWY_MAX(longest, count);
    row_counts = hn::IfThenElse(earlier, row_counts, hn::Set(tag, count));
    for (std::size_t first = 0; first < count; first += row_step) {
#pragma GCC unroll 4
      for (std::size_t step = 0; step < row_step; ++step) {
        const std::size_t i = first + step;
        const Vector ranked = hn::OrAnd(lane_ranks.at(rows, i), hn::Set(tag, rows[i]), payload);
        hn::Store(hn::IfThenElse(earlier, hn::Load(tag, keys + i * lanes), ranked), tag,
                  keys + i * lanes);
      }
    }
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
  const std::size_t count = hwy::RoundUpTo(batch.longest, row_step);
  const Vector padding = hn::Set(tag, padding_key);
  const Vector row_counts = hn::Load(tag, batch.row_counts);
  Vector row = hn::Zero(tag);
  Vector weights = hn::Zero(tag);
  Vector positives = hn::Zero(tag);
  for (std::size_t i = 0; i < count; ++i) {
    const Vector turned = hn::RotateRight<number_bits>(hn::Load(tag, keys + i * lanes));
    const Vector key = hn::IfThenElse(hn::Lt(row, row_counts), turned, padding);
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
