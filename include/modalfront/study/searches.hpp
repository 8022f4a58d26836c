// From a study and a task to a search.
#pragma once

#include "modalfront/learn/classifier.hpp"
#include "modalfront/search/evolution.hpp"
#include "modalfront/study/design.hpp"

namespace modalfront::study {

/// Only an importance study wants its second objective high.
inline search::Goal goal_of(const Study& study) {
  return study.kind == StudyKind::importance ? search::Goal::most_share : search::Goal::least_share;
}

/// What a run's points were scored with. A model made from `classifier`, a point's subset and
/// `make_problem(plan, split).training` gives that point's validation and test errors.
struct Scoring {
  learn::ClassifierOptions classifier;
  const data::Split& split;  ///< It learns from `split.train`.
};

Scoring scoring_of(const Design& design, const Task& task);

/// Throws an InputError if some search's classifier does not take its rows and columns.
void check_search_limits(const Design& design);

/// The search of a run or a null run, before its first evaluation.
search::Evolution evolution_of(const Design& design, const Task& task,
                               const learn::Training& training);

}  // namespace modalfront::study
