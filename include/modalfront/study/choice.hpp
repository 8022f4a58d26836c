// Choosing one point of a store's fronts. Nothing here looks at a test error.
#pragma once

#include <span>
#include <string>

#include "modalfront/study/design.hpp"

namespace modalfront::study {

/// The place of the knee among points of this study's runs, of which there is at least one. Of
/// those that are non-dominated on validation, with both objectives scaled to the front's ends, it
/// is the one furthest on the good side of the line between those ends; if none is, that of lowest
/// error. The second objective is the share, or in a selection study the size.
std::size_t knee(std::span<const Point> points, const Study& study);

/// Which point is wanted. What is empty or 0 is open.
struct Wish {
  std::string class_name;
  /// Always one, since a split's validation fold is another's test fold.
  std::uint32_t split = 1;
  std::string study;
  std::string target;
  std::uint32_t repetition = 0;
  Bitset allowed;     ///< The point has no other column.
  bool knee = false;  ///< Rather than the lowest error.
};

struct Choice {
  Task task;
  Study study;
  Point point;
  std::size_t points = 0;  ///< That it was chosen from.
  std::size_t runs = 0;    ///< That they are of.
};

/// Pools the runs that fit, of the studies that have the first such run's measure. Of equal errors,
/// the smallest subset wins, then the first. Throws InputError if no point fits.
Choice choose_point(const Results& results, const Wish& wish);

}  // namespace modalfront::study
