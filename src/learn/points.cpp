#include "learn/points.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "learn/arrays.hpp"

namespace modalfront::learn {

Scale Scale::of(std::span<const double> sorted) {
  if (sorted.front() == sorted.back()) return {};
  const std::span finite(std::ranges::upper_bound(sorted, -infinity),
                         std::ranges::lower_bound(sorted, infinity));
  if (finite.empty()) return {0, 2 * steps_per_deviation};
  // One wild value must not flatten all the others. Halves keep every difference finite.
  double low = finite.front() / 2;
  double high = finite.back() / 2;
  const double lower = finite[finite.size() / 10] / 2;
  const double upper = finite[finite.size() - 1 - finite.size() / 10] / 2;
  if (upper > lower) {
    low = std::max(low, lower - 16 * (upper - lower));
    high = std::min(high, upper + 16 * (upper - lower));
  }
  const double range = high - low;
  if (range < 1e-300)
    return {2 * low, finite.size() < sorted.size() ? 2.0 * steps_per_deviation : 0};

  const auto [sum, squares] = best_dense().moments(sorted, low, high);
  const auto count = static_cast<double>(sorted.size());
  const double mean = sum / count;
  const double deviation = std::sqrt(squares / count - mean * mean);
  return {2 * std::min(low + mean * range, high),
          std::min(steps_per_deviation / deviation / range, DBL_MAX)};
}

void Scale::apply(std::span<const double> values, std::int16_t* steps) const {
  if (factor == 0) {
    std::fill_n(steps, values.size(), 0);
  } else {
    best_dense().to_steps(values, centre / 2, factor, most_steps, steps);
  }
}

Scales scales_of(const Scales& all, const Bitset& subset) {
  Scales some;
  subset.for_each([&](std::uint32_t column) { some.push_back(all[column]); });
  return some;
}

void save_scales(const Scales& scales, const std::string& prefix, Arrays& arrays) {
  auto& centres = arrays[prefix + "centres"];
  auto& factors = arrays[prefix + "factors"];
  for (const Scale& scale : scales) {
    centres.push_back(scale.centre);
    factors.push_back(scale.factor);
  }
}

Scales load_scales(const Arrays& arrays, const std::string& prefix, std::size_t columns) {
  const auto centres = read_array<double>(arrays, prefix + "centres", columns, -DBL_MAX, DBL_MAX);
  const auto factors = read_array<double>(arrays, prefix + "factors", columns, 0, DBL_MAX);
  Scales scales(columns);
  for (std::size_t i = 0; i < columns; ++i) scales[i] = {centres[i], factors[i]};
  return scales;
}

Points Points::part(std::span<const std::uint32_t> rows,
                    std::span<const std::uint32_t> columns) const {
  Points some(rows.size(), columns.size());
  for (std::size_t i = 0; i < columns.size(); ++i) {
    std::ranges::transform(rows, some.column(i),
                           [from = column(columns[i])](std::uint32_t row) { return from[row]; });
  }
  return some;
}

void Points::write(std::size_t first, std::size_t count, std::span<const std::uint32_t> columns,
                   float* out, std::size_t row_stride, std::size_t column_stride) const {
  for (std::size_t start = 0; start < count; start += panel) {
    for (std::size_t i = 0; i < columns.size(); ++i) {
      const std::int16_t* from = column(columns[i]) + first;
      for (std::size_t row = start; row < std::min(start + panel, count); ++row) {
        out[row * row_stride + i * column_stride] =
            static_cast<float>(from[row]) / steps_per_deviation;
      }
    }
  }
}

void save_sample(const Sample& sample, std::span<const std::uint32_t> rows, const Bitset& subset,
                 Arrays& arrays) {
  save_scales(scales_of(sample.scales, subset), "", arrays);
  auto& labels = arrays["labels"];
  for (const std::uint32_t row : rows) labels.push_back(sample.labels[row]);
  auto& steps = arrays["points"];
  steps.reserve(rows.size() * subset.count());
  subset.for_each([&](std::uint32_t column) {
    for (const std::uint32_t row : rows) steps.push_back(sample.points.column(column)[row]);
  });
}

Sample load_sample(const Arrays& arrays, std::size_t columns, std::size_t classes) {
  auto labels = read_array<std::uint8_t>(arrays, "labels", any_size, 0, last_of(classes));
  const std::size_t rows = labels.size();
  if (rows == 0 || rows > max_rows) refuse_array("labels");
  const std::span steps =
      checked_array(arrays, "points", rows * columns, -most_steps, most_steps, true);
  Sample sample{load_scales(arrays, "", columns), {rows, columns}, std::move(labels)};
  for (std::size_t column = 0; column < columns; ++column) {
    std::copy_n(&steps[column * rows], rows, sample.points.column(column));
  }
  return sample;
}

}  // namespace modalfront::learn
