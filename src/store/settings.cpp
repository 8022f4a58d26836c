#include "store/settings.hpp"

#include <map>
#include <optional>

#include "modalfront/core/error.hpp"

namespace modalfront::store {

std::uint64_t fingerprint(std::span<const study::Setting> settings, std::string_view prefix) {
  std::uint64_t sum = 0;
  for (const auto& [key, value] : settings) {
    if (key.starts_with(prefix)) sum += derive(0, key, value);
  }
  return sum;
}

void require_same_settings(std::span<const study::Setting> first, const std::string& first_name,
                           std::span<const study::Setting> second, const std::string& second_name) {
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
  if (differences.empty()) return;
  throw InputError(
      "{} was made from other data or settings than {}:\n{}Nothing was changed. Undo the "
      "difference, or keep the two in separate stores (-o names one).",
      first_name, second_name, differences);
}

}  // namespace modalfront::store
