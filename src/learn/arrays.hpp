// Reading a model's arrays, which come from a file and may hold anything.
#pragma once

#include <iterator>
#include <limits>
#include <span>
#include <type_traits>

#include "modalfront/learn/classifier.hpp"

namespace modalfront::learn {

inline constexpr std::size_t any_size = SIZE_MAX;
inline constexpr double infinity = std::numeric_limits<double>::infinity();
/// Far above any weight that is learned, and so low that sums of products stay finite in floats.
inline constexpr double most_weight = 1e9;

/// Throws the InputError that says that this array cannot be a model's.
[[noreturn]] void refuse_array(const std::string& name);

/// The array, if it has that size and its numbers are from `least` to `most`.
std::span<const double> checked_array(const Arrays& arrays, const std::string& name,
                                      std::size_t size, double least, double most, bool whole);

template <class T>
std::vector<T> read_array(const Arrays& arrays, const std::string& name, std::size_t size,
                          double least, double most) {
  const std::span numbers = checked_array(arrays, name, size, least, most, std::is_integral_v<T>);
  return std::vector<T>(numbers.begin(), numbers.end());
}

/// From an array of one number.
std::size_t read_count(const Arrays& arrays, const std::string& name, std::size_t least,
                       std::size_t most);

/// The highest index into so many things; negative if there are none.
inline double last_of(std::size_t count) { return static_cast<double>(count) - 1; }

template <class Range>
std::vector<double> array_of(const Range& numbers) {
  return std::vector<double>(std::begin(numbers), std::end(numbers));
}
inline std::vector<double> array_of(std::size_t count) { return {static_cast<double>(count)}; }

}  // namespace modalfront::learn
