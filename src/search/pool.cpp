#include "search/pool.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace modalfront::search {
namespace {

/// The list ends with the best, where taking one out moves the fewest.
std::uint32_t take_kth_best(Candidates& candidates, std::size_t k) {
  const auto chosen = candidates.end() - static_cast<std::ptrdiff_t>(k);
  const std::uint32_t column = *chosen;
  candidates.erase(chosen);
  return column;
}

void flip_some(Bitset& subset, Candidates& candidates, std::size_t count, const Pick& pick,
               Random& random) {
  for (; count > 0 && !candidates.empty(); --count) subset.flip(pick(candidates, random));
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

std::uint32_t take_unordered(Candidates& candidates, std::size_t place) {
  const std::uint32_t column = std::exchange(candidates[place], candidates.back());
  candidates.pop_back();
  return column;
}

std::uint32_t blind_pick(Candidates& candidates, Random& random) {
  return take_unordered(candidates, random.below(candidates.size()));
}

std::uint32_t mild_pick(Candidates& candidates, Random& random) {
  const std::size_t first = random.below(candidates.size());
  return take_kth_best(candidates, 1 + std::min(first, random.below(candidates.size())));
}

std::uint32_t keen_pick(Candidates& candidates, Random& random) {
  return take_kth_best(candidates, log_uniform(1, candidates.size(), random));
}

std::uint32_t best_pick(Candidates& candidates, Random& /*random*/) {
  return take_kth_best(candidates, 1);
}

Pool::Pool(const Space& space, std::span<const std::uint32_t> columns, Seed seed)
    : by_merit_(columns.begin(), columns.end()), mask_(space.columns, columns) {
  Random(derive(seed, "equal merits")).shuffle(by_merit_);
  if (space.merits.empty()) return;
  std::stable_sort(by_merit_.begin(), by_merit_.end(), [&](std::uint32_t a, std::uint32_t b) {
    return space.merits[a] < space.merits[b];
  });
}

void Pool::change(Bitset& subset, std::size_t added, std::size_t dropped, const Picks& picks,
                  Random& random) const {
  // Both lists take every column and keep only their own, since a branch would be a coin toss.
  Candidates absent(size());
  Candidates present(size());
  std::size_t presents = 0;
  for (std::size_t i = 0; i < size(); ++i) {
    const std::uint32_t column = by_merit_[i];
    absent[i - presents] = present[presents] = column;
    presents += subset.test(column) ? 1 : 0;
  }
  present.resize(presents);
  absent.resize(size() - presents);
  flip_some(subset, absent, added, picks.added, random);
  flip_some(subset, present, dropped, picks.dropped, random);
}

void Pool::walk(Bitset& subset, std::size_t least, const Picks& picks, Random& random) const {
  const std::size_t count = count_in(subset);
  const std::size_t step = log_uniform(1, std::max<std::size_t>(2, 3 * count / 4), random);
  const std::size_t move = random.below(3);
  const std::size_t added = move == 0 ? 0 : std::min(step, size() - count);
  change(subset, added, move == 1 ? 0 : std::min(step, count + added - least), picks, random);
}

void Pool::clear(Bitset& subset) const {
  const std::span words = subset.words();
  for (std::size_t w = 0; w < words.size(); ++w) words[w] &= ~mask_.words()[w];
}

void Pool::blend(Bitset& subset, const Bitset& donor, Random& random) const {
  const std::span words = subset.words();
  for (std::size_t w = 0; w < words.size(); ++w) {
    words[w] ^= (words[w] ^ donor.words()[w]) & mask_.words()[w] & random.next();
  }
}

}  // namespace modalfront::search
