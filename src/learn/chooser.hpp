#pragma once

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
  static constexpr std::size_t most_nodes = 48;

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
    std::uint32_t index = 0;  ///< Of the node, among those given.
    std::uint32_t from = 0;   ///< The first position that it has not been to.
    Order order;
    Merit best = 0;
    std::uint32_t unscored = 0;  ///< A bit for each draw.
  };

  template <bool first_gain_wins>
  void take_turns(std::uint32_t count);
  void draw(std::uint32_t count);
  template <bool first_gain_wins>
  void recall(std::uint32_t count);
  template <bool first_gain_wins>
  void score(bool holds_back);

  Kernels kernels_;
  Memo& memo_;
  DrawSpace& draw_space_;
  ScoreSpace& score_space_;
  std::vector<Turn> turns_;
  std::vector<Choice> choices_;
  std::vector<std::uint32_t> positions_;  ///< For each of the turns' draws.
  std::vector<std::uint32_t> ranks_;      ///< Likewise.
  std::vector<Candidate> candidates_;
};

}  // namespace modalfront::learn
