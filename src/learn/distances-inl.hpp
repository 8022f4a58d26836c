// Squared distances and nearest neighbours, in integers. Part of dense.cpp.
//
// |a - b|² is |a|² + |b|² - 2 a·b. Sums wrap on the way, but their results fit (points.hpp).

std::size_t differences(const Bitset& a, const Bitset& b, std::size_t enough) {
  const std::uint64_t* first = a.words().data();
  const std::uint64_t* second = b.words().data();
  const std::size_t words = a.words().size();
  std::size_t count = 0;
  for (std::size_t w = 0; w < words && count < enough;) {
    for (const std::size_t end = HWY_MIN(w + 16, words); w < end; ++w) {
      count += hwy::PopCount(first[w] ^ second[w]);
    }
  }
  return count;
}

using Wholes = hn::Vec<decltype(whole)>;

/// Each lane holds two 16-bit numbers. Multiplies those of `a` by those of `b`, and adds both.
HWY_INLINE Wholes add_pair_products(Wholes sum, Wholes a, Wholes b) {
#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128
  const auto low = [](Wholes pair) { return hn::ShiftRight<16>(hn::ShiftLeft<16>(pair)); };
  const Wholes both =
      hn::Add(hn::Mul(low(a), low(b)), hn::Mul(hn::ShiftRight<16>(a), hn::ShiftRight<16>(b)));
#else
  constexpr hn::Repartition<std::int16_t, decltype(whole)> halves;
  Wholes odd = hn::Zero(whole);
  const Wholes even = hn::ReorderWidenMulAccumulate(whole, hn::BitCast(halves, a),
                                                    hn::BitCast(halves, b), hn::Zero(whole), odd);
  const Wholes both = hn::RearrangeToOddPlusEven(even, odd);
#endif
  return hn::BitCast(whole, hn::Add(hn::BitCast(natural, sum), hn::BitCast(natural, both)));
}

/// So many pairs of columns at a time, so that a panel of them stays in the first cache.
constexpr std::size_t most_pairs = 96;

/// Two columns, each with a sign: 1 if it is added, -1 if it is removed, and 0 if it pads.
struct Pair {
  std::uint32_t columns[2];
  std::int32_t signs[2];
};

/// Writes a panel of rows as [pair][row], followed by their signed squared lengths. Rows that are
/// `doubled` are multiplied by -2 and by their columns' signs.
template <bool doubled>
HWY_INLINE void pack(const StepRows& rows, std::size_t first, std::span<const Pair> pairs,
                     int shift, std::int32_t* HWY_RESTRICT out) {
  constexpr hn::Rebind<std::int16_t, decltype(whole)> steps;
  const Wholes half = hn::Set(whole, (1 << shift) / 2);
  for (std::size_t lane = 0; lane < panel; lane += lanes) {
    Wholes length = hn::Zero(whole);
    std::int32_t* to = out + lane;
    for (const Pair& pair : pairs) {
      Wholes plain[2];
      Wholes with_sign[2];
      for (std::size_t i = 0; i < 2; ++i) {
        const std::int16_t* from = rows.first + pair.columns[i] * rows.stride + first + lane;
        hwy::Prefetch(from + panel);
        plain[i] =
            hn::ShiftRightSame(hn::Add(hn::PromoteTo(whole, hn::LoadU(steps, from)), half), shift);
        with_sign[i] = hn::Mul(plain[i], hn::Set(whole, pair.signs[i]));
      }
      const auto join = [](Wholes low, Wholes high) HWY_ATTR {
        return hn::OrAnd(hn::ShiftLeft<16>(high), low, hn::Set(whole, 0xffff));
      };
      const auto twice = [](Wholes x) HWY_ATTR { return hn::Neg(hn::Add(x, x)); };
      const Wholes both = join(plain[0], plain[1]);
      length = add_pair_products(length, both, join(with_sign[0], with_sign[1]));
      hn::Store(doubled ? join(twice(with_sign[0]), twice(with_sign[1])) : both, whole, to);
      to += panel;
    }
    hn::Store(length, whole, to);
  }
}

