#include "learn/trials.hpp"

namespace modalfront::learn {
namespace {

/// A reduction's columns are new for each subset, so there is nothing to reuse.
ClassifierOptions without_reuse(ClassifierOptions options) {
  options.reuse_bytes = 0;
  return options;
}

}  // namespace

Reduced::Reduced(Lesson& lesson, const Reduction& reduction)
    : reducer(reduction.fit(lesson)),
      training(reducer->apply(Exam(Queries(lesson.values()))),
               {lesson.training.labels().begin(), lesson.training.labels().end()},
               lesson.training.classes(), lesson.blocks()) {}

struct Trials::Branch {
  Branch(Lesson& lesson, const Exam& exam, const Reduction& reduction)
      : reduced(lesson, reduction),
        queries(reduced.reducer->apply(exam)),
        trials(reduced.training, queries, without_reuse(lesson.options), reduction.one_unit) {}

  Reduced reduced;
  Queries queries;
  Trials trials;
};

Trials::Trials(const Training& training, const Queries& queries, const ClassifierOptions& options,
               bool one_unit)
    : lesson_(training, options, one_unit), exam_(queries, options.reuse_bytes) {
  if (queries.columns() != training.columns()) {
    throw std::invalid_argument("training rows and queries need the same columns");
  }
}

Trials::~Trials() = default;

void Trials::select(const Bitset& subset) {
  lesson_.subset = exam_.subset = subset;
  branches_.clear();
}

const Votes& Trials::vote(const Recipe& recipe) {
  if (recipe.reduction != nullptr) {
    auto& branch = branches_[recipe.reduction->name];
    if (!branch) branch = std::make_unique<Branch>(lesson_, exam_, *recipe.reduction);
    return branch->trials.vote({recipe.classifier});
  }
  if (recipe.classifier->name != forest_name)
    return votes_ = recipe.classifier->fit(lesson_)->vote(exam_);
  if (!forest_) {
    const ClassifierOptions& options = lesson_.options;
    forest_.emplace(lesson_.training, exam_.queries,
                    ForestOptions{options.seed, options.trees, options.reuse_bytes});
  }
  return forest_->vote(lesson_.subset);
}

}  // namespace modalfront::learn
