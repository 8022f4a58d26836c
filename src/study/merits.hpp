#pragma once

#include <cstdint>
#include <vector>

#include "modalfront/learn/training.hpp"

namespace modalfront::study {

/// How well each column alone parts the two classes of the training rows: the pairs of a positive
/// and a negative row that it orders one way, less those that it orders the other, without the
/// sign. That is |2 AUC - 1| times the number of pairs. O(rows x columns).
std::vector<std::uint64_t> merits_of(const learn::Training& training);

}  // namespace modalfront::study
