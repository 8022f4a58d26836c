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
  /// The spaces and the memo must outlive the chooser.
  Chooser(const Kernels& kernels, DrawSpace& draw_space, ScoreSpace& score_space, Memo& memo);

  /// A choice for each node, which lasts until the next call. Nodes of like size should be
  /// together.
  std::span<const Choice> choose(std::span<const Node* const> nodes);

 private:
  /// A node's turn at drawing. It needs another only if no column gave a gain.
  struct Turn {
    std::uint32_t index;  ///< Of the node in the level.
    std::uint32_t from;   ///< The first position that it has not been to.
  };

  /// The greater merit wins. Its low bits count down with the draws, and so break ties.
  using Merit = Information;

  void take_turns(std::span<const Node* const> nodes, std::span<const Turn> turns,
                  std::uint32_t count, bool first_gain_wins);
  std::span<Candidate> recall(std::span<const Node* const> nodes, std::span<const Turn> turns,
                              std::uint32_t count, Merit gain_cap);

  Kernels kernels_;
  Memo& memo_;
  DrawSpace& draw_space_;
  ScoreSpace& score_space_;
  std::vector<Turn> turns_;
  std::vector<Turn> next_turns_;
  std::vector<Choice> choices_;
  /// For the turns being taken: the best merit of each, and each draw's position and split.
  std::vector<Merit> merits_;
  std::vector<std::uint32_t> positions_;
  std::vector<std::uint32_t> ranks_;
  std::vector<Candidate> unscored_;
};

}  // namespace modalfront::learn
