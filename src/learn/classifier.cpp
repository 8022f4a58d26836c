#include "modalfront/learn/classifier.hpp"

#include "learn/trials.hpp"
#include "modalfront/core/error.hpp"

namespace modalfront::learn {
namespace {

Recipe recipe_named(std::string_view name) {
  if (const auto recipe = Recipe::named(name)) return *recipe;
  throw InputError("the classifier must be {}; not '{}'", classifier_choices(), name);
}

/// The recipe to follow for the lesson's subset.
Recipe settle(const Recipe& asked, const Lesson& lesson) {
  const std::size_t columns = lesson.subset.count();
  if (lesson.subset.size() != lesson.training.columns() || columns == 0) {
    throw std::invalid_argument("a subset needs at least one of the training rows' columns");
  }
  asked.check_limits(lesson.training.rows(), columns);
  return asked.classifier != nullptr ? asked : race(lesson);
}

/// A classifier after a reduction.
class Pipeline : public Fitted {
 public:
  Pipeline(std::unique_ptr<Reducer> reducer, std::unique_ptr<Fitted> fitted)
      : reducer_(std::move(reducer)), fitted_(std::move(fitted)) {}

  Votes vote(Exam& exam) const override {
    const Queries queries(reducer_->apply(exam));
    Exam reduced(queries);
    return fitted_->vote(reduced);
  }

  void save(Arrays& arrays) const override {
    reducer_->save(arrays);
    fitted_->save(arrays);
  }

 private:
  std::unique_ptr<Reducer> reducer_;
  std::unique_ptr<Fitted> fitted_;
};

}  // namespace

void check_limits(std::string_view name, std::size_t rows, std::size_t columns) {
  recipe_named(name).check_limits(rows, columns);
}

std::size_t working_bytes(std::string_view name, std::size_t rows, std::size_t columns) {
  return recipe_named(name).working_bytes(rows, columns);
}

class Voter::Engine {
 public:
  Trials trials;
  Recipe asked;
  Recipe chosen = asked;
};

Voter::Voter(const Training& training, const Queries& queries, const ClassifierOptions& options)
    : engine_(new Engine{{training, queries, options}, recipe_named(options.name)}) {
  engine_->asked.check_limits(training.rows(), 1);
}

Voter::~Voter() = default;

const Votes& Voter::vote(const Bitset& subset) {
  engine_->trials.select(subset);
  engine_->chosen = settle(engine_->asked, engine_->trials.lesson());
  return engine_->trials.vote(engine_->chosen);
}

std::string Voter::choice() const { return engine_->chosen.name(); }

Model::Model(const Training& training, const Bitset& subset, const ClassifierOptions& options) {
  Lesson lesson(training, {options.name, options.seed, options.trees});
  lesson.subset = subset;
  const Recipe recipe = settle(recipe_named(options.name), lesson);
  // Going through arrays leaves the other columns behind, and makes a new model like a saved one.
  Arrays arrays{{"shape", array_of(std::array{subset.count(), training.classes()})}};
  if (recipe.reduction == nullptr) {
    recipe.classifier->fit(lesson)->save(arrays);
  } else {
    Reduced reduced(lesson, *recipe.reduction);
    Lesson after(reduced.training, lesson.options, recipe.reduction->one_unit);
    Pipeline(std::move(reduced.reducer), recipe.classifier->fit(after)).save(arrays);
  }
  *this = Model(recipe.name(), arrays);
}

Model::Model(std::string_view name, const Arrays& arrays) : name_(name) {
  const auto recipe = Recipe::named(name);
  if (!recipe || recipe->classifier == nullptr) {
    throw InputError("the model is of an unknown kind, '{}'; a newer modalfront may read it", name);
  }
  const auto shape = read_array<std::size_t>(arrays, "shape", 2, 1, max_columns);
  columns_ = shape[0];
  classes_ = shape[1];
  if (classes_ < 2 || classes_ > max_classes) refuse_array("shape");
  if (recipe->reduction == nullptr) {
    fitted_ = recipe->classifier->load(arrays, columns_, classes_);
  } else {
    auto reducer = recipe->reduction->load(arrays, columns_);
    auto fitted = recipe->classifier->load(arrays, reducer->width(), classes_);
    fitted_ = std::make_shared<Pipeline>(std::move(reducer), std::move(fitted));
  }
}

Arrays Model::arrays() const {
  Arrays arrays{{"shape", array_of(std::array{columns_, classes_})}};
  fitted_->save(arrays);
  return arrays;
}

Votes Model::vote(const Eigen::MatrixXd& values) const {
  if (static_cast<std::size_t>(values.cols()) != columns_) {
    throw std::invalid_argument("a model votes on rows of the columns that it learned from");
  }
  if (values.rows() == 0) return {0, classes_, 1, {}};
  const Queries queries(values);
  Exam exam(queries);
  return fitted_->vote(exam);
}

}  // namespace modalfront::learn
