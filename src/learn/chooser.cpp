#include "learn/chooser.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

namespace modalfront::learn {
namespace {

/// Draws are numbered turn * draws_per_turn + i. K is at most 21.
constexpr std::uint32_t draws_per_turn = information_step;

template <bool first_gain_wins>
Information merit_of(Information gain, std::size_t draw) {
  return (first_gain_wins ? std::min(gain, information_step) : gain) | (~draw % draws_per_turn);
}

std::uint32_t draw_of(Information merit) { return ~merit % draws_per_turn; }

/// The draws that could still beat one of this merit: nothing beats an earlier, perfect split.
std::uint32_t rivals_of(Information merit) {
  return ((1U << draw_of(merit)) - 1) | (static_cast<std::uint32_t>(merit / perfect_gain) - 1);
}

/// The draws to score first. Among few rows, one of them often gives a perfect split.
std::uint32_t first_draws(const Node& node) {
  return node.row_count <= 4 ? 0b11 : node.row_count <= 8 ? 0b1111 : UINT32_MAX;
}

}  // namespace

Chooser::Chooser(const Kernels& kernels, DrawSpace& draw_space, ScoreSpace& score_space, Memo& memo)
    : kernels_(kernels),
      memo_(memo),
      draw_space_(draw_space),
      score_space_(score_space),
      positions_(most_nodes * draws_per_turn + max_lanes),
      ranks_(most_nodes * draws_per_turn),
      candidates_(most_nodes * draws_per_turn) {}

std::span<const Choice> Chooser::choose(std::span<const Node* const> nodes) {
  choices_.resize(nodes.size());
  turns_.resize(nodes.size());
  for (std::uint32_t i = 0; i < nodes.size(); ++i) {
    const Node* node = nodes[i];
    turns_[i] = {node, i, 0, Order(draw_space_.ring, node->seed)};
    // Has the pages of all nodes' scores found at once, and not one after another.
    __builtin_prefetch(memo_.entries(node->id));
  }
  const std::uint32_t size = draw_space_.size;
  const std::uint32_t k = std::bit_width(size);
  take_turns<false>(k);
  for (std::uint32_t drawn = k; drawn < size && !turns_.empty(); drawn += k) {
    take_turns<true>(std::min(k, size - drawn));
  }
  return choices_;
}

/// Leaves the turns that are still needed.
template <bool first_gain_wins>
void Chooser::take_turns(std::uint32_t count) {
  draw(count);
  recall<first_gain_wins>(count);
  score<first_gain_wins>(true);
  score<first_gain_wins>(false);

  const std::uint32_t* column_in = draw_space_.ring.column_in.data();
  std::size_t left = 0;
  for (std::size_t t = 0; t < turns_.size(); ++t) {
    const Turn& turn = turns_[t];
    const std::size_t best = t * draws_per_turn + draw_of(turn.best);
    const bool gains = turn.best >= information_step;
    choices_[turn.index] = {gains, positions_[best],
                            column_in[turn.order.slot_at(positions_[best])], ranks_[best]};
    if (gains) continue;
    const std::uint32_t from = positions_[t * draws_per_turn + count - 1] + 1;
    turns_[left++] = {turn.node, turn.index, from, turn.order};
  }
  turns_.resize(left);
}

void Chooser::draw(std::uint32_t count) {
  std::uint32_t* drawn = positions_.data();
  std::uint32_t id_before = 0;
  for (const Turn& turn : turns_) {
    kernels_.draw(draw_space_, {turn.node->seed, turn.from, count, drawn});
    // For the node before, whose draws are surely written by now.
    if (const std::uint32_t id = std::exchange(id_before, turn.node->id); id != 0) {
      const Memo::Entry* entries = memo_.entries(id);
      for (const std::uint32_t position : std::span(drawn - draws_per_turn, count)) {
        __builtin_prefetch(entries + position);
      }
    }
    drawn += draws_per_turn;
  }
}

/// Takes what the memo knows of the draws, and marks the rest as unscored.
template <bool first_gain_wins>
void Chooser::recall(std::uint32_t count) {
  const std::uint32_t* positions = positions_.data();
  std::uint32_t* ranks = ranks_.data();
  for (Turn& turn : turns_) {
    turn.unscored = (1U << count) - 1;
    if (const std::uint32_t id = turn.node->id; id != 0) {
      const Memo::Entry* entries = memo_.entries(id);
      Merit best = 0;
      std::uint32_t unscored = 0;
      for (std::size_t draw = count; draw-- > 0;) {
        const Memo::Entry& entry = entries[positions[draw]];
        const auto is_new = static_cast<Merit>(entry.details.owner != id);
        best = std::max(best, merit_of<first_gain_wins>(entry.gain & (is_new - 1), draw));
        unscored = 2 * unscored + static_cast<std::uint32_t>(is_new);
      }
      turn.best = best;
      turn.unscored = unscored;
      ranks[draw_of(best)] = entries[positions[draw_of(best)]].details.rank;
      __builtin_prefetch(turn.node->rows);
    }
    positions += draws_per_turn;
    ranks += draws_per_turn;
  }
}

/// Scores the unscored draws that could win, or only the first draws among them.
template <bool first_gain_wins>
void Chooser::score(bool holds_back) {
  struct Wanted {
    std::uint32_t turn;
    std::uint32_t draws;
  };
  std::array<Wanted, most_nodes> wanted;
  Turn* turns = turns_.data();
  std::size_t count = 0;
  for (std::uint32_t t = 0; t < turns_.size(); ++t) {
    const std::uint32_t draws = turns[t].unscored & rivals_of(turns[t].best) &
                                (holds_back ? first_draws(*turns[t].node) : UINT32_MAX);
    turns[t].unscored &= ~draws;
    wanted[count] = {t, draws};
    count += draws != 0 ? 1 : 0;
  }

  const std::uint32_t* column_in = draw_space_.ring.column_in.data();
  const std::uint32_t* positions = positions_.data();
  Candidate* next = candidates_.data();
  for (const auto [t, draws] : std::span(wanted).first(count)) {
    const Turn turn = turns[t];
    for (std::uint32_t rest = draws; rest != 0; rest &= rest - 1, ++next) {
      next->node = turn.node;
      next->draw = t * draws_per_turn + std::countr_zero(rest);
      next->column = column_in[turn.order.slot_at(positions[next->draw])];
    }
  }

  const std::span candidates(candidates_.data(), next);
  kernels_.score(score_space_, candidates);
  std::uint32_t* ranks = ranks_.data();
  for (const Candidate& candidate : candidates) {
    Merit& best = turns[candidate.draw / draws_per_turn].best;
    best = std::max(best, merit_of<first_gain_wins>(candidate.gain, candidate.draw));
    ranks[candidate.draw] = candidate.rank;
    const std::uint32_t id = candidate.node->id;
    if (id == 0) continue;
    Memo::Entry& older = memo_.entries(id)[positions[candidate.draw]];
    if (older.details.children <= Memo::won_once) older = {candidate.gain, {id, candidate.rank, 0}};
  }
}

}  // namespace modalfront::learn
