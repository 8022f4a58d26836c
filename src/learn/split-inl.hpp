// Handing a node's rows and queries to its two children. Part of kernels.cpp.

constexpr std::size_t splits_at_once = 16;

/// The least and the greatest of the rows on one side, whose top bits are their classes.
struct Extremes {
  Vector least;
  Vector greatest;

  HWY_INLINE void add(Vector rows, hn::Mask<Tag> are_on_side) {
    least = hn::IfThenElse(are_on_side, hn::Min(least, rows), least);
    greatest = hn::IfThenElse(are_on_side, hn::Max(greatest, rows), greatest);
  }

  HWY_INLINE std::int16_t label(Row any) const {
    const Vector label = hn::Set(tag, label_of(any));
    const auto differs = hn::Or(hn::Lt(hn::ShiftRight<number_bits + weight_bits>(least), label),
                                hn::Gt(hn::ShiftRight<number_bits + weight_bits>(greatest), label));
    return static_cast<std::int16_t>(label_of(any) |
                                     -static_cast<int>(!hn::AllFalse(tag, differs)));
  }
};

/// Returns the lowest rank that goes right.
template <class Rank>
HWY_INLINE std::uint32_t split_rows(const Rank* ranks, const Split& split,
                                    Row* HWY_RESTRICT spare) {
  const Row* from = split.node->rows;
  const std::size_t count = split.node->row_count;
  Row* out = split.room.rows;
  const Vector last_left = hn::Set(tag, split.choice->rank);
  Vector first_right = hn::Set(tag, UINT32_MAX);
  Extremes left_rows{hn::Set(tag, UINT32_MAX), hn::Zero(tag)};
  Extremes right_rows = left_rows;
  std::size_t left = 0;
  std::size_t right = 0;
  for (std::size_t first = 0; first < count; first += lanes) {
    const Vector rows = hn::LoadU(tag, from + first);
    const Vector offsets = hn::ShiftLeft<std::countr_zero(sizeof(Rank))>(
        hn::And(rows, hn::Set(tag, (1U << number_bits) - 1)));
    const Vector rank = hn::And(hn::GatherOffset(tag, reinterpret_cast<const std::uint32_t*>(ranks),
                                                 hn::BitCast(hn::RebindToSigned<Tag>(), offsets)),
                                hn::Set(tag, std::numeric_limits<Rank>::max()));
    const auto is_real = hn::FirstN(tag, HWY_MIN(lanes, count - first));
    const auto goes_right = hn::And(is_real, hn::Gt(rank, last_left));
    const auto goes_left = hn::AndNot(goes_right, is_real);
    hn::StoreU(compress(tag, rows, goes_left), tag, out + left);
    hn::StoreU(compress(tag, rows, goes_right), tag, spare + right);
    left += hn::CountTrue(tag, goes_left);
    right += hn::CountTrue(tag, goes_right);
    left_rows.add(rows, goes_left);
    right_rows.add(rows, goes_right);
    first_right = hn::IfThenElse(goes_right, hn::Min(first_right, rank), first_right);
  }
  // Whole vectors of valid rows, whatever lies in `spare` past the right side.
  for (std::size_t first = 0; first < right; first += lanes) {
    const auto is_real = hn::FirstN(tag, HWY_MIN(lanes, right - first));
    hn::StoreU(hn::IfThenElseZero(is_real, hn::LoadU(tag, spare + first)), tag, out + left + first);
  }
  Node* children = split.room.nodes;
  children[0].rows = out;
  children[0].row_count = static_cast<std::uint32_t>(left);
  children[0].label = left_rows.label(out[0]);
  children[1].rows = out + left;
  children[1].row_count = static_cast<std::uint32_t>(right);
  children[1].label = right_rows.label(spare[0]);
  return hn::GetLane(hn::MinOfLanes(tag, first_right));
}

struct Threshold {
  double value;
  Queries::Code code;
};

