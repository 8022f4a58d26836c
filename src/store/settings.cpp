#include "store/settings.hpp"

#include "modalfront/core/error.hpp"
#include "modalfront/study/differences.hpp"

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
  const std::string differences = study::list_differences(first, first_name, second, second_name);
  if (differences.empty()) return;
  throw InputError(
      "{} was made from other data or settings than {}:\n{}Nothing was changed. Undo the "
      "difference, or keep the two in separate stores (-o names one).",
      first_name, second_name, differences);
}

}  // namespace modalfront::store
