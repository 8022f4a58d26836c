#include "learn/chooser.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

namespace modalfront::learn {
namespace {

/// Candidates that are drawn, scored and compared together: many vectors' worth, yet few enough to
/// stay in the first-level cache.
constexpr std::size_t chunk_candidates = 512;

/// Rises with the number of rows: by steps of `row_step` at first, then by eighths of an octave.
constexpr std::size_t size_class(std::size_t rows) {
  const std::size_t steps = (rows - 1) / row_step;
  const std::size_t shift = std::bit_width(steps / 16);
  return 8 * shift + (steps >> shift);
}

}  // namespace

Chooser::Chooser(const Training& training, const Kernels& kernels, Memo& memo)
    : kernels_(kernels),
      memo_(memo),
      draw_space_(training.columns()),
      score_space_(training),
      candidates_(chunk_candidates + training.columns()),
      unscored_(candidates_.size()) {}

void Chooser::use(const Bitset& subset) {
  draw_space_.assign(subset);
  if (draw_space_.size == 0) throw std::invalid_argument("a forest needs at least one column");
  k_ = std::bit_width(draw_space_.size);
}

std::span<const Candidate> Chooser::choose(std::span<const Node> nodes) {
  winners_.assign(nodes.size(), {});
  list_by_size(nodes);
  while (!undecided_.empty()) {
    std::size_t still_undecided = 0;
    for (std::size_t first = 0, end = 0; first < undecided_.size(); first = end) {
      for (std::size_t count = 0; end < undecided_.size() && count < chunk_candidates; ++end) {
        count += undecided_[end].drawn;
      }
      const auto some = std::span(undecided_).subspan(first, end - first);
      draw_and_score(nodes, some);
      const Candidate* next = candidates_.data();
      for (Undecided state : some) {
        const std::span drawn(next, state.drawn);
        next += state.drawn;
        if (!decide(nodes[state.node], drawn, state)) undecided_[still_undecided++] = state;
      }
    }
    undecided_.resize(still_undecided);
  }
  return winners_;
}

void Chooser::list_by_size(std::span<const Node> nodes) {
  std::array<std::uint32_t, size_class(max_rows) + 2> starts{};
  for (const Node& node : nodes) ++starts[size_class(node.row_count) + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  undecided_.resize(nodes.size());
  for (std::uint32_t i = 0; i < nodes.size(); ++i) {
    undecided_[starts[size_class(nodes[i].row_count)]++] = {i, 0, k_};
  }
}

void Chooser::draw_and_score(std::span<const Node> nodes, std::span<const Undecided> some) {
  Candidate* next = candidates_.data();
  for (const Undecided& state : some) {
    const Node& node = nodes[state.node];
    const std::span drawn(next, state.drawn);
    next += state.drawn;
    kernels_.draw(draw_space_, node.seed, drawn);
    if (node.id == 0) continue;
    __builtin_prefetch(node.rows);
    for (const Candidate& candidate : drawn) {
      __builtin_prefetch(&memo_.entry(node.id, candidate.position));
    }
  }

  Candidate** unscored = unscored_.data();
  next = candidates_.data();
  for (const Undecided state : some) {
    const std::uint32_t id = nodes[state.node].id;
    for (Candidate& candidate : std::span(next + state.seen, next + state.drawn)) {
      candidate.node = state.node;
      *unscored = &candidate;
      if (id == 0) {
        ++unscored;
        continue;
      }
      const Memo::Entry entry = memo_.entry(id, candidate.position);
      candidate.gain = entry.gain;
      candidate.rank = entry.rank;
      unscored += entry.owner != id ? 1 : 0;
    }
    next += state.drawn;
  }

  const std::span listed(unscored_.data(), unscored);
  kernels_.score(score_space_, nodes.data(), listed);
  for (const Candidate* candidate : listed) {
    if (const std::uint32_t id = nodes[candidate->node].id; id != 0) {
      memo_.entry(id, candidate->position) = {candidate->gain, id, candidate->rank,
                                              Memo::Entry::never_won};
    }
  }
}

bool Chooser::decide(const Node& /*node*/, std::span<const Candidate> drawn, Undecided& state) {
  const auto fresh = drawn.subspan(state.seen);
  const Candidate* best = fresh.data();
  if (state.seen < k_) {
    Information most = best->gain;
    for (const Candidate& candidate : fresh) {
      best = candidate.gain > most ? &candidate : best;
      most = std::max(most, candidate.gain);
    }
  } else {
    while (best->gain == 0 && best != &fresh.back()) ++best;
  }
  winners_[state.node] = *best;
  if (best->gain > 0 || state.drawn == draw_space_.size) return true;
  state.seen = state.drawn;
  state.drawn = std::min(2 * state.drawn, draw_space_.size);
  return false;
}

}  // namespace modalfront::learn
