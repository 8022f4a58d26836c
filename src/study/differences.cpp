#include "modalfront/study/differences.hpp"

#include <fmt/format.h>

#include <map>
#include <optional>

namespace modalfront::study {

std::string list_differences(std::span<const Setting> first, const std::string& first_name,
                             std::span<const Setting> second, const std::string& second_name) {
  using Value = std::optional<std::string>;
  std::map<std::string, std::pair<Value, Value>> values;
  for (const auto& [key, value] : first) values[key].first = value;
  for (const auto& [key, value] : second) values[key].second = value;

  std::string differences;
  for (const auto& [key, pair] : values) {
    const auto& [a, b] = pair;
    if (a == b || (!(a && b) && !key.starts_with("data."))) continue;
    differences += fmt::format("  {}: {} in {}, {} in {}\n", key, a.value_or("absent"), first_name,
                               b.value_or("absent"), second_name);
  }
  return differences;
}

}  // namespace modalfront::study
