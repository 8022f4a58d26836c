#include "learn/lesson.hpp"

#include <algorithm>

namespace modalfront::learn {
namespace {

/// Puts what stands at each row's rank in the row's place.
template <class T>
void unsort(const Training& training, std::size_t column, const T* sorted, T* out) {
  const auto copy = [&](const auto& ranks) {
    const auto* rank = &ranks[column * training.rows()];
    std::transform(rank, rank + training.rows(), out, [&](auto each) { return sorted[each]; });
  };
  std::visit(copy, training.ranks());
}

}  // namespace

Lesson::Lesson(const Training& rows, ClassifierOptions settings, bool one_unit)
    : training(rows),
      options(std::move(settings)),
      subset(Bitset::full(rows.columns())),
      one_unit_(one_unit) {}

Eigen::MatrixXd Lesson::values() const {
  Eigen::MatrixXd values(training.rows(), subset.count());
  double* to = values.data();
  subset.for_each([&](std::uint32_t column) {
    unsort(training, column, training.sorted(column), to);
    to += training.rows();
  });
  return values;
}

const std::shared_ptr<const Sample>& Lesson::sample() {
  if (sample_) return sample_;
  const std::size_t rows = training.rows();
  Sample sample{Scales(training.columns()),
                {rows, training.columns()},
                {training.labels().begin(), training.labels().end()}};
  std::vector<std::int16_t> steps(rows);
  for (std::size_t column = 0; column < training.columns(); ++column) {
    Scale& scale = sample.scales[column] = Scale::of({training.sorted(column), rows});
    // The first column is then the widest.
    if (one_unit_) scale.factor = sample.scales[0].factor;
    scale.apply({training.sorted(column), rows}, steps.data());
    unsort(training, column, steps.data(), sample.points.column(column));
  }
  return sample_ = std::make_shared<const Sample>(std::move(sample));
}

Distances& Lesson::distances() {
  if (!distances_) distances_.emplace(sample()->points, sample()->points, options.reuse_bytes / 3);
  return *distances_;
}

std::vector<std::uint32_t> Lesson::blocks() const {
  return training.blocks().empty() ? numbers_below(training.rows()) : renumbered(training.blocks());
}

std::vector<std::uint32_t> Lesson::class_sizes() const {
  std::vector<std::uint32_t> sizes(training.classes());
  for (const std::uint8_t label : training.labels()) ++sizes[label];
  return sizes;
}

Exam::Exam(const Queries& rows, std::size_t reuse_bytes)
    : queries(rows), subset(Bitset::full(rows.columns())), reuse_bytes_(reuse_bytes) {}

Points Exam::points(const Scales& scales) const {
  Points points(queries.rows(), scales.size());
  std::size_t i = 0;
  subset.for_each([&](std::uint32_t column) {
    scales[i].apply({queries.values(column), queries.rows()}, points.column(i));
    ++i;
  });
  return points;
}

Distances& Exam::distances(const Sample& sample) {
  if (!distances_) {
    points_ = Exam(queries).points(sample.scales);
    distances_.emplace(sample.points, *points_, reuse_bytes_ / 3 * 2);
  }
  return *distances_;
}

}  // namespace modalfront::learn
