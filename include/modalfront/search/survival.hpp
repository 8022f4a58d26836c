#pragma once

#include <span>

#include "modalfront/core/random.hpp"
#include "modalfront/search/front.hpp"

namespace modalfront::search {

/// The position of the point that SMS-EMOA drops (Beume, Naujoks and Emmerich, 2007): of the worst
/// non-dominated front, the one that contributes least hypervolume. A front's two ends go only when
/// it has no interior, and equal points share a front and contribute nothing. Ties break at random.
/// The last copy of the best pure point never goes. There are at least two points. O(n log n).
std::size_t least_fit(std::span<const Objectives> points, Goal goal, Random& random);

}  // namespace modalfront::search
