// Sorting every lane of an array of vectors at once, without a branch on the data. Up to 32 rows go
// through Batcher's odd-even network in registers; longer arrays are joined by bitonic merges.
// O(n log^2 n) vector operations. Part of kernels.cpp.

struct Network {
  std::array<std::array<std::uint8_t, 2>, 192> pairs{};
  std::size_t size = 0;

  constexpr void add(std::size_t low, std::size_t high) {
    pairs[size++] = {static_cast<std::uint8_t>(low), static_cast<std::uint8_t>(high)};
  }
};

/// Sorts n rows. Comparators come depth first, which keeps few vectors in use at a time.
struct OddEven : Network {
  explicit constexpr OddEven(std::size_t n) : rows(n) { sort(0, std::bit_ceil(n)); }

  constexpr void sort(std::size_t first, std::size_t count) {
    if (count < 2) return;
    sort(first, count / 2);
    sort(first + count / 2, count / 2);
    merge(first, count, 1);
  }

  constexpr void merge(std::size_t first, std::size_t count, std::size_t step) {
    if (2 * step >= count) {
      if (first + step < rows) add(first, first + step);
      return;
    }
    merge(first, count, 2 * step);
    merge(first + step, count, 2 * step);
    for (std::size_t i = first + step; i + step < std::min(rows, first + count); i += 2 * step) {
      add(i, i + step);
    }
  }

  std::size_t rows;
};

/// Sorts n rows that rise and then fall, or fall and then rise; n is a power of two.
struct Bitonic : Network {
  explicit constexpr Bitonic(std::size_t n) {
    for (std::size_t step = n / 2; step > 0; step /= 2) {
      for (std::size_t i = 0; i < n; ++i) {
        if ((i & step) == 0) add(i, i + step);
      }
    }
  }
};

template <class Kind, std::size_t n>
constexpr Kind network(n);

template <class V>
HWY_INLINE void order_pair(V& low, V& high) {
  const V least = hn::Min(low, high);
  high = hn::Max(low, high);
  low = least;
}

template <class Key>
HWY_INLINE void order_rows(Key* keys, std::size_t low_row, std::size_t high_row) {
  KeyVector<Key> low = hn::Load(KeyTag<Key>(), keys + low_row * key_lanes<Key>);
  KeyVector<Key> high = hn::Load(KeyTag<Key>(), keys + high_row * key_lanes<Key>);
  order_pair(low, high);
  hn::Store(low, KeyTag<Key>(), keys + low_row * key_lanes<Key>);
  hn::Store(high, KeyTag<Key>(), keys + high_row * key_lanes<Key>);
}

template <class Kind, class Key, std::size_t... row, std::size_t... pair>
HWY_INLINE void run_unrolled(Key* keys, std::size_t stride, std::index_sequence<row...>,
                             std::index_sequence<pair...>) {
  constexpr const auto& pairs = network<Kind, sizeof...(row)>.pairs;
  KeyVector<Key> held[] = {hn::Load(KeyTag<Key>(), keys + row * stride * key_lanes<Key>)...};
  (order_pair(held[pairs[pair][0]], held[pairs[pair][1]]), ...);
  (hn::Store(held[row], KeyTag<Key>(), keys + row * stride * key_lanes<Key>), ...);
}

/// Runs a network on n rows that lie `stride` apart.
template <class Kind, std::size_t n, class Key>
HWY_INLINE void run_network(Key* keys, std::size_t stride = 1) {
  run_unrolled<Kind>(keys, stride, std::make_index_sequence<n>(),
                     std::make_index_sequence<network<Kind, n>.size>());
}

/// The first log2(parts) stages of a bitonic merge of `size` rows, in one pass over them.
template <std::size_t parts, class Key>
HWY_INLINE std::size_t divide_bitonic(Key* keys, std::size_t size) {
  for (std::size_t i = 0; i < size / parts; ++i) {
    run_network<Bitonic, parts>(keys + i * key_lanes<Key>, size / parts);
  }
  return size / parts;
}

/// Sorts the first `count` rows of a bitonic array of `size`, a power of two. The other rows count
/// as infinite, and are not touched.
template <class Key>
void merge_bitonic(Key* keys, std::size_t size, std::size_t count) {
  if (size == 16) return run_network<Bitonic, 16>(keys);
  std::size_t part = size / 2;
  if (count == size && size >= 128) {
    part = divide_bitonic<8>(keys, size);
  } else if (count == size && size == 64) {
    part = divide_bitonic<4>(keys, size);
  } else {
    for (std::size_t i = part; i < count; ++i) order_rows(keys, i - part, i);
  }
  for (std::size_t first = 0; first < count; first += part) {
    merge_bitonic(keys + first * key_lanes<Key>, part, HWY_MIN(part, count - first));
  }
}

/// Sorts `count` rows, a multiple of 4. Infinite rows follow them up to a multiple of 16.
template <class Key>
void sort_lanes(Key* keys, std::size_t count) {
  switch (count) {
    case 4:
      return run_network<OddEven, 4>(keys);
    case 8:
      return run_network<OddEven, 8>(keys);
    case 12:
      return run_network<OddEven, 12>(keys);
    case 16:
      return run_network<OddEven, 16>(keys);
    case 20:
    case 24:
      return run_network<OddEven, 24>(keys);
    case 28:
    case 32:
      return run_network<OddEven, 32>(keys);
    default:
      break;
  }
  const std::size_t half = std::bit_ceil(count) / 2;
  const std::size_t rest = count - half;
  sort_lanes(keys, half);
  sort_lanes(keys + half * key_lanes<Key>, rest);
  for (std::size_t i = 0; i < rest; ++i) order_rows(keys, half - 1 - i, half + i);
  merge_bitonic(keys, half, half);
  const std::size_t padded = hwy::RoundUpTo(rest, 16);
  merge_bitonic(keys + half * key_lanes<Key>, std::bit_ceil(padded), padded);
}
