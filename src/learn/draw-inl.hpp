// Drawing a node's columns, by the order that order.hpp describes. Part of kernels.cpp.

/// The numbers that undo multiplying by odd ones, modulo any power of two, by Newton's method.
constexpr auto inverses_of(std::array<std::uint32_t, order_rounds> numbers) {
  for (std::uint32_t& number : numbers) {
    const std::uint32_t odd = number;
    for (int step = 0; step < 4; ++step) number *= 2 - odd * number;
  }
  return numbers;
}

/// Its own inverse, since the shift is at least half of the bits.
HWY_INLINE Vector fold(Vector x, int bits) {
  return hn::Xor(x, hn::ShiftRightSame(x, (bits + 1) / 2));
}

HWY_INLINE Vector columns_at(Vector x, Seed node, int bits) {
  const Vector mask = hn::Set(tag, (1U << bits) - 1);
  for (std::size_t round = 0; round < order_rounds; ++round) {
    x = hn::Add(x, hn::Set(tag, order_key(node, round)));
    x = fold(hn::And(hn::Mul(x, hn::Set(tag, order_multipliers[round])), mask), bits);
  }
  return x;
}

HWY_INLINE Vector positions_of(Vector x, Seed node, int bits) {
  constexpr auto inverses = inverses_of(order_multipliers);
  const Vector mask = hn::Set(tag, (1U << bits) - 1);
  for (std::size_t round = order_rounds; round-- > 0;) {
    x = hn::Mul(fold(x, bits), hn::Set(tag, inverses[round]));
    x = hn::And(hn::Sub(x, hn::Set(tag, order_key(node, round))), mask);
  }
  return x;
}

/// Walks along the order until it has met enough members.
void draw_dense(DrawSpace& space, Seed node, std::span<Candidate> drawn) {
  const int bits = space.bits;
  const std::uint8_t* is_member = space.is_member.data();
  std::uint32_t* columns = space.columns.data();
  std::uint32_t* positions = space.positions.data();
  std::size_t found = 0;
  for (std::uint32_t first = 0; found < drawn.size(); first += max_lanes) {
    for (std::uint32_t i = 0; i < max_lanes; i += lanes) {
      const Vector at = hn::Add(hn::Iota(tag, i), hn::Set(tag, first));
      hn::StoreU(columns_at(at, node, bits), tag, columns + first + i);
    }
#pragma GCC unroll 16
    for (std::size_t i = 0; i < max_lanes; ++i) {
      positions[found] = static_cast<std::uint32_t>(first + i);
      found += is_member[columns[first + i]];
    }
  }
  for (std::size_t i = 0; i < drawn.size(); ++i) {
    drawn[i].position = positions[i];
    drawn[i].column = columns[positions[i]];
  }
}

/// Looks up every member's position, keeps the early ones, and orders those by counting.
void draw_sparse(DrawSpace& space, Seed node, std::span<Candidate> drawn) {
  const int bits = space.bits;
  const std::uint32_t size = space.size;
  const std::uint32_t* members = space.members.data();
  std::uint32_t* columns = space.columns.data();
  std::uint32_t* positions = space.positions.data();
  std::size_t found = 0;
  const std::size_t expected = drawn.size() + drawn.size() / 2 + 3;
  for (std::size_t limit = (expected << bits) / size; found < drawn.size(); limit *= 2) {
    const Vector below = hn::Set(tag, static_cast<std::uint32_t>(HWY_MIN(limit, 1U << bits)));
    found = 0;
    for (std::size_t first = 0; first < size; first += lanes) {
      const Vector column = hn::LoadU(tag, members + first);
      const Vector position = positions_of(column, node, bits);
      const auto early =
          hn::And(hn::Lt(position, below), hn::FirstN(tag, HWY_MIN(lanes, size - first)));
      hn::StoreU(hn::Compress(column, early), tag, columns + found);
      hn::StoreU(hn::Compress(position, early), tag, positions + found);
      found += hn::CountTrue(tag, early);
    }
  }
  Candidate spare{};
  for (std::size_t first = 0; first < found; first += lanes) {
    const Vector position = hn::LoadU(tag, positions + first);
    Vector earlier = hn::Zero(tag);
    for (std::size_t i = 0; i < found; ++i) {
      const auto is_earlier = hn::Lt(hn::Set(tag, positions[i]), position);
      earlier = hn::IfThenElse(is_earlier, hn::Add(earlier, hn::Set(tag, 1)), earlier);
    }
    HWY_ALIGN std::uint32_t places[lanes];
    hn::Store(earlier, tag, places);
    for (std::size_t i = first; i < HWY_MIN(found, first + lanes); ++i) {
      const std::uint32_t place = places[i - first];
      Candidate& candidate = place < drawn.size() ? drawn[place] : spare;
      candidate.position = positions[i];
      candidate.column = columns[i];
    }
  }
}

void draw(DrawSpace& space, Seed node, std::span<Candidate> drawn) {
  // Rough cycles for each way, times the subset's size.
  const std::size_t count = drawn.size();
  const std::size_t dense = count << space.bits;
  const std::size_t sparse =
      ((8 * space.size + 3 * count * count) / lanes + 4 * count) * space.size;
  (dense <= sparse ? draw_dense : draw_sparse)(space, node, drawn);
}
