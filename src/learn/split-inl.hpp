// Handing a node's rows and queries to its two children. Part of kernels.cpp.

/// Returns the lowest rank that goes right.
template <class Rank>
HWY_INLINE std::uint32_t split_rows(const Rank* ranks, const Node& node, std::uint32_t last_left,
                                    Row* HWY_RESTRICT out, Node* children) {
  // The left fills the room from its start, and the right from its end.
  std::size_t left = 0;
  std::size_t right = node.row_count;
  std::uint32_t least_step = UINT32_MAX;
  for (const Row row : node.row_span()) {
    const std::uint32_t rank = ranks[number_of(row)];
    const std::size_t goes_left = rank <= last_left ? 1 : 0;
    out[left] = out[right - 1] = row;
    left += goes_left;
    right += goes_left - 1;
    least_step = HWY_MIN(least_step, rank - last_left - 1);  // Wraps to a huge step on the left.
  }
  children[0].rows = out;
  children[0].row_count = static_cast<std::uint32_t>(left);
  children[1].rows = out + left;
  children[1].row_count = static_cast<std::uint32_t>(node.row_count - left);
  return last_left + 1 + least_step;
}

/// Which of one word's 64 codes are below `code`, and which equal it.
HWY_INLINE std::array<std::uint64_t, 2> compare_codes(const std::int16_t* codes,
                                                      std::int16_t code) {
  static_assert(std::endian::native == std::endian::little);
  constexpr hn::CappedTag<std::int16_t, 32> narrow;
  const auto threshold = hn::Set(narrow, code);
  std::array<std::uint64_t, 2> bits{};
#pragma GCC unroll 8
  for (std::size_t first = 0; first < 64; first += hn::MaxLanes(narrow)) {
    const auto some = hn::LoadU(narrow, codes + first);
    std::uint64_t below = 0;
    std::uint64_t equal = 0;
    hn::StoreMaskBits(narrow, hn::Lt(some, threshold), reinterpret_cast<std::uint8_t*>(&below));
    hn::StoreMaskBits(narrow, hn::Eq(some, threshold), reinterpret_cast<std::uint8_t*>(&equal));
    bits[0] |= below << first;
    bits[1] |= equal << first;
  }
  return bits;
}

HWY_INLINE void split_queries(const Queries& queries, const Node& node, std::uint32_t column,
                              double threshold, QueryWord* out, Node* children) {
  const std::int16_t* codes = queries.codes(column);
  const std::int16_t code = queries.code(column, threshold);
  QueryWord* left = out;
  QueryWord* right = out + node.word_count;
  children[0].words = left;
  children[1].words = right;
  for (const QueryWord word : node.word_span()) {
    const std::size_t first = std::size_t{word.index} * 64;
    auto [below, equal] = compare_codes(codes + first, code);
    for (equal &= word.bits; equal != 0; equal &= equal - 1) {
      const int bit = std::countr_zero(equal);
      below |= std::uint64_t{queries.values(column)[first + bit] < threshold} << bit;
    }
    *left = {word.bits & below, word.index};
    *right = {word.bits & ~below, word.index};
    left += (word.bits & below) != 0 ? 1 : 0;
    right += (word.bits & ~below) != 0 ? 1 : 0;
  }
  children[0].word_count = static_cast<std::uint32_t>(left - children[0].words);
  children[1].word_count = static_cast<std::uint32_t>(right - children[1].words);
}

void split(const Training& training, const Queries& queries, const Node& node,
           const Candidate& winner, Room room, Node* children) {
  const std::uint32_t first_right = std::visit(
      [&](const auto& ranks) HWY_ATTR {
        return split_rows(ranks.data() + winner.column * training.rows(), node, winner.rank,
                          room.rows, children);
      },
      training.ranks());
  const double low = training.sorted(winner.column)[winner.rank];
  const double high = training.sorted(winner.column)[first_right];
  // Between neighbouring doubles, or above minus infinity, there is no midpoint.
  const double middle = low / 2 + high / 2;
  split_queries(queries, node, winner.column, middle > low ? middle : high, room.words, children);
  for (const std::size_t side : {0, 1}) {
    children[side].seed = child_seed(node.seed, side);
    children[side].tree = node.tree;
    children[side].label = common_label(children[side].row_span());
  }
}
