// Naive Bayes with a Gaussian for each column and class.
#include "learn/arithmetic.hpp"
#include "learn/bayes.hpp"

namespace modalfront::learn {
namespace {

struct NaiveBayes : Fitted {
  Votes vote(Exam& exam) const override {
    const std::size_t rows = exam.queries.rows();
    const std::size_t classes = class_sizes.size();
    const Points points = exam.points(scales);
    std::vector<float> log_variances = variances;
    const Dense& dense = best_dense();
    dense.take_logs(log_variances);
    std::vector<double> logs = log_priors(class_sizes, rows);
    for (std::size_t column = 0; column < scales.size(); ++column) {
      if (scales[column].factor == 0) continue;
      for (std::size_t label = 0; label < classes; ++label) {
        const std::size_t at = column * classes + label;
        dense.take_squares({&logs[label * rows], rows}, points.column(column), means[at],
                           0.5F / variances[at], 0.5F * log_variances[at]);
      }
    }
    return votes_by_log_weight(logs, classes);
  }

  void save(Arrays& arrays) const override {
    save_scales(scales, "", arrays);
    arrays["class_sizes"] = array_of(class_sizes);
    arrays["means"] = array_of(means);
    arrays["variances"] = array_of(variances);
  }

  Scales scales;
  std::vector<std::uint32_t> class_sizes;
  std::vector<float> means;  ///< In steps, as [column][class].
  std::vector<float> variances;
};

std::unique_ptr<Fitted> fit_naive_bayes(Lesson& lesson) {
  const Sample& sample = *lesson.sample();
  auto bayes = std::make_unique<NaiveBayes>();
  bayes->scales = scales_of(sample.scales, lesson.subset);
  bayes->class_sizes = lesson.class_sizes();
  const auto rows_of = rows_by_class(sample.labels, lesson.training.classes());
  lesson.subset.for_each([&](std::uint32_t column) {
    const std::int16_t* steps = sample.points.column(column);
    const double rounding = rounding_variance(lesson, sample.scales[column], column);
    for (const auto& rows : rows_of) {
      std::int64_t sum = 0;
      std::int64_t squares = 0;
      for (const std::uint32_t row : rows) {
        sum += steps[row];
        squares += steps[row] * steps[row];
      }
      const auto count = static_cast<double>(std::max<std::size_t>(rows.size(), 1));
      const double mean = static_cast<double>(sum) / count;
      bayes->means.push_back(static_cast<float>(mean));
      bayes->variances.push_back(
          static_cast<float>(static_cast<double>(squares) / count - mean * mean + rounding));
    }
  });
  return bayes;
}

std::unique_ptr<Fitted> load_naive_bayes(const Arrays& arrays, std::size_t columns,
                                         std::size_t classes) {
  auto bayes = std::make_unique<NaiveBayes>();
  bayes->scales = load_scales(arrays, "", columns);
  bayes->class_sizes = load_class_sizes(arrays, classes);
  bayes->means = read_array<float>(arrays, "means", columns * classes, -most_steps, most_steps);
  bayes->variances = read_array<float>(arrays, "variances", columns * classes, 0.01, most_weight);
  return bayes;
}

}  // namespace

Classifier naive_bayes_classifier() { return {"naive_bayes", fit_naive_bayes, load_naive_bayes}; }

}  // namespace modalfront::learn
