#pragma once

#include <cstdint>

namespace modalfront {

/// What a search makes as good as it can.
enum class Measure : std::uint8_t { balanced_error, recall, specificity, f1 };

/// How a binary classifier did on a set of items, which holds some of each kind.
struct Confusion {
  std::uint32_t positives = 0;
  std::uint32_t negatives = 0;
  std::uint32_t false_negatives = 0;
  std::uint32_t false_positives = 0;

  /// The balanced error times `denominator()`. Errors on the same items compare exactly by this.
  std::uint64_t numerator() const {
    return std::uint64_t{false_negatives} * negatives + std::uint64_t{false_positives} * positives;
  }
  std::uint64_t denominator() const { return 2 * std::uint64_t{positives} * negatives; }

  /// (FN / positives + FP / negatives) / 2, rounded once, so that equal errors are equal numbers.
  double balanced_error() const {
    return static_cast<double>(numerator()) / static_cast<double>(denominator());
  }

  /// The balanced error, or one minus the measure; lower is better. Rounded once, too.
  double error(Measure measure) const {
    const double misses = false_negatives, alarms = false_positives;
    switch (measure) {
      case Measure::recall:
        return misses / positives;
      case Measure::specificity:
        return alarms / negatives;
      case Measure::f1:
        return (misses + alarms) / (2.0 * positives - misses + alarms);
      case Measure::balanced_error:
        break;
    }
    return balanced_error();
  }

  bool operator==(const Confusion&) const = default;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(positives, negatives, false_negatives, false_positives);
  }
};

}  // namespace modalfront
