#include "learn/chooser.hpp"

#include <algorithm>
#include <bit>

namespace modalfront::learn {
namespace {

/// Draws are numbered turn * draws_per_turn + i. K is at most 21.
constexpr std::uint32_t draws_per_turn = information_step;

template <bool first_gain_wins>
Information merit_of(Information gain, std::size_t draw) {
  return (first_gain_wins ? std::min(gain, information_step) : gain) | (~draw % draws_per_turn);
}

}  // namespace

Chooser::Chooser(const Kernels& kernels, DrawSpace& draw_space, ScoreSpace& score_space, Memo& memo)
    : kernels_(kernels),
      memo_(memo),
      draw_space_(draw_space),
      score_space_(score_space),
      contests_(most_nodes),
      positions_(most_nodes * draws_per_turn + max_lanes),
      details_(most_nodes * draws_per_turn),
      unscored_(most_nodes * draws_per_turn) {}

std::span<const Choice> Chooser::choose(std::span<const Node* const> nodes) {
  choices_.resize(nodes.size());
  next_turns_.resize(nodes.size());
  for (std::uint32_t i = 0; i < nodes.size(); ++i) next_turns_[i] = {i, 0};
  const std::uint32_t size = draw_space_.size;
  const std::uint32_t k = std::bit_width(size);
  for (std::uint32_t drawn = 0; drawn < size && !next_turns_.empty(); drawn += k) {
    std::swap(turns_, next_turns_);
    next_turns_.clear();
    if (drawn == 0) {
      take_turns<false>(nodes, turns_, k);
    } else {
      take_turns<true>(nodes, turns_, std::min(k, size - drawn));
    }
  }
  return choices_;
}

template <bool first_gain_wins>
void Chooser::take_turns(std::span<const Node* const> nodes, std::span<const Turn> turns,
                         std::uint32_t count) {
  const Ring& ring = draw_space_.ring;
  std::uint32_t* positions = positions_.data();
  for (std::size_t t = 0; t < turns.size(); ++t) {
    const Node* node = nodes[turns[t].index];
    std::uint32_t* drawn = positions + t * draws_per_turn;
    contests_[t] = {node, Order(ring, node->seed), 0};
    kernels_.draw(draw_space_, {node->seed, turns[t].from, count, drawn});
    // For the node before, whose draws are surely written by now.
    if (t == 0 || contests_[t - 1].node->id == 0) continue;
    const Memo::Entry* entries = memo_.entries(contests_[t - 1].node->id);
    for (const std::uint32_t position : std::span(drawn - draws_per_turn, count)) {
      __builtin_prefetch(entries + position);
    }
  }

  const std::uint32_t* column_in = ring.column_in.data();
  Contest* contests = contests_.data();
  const std::span unscored = recall<first_gain_wins>(turns.size(), count);
  for (Candidate& candidate : unscored) {
    const Contest& contest = contests[candidate.draw / draws_per_turn];
    candidate.node = contest.node;
    candidate.column = column_in[contest.order.slot_at(positions[candidate.draw])];
  }
  kernels_.score(score_space_, unscored);
  for (const Candidate& candidate : unscored) {
    Merit& best = contests[candidate.draw / draws_per_turn].best;
    best = std::max(best, merit_of<first_gain_wins>(candidate.gain, candidate.draw));
    const std::uint32_t id = candidate.node->id;
    const Memo::Entry entry{candidate.gain, {id, candidate.rank, 0}};
    details_[candidate.draw] = entry.details;
    if (id == 0) continue;
    Memo::Entry& older = memo_.entries(id)[positions[candidate.draw]];
    if (older.details.children <= Memo::won_once) older = entry;
  }

  for (std::size_t t = 0; t < turns.size(); ++t) {
    const std::size_t best = t * draws_per_turn + ~contests[t].best % draws_per_turn;
    const bool gains = contests[t].best >= information_step;
    choices_[turns[t].index] = {gains, positions[best],
                                column_in[contests[t].order.slot_at(positions[best])],
                                static_cast<std::uint32_t>(details_[best].rank)};
    if (!gains) {
      next_turns_.push_back({turns[t].index, positions[t * draws_per_turn + count - 1] + 1});
    }
  }
}

/// Takes what the memo knows of the draws, and returns the rest, with only their numbers set.
template <bool first_gain_wins>
std::span<Candidate> Chooser::recall(std::size_t turns, std::uint32_t count) {
  const std::uint32_t* positions = positions_.data();
  Memo::Details* details = details_.data();
  Candidate* next = unscored_.data();
  for (std::size_t t = 0; t < turns; ++t) {
    const std::size_t first = t * draws_per_turn;
    const std::uint32_t id = contests_[t].node->id;
    if (id == 0) {
      for (std::size_t draw = first; draw < first + count; ++draw) (next++)->draw = draw;
      continue;
    }
    __builtin_prefetch(contests_[t].node->rows);
    const Memo::Entry* entries = memo_.entries(id);
    const std::uint32_t* position = positions + first;
    Merit best = 0;
    for (std::size_t draw = first; draw < first + count; ++draw) {
      const Memo::Entry& entry = entries[*position++];
      const auto is_known = static_cast<Merit>(-std::int64_t{entry.details.owner == id});
      best = std::max(best, merit_of<first_gain_wins>(entry.gain, draw) & is_known);
      next->draw = draw;
      next += ~(is_known | best) / perfect_gain;
    }
    contests_[t].best = best;
    const std::size_t leader = first + std::min<std::size_t>(~best % draws_per_turn, count - 1);
    details[leader] = entries[positions[leader]].details;
  }
  return {unscored_.data(), next};
}

}  // namespace modalfront::learn
