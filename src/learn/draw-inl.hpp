// Drawing a node's columns, by the order that order.hpp describes. Part of kernels.cpp.

/// x modulo m, for x below 2m. The subtraction wraps to a huge number where it is not needed.
HWY_INLINE Vector reduce_once(Vector x, Vector m) { return hn::Min(x, hn::Sub(x, m)); }

/// Walks along the order, a few positions at a time, until it has met enough members.
HWY_INLINE void draw_dense(const DrawSpace& space, const Draw& request,
                           std::span<std::uint32_t> positions) {
  constexpr hn::CappedTag<std::uint32_t, 8> few;
  constexpr hn::Rebind<std::uint8_t, decltype(few)> flags;
  constexpr std::size_t count = hn::MaxLanes(few);
  const Order order = request.order;
  // A position is a fixed way past the first of its group, and the flags go twice round the ring.
  constexpr std::size_t group = HWY_MIN(count, 4);
  const std::uint8_t* is_member[group];
#pragma GCC unroll 8
  for (std::size_t i = 0; i < group; ++i) {
    is_member[i] = space.is_member.data() + order.slot_of(i * order.stride_angle());
    // Keeps the compiler from adding the offsets again for every position.
    asm("" : "+r"(is_member[i]));
  }
  std::uint32_t* HWY_RESTRICT next = positions.data();
  std::uint32_t* const end = next + positions.size();
  auto firsts = hn::Set(few, request.from);
  std::uint64_t angle = order.angle_at(request.from);
  while (next < end) {
    auto met = hn::Zero(flags);
#pragma GCC unroll 8
    for (std::size_t first = 0; first < count; first += group) {
      const std::size_t slot = order.slot_of(angle);
      angle += group * order.stride_angle();
#pragma GCC unroll 8
      for (std::size_t i = 0; i < group; ++i) {
        met = hn::InsertLane(met, first + i, is_member[i][slot]);
      }
    }
    const std::uint64_t members = bits_of(flags, hn::MaskFromVec(met));
    hn::StoreU(hn::Add(firsts, marked_lanes(few, members)), few, next);
    next += hwy::PopCount(members);
    firsts = hn::Add(firsts, hn::Set(few, count));
  }
}

/// Lists the members' positions that are less than `reach` past the first one asked for, counting
/// from that one and in no order, and returns how many there are.
HWY_INLINE std::size_t list_early(DrawSpace& space, const std::uint32_t* members,
                                  const Draw& request, std::uint32_t reach) {
  const Ring& ring = space.ring;
  std::uint32_t* HWY_RESTRICT early = space.early.data();
  const auto start = static_cast<std::uint32_t>(request.order.slot_at(request.from));
  const std::uint32_t inverse = ring.inverse_of[ring.stride(request.node)];
  const auto ratio = hn::Set(real, static_cast<float>(inverse) * space.reciprocal_size);
  const Vector size = hn::Set(tag, ring.size);
  std::size_t found = 0;
  for (std::size_t first = 0, count = space.size; first < count; first += lanes) {
    const Vector slot = hn::LoadU(tag, members + first);
    // position = (slot - start) * inverse, modulo the size. The quotient is at most 1 short.
    const Vector offset = reduce_once(hn::Add(slot, hn::Set(tag, ring.size - start)), size);
    const Vector quotient = hn::BitCast(
        tag, hn::ConvertTo(hn::RebindToSigned<Tag>(), hn::Mul(to_float(offset), ratio)));
    const Vector position =
        reduce_once(hn::Sub(hn::Mul(offset, hn::Set(tag, inverse)), hn::Mul(quotient, size)), size);
    const auto is_early = hn::And(hn::Lt(position, hn::Set(tag, reach)), hn::Lt(slot, size));
    hn::StoreU(compress(tag, position, is_early), tag, early + found);
    found += hn::CountTrue(tag, is_early);
  }
  return found;
}

/// Computes every member's position, keeps the early ones, and orders those by counting.
HWY_INLINE void draw_sparse(DrawSpace& space, const std::uint32_t* members, const Draw& request,
                            std::span<std::uint32_t> positions) {
  const std::size_t count = positions.size();
  std::size_t found = 0;
  for (std::size_t reach = (count + count / 4 + 3) * space.spacing; found < count; reach *= 2) {
    found = list_early(space, members, request,
                       static_cast<std::uint32_t>(HWY_MIN(reach, space.ring.size)));
  }
  const std::uint32_t* early = space.early.data();
  const std::uint32_t from = request.from;
  std::uint32_t* HWY_RESTRICT to = positions.data();
  for (std::size_t first = 0; first < found; first += lanes) {
    const Vector position = hn::LoadU(tag, early + first);
    Vector earlier = hn::Zero(tag);
    for (std::size_t i = 0; i < found; ++i) {
      earlier = hn::Add(earlier, hn::ShiftRight<31>(hn::Sub(hn::Set(tag, early[i]), position)));
    }
    // Those not wanted all land just past those that are.
    HWY_ALIGN std::uint32_t places[lanes];
    const Vector past = hn::Set(tag, static_cast<std::uint32_t>(count));
    const auto is_real = hn::FirstN(tag, HWY_MIN(lanes, found - first));
    hn::Store(hn::IfThenElse(is_real, hn::Min(earlier, past), past), tag, places);
#pragma GCC unroll 16
    for (std::size_t i = 0; i < lanes; ++i) to[places[i]] = from + early[first + i];
  }
}

void draw(DrawSpace& space, std::span<const Draw> requests, std::uint32_t count,
          std::uint32_t* positions) {
  const std::size_t mean_reach = std::size_t{count} * space.ring.size / space.size;
  // Rough cycles for each way.
  const bool is_dense = mean_reach <= 6 * space.size / lanes + 8 * count;
  const std::uint32_t* members = is_dense ? nullptr : space.members();
  const Memo::Entry* scores_before = nullptr;
  for (const Draw& request : requests) {
    if (is_dense) {
      draw_dense(space, request, {positions, count});
    } else {
      draw_sparse(space, members, request, {positions, count});
    }
    // For the node before, whose draws are surely written by now.
    if (const Memo::Entry* scores = std::exchange(scores_before, request.scores)) {
      const std::uint32_t* before = positions - draws_per_turn;
#pragma GCC unroll 4
      for (std::size_t i = 0; i < count; ++i) hwy::Prefetch(scores + before[i]);
    }
    positions += draws_per_turn;
  }
}