/// Which of a word's queries are below the threshold; bits of other queries are any.
HWY_INLINE std::uint64_t find_below(const Queries::Codes& codes, const double* values,
                                    const QueryWord& word, Threshold threshold) {
  constexpr hn::CappedTag<std::int8_t, 64> bytes;
  const auto high = hn::Set(bytes, threshold.code.high);
  const auto low = hn::Set(bytes, threshold.code.low);
  std::uint64_t below = 0;
  std::uint64_t equal = 0;
#pragma GCC unroll 4
  for (std::size_t first = 0; first < 64; first += hn::MaxLanes(bytes)) {
    const auto highs = hn::Load(bytes, &codes.high[first]);
    const auto lows = hn::Load(bytes, &codes.low[first]);
    // Where the low byte is below, an equal high byte is enough.
    const auto limits = hn::Sub(high, hn::VecFromMask(bytes, hn::Lt(lows, low)));
    below |= bits_of(bytes, hn::Lt(highs, limits)) << first;
    equal |= bits_of(bytes, hn::And(hn::Eq(highs, high), hn::Eq(lows, low))) << first;
  }
  for (equal &= word.bits; HWY_UNLIKELY(equal != 0); equal &= equal - 1) {
    const int bit = std::countr_zero(equal);
    below |= std::uint64_t{values[std::size_t{word.index} * 64 + bit] < threshold.value} << bit;
  }
  return below;
}

HWY_NOINLINE void split_queries(const Queries& queries, const Split& split, Threshold threshold) {
  const Queries::Codes* codes = queries.codes(split.choice->column);
  const double* values = queries.values(split.choice->column);
  Node* children = split.room.nodes;
  QueryWord* left = split.room.words;
  QueryWord* right = left + split.node->word_count;
  children[0].words = left;
  children[1].words = right;
  for (const QueryWord word : split.node->word_span()) {
    const std::uint64_t below = find_below(codes[word.index], values, word, threshold);
    *left = {word.bits & below, word.index};
    *right = {word.bits & ~below, word.index};
    left += (word.bits & below) != 0 ? 1 : 0;
    right += (word.bits & ~below) != 0 ? 1 : 0;
  }
  children[0].word_count = static_cast<std::uint32_t>(left - children[0].words);
  children[1].word_count = static_cast<std::uint32_t>(right - children[1].words);
}

/// Each split reads a few scattered cache lines and has little else to do. So several go through
/// each step together, and each step asks for what a later one will need.
HWY_INLINE void split_several(ScoreSpace& space, const Queries& queries, std::span<Split> splits) {
  const Training& training = space.training;
  for (const Split& each : splits) {
    hwy::Prefetch(each.node->rows);
    hwy::Prefetch(each.node->words);
    hwy::Prefetch(training.sorted(each.choice->column) + each.choice->rank);
    prefetch_ranks(training, each.choice->column);
  }
  std::uint32_t first_right[splits_at_once];
  for (std::size_t i = 0; i < splits.size(); ++i) {
    const Split& each = splits[i];
    const std::uint32_t column = each.choice->column;
    first_right[i] = with_ranks(training, [&](const auto* ranks) HWY_ATTR {
      return split_rows(ranks + column * training.rows(), each, space.keys.as<Row>());
    });
    hwy::Prefetch(training.sorted(column) + first_right[i]);
    for (const QueryWord word : each.node->word_span().first(HWY_MIN(each.node->word_count, 48))) {
      hwy::Prefetch(&queries.codes(column)[word.index].high);
      hwy::Prefetch(&queries.codes(column)[word.index].low);
    }
  }
  Threshold thresholds[splits_at_once];
  for (std::size_t i = 0; i < splits.size(); ++i) {
    const Split& each = splits[i];
    const double low = training.sorted(each.choice->column)[each.choice->rank];
    const double high = training.sorted(each.choice->column)[first_right[i]];
    const double value = threshold_between(low, high);
    thresholds[i] = {value, queries.code(each.choice->column, value)};
    for (const std::size_t side : {0, 1}) {
      each.room.nodes[side].seed = child_seed(each.node->seed, side);
      each.room.nodes[side].tree = each.node->tree;
    }
  }
  for (std::size_t i = 0; i < splits.size(); ++i) split_queries(queries, splits[i], thresholds[i]);
}

void split(ScoreSpace& space, const Queries& queries, std::span<Split> splits) {
  for (std::size_t first = 0; first < splits.size(); first += splits_at_once) {
    split_several(space, queries,
                  splits.subspan(first, HWY_MIN(splits_at_once, splits.size() - first)));
  }
}
