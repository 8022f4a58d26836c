#include <algorithm>

#include "search/breeder.hpp"
#include "search/pool.hpp"

namespace modalfront::search {
namespace {

class SelectionBreeder final : public Breeder {
 public:
  SelectionBreeder(const Space& space, Seed seed)
      : pool_(space, space.inside, seed),
        always_(space.columns, space.always),
        least_size_(std::max<std::size_t>(1, space.always.size())),
        scale_(space.always.size() + space.inside.size() - least_size_ + 2) {
    for (std::size_t k = 1; k < scale_.size(); ++k) {
      scale_[k] = scale_[k - 1] + 1 / static_cast<double>(k);
    }
  }

  /// The smallest subset, the largest, and log-uniform sizes between.
  std::vector<Bitset> first_subsets(std::size_t count, const Effects& /*effects*/,
                                    Random& random) const override {
    std::vector<Bitset> subsets(count, always_);
    pool_.change(subsets[0], least_size_ - always_.count(), 0, {best_pick}, random);
    pool_.change(subsets[1], pool_.size(), 0, {best_pick}, random);
    for (std::size_t i = 2; i < count; ++i) {
      const std::size_t size = log_uniform(1, pool_.size(), random);
      pool_.change(subsets[i], size, 0, any_pick(random), random);
    }
    return subsets;
  }

  Offspring offspring(const State& state, std::span<const Objectives> /*standings*/,
                      Random& random) const override {
    const std::vector<Member>& parents = random.below(4) == 0 ? state.elite : state.members;
    Bitset subset = parents[random.below(parents.size())].subset;
    const Bitset& mate = state.members[random.below(state.members.size())].subset;
    const std::size_t percent = random.below(100);
    // Lucky small subsets soon dominate all large ones, so two kinds of step make large ones anew.
    if (percent < 10) {
      const std::size_t count = pool_.count_in(subset);
      const std::size_t added = log_uniform(count / 2, 4 * count, random);
      pool_.change(subset, added, 0, any_pick(random), random);
    } else if (percent < 28) {
      mate.for_each([&](std::uint32_t column) { subset.set(column); });
    } else if (percent < 50) {
      pool_.blend(subset, mate, random);
    } else {
      pool_.walk(subset, 0, any_pick(random), random);
    }
    if (subset.count() == 0) pool_.change(subset, 1, 0, any_pick(random), random);
    return {std::move(subset)};
  }

  /// Nearly the logarithm of the size, from 0 to below 1, so that each doubling counts the same.
  double share_of(const Member& member) const override {
    return scale_[member.size - least_size_] / scale_.back();
  }

 private:
  static Picks any_pick(Random& random) { return {random.below(2) == 0 ? keen_pick : mild_pick}; }

  Pool pool_;
  Bitset always_;
  std::size_t least_size_;
  std::vector<double> scale_;  ///< The harmonic numbers.
};

}  // namespace

std::unique_ptr<Breeder> selection_breeder(const Space& space, const Options& options) {
  return std::make_unique<SelectionBreeder>(space, options.seed);
}

}  // namespace modalfront::search
