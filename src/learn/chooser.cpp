#include "learn/chooser.hpp"

#include <algorithm>
#include <bit>

namespace modalfront::learn {
namespace {

template <bool first_gain_wins>
Information merit_of(Information gain, std::size_t draw) {
  return (first_gain_wins ? std::min(gain, information_step) : gain) | (draws_per_turn - 1 - draw);
}

std::uint32_t draw_of(Information merit) { return ~merit % draws_per_turn; }

/// The draws that could still beat one of this merit: nothing beats an earlier, perfect split.
std::uint32_t rivals_of(Information merit) {
  return ((1U << draw_of(merit)) - 1) | (static_cast<std::uint32_t>(merit / perfect_gain) - 1);
}

/// The draws to score first. Among few rows, one of them often gives a perfect split.
std::uint32_t first_draws(const Node& node) {
  if (node.row_count > 8) return UINT32_MAX;
  return node.row_count > 4 ? 0b1111 : 0b11;
}

}  // namespace

Chooser::Chooser(const Kernels& kernels, DrawSpace& draw_space, ScoreSpace& score_space, Memo& memo)
    : kernels_(kernels),
      memo_(memo),
      draw_space_(draw_space),
      score_space_(score_space),
      positions_(most_nodes * draws_per_turn),
      ranks_(most_nodes * draws_per_turn),
      candidates_(most_nodes * draws_per_turn) {}

std::span<const Choice> Chooser::choose(std::span<const Node* const> nodes) {
  turn_count_ = nodes.size();
  for (std::uint32_t i = 0; i < nodes.size(); ++i) {
    const Node* node = nodes[i];
    const Memo::Entry* scores = memo_.entries(node->id);
    // Has the pages of all nodes' scores found at once, and not one after another.
    __builtin_prefetch(scores);
    turns_[i] = {node, 0, i};
    draws_[i] = {Order(draw_space_.ring, node->seed), node->seed, node->id != 0 ? scores : nullptr,
                 0};
  }
  const std::uint32_t size = draw_space_.size;
  const std::uint32_t k = std::bit_width(size);
  take_turns<false>(k);
  for (std::uint32_t drawn = k; drawn < size && turn_count_ > 0; drawn += k) {
    take_turns<true>(std::min(k, size - drawn));
  }
  return std::span(choices_).first(nodes.size());
}

/// Leaves the turns that are still needed.
template <bool first_gain_wins>
void Chooser::take_turns(std::uint32_t count) {
  kernels_.draw(draw_space_, std::span(draws_).first(turn_count_), count, positions_.data());
  recall<first_gain_wins>(count);
  score<first_gain_wins>(true);
  score<first_gain_wins>(false);

  const std::uint32_t* column_in = draw_space_.ring.column_in.data();
  std::size_t left = 0;
  for (std::size_t t = 0, end = turn_count_; t < end; ++t) {
    const Turn& turn = turns_[t];
    const std::size_t best = t * draws_per_turn + draw_of(turn.best);
    const bool gains = turn.best >= information_step;
    choices_[turn.index] = {gains, positions_[best],
                            column_in[draws_[t].order.slot_at(positions_[best])], ranks_[best]};
    if (gains) continue;
    draws_[left] = draws_[t];
    draws_[left].from = positions_[t * draws_per_turn + count - 1] + 1;
    turns_[left++] = {turn.node, 0, turn.index};
  }
  turn_count_ = left;
}

/// Takes what the memo knows of the draws, and marks the rest as unscored.
template <bool first_gain_wins>
void Chooser::recall(std::uint32_t count) {
  const std::uint32_t* positions = positions_.data();
  std::uint32_t* ranks = ranks_.data();
  std::size_t open = 0;
  for (std::size_t t = 0, end = turn_count_; t < end; ++t) {
    Turn& turn = turns_[t];
    turn.unscored = (1U << count) - 1;
    if (const Memo::Entry* scores = draws_[t].scores) {
      const std::uint64_t id = turn.node->id;
      Merit best = 0;
      std::uint64_t minus_known = 0;  // Sums of masks, since a branch could not be predicted.
      for (std::size_t draw = count; draw-- > 0;) {
        const Memo::Entry& entry = scores[positions[draw]];
        const Merit is_known = -(((entry.details.owner ^ id) - 1) >> 63U);
        best = std::max(best, merit_of<first_gain_wins>(entry.gain & is_known, draw));
        minus_known = 2 * minus_known + is_known;
      }
      turn.best = best;
      turn.unscored = (turn.unscored + static_cast<std::uint32_t>(minus_known)) & rivals_of(best);
      ranks[draw_of(best)] = scores[positions[draw_of(best)]].details.rank;
    }
    positions += draws_per_turn;
    ranks += draws_per_turn;
    open_[open] = static_cast<std::uint32_t>(t);
    open += turn.unscored != 0 ? 1 : 0;
  }
  open_count_ = open;
}

/// Scores the unscored draws that could win, or only the first draws among them.
template <bool first_gain_wins>
void Chooser::score(bool holds_back) {
  const std::uint32_t* column_in = draw_space_.ring.column_in.data();
  const std::uint32_t* positions = positions_.data();
  Candidate* next = candidates_.data();
  std::size_t open = 0;
  for (const std::uint32_t t : std::span(open_).first(open_count_)) {
    Turn& turn = turns_[t];
    const Node* node = turn.node;
    const Order order = draws_[t].order;
    __builtin_prefetch(node->rows);
    std::uint32_t draws = turn.unscored & (holds_back ? first_draws(*node) : rivals_of(turn.best));
    turn.unscored &= ~draws;
    open_[open] = t;
    open += turn.unscored != 0 ? 1 : 0;
    for (; draws != 0; draws &= draws - 1, ++next) {
      const std::uint32_t draw = t * draws_per_turn + std::countr_zero(draws);
      next->node = node;
      next->column = column_in[order.slot_at(positions[draw])];
      next->draw = draw;
    }
  }
  open_count_ = open;

  const std::span candidates(candidates_.data(), next);
  kernels_.score(score_space_, candidates);
  std::uint32_t* ranks = ranks_.data();
  for (const Candidate& candidate : candidates) {
    Merit& best = turns_[candidate.draw / draws_per_turn].best;
    best =
        std::max(best, merit_of<first_gain_wins>(candidate.gain, candidate.draw % draws_per_turn));
    ranks[candidate.draw] = candidate.rank;
    const std::uint32_t id = candidate.node->id;
    if (id == 0) continue;
    Memo::Entry& older = memo_.entries(id)[positions[candidate.draw]];
    if (older.details.children <= Memo::won_once) older = {candidate.gain, {id, candidate.rank, 0}};
  }
}

}  // namespace modalfront::learn
