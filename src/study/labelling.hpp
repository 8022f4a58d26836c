// What a model is to tell apart, and from which rows it learns that.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "modalfront/study/train.hpp"

namespace modalfront::study {

struct Labelling {
  const data::Class* target = nullptr;  ///< Null: several classes at once.
  std::vector<std::string> classes;
  std::vector<std::uint8_t> labels;  ///< By item of the data set.
};

/// Throws InputError if there is no such class, or without one, if the labels do not allow it.
Labelling make_labelling(const data::Dataset& outline, const std::string& class_name, bool parents);

/// All of the items, or the balanced ones of them.
std::vector<std::uint32_t> choose_rows(const Design& design, const Labelling& labelling,
                                       std::span<const std::uint32_t> items, TrainingRows rows);

/// Some of a plan's columns, with their medians over some training rows.
class Course {
 public:
  /// The plan and the labelling must outlive it.
  Course(const Plan& plan, const Labelling& labelling, std::vector<std::uint32_t> rows,
         std::vector<std::uint32_t> columns);

  std::vector<double> medians() const;
  Eigen::MatrixXd values(const std::vector<std::uint32_t>& items) const;
  learn::Training training() const;

 private:
  const Plan& plan_;
  const Labelling& labelling_;
  data::Split split_;  ///< With training rows only.
  std::vector<std::uint32_t> columns_;
};

struct CrossValidatedError {
  double accuracy = 0;
  double balanced_error = 0;  ///< The mean over classes of the share of their items that is missed.
};

/// Pooled over the data set's folds. Nothing if a fold would leave fewer than two classes to learn.
std::optional<CrossValidatedError> cross_validate(const Plan& plan, const Labelling& labelling,
                                                  TrainingRows rows,
                                                  const std::vector<std::uint32_t>& columns,
                                                  const learn::ClassifierOptions& options);

}  // namespace modalfront::study
