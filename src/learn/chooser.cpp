#include "learn/chooser.hpp"

#include <algorithm>
#include <bit>

namespace modalfront::learn {
namespace {

/// Many vectors' worth of candidates, yet few enough to stay in the first-level cache.
constexpr std::size_t turns_at_once = 48;

/// Draws are numbered turn * draws_per_turn + i. K is at most 21.
constexpr std::uint32_t draws_per_turn = information_step;

/// With a cap of one step, all gains count the same, so the first wins.
Information merit_of(Information gain, Information cap, std::uint32_t draw) {
  return std::min(gain, cap) | (~draw % draws_per_turn);
}

}  // namespace

Chooser::Chooser(const Kernels& kernels, DrawSpace& draw_space, ScoreSpace& score_space, Memo& memo)
    : kernels_(kernels),
      memo_(memo),
      draw_space_(draw_space),
      score_space_(score_space),
      merits_(turns_at_once),
      positions_(turns_at_once * draws_per_turn + max_lanes),
      ranks_(turns_at_once * draws_per_turn),
      unscored_(turns_at_once * draws_per_turn) {}

std::span<const Choice> Chooser::choose(std::span<const Node* const> nodes) {
  choices_.resize(nodes.size());
  next_turns_.resize(nodes.size());
  for (std::uint32_t i = 0; i < nodes.size(); ++i) next_turns_[i] = {i, 0};
  const std::uint32_t size = draw_space_.size;
  const std::uint32_t k = std::bit_width(size);
  for (std::uint32_t drawn = 0; drawn < size && !next_turns_.empty(); drawn += k) {
    std::swap(turns_, next_turns_);
    next_turns_.clear();
    for (std::size_t first = 0; first < turns_.size(); first += turns_at_once) {
      take_turns(nodes,
                 std::span(turns_).subspan(first, std::min(turns_at_once, turns_.size() - first)),
                 std::min(k, size - drawn), drawn > 0);
    }
  }
  return choices_;
}

void Chooser::take_turns(std::span<const Node* const> nodes, std::span<const Turn> turns,
                         std::uint32_t count, bool first_gain_wins) {
  for (std::size_t t = 0; t < turns.size(); ++t) {
    const Node& node = *nodes[turns[t].index];
    std::uint32_t* positions = &positions_[t * draws_per_turn];
    kernels_.draw(draw_space_, {node.seed, turns[t].from, count, positions});
    if (node.id == 0) continue;
    const Memo::Entry* entries = memo_.entries(node.id);
    for (std::size_t i = 0; i < count; ++i) __builtin_prefetch(entries + positions[i]);
  }

  const Merit cap = first_gain_wins ? information_step : UINT64_MAX;
  const std::span unscored = recall(nodes, turns, count, cap);
  kernels_.score(score_space_, unscored);
  for (const Candidate& candidate : unscored) {
    Merit& best = merits_[candidate.draw / draws_per_turn];
    best = std::max(best, merit_of(candidate.gain, cap, candidate.draw));
    ranks_[candidate.draw] = candidate.rank;
    if (const std::uint32_t id = candidate.node->id; id != 0) {
      memo_.entries(id)[positions_[candidate.draw]] = {candidate.gain, id, candidate.rank, 0};
    }
  }

  const Ring& ring = draw_space_.ring;
  for (std::size_t t = 0; t < turns.size(); ++t) {
    const std::uint32_t index = turns[t].index;
    const std::size_t best = t * draws_per_turn + ~merits_[t] % draws_per_turn;
    const std::uint32_t position = positions_[best];
    const bool gains = merits_[t] >= information_step;
    choices_[index] = {gains, position,
                       ring.column_in[Order(ring, nodes[index]->seed).slot_at(position)],
                       ranks_[best]};
    if (!gains) next_turns_.push_back({index, positions_[t * draws_per_turn + count - 1] + 1});
  }
}

/// Takes what the memo knows of the draws, and returns the rest.
std::span<Candidate> Chooser::recall(std::span<const Node* const> nodes,
                                     std::span<const Turn> turns, std::uint32_t count,
                                     Merit gain_cap) {
  const Ring& ring = draw_space_.ring;
  const std::uint32_t* column_in = ring.column_in.data();
  const std::uint32_t* positions = positions_.data();
  std::uint32_t* ranks = ranks_.data();
  Candidate* next = unscored_.data();
  for (std::uint32_t t = 0; t < turns.size(); ++t) {
    const Node* node = nodes[turns[t].index];
    const std::uint32_t first = t * draws_per_turn;
    std::uint32_t unknown = (1U << count) - 1;
    Merit best = 0;
    if (const std::uint32_t id = node->id; id != 0) {
      const Memo::Entry* entries = memo_.entries(id);
      for (std::uint32_t i = 0; i < count; ++i) {
        const Memo::Entry& entry = entries[positions[first + i]];
        const std::uint64_t is_known = entry.owner == id ? 1 : 0;
        best = std::max(best, merit_of(entry.gain, gain_cap, i) & -is_known);
        ranks[first + i] = entry.rank;
        unknown ^= is_known << i;
      }
      __builtin_prefetch(node->rows);
    }
    merits_[t] = best;
    const Order order(ring, node->seed);
    for (; unknown != 0; unknown &= unknown - 1, ++next) {
      const std::uint32_t draw = first + std::countr_zero(unknown);
      next->node = node;
      next->column = column_in[order.slot_at(positions[draw])];
      next->draw = draw;
    }
  }
  return {unscored_.data(), next};
}

}  // namespace modalfront::learn
