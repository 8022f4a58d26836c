// Finding the few splits between two classes that could be the best. Part of kernels.cpp.
//
// Take a split as a point: the weights of the two classes on its left. The gain is a convex
// function of that point, and strictly so wherever it is not 0. So the best split is a vertex of
// the points' convex hull, which runs from the empty side to the whole node.
//
// Give each point a height, by any linear function that rises with one class and falls with the
// other. A vertex is then a record: higher, or lower, than all points before it or than all after
// it. Nor can the very next row break that record, since that point would lie straight beyond it.
//
// Some records are no vertices, and one could win by the entropies' rounding alone. So which points
// are records must not depend on the other lanes. (A short lane may list its whole node, for no
// gain.)

/// Follows the heights of the points in each lane, from either end.
template <class D>
class Records {
 public:
  explicit HWY_INLINE Records(hn::Vec<D> start) : highest_(start), lowest_(start) {}

  /// Says where the point before this one was a record that this one does not break.
  HWY_INLINE hn::Mask<D> next(hn::Vec<D> height) {
    const auto is_highest = hn::Gt(height, highest_);
    const auto is_lowest = hn::Lt(height, lowest_);
    const auto stands =
        hn::Or(hn::AndNot(is_highest, was_highest_), hn::AndNot(is_lowest, was_lowest_));
    highest_ = hn::Max(highest_, height);
    lowest_ = hn::Min(lowest_, height);
    was_highest_ = is_highest;
    was_lowest_ = is_lowest;
    return stands;
  }

  HWY_INLINE hn::Mask<D> last() const { return hn::Or(was_highest_, was_lowest_); }

 private:
  hn::Vec<D> highest_;
  hn::Vec<D> lowest_;
  hn::Mask<D> was_highest_ = hn::FirstN(D(), 0);
  hn::Mask<D> was_lowest_ = hn::FirstN(D(), 0);
};

/// What a unit of weight of each class adds to the height, or takes from it.
template <class Key>
struct Slopes {
  KeyVector<Key> rise;
  KeyVector<Key> fall;
};

/// Records are fewest if the whole node is as high as the empty side. These come as near to that as
/// they can while every height, at most positives * rise or negatives * fall, fits a signed key.
template <class Key>
HWY_INLINE Slopes<Key> slopes_of(const Batch<Key>& batch) {
  constexpr KeyTag<Key> each;
  auto weight = hn::Load(each, batch.weights);
  auto fall = hn::Load(each, batch.positives);
  auto rise = hn::Sub(weight, fall);
  const auto light = hn::Set(each, std::numeric_limits<Key>::max() >> 4 * sizeof(Key));
  for (auto heavy = hn::Gt(weight, light); !hn::AllFalse(each, heavy);
       heavy = hn::Gt(weight, light)) {
    weight = hn::ShiftRight<1>(weight);
    rise = hn::IfThenElse(heavy, hn::ShiftRight<2>(rise), rise);
    fall = hn::IfThenElse(heavy, hn::ShiftRight<2>(fall), fall);
  }
  return {hn::Max(rise, hn::Set(each, 1)), hn::Max(fall, hn::Set(each, 1))};
}

/// Appends `first` plus the number of each lane under the mask, and may write a vector past them.
template <class D>
HWY_INLINE std::uint32_t* list_lanes(D each, hn::Mask<D> mask, std::size_t first,
                                     std::uint32_t* list) {
  const std::uint64_t bits = bits_of(each, mask);
  for (std::size_t part = 0; part < hn::MaxLanes(each); part += lanes) {
    const std::uint64_t some = (bits >> part) & ((1U << lanes) - 1);
    const Vector firsts = hn::Set(tag, static_cast<std::uint32_t>(first + part));
    hn::StoreU(hn::Add(firsts, marked_lanes(tag, some)), tag, list);
    list += hwy::PopCount(some);
  }
  return list;
}

/// Fills in the weights left of every split, and lists the records as indices into the keys, from
/// the last row to the first.
template <class Key>
HWY_INLINE std::span<const std::uint32_t> list_records(const Batch<Key>& batch, ScoreSpace& space) {
  constexpr KeyTag<Key> each;
  using High = hn::RebindToSigned<KeyTag<Key>>;
  constexpr High high;
  const Key* keys = batch.keys;
  Key* HWY_RESTRICT lefts = space.left.as<Key>();
  Key* HWY_RESTRICT left_positives = space.left_positive.as<Key>();
  auto* HWY_RESTRICT heights = space.heights.as<std::make_signed_t<Key>>();
  auto* HWY_RESTRICT stood = space.stood.as<std::make_signed_t<Key>>();
  const std::size_t end = (batch.longest - 1) * batch.lanes;

  const Slopes<Key> slopes = slopes_of(batch);
  const auto both = hn::Add(slopes.rise, slopes.fall);
  const auto height_of = [&](KeyVector<Key> all, KeyVector<Key> positive) HWY_ATTR {
    return hn::BitCast(high, hn::Sub(hn::Mul(positive, both), hn::Mul(all, slopes.fall)));
  };
  const auto whole = height_of(hn::Load(each, batch.weights), hn::Load(each, batch.positives));

  auto left = hn::Zero(each);
  auto left_positive = hn::Zero(each);
  auto rank = batch.ranks_of(hn::Load(each, keys));
  Records<High> rising(hn::Zero(high));
  for (std::size_t at = 0; at < end; at += batch.lanes) {
    const auto key = hn::Load(each, keys + at);
    left = hn::Add(left, batch.weights_of(key));
    left_positive = hn::Add(left_positive, batch.positives_of(key));
    hn::Store(left, each, lefts + at);
    hn::Store(left_positive, each, left_positives + at);
    // Between equal ranks there is no split. It takes the starting height, which is no record.
    const auto next_rank = batch.ranks_of(hn::Load(each, keys + at + batch.lanes));
    const auto tied = hn::RebindMask(high, hn::Eq(rank, next_rank));
    rank = next_rank;
    const auto height = height_of(left, left_positive);
    hn::Store(hn::IfThenElse(tied, whole, height), high, heights + at);
    hn::Store(hn::VecFromMask(high, rising.next(hn::IfThenZeroElse(tied, height))), high,
              stood + at);
  }
  hn::Store(hn::VecFromMask(high, rising.next(whole)), high, stood + end);

  std::uint32_t* const records = space.records.as<std::uint32_t>();
  std::uint32_t* next = records;
  Records<High> falling(whole);
  falling.next(hn::Load(high, heights + end - batch.lanes));
  const auto list = [&](auto stands, std::size_t at) HWY_ATTR {
    const auto stood_rising = hn::MaskFromVec(hn::Load(high, stood + at + batch.lanes));
    next = list_lanes(high, hn::Or(stands, stood_rising), at, next);
  };
  for (std::size_t at = end - batch.lanes; at > 0; at -= batch.lanes) {
    list(falling.next(hn::Load(high, heights + at - batch.lanes)), at);
  }
  list(falling.last(), 0);
  return {records, next};
}
