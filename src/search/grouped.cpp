#include <algorithm>

#include "search/breeder.hpp"
#include "search/pool.hpp"

namespace modalfront::search {
namespace {

/// `kept` is the side that a pure subset is made of, and `foreign` the other.
class GroupedBreeder final : public Breeder {
 public:
  GroupedBreeder(const Space& space, Goal goal, Seed seed)
      : columns_(space.columns),
        kept_(space, goal == Goal::most_share ? space.inside : space.outside, seed),
        foreign_(space, goal == Goal::most_share ? space.outside : space.inside, seed),
        least_kept_(std::max<std::size_t>(1, kept_.size() / 5)) {}

  std::vector<Bitset> first_subsets(std::size_t count, Random& random) const override {
    std::vector<Bitset> subsets(count, Bitset(columns_));
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t kept = least_kept_ + random.below(kept_.size() - least_kept_ + 1);
      kept_.change(subsets[i], kept, 0, Pick::mild, random);
      if (i % 4 == 0) continue;
      foreign_.change(subsets[i], log_uniform(1, foreign_.size() / 2 + 1, random), 0, Pick::strong,
                      random);
    }
    return subsets;
  }

  Bitset offspring(const State& state, Random& random) const override {
    const std::vector<Member>& parents = random.below(2) == 0 ? state.elite : state.members;
    Bitset subset = parents[random.below(parents.size())].subset;
    const std::size_t percent = random.below(100);
    if (percent < 15) {
      foreign_.copy(subset, state.members[random.below(state.members.size())].subset);
    } else if (percent < 20) {
      foreign_.copy(subset, Bitset(columns_));
    } else if (percent < 45) {
      leap(subset, random);
    } else if (percent < 67) {
      walk(subset, kept_, least_kept_, Pick::mild, random);
    } else {
      walk(subset, foreign_, 0, Pick::strong, random);
    }
    return subset;
  }

 private:
  static void walk(Bitset& subset, const Pool& side, std::size_t least, Pick pick, Random& random) {
    const std::size_t count = side.count_in(subset);
    const std::size_t step = log_uniform(1, 2 * count / 5, random);
    const std::size_t move = random.below(3);
    const std::size_t added = move == 0 ? 0 : std::min(step, side.size() - count);
    side.change(subset, added, move == 1 ? 0 : std::min(step, count + added - least), pick, random);
  }

  void leap(Bitset& subset, Random& random) const {
    const std::size_t count = foreign_.count_in(subset);
    const std::size_t wanted =
        log_uniform(count / 3, count == 0 ? kept_.count_in(subset) / 4 : 2 * count, random);
    foreign_.change(subset, wanted - std::min(wanted, count), count - std::min(wanted, count),
                    Pick::strong, random);
  }

  std::size_t columns_;
  Pool kept_;
  Pool foreign_;
  std::size_t least_kept_;
};

}  // namespace

std::unique_ptr<Breeder> grouped_breeder(const Space& space, const Options& options) {
  return std::make_unique<GroupedBreeder>(space, options.goal, options.seed);
}

}  // namespace modalfront::search
