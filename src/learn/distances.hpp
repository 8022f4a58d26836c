#pragma once

#include <functional>

#include "learn/arena.hpp"
#include "learn/points.hpp"

namespace modalfront::learn {

/// The squared distances between some rows and some points, over any subset of their columns.
///
/// A search's subsets differ in few columns from ones that it tried before. So the distances of
/// recent subsets are kept, and those of the most similar one are corrected for just the columns
/// that differ. They are integers, so what is kept changes the time and never the result.
class Distances {
 public:
  /// Both must outlive it.
  Distances(const Points& rows, const Points& points, std::size_t reuse_bytes);

  /// All of them, as [panel of points][row][point], until the next call.
  const std::uint32_t* whole(const Bitset& subset);

  /// Calls `visit(first point, the panel's [row][point])` for each panel, in bounded memory.
  void for_each_panel(const Bitset& subset,
                      const std::function<void(std::size_t, const std::uint32_t*)>& visit);

 private:
  struct Kept {
    Bitset subset;
    int shift = 0;
    std::uint64_t used = 0;  ///< When it last was.
    std::uint32_t* distances = nullptr;
  };

  const Points& rows_;
  const Points& points_;
  const Dense& dense_ = best_dense();
  std::size_t size_;
  std::size_t most_kept_;
  std::uint64_t clock_ = 0;
  Zeroed<std::uint32_t> memory_{nullptr, {0}};  ///< For all that are kept.
  std::vector<Kept> kept_;
  std::vector<std::uint32_t> added_;
  std::vector<std::uint32_t> removed_;
};

}  // namespace modalfront::learn
