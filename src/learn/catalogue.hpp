// The classifiers and the reductions. Each is a file that defines one function, listed below.
#pragma once

#include "learn/arrays.hpp"
#include "learn/lesson.hpp"

namespace modalfront::learn {

/// What a classifier has learned. It numbers columns by their places in the subset.
class Model::Fitted {
 public:
  virtual ~Fitted() = default;
  virtual Votes vote(Exam& exam) const = 0;
  virtual void save(Arrays& arrays) const = 0;
};
using Fitted = Model::Fitted;

/// What a reduction has learned.
class Reducer {
 public:
  virtual ~Reducer() = default;
  /// How many columns it makes.
  virtual std::size_t width() const = 0;
  virtual Eigen::MatrixXd apply(const Exam& exam) const = 0;
  virtual void save(Arrays& arrays) const = 0;
};

struct Limits {
  std::size_t rows = max_rows;
  std::size_t columns = max_columns;
  std::size_t fewer = max_rows;  ///< Of rows and columns, whichever are fewer.

  bool allow(std::size_t row_count, std::size_t column_count) const {
    return row_count <= rows && column_count <= columns &&
           std::min(row_count, column_count) <= fewer;
  }
};

struct Classifier {
  std::string_view name;
  std::unique_ptr<Fitted> (*fit)(Lesson& lesson);
  std::unique_ptr<Fitted> (*load)(const Arrays& arrays, std::size_t columns, std::size_t classes);
  Limits limits{};
  std::size_t bytes_per_pair = 0;  ///< Of training rows.
};

struct Reduction {
  std::string_view name;
  std::unique_ptr<Reducer> (*fit)(Lesson& lesson);
  std::unique_ptr<Reducer> (*load)(const Arrays& arrays, std::size_t columns);
  Limits limits{};
  Limits cheap{};         ///< "auto" tries it only within these.
  bool one_unit = false;  ///< Whether its columns are in one unit, the widest first.
};

/// Of two that do equally well, "auto" prefers the earlier.
#define MODALFRONT_CLASSIFIERS(X) \
  X(svm)                          \
  X(linear_svm)                   \
  X(forest)                       \
  X(knn)                          \
  X(naive_bayes)                  \
  X(mlp)                          \
  X(one_nn)                       \
  X(kernel_bayes)                 \
  X(tree)                         \
  X(adaboost)                     \
  X(bagging)

#define MODALFRONT_DECLARE(name) Classifier name##_classifier();
MODALFRONT_CLASSIFIERS(MODALFRONT_DECLARE)
#undef MODALFRONT_DECLARE

Reduction pca_reduction();
Reduction genetic_reduction();
Reduction exhaustive_reduction();

inline constexpr std::string_view forest_name = "forest";

std::span<const Classifier> classifiers();
std::span<const Reduction> reductions();

/// A classifier, perhaps after a reduction.
struct Recipe {
  const Classifier* classifier = nullptr;  ///< Null stands for "auto".
  const Reduction* reduction = nullptr;

  static std::optional<Recipe> named(std::string_view name);
  std::string name() const;
  /// Throws an InputError that states the limit, if one is passed.
  void check_limits(std::size_t rows, std::size_t columns) const;
  std::size_t working_bytes(std::size_t rows, std::size_t columns) const;
};

}  // namespace modalfront::learn
