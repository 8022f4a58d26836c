#include "modalfront/search/mutation.hpp"

#include <algorithm>
#include <functional>
#include <iterator>

namespace modalfront::search {
namespace {

void select_at_rate(Bitset& subset, std::span<const std::uint32_t> columns, double rate,
                    Random& random) {
  for (const std::uint32_t column : columns) {
    if (random.uniform() < rate) subset.set(column);
  }
}

void fill_if_empty(Bitset& subset, std::span<const std::uint32_t> columns, Random& random) {
  if (std::ranges::all_of(subset.words(), std::logical_not())) {
    subset.set(columns[random.below(columns.size())]);
  }
}

Bitset subset_with_share(const Space& space, double share, Random& random) {
  const double inside = share / static_cast<double>(space.inside.size());
  const double outside = (1 - share) / static_cast<double>(space.outside.size());
  const double scale = 0.5 / std::max(inside, outside);
  Bitset subset(space.columns);
  select_at_rate(subset, space.inside, inside * scale, random);
  select_at_rate(subset, space.outside, outside * scale, random);
  fill_if_empty(subset, share >= 0.5 ? space.inside : space.outside, random);
  return subset;
}

}  // namespace

std::vector<Bitset> first_population(const Space& space, std::size_t count, Random& random) {
  const std::size_t tenth = std::max<std::size_t>(1, (count + 5) / 10);
  std::vector<Bitset> subsets;
  subsets.reserve(count);
  for (std::size_t i = 0; i < count; ++i) {
    const double share = i < tenth ? 1 : i < 2 * tenth ? 0 : random.uniform();
    subsets.push_back(subset_with_share(space, share, random));
  }
  return subsets;
}

Mutation::Mutation(const Space& space, double strength) {
  std::ranges::merge(space.inside, space.outside, std::back_inserter(eligible_));
  const double stays = 1 - std::min(1.0, strength / static_cast<double>(eligible_.size()));
  // Uniform draws come in steps of 2^-53, so longer runs cannot be told apart.
  for (double all_stay = stays; all_stay >= 0x1p-53 && unflipped_.size() < eligible_.size();
       all_stay *= stays) {
    unflipped_.push_back(all_stay);
  }
  unflipped_.push_back(0);
  std::uint32_t above = 0;
  for (std::size_t part = guide_.size(); part > 0; --part) {
    while (unflipped_[above] * static_cast<double>(guide_.size()) >= static_cast<double>(part))
      ++above;
    guide_[part - 1] = above;
  }
}

void Mutation::apply(Bitset& subset, Random& random) const {
  for (std::size_t bit = 0;; ++bit) {
    const double draw = random.uniform();
    std::size_t skipped =
        guide_[static_cast<std::size_t>(draw * static_cast<double>(guide_.size()))];
    while (unflipped_[skipped] > draw) ++skipped;
    bit += skipped;
    if (bit >= eligible_.size()) break;
    subset.flip(eligible_[bit]);
  }
  fill_if_empty(subset, eligible_, random);
}

double default_strength(const Space& space) {
  return std::max(1.0, 0.023 * static_cast<double>(space.inside.size() + space.outside.size()));
}

}  // namespace modalfront::search
