#include "store/shapes.hpp"

#include <algorithm>

#include "modalfront/study/combinations.hpp"

namespace modalfront::store {

Shapes::Shapes(const study::Design& design) : columns_(design.outline.columns.size()) {
  for (const study::Study& study : design.experiment.studies) {
    if (is_search(study)) continue;
    OfStudy& shape = studies_[study.name];
    shape.sets = study::Combinations(design, study).sets().size();
    const study::Folding& folding = cross_validation_of(design, study.name);
    for (const std::vector<std::uint32_t>& folds : folding.folds) {
      std::vector<std::size_t>& sizes = shape.fold_sizes.emplace_back(folding.fold_count);
      for (const std::uint32_t fold : folds) ++sizes[fold];
    }
  }
  if (studies_.empty()) return;
  for (const study::Level& level : study::levels_of(design.outline)) {
    level_sizes_[level.name] = level.classes.size();
  }
}

bool Shapes::fit(const study::Result& result) const {
  const study::Task& task = result.task;
  if (!predicts(task.kind)) {
    return task.kind != study::TaskKind::run ||
           std::ranges::all_of(result.front, [&](const study::Point& point) {
             return point.subset.size() == columns_ &&
                    point.subset.words().size() == (columns_ + 63) / 64;
           });
  }
  const OfStudy& shape = studies_.at(task.study);
  const bool binary = task.kind == study::TaskKind::verdict;
  const std::size_t classes = binary ? 2 : level_sizes_.at(task.class_name);
  const std::size_t items = shape.fold_sizes[task.repetition - 1][task.split - 1];
  return result.predictions.size() == (binary ? shape.sets : 1) &&
         std::ranges::all_of(result.predictions, [&](const study::Prediction& prediction) {
           return prediction.labels.size() == items &&
                  std::ranges::max(prediction.labels) < classes;
         });
}

}  // namespace modalfront::store
