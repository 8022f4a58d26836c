#include "modalfront/learn/forest.hpp"

#include <algorithm>
#include <array>

#include "learn/chooser.hpp"
#include "learn/memo.hpp"
#include "learn/order.hpp"
#include "learn/tally.hpp"
#include "modalfront/core/error.hpp"

namespace modalfront::learn {
namespace {

/// Smaller nodes are split again sooner than their children are fetched from memory.
constexpr std::size_t least_remembered_rows = 8;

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
        memo_(options.reuse_bytes, std::size_t{1} << order_bits(training.columns())),
        chooser_(training, kernels_, memo_),
        tally_(queries.rows(), training.classes(), options.trees, batch_),
        level_arena_(make_level_arena()),
        next_arena_(make_level_arena()),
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
    chooser_.use(subset);
    if (memo_.forget_if_full()) std::ranges::fill(root_ids_, 0);
    tally_.start();
    for (std::uint32_t tree = 0; tree < options_.trees;) {
      const std::size_t end = std::min<std::size_t>(tree + batch_, options_.trees);
      for (; tree < end; ++tree) settle(root(tree));
      while (!next_level_.empty()) grow_level();
      next_arena_.clear();
      tally_.count_up_to(end);
    }
    return tally_.finish();
  }

 private:
  /// In one tree and level, each row is in one node, and each word holds a query.
  Arena make_level_arena() const {
    return {batch_ * training_.rows(), 2 * batch_ * queries_.rows()};
  }

  Node root(std::uint32_t tree) {
    if (root_ids_[tree] != 0) return *memo_.node(root_ids_[tree]);
    const std::size_t rows = training_.rows();
    Room room{};
    Node* remembered = memo_.add(1, rows, 0, room);
    if (remembered == nullptr) room = next_arena_.take(rows, 0);

    Random random(bootstrap_seed(options_.seed, tree));
    for (std::size_t draw = 0; draw < rows; ++draw) ++draws_[random.below(rows)];
    std::uint32_t count = 0;
    for (std::uint32_t number = 0; number < rows; ++number) {
      const Row row = (number << number_shift) | (Row{training_.labels()[number]} << label_shift);
      std::uint32_t weight = std::exchange(draws_[number], 0);
      for (; weight > weight_mask; weight -= weight_mask) room.rows[count++] = row | weight_mask;
      if (weight > 0) room.rows[count++] = row | weight;
    }

    Node node{.seed = root_seed(options_.seed, tree),
              .rows = room.rows,
              .words = all_queries_.data(),
              .row_count = count,
              .word_count = static_cast<std::uint32_t>(all_queries_.size()),
              .id = remembered != nullptr ? remembered->id : 0,
              .tree = static_cast<std::uint16_t>(tree),
              .label = common_label({room.rows, count})};
    if (remembered != nullptr) *remembered = node;
    root_ids_[tree] = node.id;
    return node;
  }

  /// Counts a pure node's votes, or lists a mixed one for splitting.
  void settle(const Node& node) {
    if (node.label != Node::mixed) {
      tally_.add_pure(node);
    } else if (node.word_count > 0) {
      next_level_.push_back(node);
    }
  }

  void grow_level() {
    std::swap(level_, next_level_);
    std::swap(level_arena_, next_arena_);
    next_level_.clear();
    next_arena_.clear();
    const std::span winners = chooser_.choose(level_);
    for (std::size_t i = 0; i < level_.size(); ++i) {
      if (winners[i].gain == 0) {
        tally_.add_mixed(level_[i]);
        continue;
      }
      std::array<Node, 2> passing;
      const Node* children = children_of(level_[i], winners[i], passing);
      settle(children[0]);
      settle(children[1]);
    }
  }

  /// Recalls them, or else makes them: in the memo if they have earned it, otherwise in `passing`.
  const Node* children_of(const Node& node, const Candidate& winner, std::array<Node, 2>& passing) {
    const std::size_t words = 2 * std::size_t{node.word_count};
    Node* children = nullptr;
    Room room{};
    Memo::Entry& entry = memo_.entry(node.id, winner.position);
    if (node.id != 0 && entry.owner == node.id && node.row_count >= least_remembered_rows) {
      if (entry.children > Memo::Entry::won_once) return memo_.node(entry.children);
      if (entry.children == Memo::Entry::won_once) {
        children = memo_.add(2, node.row_count, words, room);
      }
      entry.children = children != nullptr ? children->id : Memo::Entry::won_once;
    }
    if (children == nullptr) {
      children = passing.data();
      children[0].id = children[1].id = 0;
      room = next_arena_.take(node.row_count, words);
    }
    kernels_.split(training_, queries_, node, winner, room, children);
    return children;
  }

  const Training& training_;
  const Queries& queries_;
  ForestOptions options_;
  Kernels kernels_;
  std::size_t batch_;
  Memo memo_;
  Chooser chooser_;
  Tally tally_;
  std::vector<Node> level_;
  std::vector<Node> next_level_;
  Arena level_arena_;
  Arena next_arena_;
  std::vector<QueryWord> all_queries_;
  std::vector<std::uint32_t> root_ids_;
  std::vector<std::uint32_t> draws_;  ///< How often the bootstrap drew each row.
};

Forest::Forest(const Training& training, const Queries& queries, const ForestOptions& options) {
  if (options.trees < 1 || options.trees > max_trees) {
    throw InputError("a forest has 1 to {} trees, not {}", max_trees, options.trees);
  }
  if (queries.columns() != training.columns()) {
    throw std::invalid_argument("training rows and queries need the same columns");
  }
  grower_ = std::make_unique<Grower>(training, queries, options);
}

Forest::~Forest() = default;

const Votes& Forest::vote(const Bitset& subset) { return grower_->vote(subset); }

const char* simd_target() { return best_kernels().target; }

}  // namespace modalfront::learn
