// Ten C4.5 trees, each on a bootstrap (Breiman, 1996).
#include "learn/bootstrap.hpp"
#include "learn/c45.hpp"

namespace modalfront::learn {
namespace {

std::unique_ptr<Fitted> fit_bagging(Lesson& lesson) {
  C45 c45(lesson);
  auto trees = std::make_unique<Trees>(lesson.training.classes());
  for (std::uint32_t bag = 0; bag < 10; ++bag) {
    const Seed seed = derive(lesson.options.seed, "bagging", bag);
    trees->add(c45.grow(bootstrap_rows(lesson.training, seed)), c45.columns());
  }
  return trees;
}

}  // namespace

Classifier bagging_classifier() { return {"bagging", fit_bagging, Trees::load}; }

}  // namespace modalfront::learn
