#pragma once

#include "learn/kernels.hpp"
#include "learn/trees.hpp"

namespace modalfront::learn {

/// Grows and prunes C4.5 trees (Quinlan, 1993 and 1996), with the defaults of WEKA's J48 but
/// without raising subtrees. The forest's kernels sort the rows and score the splits.
class C45 {
 public:
  /// The lesson's training rows must outlive it.
  explicit C45(const Lesson& lesson);

  const std::vector<std::uint32_t>& columns() const { return columns_; }
  Tree grow(std::vector<Row> rows);

 private:
  Choice choose(const Node& node);
  void prune(Tree& tree) const;

  Kernels kernels_ = best_kernels();
  ScoreSpace space_;
  std::vector<std::uint32_t> columns_;
  std::vector<Candidate> candidates_;
};

}  // namespace modalfront::learn
