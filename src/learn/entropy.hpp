#pragma once

#include <cstdint>
#include <vector>

namespace modalfront::learn {

/// An entropy times a number of rows, in units of 2^-39 bits. Sums may wrap on the way, but their
/// results fit: under 2^21 rows of 8 bits each make less than 2^63.
using Information = std::uint64_t;

/// Every value is a multiple of this, which leaves its low bits free for breaking ties.
inline constexpr Information information_step = 32;

/// k log2 k for k from 0 to `most`, made without floating point.
///
/// The logarithm of k is the sum of those of its prime factors, so log(ab) = log(a) + log(b) holds
/// exactly. Gains that are equal in mathematics are therefore equal here, zero included.
std::vector<Information> k_log_k_table(std::size_t most);

}  // namespace modalfront::learn
