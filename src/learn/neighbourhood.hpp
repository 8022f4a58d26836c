#pragma once

#include <vector>

#include "learn/dense.hpp"

namespace modalfront::learn {

/// The nearest rows of one panel of points at a time. Rows that are equally far count alike, so
/// nothing depends on their order.
class Neighbourhood {
 public:
  /// Looks `depth` rows deep, which is 1 or `deepest`. The rows' labels must outlive it.
  Neighbourhood(std::span<const std::uint8_t> labels, std::size_t classes, std::size_t depth);

  /// `distances` is [row][point].
  void find(const std::uint32_t* distances);
  /// The same, but no row is a neighbour of a point in its own block. There may be fewer points'
  /// blocks than a panel.
  void find_elsewhere(const std::uint32_t* distances, std::span<const std::uint32_t> row_blocks,
                      std::span<const std::uint32_t> point_blocks);

  /// The squared distance of the point's neighbour at a place, from 0; `nobody` if it has too few.
  std::uint32_t distance(std::size_t point, std::size_t place) const {
    return lowest_[place * panel + point];
  }
  static constexpr std::uint32_t nobody = UINT32_MAX;

  /// By class, the rows at that distance. They all count at the first place that has it.
  std::span<const std::uint32_t> counts(std::size_t point, std::size_t place) const {
    return {&counts_[(point * depth_ + place) * classes_], classes_};
  }

 private:
  const Dense& dense_ = best_dense();
  std::span<const std::uint8_t> labels_;
  std::size_t classes_;
  std::size_t depth_;
  std::vector<std::uint32_t> lowest_;
  std::vector<std::uint32_t> counts_;
  std::vector<std::uint32_t> hits_;
  std::vector<std::uint32_t> masked_;
};

}  // namespace modalfront::learn
