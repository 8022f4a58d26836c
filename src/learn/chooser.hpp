#pragma once

#include <array>
#include <span>
#include <vector>

#include "learn/kernels.hpp"
#include "learn/memo.hpp"

namespace modalfront::learn {

/// Picks the split of each of some nodes: draws columns, recalls or computes their gains, and
/// takes the best.
class Chooser {
 public:
  /// Many vectors' worth of candidates, yet so few that their rows stay in the cache until split.
  static constexpr std::size_t most_nodes = 96;

  /// The spaces and the memo must outlive the chooser.
  Chooser(const Kernels& kernels, DrawSpace& draw_space, ScoreSpace& score_space, Memo& memo);

  /// A choice for each node, which lasts until the next call. Nodes of like size should be
  /// together.
  std::span<const Choice> choose(std::span<const Node* const> nodes);

 private:
  /// The greater merit wins. Its low bits count down with the draws, and so break ties.
  using Merit = Information;

  /// A node's turn at drawing. It needs another only if no column gave a gain.
  struct Turn {
    const Node* node = nullptr;
    Merit best = 0;
    std::uint32_t index = 0;     ///< Of the node, among those given.
    std::uint32_t unscored = 0;  ///< A bit for each such draw that could win.
  };

  template <bool first_gain_wins>
  void take_turns(std::uint32_t count);
  template <bool first_gain_wins>
  void recall(std::uint32_t count);
  template <bool first_gain_wins>
  void score(bool holds_back);

  Kernels kernels_;
  Memo& memo_;
  DrawSpace& draw_space_;
  ScoreSpace& score_space_;
  std::size_t turn_count_ = 0;
  std::array<Turn, most_nodes> turns_;
  std::array<Draw, most_nodes> draws_{};  ///< For each turn.
  std::size_t open_count_ = 0;
  std::array<std::uint32_t, most_nodes> open_{};  ///< The turns with draws to score.
  std::array<Choice, most_nodes> choices_{};
  std::vector<std::uint32_t> positions_;  ///< For draw number turn * draws_per_turn + i.
  std::vector<std::uint32_t> ranks_;      ///< Likewise.
  std::vector<Candidate> candidates_;
};

}  // namespace modalfront::learn
