#pragma once

#include <vector>

#include "modalfront/search/mutation.hpp"

namespace modalfront::search {

/// What a search believes that each column does to a subset's error.
///
/// The model is linear: a column that joins a subset of n changes its error by the column's effect
/// over the root of n. Each offspring measures the sum of the effects in which it differs from its
/// parent, and a Kalman filter without covariances shares the surprise out among them. An effect
/// thus rests on all the subsets that tried the column, and on no single one's luck.
class Effects {
 public:
  Effects() = default;
  /// Before any measurement, a column of high merit is thought to lower the error a little.
  explicit Effects(const Space& space);

  std::size_t size() const { return means_.size(); }

  /// A plausible value of the effect: the less is known, the wider they spread.
  float guess(std::uint32_t column, Random& random) const;
  /// `rise` is the offspring's error less its parent's. O(columns / 64 + those that differ).
  void observe(const Bitset& parent, const Bitset& offspring, double rise);

  template <class Archive>
  void serialize(Archive& archive) {
    archive(means_, variances_, usual_rise_);
  }

 private:
  std::vector<float> means_;
  std::vector<float> variances_;
  /// Parents were chosen partly for their luck, which no column should be blamed for losing.
  double usual_rise_ = 0;
};

}  // namespace modalfront::search
