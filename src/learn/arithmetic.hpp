// Arithmetic that gives the same bits everywhere, which the C library's exp and log do not.
#pragma once

#include <span>

#include "modalfront/learn/votes.hpp"

namespace modalfront::learn {

/// Both to about 15 digits. The exponent must be within ±700, and a logarithm's number positive.
double exp_of(double exponent);
double log_of(double number);

/// One voter's votes, in proportion to weights that are given one class after another. Each row has
/// a positive one, and none is negative.
Votes votes_by_weight(std::span<const double> weights, std::size_t classes);

/// The same for the weights' logarithms, which are finite, or minus infinity for no vote at all.
Votes votes_by_log_weight(std::span<const double> logs, std::size_t classes);

}  // namespace modalfront::learn
