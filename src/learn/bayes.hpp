// What both kinds of naive Bayes need.
#pragma once

#include "learn/catalogue.hpp"

namespace modalfront::learn {

/// The variance, in steps, of rounding to a column's mean gap between distinct values. It widens
/// every density, so that no class rules a value out for having been constant.
double rounding_variance(const Lesson& lesson, const Scale& scale, std::uint32_t column);

/// For each of the rows, the logarithm of each class's size, one class after another.
std::vector<double> log_priors(std::span<const std::uint32_t> class_sizes, std::size_t rows);

std::vector<std::uint32_t> load_class_sizes(const Arrays& arrays, std::size_t classes);

}  // namespace modalfront::learn
