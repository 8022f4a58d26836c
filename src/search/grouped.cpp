#include <algorithm>
#include <cmath>

#include "search/breeder.hpp"
#include "search/pool.hpp"

namespace modalfront::search {
namespace {

/// Of so many random columns, the one whose guessed effect times `sign` is highest.
Pick by_effect(const Effects& effects, float sign, int rivals) {
  return [&effects, sign, rivals](Candidates& candidates, Random& random) {
    std::size_t best = 0;
    float highest = -INFINITY;
    for (int rival = 0; rival < rivals; ++rival) {
      const std::size_t place = random.below(candidates.size());
      const float guess = sign * effects.guess(candidates[place], random);
      best = guess > highest ? place : best;
      highest = std::max(highest, guess);
    }
    return take_unordered(candidates, best);
  };
}

Picks guided(const Effects& effects, int rivals_to_add) {
  return {by_effect(effects, -1, rivals_to_add), by_effect(effects, 1, 4)};
}

/// A pure subset has only columns of its own side, and no foreign ones.
class GroupedBreeder final : public Breeder {
 public:
  GroupedBreeder(const Space& space, Goal goal, Seed seed)
      : goal_(goal),
        columns_(space.columns),
        own_(space, goal == Goal::most_share ? space.inside : space.outside, seed),
        foreign_(space, goal == Goal::most_share ? space.outside : space.inside, seed) {}

  /// Every fourth is pure.
  std::vector<Bitset> first_subsets(std::size_t count, const Effects& effects,
                                    Random& random) const override {
    std::vector<Bitset> subsets(count, Bitset(columns_));
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t own =
          log_uniform(std::min<std::size_t>(8, own_.size() / 2), own_.size(), random);
      own_.change(subsets[i], own, 0, guided(effects, own_rivals), random);
      if (i % 4 == 0) continue;
      const std::size_t foreign = log_uniform(1, foreign_.size() / 8 + 1, random);
      foreign_.change(subsets[i], foreign, 0, guided(effects, foreign_rivals), random);
    }
    return subsets;
  }

  Offspring offspring(const State& state, std::span<const Objectives> standings,
                      Random& random) const override {
    // Among few columns, the best members soon have no new neighbours.
    const std::size_t parent = random.below(10) == 0 ? random.below(standings.size())
                                                     : best_at_any_purity(standings, random);
    Bitset subset = state.members[parent].subset;
    const bool is_guided = random.below(10) < 7;
    const std::size_t percent = random.below(100);
    if (percent < 4) {
      foreign_.clear(subset);
    } else if (percent < 60) {
      own_.walk(subset, 1, is_guided ? guided(state.effects, own_rivals) : Picks(), random);
    } else {
      foreign_.walk(subset, 0, is_guided ? guided(state.effects, foreign_rivals) : Picks(), random);
    }
    return {std::move(subset), parent};
  }

  /// Small subsets differ most by luck, so their lead on validation is the least likely to last.
  double handicap_of(const Member& member) const override { return 0.1 / std::sqrt(member.size); }

 private:
  static constexpr int own_rivals = 6;
  static constexpr int foreign_rivals = 8;

  /// So a member is drawn as often as the hypervolume depends on its error. One of them is pure.
  std::size_t best_at_any_purity(std::span<const Objectives> standings, Random& random) const {
    const double limit = random.uniform();
    const auto error_within_limit = [&](const Objectives& point) {
      const bool is_within =
          goal_ == Goal::most_share ? point.share >= limit : point.share <= limit;
      return is_within ? point.error : INFINITY;
    };
    return std::ranges::min_element(standings, {}, error_within_limit) - standings.begin();
  }

  Goal goal_;
  std::size_t columns_;
  Pool own_;
  Pool foreign_;
};

}  // namespace

std::unique_ptr<Breeder> grouped_breeder(const Space& space, const Options& options) {
  return std::make_unique<GroupedBreeder>(space, options.goal, options.seed);
}

}  // namespace modalfront::search
