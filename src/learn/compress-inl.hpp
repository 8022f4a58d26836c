// Picking out some of a vector's lanes. Part of kernels.cpp and of dense.cpp.
//
// Vectors of four or eight lanes need a table for that. Highway 1.0 has one in its Compress, but
// GCC copies it to the stack in every call, which would take much of a forest's time under AVX2.

/// A bit for each lane, from the lowest.
template <class D>
HWY_INLINE std::uint64_t bits_of(D each, hn::Mask<D> mask) {
  std::uint64_t bits = 0;
  hn::StoreMaskBits(each, mask, reinterpret_cast<std::uint8_t*>(&bits));
  return bits;
}

template <class D>
constexpr bool needs_table = hn::MaxLanes(D()) == 4 || hn::MaxLanes(D()) == 8;

/// The numbers of the lanes whose bits are set, rising; then any lanes' numbers.
template <class D>
HWY_INLINE hn::Vec<D> marked_lanes(D lanes_tag, std::uint64_t bits) {
  if constexpr (needs_table<D>) {
    alignas(64) static constexpr auto table = [] {
      std::array<std::array<std::uint32_t, 8>, 256> lists{};
      for (unsigned marks = 0; marks < lists.size(); ++marks) {
        for (unsigned rest = marks, place = 0; rest != 0; rest &= rest - 1) {
          lists[marks][place++] = std::countr_zero(rest);
        }
      }
      return lists;
    }();
    return hn::LoadU(lanes_tag, table[bits].data());
  } else {
    const auto mask = hn::LoadMaskBits(lanes_tag, reinterpret_cast<const std::uint8_t*>(&bits));
    return hn::Compress(hn::Iota(lanes_tag, 0), mask);
  }
}

/// The values under the mask, in their order; then any of the values.
template <class D>
HWY_INLINE hn::Vec<D> compress(D lanes_tag, hn::Vec<D> values, hn::Mask<D> mask) {
  if constexpr (needs_table<D>) {
    const auto marked = marked_lanes(lanes_tag, bits_of(lanes_tag, mask));
    return hn::TableLookupLanes(values, hn::IndicesFromVec(lanes_tag, marked));
  } else {
    return hn::Compress(values, mask);
  }
}
