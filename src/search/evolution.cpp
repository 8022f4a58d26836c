#include "modalfront/search/evolution.hpp"

#include <algorithm>
#include <bit>
#include <stdexcept>
#include <utility>

#include "modalfront/search/survival.hpp"
#include "search/breeder.hpp"

namespace modalfront::search {
namespace {

/// Among few columns there may be no new subset left.
constexpr int most_redraws = 100;
/// The rest of the error that members survive by is the counted one, by which fronts are judged.
constexpr double graded_weight = 0.85;

std::unique_ptr<Breeder> breeder_for(const Space& space, const Options& options) {
  const bool is_selection = options.method == Method::selection;
  if (space.inside.empty() || space.outside.empty() != is_selection || options.population < 2) {
    throw std::invalid_argument(
        "a search needs at least two subsets and columns inside its group; it needs columns "
        "outside too, unless it is a selection");
  }
  if (options.method == Method::published) return published_breeder(space, options);
  return is_selection ? selection_breeder(space, options) : grouped_breeder(space, options);
}

}  // namespace

Evolution::Evolution(const Space& space, const Options& options)
    : options_(options),
      group_(space.columns, space.inside),
      breeder_(breeder_for(space, options)) {
  for (const std::uint32_t column : space.always) group_.set(column);
  if (!is_published()) {
    const std::size_t evaluations = std::size_t{options.population} + options.generations;
    state_.tried.resize(std::bit_ceil(std::min<std::size_t>(4 * evaluations, 65'536)));
  }
  if (options.method == Method::grouped) state_.effects = Effects(space);
  Random random(options.seed);
  for (Bitset& subset : breeder_->first_subsets(options.population, state_.effects, random)) {
    note_if_new(subset);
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
  Offspring offspring;
  int redraws = 0;
  do {
    offspring = breeder_->offspring(state_, standings_, random);
  } while (!note_if_new(offspring.subset) && ++redraws <= most_redraws);
  members.emplace_back().subset = std::move(offspring.subset);
  evaluate(members.back(), fitness);
  if (offspring.parent) {
    const Member& parent = members[*offspring.parent];
    state_.effects.observe(parent.subset, members.back().subset,
                           graded_error_of(members.back()) - graded_error_of(parent));
  }
  const auto dropped = static_cast<std::ptrdiff_t>(least_fit(standings_, options_.goal, random));
  members.erase(members.begin() + dropped);
  standings_.erase(standings_.begin() + dropped);
  state_.random = random.state();
}

Objectives Evolution::objectives_of(const Member& member) const {
  return {member.validation.counted.error(options_.measure), breeder_->share_of(member)};
}

double Evolution::graded_error_of(const Member& member) const {
  return member.validation.graded.error(options_.measure);
}

Objectives Evolution::standing_of(const Member& member) const {
  Objectives point = objectives_of(member);
  if (is_published()) return point;
  point.error += graded_weight * (graded_error_of(member) - point.error);
  point.error += breeder_->handicap_of(member);
  return point;
}

bool Evolution::note_if_new(const Bitset& subset) {
  if (state_.tried.empty()) return true;
  const std::uint64_t hash = mix(Bitset::Hash()(subset));
  const auto mark = static_cast<std::uint16_t>((hash >> 48U) | 1U);
  const std::span bucket = std::span(state_.tried).subspan(hash % state_.tried.size() / 4 * 4, 4);
  if (std::ranges::count(bucket, mark) > 0) return false;
  std::shift_right(bucket.begin(), bucket.end(), 1);
  bucket[0] = mark;
  return true;
}

void Evolution::evaluate(Member& member, const Fitness& fitness) {
  member.size = static_cast<std::uint32_t>(member.subset.count());
  member.inside = static_cast<std::uint32_t>(member.subset.count_common(group_));
  member.validation = fitness(member.subset);
  standings_.push_back(standing_of(member));
  if (!is_published()) offer_to_elite(member);
  ++state_.evaluations;
}

void Evolution::offer_to_elite(const Member& member) {
  const auto covers = [&](const Objectives& a, const Objectives& b) {
    return a.error <= b.error &&
           (options_.goal == Goal::most_share ? a.share >= b.share : a.share <= b.share);
  };
  const auto tie_break = [&](const Member& each) {
    return std::pair(graded_error_of(each), each.size);
  };
  const Objectives point = objectives_of(member);
  std::vector<Member>& elite = state_.elite;
  for (const Member& other : elite) {
    const Objectives rival = objectives_of(other);
    if (covers(rival, point) && (!covers(point, rival) || tie_break(other) <= tie_break(member))) {
      return;
    }
  }
  std::erase_if(elite, [&](const Member& other) { return covers(point, objectives_of(other)); });
  const auto place = std::ranges::partition_point(
      elite, [&](const Member& other) { return objectives_of(other).error < point.error; });
  elite.insert(place, member);
}

void Evolution::restore(State state) {
  const auto is_over_columns = [&](const Member& member) {
    return member.subset.size() == group_.size();
  };
  const bool fits = state.members.size() == options_.population &&
                    state.evaluations <= options_.population + options_.generations &&
                    state.tried.size() == state_.tried.size() &&
                    state.effects.size() == state_.effects.size() &&
                    std::ranges::all_of(state.members, is_over_columns) &&
                    std::ranges::all_of(state.elite, is_over_columns);
  if (!fits) throw std::invalid_argument("the checkpoint is of another search");
  state_ = std::move(state);
  standings_.resize(std::min(state_.evaluations, options_.population));
  for (std::size_t i = 0; i < standings_.size(); ++i) {
    standings_[i] = standing_of(state_.members[i]);
  }
}

std::vector<Member> Evolution::front() const {
  if (!is_published()) return state_.elite;
  std::vector<Member> front;
  for (const std::size_t i : non_dominated(standings_, options_.goal)) {
    front.push_back(state_.members[i]);
  }
  return front;
}

std::vector<Objectives> Evolution::objectives() const {
  std::vector<Objectives> points;
  for (const Member& member : front()) points.push_back(objectives_of(member));
  return points;
}

}  // namespace modalfront::search
