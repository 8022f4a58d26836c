#include "learn/arrays.hpp"

#include <algorithm>
#include <cmath>

#include "modalfront/core/error.hpp"

namespace modalfront::learn {

void refuse_array(const std::string& name) {
  throw InputError("the model's array '{}' is missing or damaged; train the model again", name);
}

std::span<const double> checked_array(const Arrays& arrays, const std::string& name,
                                      std::size_t size, double least, double most, bool whole) {
  const auto found = arrays.find(name);
  const auto is_valid = [&](double number) {
    return number >= least && number <= most && (!whole || number == std::floor(number));
  };
  if (found == arrays.end() || (size != any_size && found->second.size() != size) ||
      !std::ranges::all_of(found->second, is_valid)) {
    refuse_array(name);
  }
  return found->second;
}

std::size_t read_count(const Arrays& arrays, const std::string& name, std::size_t least,
                       std::size_t most) {
  return read_array<std::size_t>(arrays, name, 1, static_cast<double>(least),
                                 static_cast<double>(most))[0];
}

}  // namespace modalfront::learn
