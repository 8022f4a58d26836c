#pragma once

#include <span>
#include <vector>

#include "learn/node.hpp"

namespace modalfront::learn {

/// The terms of the entropy that a split of one node leaves. Each is l log l + r log r, where l and
/// r are the weights of some rows on the two sides, and is found by l.
class SplitTerms {
 public:
  /// The table must outlive this.
  SplitTerms(std::span<const Information> k_log_k, std::size_t classes);

  void assign(std::span<const Row> rows);

  const Information* of_all() const { return terms_.data(); }
  std::span<const Information* const> of_classes() const { return of_classes_; }
  /// The entropy without a split.
  Information impurity() const { return impurity_; }

 private:
  std::span<const Information> k_log_k_;
  std::vector<std::uint32_t> weights_;
  std::vector<Information> terms_;
  std::vector<const Information*> of_classes_;
  Information impurity_ = 0;
};

}  // namespace modalfront::learn
