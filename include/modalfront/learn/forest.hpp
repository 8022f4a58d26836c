// The random forest.
//
// What it computes
// ----------------
// WEKA's forest. Each tree learns from a bootstrap of n draws and grows until its leaves are pure.
// A node draws K = floor(log2 M) + 1 of the subset's M columns, and splits where the information
// gain is largest; of equal gains the column drawn first wins, then the lower threshold. If none of
// the K gives a gain it draws on until one does. The threshold is midway between two adjacent
// values in the node, and smaller values go left. tests/learn/reference_forest.hpp says the same in
// a page of plain code, and every path here gives exactly its votes.
//
// Words
// -----
//   rank       a training value's place in its column; all that growing a tree looks at
//   query      a row to classify
//   candidate  a node and one column that it drew
//   lane       one element of a SIMD vector: 16 bits for two classes and under 4,096 rows, else 32
//
// How it is fast
// --------------
// A search grows thousands of forests on the same rows, with subsets that differ a little.
//
// Nothing is copied or kept. Columns are ranked once (Training). A subset is a list of them.
// Queries travel down as bitsets while a tree grows, so no tree is stored, and a branch that no
// query enters is not grown.
//
// One candidate per lane. Many trees grow together, a level at a time. The level's candidates are
// ordered by their node's size and fill the lanes one after another, whichever node they belong to,
// so vectors are full whatever K is. A sorting network orders every lane's rows at once, without a
// branch (sort-inl.hpp). Running sums give each split's class counts.
//
// Few entropies. Between two classes the best split is a vertex of a convex hull, and a cheap test
// in all lanes at once leaves a few splits that could be one (hull-inl.hpp). Only those are scored,
// in integers (entropy.hpp), so that every processor picks the same one. Among more classes every
// split is scored. Nothing beats a split whose sides are both pure, so a small node scores its
// first draws before the rest, which it mostly does not need.
//
// Reuse. A node's seed follows from its tree and its path alone, and fixes an order of *all*
// columns (order.hpp); the node draws the first K that the subset has. That is still a uniform
// draw, but similar subsets now meet the same candidates in the same nodes. A table of bounded size
// (memo.hpp) remembers candidates' gains, and the children of splits that keep winning. Since it
// holds only what would be computed again, what it forgets changes the time and never the result.
#pragma once

#include <memory>

#include "modalfront/core/bitset.hpp"
#include "modalfront/core/random.hpp"
#include "modalfront/learn/queries.hpp"
#include "modalfront/learn/training.hpp"
#include "modalfront/learn/votes.hpp"

namespace modalfront::learn {

inline constexpr std::size_t max_trees = 10'000;
/// Throws an InputError unless a forest can have so many.
void check_trees(std::size_t trees);

struct ForestOptions {
  Seed seed = 1;
  std::uint32_t trees = 100;
  /// Memory for remembering nodes from one subset to the next; 0 for none.
  std::size_t reuse_bytes = 0;
};

/// Grows the forest of any subset of columns. One thread uses it at a time.
class Forest {
 public:
  /// `training` and `queries` have the same columns, and must outlive the forest.
  Forest(const Training& training, const Queries& queries, const ForestOptions& options);
  ~Forest();

  /// The votes of the forest on these columns, of which there is at least one. They depend on the
  /// subset, the rows, the seed and the number of trees alone, and last until the next call.
  const Votes& vote(const Bitset& subset);

 private:
  class Grower;
  std::unique_ptr<Grower> grower_;
};

/// The name of the instruction set that forests use on this processor, such as "AVX2".
const char* simd_target();

}  // namespace modalfront::learn
