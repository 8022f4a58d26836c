#include "modalfront/search/evolution.hpp"

#include <algorithm>
#include <stdexcept>

#include "modalfront/search/survival.hpp"

namespace modalfront::search {

Evolution::Evolution(const Space& space, const Options& options)
    : options_(options), group_(space.columns, space.inside), mutation_(space, options.strength) {
  if (space.inside.empty() || space.outside.empty() || options.population < 2) {
    throw std::invalid_argument(
        "a search needs columns inside and outside its group, and at least two subsets");
  }
  Random random(options.seed);
  for (Bitset& subset : first_population(space, options.population, random)) {
    state_.members.emplace_back().subset = std::move(subset);
  }
  state_.random = random.state();
}

void Evolution::step(const Fitness& fitness) {
  std::vector<Member>& members = state_.members;
  if (state_.evaluations < options_.population) {
    evaluate(members[state_.evaluations], fitness);
    return;
  }
  Random random(state_.random);
  Member offspring = members[random.below(members.size())];
  mutation_.apply(offspring.subset, random);
  evaluate(offspring, fitness);
  members.push_back(std::move(offspring));
  const auto dropped = static_cast<std::ptrdiff_t>(least_fit(objectives_, options_.goal, random));
  members.erase(members.begin() + dropped);
  objectives_.erase(objectives_.begin() + dropped);
  state_.random = random.state();
}

void Evolution::evaluate(Member& member, const Fitness& fitness) {
  member.size = static_cast<std::uint32_t>(member.subset.count());
  member.inside = static_cast<std::uint32_t>(member.subset.count_common(group_));
  member.validation = fitness(member.subset);
  objectives_.push_back(member.objectives());
  ++state_.evaluations;
}

void Evolution::restore(State state) {
  const bool fits = state.members.size() == options_.population &&
                    state.evaluations <= options_.population + options_.generations &&
                    std::ranges::all_of(state.members, [&](const Member& member) {
                      return member.subset.size() == group_.size();
                    });
  if (!fits) throw std::invalid_argument("the checkpoint is of another search");
  state_ = std::move(state);
  objectives_.resize(std::min(state_.evaluations, options_.population));
  for (std::size_t i = 0; i < objectives_.size(); ++i) {
    objectives_[i] = state_.members[i].objectives();
  }
}

std::vector<Member> Evolution::front() const {
  std::vector<Member> front;
  for (const std::size_t i : non_dominated(objectives_, options_.goal)) {
    front.push_back(state_.members[i]);
  }
  return front;
}

}  // namespace modalfront::search
