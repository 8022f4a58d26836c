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
  /// A node's turn at drawing. It needs another only if no column gave a gain.
  struct Turn {
    std::uint32_t index;  ///< Of the node, among those given.
    std::uint32_t from;   ///< The first position that it has not been to.
  };

  /// The greater merit wins. Its low bits count down with the draws, and so break ties.
  using Merit = Information;

  /// A turn that is being taken.
  struct Contest {
    const Node* node = nullptr;
    Order order;
    Merit best = 0;
  };

  template <bool first_gain_wins>
  void take_turns(std::span<const Node* const> nodes, std::span<const Turn> turns,
                  std::uint32_t count);
  template <bool first_gain_wins>
  std::span<Candidate> recall(std::size_t turns, std::uint32_t count);

  Kernels kernels_;
  Memo& memo_;
  DrawSpace& draw_space_;
  ScoreSpace& score_space_;
  std::vector<Turn> turns_;
  std::vector<Turn> next_turns_;
  std::vector<Choice> choices_;
  std::vector<Contest> contests_;
  std::vector<std::uint32_t> positions_;  ///< For each of their draws.
  std::vector<Memo::Details> details_;    ///< Likewise.
  std::vector<Candidate> unscored_;
};

}  // namespace modalfront::learn
