#pragma once

#include <vector>

#include "learn/node.hpp"
#include "modalfront/learn/votes.hpp"

namespace modalfront::learn {

/// Adds leaves up into votes. Nearly all leaves are pure, and cost one OR for each 64 queries.
/// Class 0 is not counted, since it gets whatever the others do not.
class Tally {
 public:
  /// At most `batch` trees grow at a time, starting from a multiple of it.
  Tally(std::size_t rows, std::size_t classes, std::size_t trees, std::size_t batch);

  void start();

  /// For a leaf of any class but 0.
  void add_pure(const Node& leaf) {
    std::uint64_t* marks = &marks_[(leaf.tree - counted_) * stride_ + (leaf.label - 1) * words_];
    for (const QueryWord word : leaf.word_span()) marks[word.index] |= word.bits;
  }
  void add_mixed(const Node& leaf);

  /// All trees below this number are now fully grown.
  void count_up_to(std::size_t tree);

  const Votes& finish();

 private:
  std::size_t words_;
  std::size_t stride_;  ///< Words for all classes but the first.
  std::size_t counted_ = 0;
  /// For each growing tree and class, the queries in its pure leaves.
  std::vector<std::uint64_t> marks_;
  /// The sums of the marks, bit-sliced: all the units' bits, then all the twos', and so on.
  std::vector<std::uint64_t> counters_;
  std::vector<std::uint64_t> class_weights_;
  Votes votes_;
};

}  // namespace modalfront::learn