/// For `count` rows, at most a band, and two vectors of points.
HWY_INLINE void add_band(const std::int32_t* rows, const std::int32_t* points, std::size_t pairs,
                         std::size_t count, const std::uint32_t* base, std::uint32_t* out) {
  // Kept distances are seldom in any cache.
  for (std::size_t row = 8 * band; row < 9 * band; ++row) {
    for (std::size_t lane = 0; lane < 2 * lanes; lane += panel / 2) {
      if (base != nullptr) hwy::Prefetch(base + row * panel + lane);
      hwy::Prefetch(out + row * panel + lane);
    }
  }
  Wholes sums[band][2];
  for (auto& sum : sums) sum[0] = sum[1] = hn::Zero(whole);
  for (std::size_t pair = 0; pair < pairs; ++pair, rows += panel, points += panel) {
    const Wholes some[2] = {hn::Load(whole, points), hn::Load(whole, points + lanes)};
    for (std::size_t row = 0; row < band; ++row) {
      const Wholes one = hn::Set(whole, rows[row]);
      for (std::size_t i = 0; i < 2; ++i)
        sums[row][i] = add_pair_products(sums[row][i], one, some[i]);
    }
  }
#pragma GCC unroll 4
  for (std::size_t row = 0; row < band; ++row) {
    if (row == count) break;
    for (std::size_t i = 0; i < 2; ++i) {
      const std::size_t at = row * panel + i * lanes;
      auto sum = hn::Add(hn::BitCast(natural, sums[row][i]),
                         hn::Add(hn::BitCast(natural, hn::Set(whole, rows[row])),
                                 hn::BitCast(natural, hn::Load(whole, points + i * lanes))));
      if (base != nullptr) sum = hn::Add(sum, hn::LoadU(natural, base + at));
      hn::StoreU(sum, natural, out + at);
    }
  }
}

void distances(const DistanceJob& job) {
  const std::size_t columns = job.added.size() + job.removed.size();
  const std::size_t room = HWY_MIN(most_pairs, (columns + 1) / 2) + 1;
  // As many rows as stay in the second cache.
  const std::size_t tile = HWY_MIN(padded(job.rows.count), 1024);
  const auto memory = hwy::AllocateAligned<std::int32_t>((tile + panel) * room);
  if (!memory) throw std::bad_alloc();
  std::int32_t* points = memory.get();
  std::int32_t* rows = points + panel * room;

  const std::uint32_t* base = job.base;
  for (std::size_t done = 0; done < columns; done += 2 * most_pairs, base = job.out) {
    Pair listed[most_pairs] = {};
    const std::size_t count = HWY_MIN(2 * most_pairs, columns - done);
    for (std::size_t i = 0; i < count; ++i) {
      const bool is_added = done + i < job.added.size();
      listed[i / 2].columns[i % 2] =
          is_added ? job.added[done + i] : job.removed[done + i - job.added.size()];
      listed[i / 2].signs[i % 2] = is_added ? 1 : -1;
    }
    const std::span<const Pair> pairs(listed, (count + 1) / 2);
    for (std::size_t start = 0; start < job.rows.count; start += tile) {
      const std::size_t height = HWY_MIN(tile, job.rows.count - start);
      for (std::size_t row = 0; row < height; row += panel) {
        pack<true>(job.rows, start + row, pairs, job.shift, rows + row * room);
      }
      for (std::size_t point = 0; point < job.points.count; point += panel) {
        pack<false>(job.points, point, pairs, job.shift, points);
        for (std::size_t row = 0; row < height; row += band) {
          const std::size_t at = point * job.rows.count + (start + row) * panel;
          for (std::size_t lane = 0; lane < panel; lane += 2 * lanes) {
            add_band(rows + row / panel * panel * room + row % panel, points + lane, pairs.size(),
                     height - row, base != nullptr ? base + at + lane : nullptr,
                     job.out + at + lane);
          }
        }
      }
    }
  }
}

template <std::size_t depth>
HWY_INLINE std::size_t find_neighbours(const NeighbourJob& job) {
  const std::size_t end = job.rows * panel;
  const std::uint32_t* distances = job.distances;
  std::uint32_t* HWY_RESTRICT hits = job.hits;
  for (std::size_t lane = 0; lane < panel; lane += lanes) {
    hn::Vec<decltype(natural)> lowest[depth];
    for (auto& each : lowest) each = hn::Set(natural, UINT32_MAX);
    for (std::size_t at = lane; at < end; at += panel) {
      auto sinking = hn::LoadU(natural, distances + at);
      for (auto& each : lowest) {
        const auto lower = hn::Min(each, sinking);
        sinking = hn::Max(each, sinking);
        each = lower;
      }
    }
    for (std::size_t place = 0; place < depth; ++place) {
      hn::StoreU(lowest[place], natural, job.lowest + place * panel + lane);
    }
    auto index = hn::Iota(natural, lane);
    for (std::size_t at = lane; at < end; at += panel) {
      const auto distance = hn::LoadU(natural, distances + at);
      const auto is_hit = hn::Eq(hn::Min(distance, lowest[depth - 1]), distance);
      hn::StoreU(compress(natural, index, is_hit), natural, hits);
      hits += hn::CountTrue(natural, is_hit);
      index = hn::Add(index, hn::Set(natural, panel));
    }
  }
  return hits - job.hits;
}

std::size_t neighbours(const NeighbourJob& job) {
  return job.depth == 1 ? find_neighbours<1>(job) : find_neighbours<deepest>(job);
}
