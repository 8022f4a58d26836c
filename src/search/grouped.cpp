#include <algorithm>

#include "search/breeder.hpp"
#include "search/pool.hpp"

namespace modalfront::search {
namespace {

/// A pure subset has only columns of its own side, and no foreign ones.
class GroupedBreeder final : public Breeder {
 public:
  GroupedBreeder(const Space& space, Goal goal, Seed seed)
      : nothing_(space.columns),
        own_(space, goal == Goal::most_share ? space.inside : space.outside, seed),
        foreign_(space, goal == Goal::most_share ? space.outside : space.inside, seed) {}

  /// Every fourth is pure.
  std::vector<Bitset> first_subsets(std::size_t count, Random& random) const override {
    std::vector<Bitset> subsets(count, nothing_);
    for (std::size_t i = 0; i < count; ++i) {
      own_.change(subsets[i], 1 + random.below(own_.size()), 0, Pick::mild, random);
      if (i % 4 == 0) continue;
      const std::size_t foreign = log_uniform(1, foreign_.size() / 2 + 1, random);
      foreign_.change(subsets[i], foreign, 0, Pick::strong, random);
    }
    return subsets;
  }

  Bitset offspring(const State& state, Random& random) const override {
    const auto any_member = [&]() -> const Bitset& {
      return state.members[random.below(state.members.size())].subset;
    };
    Bitset subset = random.below(2) == 0 ? any_member() : best_at_any_purity(state, random);
    const bool is_guided = random.below(10) < 7;
    const Pick foreign_pick = is_guided ? Pick::strong : Pick::blind;
    const std::size_t percent = random.below(100);
    if (percent < 12) {
      foreign_.copy(subset, any_member());
    } else if (percent < 20) {
      foreign_.copy(subset, nothing_);
    } else if (percent < 45) {
      leap_in_share(subset, foreign_pick, random);
    } else if (percent < 72) {
      own_.walk(subset, 1, is_guided ? Pick::mild : Pick::blind, random);
    } else {
      foreign_.walk(subset, 0, foreign_pick, random);
    }
    return subset;
  }

 private:
  /// So a point of the front is drawn as often as the hypervolume depends on its error.
  const Bitset& best_at_any_purity(const State& state, Random& random) const {
    const double purity = random.uniform();
    return std::ranges::partition_point(state.elite,
                                        [&](const Member& member) {
                                          return static_cast<double>(own_.count_in(member.subset)) <
                                                 purity * member.size;
                                        })
        ->subset;
  }

  void leap_in_share(Bitset& subset, Pick pick, Random& random) const {
    const std::size_t count = foreign_.count_in(subset);
    const std::size_t wanted =
        log_uniform(count / 3, count == 0 ? own_.count_in(subset) / 4 : 2 * count, random);
    const std::size_t kept = std::min(wanted, count);
    foreign_.change(subset, wanted - kept, count - kept, pick, random);
  }

  Bitset nothing_;
  Pool own_;
  Pool foreign_;
};

}  // namespace

std::unique_ptr<Breeder> grouped_breeder(const Space& space, const Options& options) {
  return std::make_unique<GroupedBreeder>(space, options.goal, options.seed);
}

}  // namespace modalfront::search
