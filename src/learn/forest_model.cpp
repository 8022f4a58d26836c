// The forest with its trees kept. It makes the choices that `Forest` does, with the same chooser.
#include "learn/bootstrap.hpp"
#include "learn/chooser.hpp"
#include "learn/trees.hpp"

namespace modalfront::learn {
namespace {

std::unique_ptr<Fitted> fit_forest(Lesson& lesson) {
  const Training& training = lesson.training;
  const Seed seed = lesson.options.seed;
  check_trees(lesson.options.trees);
  DrawSpace draw_space(training.columns(), seed);
  draw_space.assign(lesson.subset);
  ScoreSpace score_space(training);
  Memo memo(0, draw_space.ring.size);
  Chooser chooser(best_kernels(), draw_space, score_space, memo);
  const Choose choose = [&](auto nodes) { return chooser.choose(nodes); };

  const std::vector<std::uint32_t> columns = lesson.subset.members();
  auto trees = std::make_unique<Trees>(training.classes());
  for (std::uint32_t tree = 0; tree < lesson.options.trees; ++tree) {
    trees->add(grow_tree(training, bootstrap_rows(training, bootstrap_seed(seed, tree)),
                         root_seed(seed, tree), choose),
               columns);
  }
  return trees;
}

}  // namespace

Classifier forest_classifier() { return {forest_name, fit_forest, Trees::load}; }

}  // namespace modalfront::learn
