#include "modalfront/search/effects.hpp"

#include <cmath>

namespace modalfront::search {
namespace {

constexpr double effect_deviation = 0.03;
/// In deviations of an effect, for each deviation of merit.
constexpr double trust_in_merit = 0.25;
/// The variance of a rise that no effect explains.
constexpr double luck = 0.01 * 0.01;
constexpr double usual_rise_rate = 0.02;

}  // namespace

Effects::Effects(const Space& space)
    : means_(space.columns),
      variances_(space.columns, static_cast<float>(effect_deviation * effect_deviation)) {
  if (space.merits.empty()) return;
  std::vector<std::uint32_t> columns = space.inside;
  columns.insert(columns.end(), space.outside.begin(), space.outside.end());
  const auto count = static_cast<double>(columns.size());
  double sum = 0;
  for (const std::uint32_t column : columns) sum += static_cast<double>(space.merits[column]);
  const auto lead = [&](std::uint32_t column) {
    return static_cast<double>(space.merits[column]) - sum / count;
  };
  double squares = 0;
  for (const std::uint32_t column : columns) squares += lead(column) * lead(column);
  if (squares == 0) return;
  const double scale = trust_in_merit * effect_deviation / std::sqrt(squares / count);
  for (const std::uint32_t column : columns) {
    means_[column] = static_cast<float>(-scale * lead(column));
  }
}

float Effects::guess(std::uint32_t column, Random& random) const {
  // Triangular, with a variance of 1. A normal draw would differ between maths libraries.
  const std::uint64_t bits = random.next();
  const auto difference =
      static_cast<std::int64_t>(bits >> 32U) - static_cast<std::int64_t>(bits & UINT32_MAX);
  const float noise = static_cast<float>(difference) * (0x1p-32F * 2.4494898F);
  return means_[column] + noise * std::sqrt(variances_[column]);
}

void Effects::observe(const Bitset& parent, const Bitset& offspring, double rise) {
  Bitset changed = parent;
  for (std::size_t w = 0; w < changed.words().size(); ++w) {
    changed.words()[w] ^= offspring.words()[w];
  }
  const auto weight_in = [](const Bitset& subset) {
    return 1 / std::sqrt(static_cast<double>(subset.count()));
  };
  const double weight = (weight_in(parent) + weight_in(offspring)) / 2;
  const auto weight_of = [&](std::uint32_t column) {
    return offspring.test(column) ? weight : -weight;
  };

  double surprise = rise - usual_rise_;
  double variance = luck;
  changed.for_each([&](std::uint32_t column) {
    surprise -= weight_of(column) * means_[column];
    variance += weight * weight * variances_[column];
  });
  usual_rise_ += usual_rise_rate * surprise * luck / variance;
  changed.for_each([&](std::uint32_t column) {
    const double gain = weight_of(column) * variances_[column] / variance;
    means_[column] += static_cast<float>(gain * surprise);
    variances_[column] *= static_cast<float>(1 - gain * weight_of(column));
  });
}

}  // namespace modalfront::search
