// Wilcoxon tests between the groups of a study.
#include <algorithm>

#include "modalfront/stats/adjust.hpp"
#include "modalfront/stats/ranks.hpp"
#include "modalfront/stats/wilcoxon.hpp"
#include "report/analysis.hpp"

namespace modalfront::report {
namespace {

/// A value that must tie with whatever equals it on paper. A balanced error is a ratio of counts,
/// and paired errors share the denominator, so one division gives their difference. From any other
/// value, rounding noise is dropped at the twelfth decimal.
struct Observation {
  double numerator = 0;
  double denominator = 0;  ///< 0 unless it is a balanced error.

  double less(double other_numerator) const {
    const double difference = numerator - other_numerator;
    return denominator != 0 ? difference / denominator : stats::without_rounding_noise(difference);
  }
};

using Sample = std::vector<Observation>;  ///< Empty if any of it is missing.

std::vector<Comparison> compare(const StudyResult& study, const std::vector<Sample>& samples) {
  const std::size_t n = samples.size();
  std::vector<Comparison> comparisons;
  for (std::size_t a = 0; a < n; ++a) {
    for (std::size_t b = 0; b < n; ++b) {
      if (a != b) comparisons.push_back({study.targets[a], study.targets[b]});
    }
  }
  for (std::size_t a = 0; a < n; ++a) {
    for (std::size_t b = a + 1; b < n; ++b) {
      if (samples[a].empty() || samples[b].empty()) continue;
      std::vector<double> first;
      std::vector<double> second;
      std::vector<double> differences;
      for (std::size_t i = 0; i < samples[a].size(); ++i) {
        first.push_back(samples[a][i].less(0));
        second.push_back(samples[b][i].less(0));
        differences.push_back(samples[a][i].less(samples[b][i].numerator));
      }
      const stats::Tails paired = stats::signed_rank(differences);
      const stats::Tails unpaired = stats::rank_sum(first, second);
      const auto set = [&](Comparison& comparison, double stats::Tails::*tail) {
        comparison.pairs = differences.size();
        comparison.p = paired.*tail;
        comparison.p_rank_sum = unpaired.*tail;
      };
      set(comparisons[a * (n - 1) + b - 1], &stats::Tails::less);
      set(comparisons[b * (n - 1) + a], &stats::Tails::greater);
    }
  }
  std::vector<double> p_values(comparisons.size());
  std::ranges::transform(comparisons, p_values.begin(), &Comparison::p);
  const auto adjusted = stats::holm(p_values);
  for (std::size_t i = 0; i < adjusted.size(); ++i) comparisons[i].p_holm = adjusted[i];
  return comparisons;
}

void compare_runs(const StudyResult& study, const ClassResult& of_class,
                  std::vector<Family>& families) {
  std::vector<Sample> errors(of_class.groups.size());
  std::vector<Sample> scores(of_class.groups.size());
  for (std::size_t g = 0; g < of_class.groups.size(); ++g) {
    if (!of_class.groups[g].whole()) continue;
    for (const SplitResult& split : of_class.groups[g].splits) {
      for (const Run& run : split.runs) {
        const Confusion& test = run.pure().test;
        errors[g].push_back(study.is_balanced()
                                ? Observation{static_cast<double>(test.numerator()),
                                              static_cast<double>(test.denominator())}
                                : Observation{run.pure_error()});
        scores[g].push_back({run.score()});
      }
    }
  }
  families.push_back({&study, &of_class, "pure_error", compare(study, errors)});
  families.push_back({&study, &of_class, "score", compare(study, scores)});
}

void compare_classes(const StudyResult& study, std::vector<Family>& families) {
  std::vector<Sample> errors(study.targets.size());
  std::vector<Sample> scores(study.targets.size());
  for (std::size_t g = 0; g < study.targets.size(); ++g) {
    const auto whole = [&](const ClassResult& of_class) { return of_class.groups[g].whole(); };
    if (!std::ranges::all_of(study.classes, whole)) continue;
    for (const ClassResult& of_class : study.classes) {
      errors[g].push_back({of_class.groups[g].mean.pure_error});
      scores[g].push_back({of_class.groups[g].mean.score});
    }
  }
  families.push_back({&study, nullptr, "pure_error", compare(study, errors)});
  families.push_back({&study, nullptr, "score", compare(study, scores)});
}

}  // namespace

const std::vector<Family>& Analysis::comparisons() const {
  if (!comparisons_.empty()) return comparisons_;
  for (const StudyResult& study : studies) {
    for (const ClassResult& of_class : study.classes) compare_runs(study, of_class, comparisons_);
    compare_classes(study, comparisons_);
  }
  return comparisons_;
}

}  // namespace modalfront::report
