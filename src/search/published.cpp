#include "search/breeder.hpp"

namespace modalfront::search {
namespace {

class PublishedBreeder final : public Breeder {
 public:
  PublishedBreeder(const Space& space, double strength)
      : space_(space), mutation_(space, strength) {}

  std::vector<Bitset> first_subsets(std::size_t count, const Effects& /*effects*/,
                                    Random& random) const override {
    return first_population(space_, count, random);
  }

  Offspring offspring(const State& state, std::span<const Objectives> /*standings*/,
                      Random& random) const override {
    Bitset subset = state.members[random.below(state.members.size())].subset;
    mutation_.apply(subset, random);
    return {std::move(subset)};
  }

 private:
  Space space_;
  Mutation mutation_;
};

}  // namespace

std::unique_ptr<Breeder> published_breeder(const Space& space, const Options& options) {
  return std::make_unique<PublishedBreeder>(space, options.strength);
}

}  // namespace modalfront::search
