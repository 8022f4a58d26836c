#include "learn/bayes.hpp"

#include "learn/arithmetic.hpp"

namespace modalfront::learn {

double rounding_variance(const Lesson& lesson, const Scale& scale, std::uint32_t column) {
  const std::span sorted(lesson.training.sorted(column), lesson.training.rows());
  std::size_t gaps = 0;
  for (std::size_t i = 1; i < sorted.size(); ++i) gaps += sorted[i] != sorted[i - 1] ? 1 : 0;
  std::array<std::int16_t, 2> ends{};
  scale.apply(std::array{sorted.front(), sorted.back()}, ends.data());
  const double gap = (ends[1] - ends[0]) / static_cast<double>(std::max<std::size_t>(gaps, 1));
  return (gap * gap + 1) / 12;
}

std::vector<double> log_priors(std::span<const std::uint32_t> class_sizes, std::size_t rows) {
  std::vector<double> logs(class_sizes.size() * rows, -infinity);
  for (std::size_t label = 0; label < class_sizes.size(); ++label) {
    if (class_sizes[label] > 0) std::fill_n(&logs[label * rows], rows, log_of(class_sizes[label]));
  }
  return logs;
}

std::vector<std::uint32_t> load_class_sizes(const Arrays& arrays, std::size_t classes) {
  auto sizes = read_array<std::uint32_t>(arrays, "class_sizes", classes, 0, max_rows);
  if (std::ranges::max(sizes) == 0) refuse_array("class_sizes");
  return sizes;
}

}  // namespace modalfront::learn
