#include "modalfront/learn/forest.hpp"

#include <algorithm>

#include "learn/bootstrap.hpp"
#include "learn/chooser.hpp"
#include "learn/level.hpp"
#include "learn/memo.hpp"
#include "learn/order.hpp"
#include "learn/tally.hpp"
#include "modalfront/core/error.hpp"

namespace modalfront::learn {
namespace {

/// Enough trees at a time to fill the lanes, and few enough to keep their rows in the cache.
std::size_t trees_at_once(const Training& training, const Queries& queries, std::size_t trees) {
  return std::clamp<std::size_t>(250'000 / (training.rows() + queries.rows()), 1, trees);
}

}  // namespace

/// Grows a batch of trees at a time, level by level.
class Forest::Grower {
 public:
  Grower(const Training& training, const Queries& queries, const ForestOptions& options)
      : training_(training),
        queries_(queries),
        options_(options),
        kernels_(best_kernels()),
        batch_(trees_at_once(training, queries, options.trees)),
        draw_space_(training.columns(), options.seed),
        score_space_(training),
        memo_(options.reuse_bytes, draw_space_.ring.size),
        chooser_(kernels_, draw_space_, score_space_, memo_),
        tally_(queries.rows(), training.classes(), options.trees, batch_),
        level_(batch_, training.rows(), queries.rows()),
        next_(batch_, training.rows(), queries.rows()),
        root_ids_(options.trees),
        draws_(training.rows()) {
    for (std::uint32_t index = 0; index < queries.words(); ++index) {
      const std::size_t rest = queries.rows() - std::size_t{index} * 64;
      all_queries_.push_back({rest < 64 ? (std::uint64_t{1} << rest) - 1 : UINT64_MAX, index});
    }
  }

  const Votes& vote(const Bitset& subset) {
    if (subset.size() != training_.columns()) {
      throw std::invalid_argument("the subset is not over the forest's columns");
    }
    draw_space_.assign(subset);
    if (memo_.forget_if_full()) std::ranges::fill(root_ids_, 0);
    tally_.start();
    for (std::uint32_t tree = 0; tree < options_.trees;) {
      const std::size_t end = std::min<std::size_t>(tree + batch_, options_.trees);
      next_.clear();
      for (; tree < end; ++tree) next_.include(root(tree), 1);
      while (grow_level()) {
      }
      tally_.count_up_to(end);
    }
    return tally_.finish();
  }

 private:
  const Node* root(std::uint32_t tree) {
    if (root_ids_[tree] != 0) return memo_.node(root_ids_[tree]);
    const std::size_t rows = training_.rows();
    Room room = memo_.add(1, rows, 0);
    if (room.nodes == nullptr) room = next_.add(1, rows, 0);
    Node* node = room.nodes;

    draw_bootstrap(bootstrap_seed(options_.seed, tree), draws_);
    const std::uint32_t count = list_drawn(training_, draws_, room.rows);
    *node = {.seed = root_seed(options_.seed, tree),
             .rows = room.rows,
             .words = all_queries_.data(),
             .row_count = count,
             .word_count = static_cast<std::uint32_t>(all_queries_.size()),
             .id = node->id,
             .tree = static_cast<std::uint16_t>(tree),
             .label = common_label({room.rows, count})};
    root_ids_[tree] = node->id;
    return node;
  }

  /// Counts the leaves among the newest nodes, and splits the rest. False if there were none.
  bool grow_level() {
    std::swap(level_, next_);
    next_.clear();
    level_.arrange();
    const std::span nodes = level_.mixed();
    for (std::size_t first = 0; first < nodes.size(); first += Chooser::most_nodes) {
      split(nodes.subspan(first, std::min(Chooser::most_nodes, nodes.size() - first)));
    }
    for (const Node* leaf : level_.pure()) tally_.add_pure(*leaf);
    return !nodes.empty();
  }

  void split(std::span<const Node* const> nodes) {
    const std::span choices = chooser_.choose(nodes);
    splits_.clear();
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      if (choices[i].gains) {
        next_.include(children_of(*nodes[i], choices[i]), 2);
      } else {
        tally_.add_mixed(*nodes[i]);
      }
    }
    kernels_.split(score_space_, queries_, splits_);
  }

  /// Recalls them, or else lists them to be made: in the memo, if they have earned it.
  const Node* children_of(const Node& node, const Choice& choice) {
    const std::size_t words = 2 * std::size_t{node.word_count};
    Room room{};
    // Deep, small nodes seldom come back, and are made sooner than they are fetched from memory.
    if (node.id != 0 && node.row_count >= training_.rows() / 12) {
      Memo::Details& entry = memo_.entries(node.id)[choice.position].details;
      if (entry.owner == node.id) {
        if (entry.children > Memo::won_once) {
          const Node* children = memo_.node(entry.children);
          __builtin_prefetch(&children[0]);
          __builtin_prefetch(&children[1].label);
          return children;
        }
        if (entry.children == Memo::won_once) room = memo_.add(2, node.row_count, words);
        entry.children = room.nodes != nullptr ? room.nodes->id : Memo::won_once;
      }
    }
    if (room.nodes == nullptr) room = next_.add(2, node.row_count, words);
    splits_.push_back({&node, &choice, room});
    return room.nodes;
  }

  const Training& training_;
  const Queries& queries_;
  ForestOptions options_;
  Kernels kernels_;
  std::size_t batch_;
  DrawSpace draw_space_;
  ScoreSpace score_space_;
  Memo memo_;
  Chooser chooser_;
  Tally tally_;
  Level level_;
  Level next_;
  std::vector<Split> splits_;
  std::vector<QueryWord> all_queries_;
  std::vector<std::uint32_t> root_ids_;
  std::vector<std::uint32_t> draws_;  ///< How often the bootstrap drew each row.
};

void check_trees(std::size_t trees) {
  if (trees < 1 || trees > max_trees) {
    throw InputError("a forest has 1 to {} trees, not {}", max_trees, trees);
  }
}

Forest::Forest(const Training& training, const Queries& queries, const ForestOptions& options) {
  check_trees(options.trees);
  if (queries.columns() != training.columns()) {
    throw std::invalid_argument("training rows and queries need the same columns");
  }
  grower_ = std::make_unique<Grower>(training, queries, options);
}

Forest::~Forest() = default;

const Votes& Forest::vote(const Bitset& subset) { return grower_->vote(subset); }

const char* simd_target() { return best_kernels().target; }

}  // namespace modalfront::learn
