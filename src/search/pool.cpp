#include "search/pool.hpp"

#include <algorithm>
#include <bit>

namespace modalfront::search {
namespace {

std::size_t draw_place(std::size_t count, Pick pick, Random& random) {
  if (pick == Pick::best) return 0;
  if (pick == Pick::keen) return log_uniform(1, count, random) - 1;
  std::size_t place = random.below(count);
  for (int rivals = pick == Pick::strong ? 3 : pick == Pick::mild ? 1 : 0; rivals > 0; --rivals) {
    place = std::min(place, random.below(count));
  }
  return place;
}

/// `candidates` ends with the most favoured, where taking one out moves the fewest.
void flip_some(Bitset& subset, std::vector<std::uint32_t>& candidates, std::size_t count, Pick pick,
               Random& random) {
  for (; count > 0 && !candidates.empty(); --count) {
    const auto chosen = candidates.end() - 1 -
                        static_cast<std::ptrdiff_t>(draw_place(candidates.size(), pick, random));
    subset.flip(*chosen);
    candidates.erase(chosen);
  }
}

}  // namespace

// By rejection within octaves, since a logarithm would differ between maths libraries.
std::size_t log_uniform(std::size_t least, std::size_t most, Random& random) {
  least = std::max<std::size_t>(1, least);
  while (most > least) {
    const std::size_t octave = least << random.below(std::bit_width(most / least));
    const std::size_t number = octave + random.below(octave);
    if (number <= most && random.below(number) < octave) return number;
  }
  return least;
}

Pool::Pool(const Space& space, std::span<const std::uint32_t> columns, Seed seed)
    : by_merit_(columns.begin(), columns.end()), mask_(space.columns, columns) {
  Random(derive(seed, "equal merits")).shuffle(by_merit_);
  if (space.merits.empty()) return;
  std::stable_sort(by_merit_.begin(), by_merit_.end(), [&](std::uint32_t a, std::uint32_t b) {
    return space.merits[a] > space.merits[b];
  });
}

void Pool::change(Bitset& subset, std::size_t added, std::size_t dropped, Pick pick,
                  Random& random) const {
  // Both lists take every column and keep only their own, since a branch would be a coin toss.
  std::vector<std::uint32_t> absent(size());
  std::vector<std::uint32_t> present(size());
  std::size_t presents = 0;
  for (std::size_t i = 0; i < size(); ++i) {
    const std::uint32_t column = by_merit_[i];
    absent[i - presents] = present[presents] = column;
    presents += subset.test(column) ? 1 : 0;
  }
  present.resize(presents);
  absent.resize(size() - presents);
  std::ranges::reverse(absent);
  flip_some(subset, absent, added, pick, random);
  flip_some(subset, present, dropped, Pick::blind, random);
}

void Pool::walk(Bitset& subset, std::size_t least, Pick pick, Random& random) const {
  const std::size_t count = count_in(subset);
  const std::size_t step = log_uniform(1, 3 * count / 4, random);
  const std::size_t move = random.below(3);
  const std::size_t added = move == 0 ? 0 : std::min(step, size() - count);
  change(subset, added, move == 1 ? 0 : std::min(step, count + added - least), pick, random);
}

void Pool::copy(Bitset& subset, const Bitset& donor) const {
  const std::span words = subset.words();
  for (std::size_t w = 0; w < words.size(); ++w) {
    words[w] ^= (words[w] ^ donor.words()[w]) & mask_.words()[w];
  }
}

void Pool::blend(Bitset& subset, const Bitset& donor, Random& random) const {
  const std::span words = subset.words();
  for (std::size_t w = 0; w < words.size(); ++w) {
    words[w] ^= (words[w] ^ donor.words()[w]) & mask_.words()[w] & random.next();
  }
}

}  // namespace modalfront::search
