#pragma once

#include <span>
#include <vector>

#include "learn/kernels.hpp"
#include "learn/memo.hpp"

namespace modalfront::learn {

/// Picks the split of every node of a level: draws columns, recalls or computes their gains, and
/// takes the best.
class Chooser {
 public:
  /// The memo must outlive the chooser.
  Chooser(const Training& training, const Kernels& kernels, Memo& memo);

  void use(const Bitset& subset);

  /// A winner for each node, without a gain if no column gives one. They last until the next call.
  std::span<const Candidate> choose(std::span<const Node> nodes);

 private:
  /// A node that has yet to look at its draws from `seen` up to `drawn`.
  struct Undecided {
    std::uint32_t node;
    std::uint32_t seen;
    std::uint32_t drawn;
  };

  void list_by_size(std::span<const Node> nodes);
  void draw_and_score(std::span<const Node> nodes, std::span<const Undecided> some);
  bool decide(const Node& node, std::span<const Candidate> drawn, Undecided& state);

  Kernels kernels_;
  Memo& memo_;
  DrawSpace draw_space_;
  ScoreSpace score_space_;
  std::uint32_t k_ = 0;
  std::vector<Undecided> undecided_;
  std::vector<Candidate> candidates_;
  std::vector<Candidate*> unscored_;
  std::vector<Candidate> winners_;
};

}  // namespace modalfront::learn
