// Pareto mathematics in two objectives (Vatolkin and McKay 2022, section 4).
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace modalfront::search {

/// What a search does with the group's share: importance maximises it, redundancy minimises it.
enum class Goal : std::uint8_t { most_share, least_share };

struct Objectives {
  double error = 0;
  double share = 0;
};

/// The positions of the non-dominated points, by rising error; of equal points, the first.
/// O(n log n).
std::vector<std::size_t> non_dominated(std::span<const Objectives> points, Goal goal);

/// The part of the unit square that the points dominate. O(n log n).
double hypervolume(std::span<const Objectives> points, Goal goal);

/// h: the hypervolume of the front's own ideal point less the front's. Dominated points are
/// ignored. O(n log n).
double ideal_gap(std::span<const Objectives> points, Goal goal);

/// I_h or R_h: max(0, 1 - 4h).
double score(double h);

}  // namespace modalfront::search
