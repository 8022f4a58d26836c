// Trees that are kept: for models of the forest, and for C4.5 and its ensembles.
#pragma once

#include <functional>

#include "learn/catalogue.hpp"
#include "learn/node.hpp"

namespace modalfront::learn {

/// A tree as it was grown. Children come after their parent, and the root is first.
struct Tree {
  struct Fork {
    std::uint32_t left = 0;  ///< The right child follows it. 0 in a leaf.
    std::uint32_t column = 0;
    std::uint32_t rank = 0;  ///< The highest that goes left, of all training rows.
    double threshold = 0;    ///< Values below it go left.
  };

  std::size_t classes = 0;
  std::vector<Fork> forks;
  std::vector<std::uint32_t> weights;  ///< Of the rows that reach each fork, by class.

  std::span<const std::uint32_t> weights_at(std::size_t fork) const {
    return {&weights[fork * classes], classes};
  }
  /// The lowest of the classes that weigh most.
  std::size_t label_at(std::size_t fork) const;
  /// The leaf that a training row ends in.
  std::size_t leaf_of(const Training& training, std::size_t row) const;
};

/// Gives a choice for each of at most `Chooser::most_nodes` mixed nodes.
using Choose = std::function<std::span<const Choice>(std::span<const Node* const>)>;

Tree grow_tree(const Training& training, std::vector<Row> rows, Seed root, const Choose& choose);

/// Trees that vote together.
class Trees : public Fitted {
 public:
  explicit Trees(std::size_t classes) : classes_(classes) {}
  static std::unique_ptr<Fitted> load(const Arrays& arrays, std::size_t columns,
                                      std::size_t classes);

  /// Adds a tree that has a whole vote, which its leaves share out by their classes' weights.
  void add(const Tree& tree, std::span<const std::uint32_t> columns);
  /// Adds a tree whose leaves give `part` of a vote to their heaviest class. The parts of all trees
  /// must add up to one vote.
  void add(const Tree& tree, std::span<const std::uint32_t> columns, std::uint64_t part);

  Votes vote(Exam& exam) const override;
  void save(Arrays& arrays) const override;

 private:
  using Shares = std::vector<std::uint64_t>;
  void add(const Tree& tree, std::span<const std::uint32_t> columns,
           const std::function<void(std::size_t, Shares&)>& share_out);

  std::size_t classes_;
  std::size_t voters_ = 0;
  std::vector<std::uint32_t> roots_;
  std::vector<std::int32_t> columns_;  ///< For each node; -1 in a leaf.
  std::vector<double> thresholds_;
  std::vector<std::uint32_t> nexts_;  ///< The left child, or a leaf's number among the shares.
  Shares shares_;                     ///< The votes of each distinct leaf, by class.
  std::map<Shares, std::uint32_t> known_shares_;
};

}  // namespace modalfront::learn
