// Naive Bayes with a kernel density for each column and class (John and Langley, 1995).
//
// A class's Gaussian kernels are as wide as its range over the root of its size. Densities are
// tabulated across each column's range, so voting takes no longer for more training rows.
#include <cmath>

#include "learn/arithmetic.hpp"
#include "learn/bayes.hpp"

namespace modalfront::learn {
namespace {

constexpr std::size_t knots = 2 * panel;

/// A column's knots are evenly spaced from its lowest training value to its highest.
class Grid {
 public:
  Grid(int low, int high)
      : low_(low),
        high_(high),
        factor_((knots - 1.001F) / static_cast<float>(std::max(high - low, 1))) {}

  float knots_per_step() const { return factor_; }

  /// The knot at or below the value, and how far it is from there to the next.
  std::pair<std::size_t, float> place(int step) const {
    const float position =
        static_cast<float>(std::min(std::max(step, low_), high_) - low_) * factor_;
    const int knot = static_cast<int>(position);
    return {knot, position - static_cast<float>(knot)};
  }

 private:
  int low_;
  int high_;
  float factor_;
};

struct KernelBayes : Fitted {
  Votes vote(Exam& exam) const override {
    const std::size_t rows = exam.queries.rows();
    const std::size_t classes = class_sizes.size();
    const Points points = exam.points(scales);
    std::vector<double> logs = log_priors(class_sizes, rows);
    for (std::size_t column = 0; column < scales.size(); ++column) {
      if (lows[column] == highs[column]) continue;
      const Grid grid(lows[column], highs[column]);
      for (std::size_t row = 0; row < rows; ++row) {
        const auto [knot, part] = grid.place(points.column(column)[row]);
        const float* table = &log_densities[column * classes * knots + knot];
        for (std::size_t at = row; at < logs.size(); at += rows, table += knots) {
          logs[at] += table[0] + part * (table[1] - table[0]);
        }
      }
    }
    return votes_by_log_weight(logs, classes);
  }

  void save(Arrays& arrays) const override {
    save_scales(scales, "", arrays);
    arrays["class_sizes"] = array_of(class_sizes);
    arrays["lows"] = array_of(lows);
    arrays["highs"] = array_of(highs);
    arrays["log_densities"] = array_of(log_densities);
  }

  Scales scales;
  std::vector<std::uint32_t> class_sizes;
  std::vector<int> lows;
  std::vector<int> highs;
  std::vector<float> log_densities;  ///< As [column][class][knot].
};

/// Smooths the rows' masses at the knots into a density.
void smooth(std::span<const float> masses, float rows, float least_variance, float* density) {
  const Dense& dense = best_dense();
  const auto has_mass = [](float mass) { return mass > 0; };
  const auto first = std::ranges::find_if(masses, has_mass);
  const auto range =
      static_cast<float>(std::find_if(masses.rbegin(), masses.rend(), has_mass).base() - first - 1);
  const float variance = std::max(range * range / rows, std::max(least_variance, 0.5F));
  std::array<float, 2 * knots> bell{};
  const float factor = -0.5F / variance;
  for (int i = 0; i < std::ssize(bell); ++i) {
    const auto offset = static_cast<float>(i - static_cast<int>(knots));
    bell[i] = offset * offset * factor;
  }
  dense.exponentiate(bell);
  dense.convolve(density, masses, &bell[knots], 1 / (rows * std::sqrt(variance)));
}

std::unique_ptr<Fitted> fit_kernel_bayes(Lesson& lesson) {
  const Sample& sample = *lesson.sample();
  const std::size_t classes = lesson.training.classes();
  auto bayes = std::make_unique<KernelBayes>();
  bayes->scales = scales_of(sample.scales, lesson.subset);
  bayes->class_sizes = lesson.class_sizes();
  bayes->log_densities.resize(bayes->scales.size() * classes * knots, 1);
  float* density = bayes->log_densities.data();
  std::vector<float> masses(classes * knots);
  lesson.subset.for_each([&](std::uint32_t column) {
    const std::span steps(sample.points.column(column), sample.labels.size());
    const auto [low, high] = std::ranges::minmax(steps);
    bayes->lows.push_back(low);
    bayes->highs.push_back(high);
    const Grid grid(low, high);
    std::ranges::fill(masses, 0);
    for (std::size_t row = 0; row < steps.size(); ++row) {
      const auto [knot, part] = grid.place(steps[row]);
      masses[sample.labels[row] * knots + knot] += 1 - part;
      masses[sample.labels[row] * knots + knot + 1] += part;
    }
    const auto rounding =
        static_cast<float>(rounding_variance(lesson, sample.scales[column], column));
    for (std::size_t label = 0; label < classes; ++label, density += knots) {
      if (bayes->class_sizes[label] == 0) continue;
      smooth(std::span(masses).subspan(label * knots, knots),
             static_cast<float>(bayes->class_sizes[label]),
             rounding * grid.knots_per_step() * grid.knots_per_step(), density);
    }
  });
  best_dense().take_logs(bayes->log_densities);
  return bayes;
}

std::unique_ptr<Fitted> load_kernel_bayes(const Arrays& arrays, std::size_t columns,
                                          std::size_t classes) {
  auto bayes = std::make_unique<KernelBayes>();
  bayes->scales = load_scales(arrays, "", columns);
  bayes->class_sizes = load_class_sizes(arrays, classes);
  bayes->lows = read_array<int>(arrays, "lows", columns, -most_steps, most_steps);
  bayes->highs = read_array<int>(arrays, "highs", columns, -most_steps, most_steps);
  if (!std::ranges::equal(bayes->lows, bayes->highs, std::less_equal())) refuse_array("highs");
  bayes->log_densities = read_array<float>(arrays, "log_densities", columns * classes * knots,
                                           -most_weight, most_weight);
  return bayes;
}

}  // namespace

Classifier kernel_bayes_classifier() {
  return {"kernel_bayes", fit_kernel_bayes, load_kernel_bayes, {.columns = 100'000}};
}

}  // namespace modalfront::learn
