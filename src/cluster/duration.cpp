#include "modalfront/cluster/duration.hpp"

#include <array>
#include <charconv>
#include <cmath>
#include <vector>

#include "modalfront/core/error.hpp"

namespace modalfront::cluster {
namespace {

/// The seconds in each number's unit, given the signs that follow the numbers; none if it is no
/// known form.
std::vector<double> units_of(std::string_view signs) {
  if (signs.empty()) return {1};
  if (signs == ":") return {60, 1};
  if (signs == "::") return {3600, 60, 1};
  if (signs == "-") return {86400, 3600};
  if (signs == "-:") return {86400, 3600, 60};
  if (signs == "-::") return {86400, 3600, 60, 1};
  std::vector<double> units;
  for (const char sign : signs) {
    const std::size_t unit = std::string_view("smhd").find(sign);
    if (unit == std::string_view::npos) return {};
    units.push_back(std::array{1, 60, 3600, 86400}[unit]);
  }
  return units;
}

}  // namespace

double parse_duration(std::string_view text) {
  std::vector<double> numbers;
  std::string signs;
  const char* at = text.data();
  const char* const end = at + text.size();
  while (at != end) {
    double number = 0;
    const auto [next, error] = std::from_chars(at, end, number, std::chars_format::fixed);
    if (error != std::errc{} || std::signbit(number)) break;
    numbers.push_back(number);
    at = next;
    if (at != end) signs += *at++;
  }
  const std::vector<double> units = units_of(signs);
  double seconds = 0;
  if (at == end && units.size() == numbers.size()) {
    for (std::size_t i = 0; i < units.size(); ++i) seconds += units[i] * numbers[i];
  }
  constexpr double ten_years = 10 * 365 * 86400.0;
  if (seconds > 0 && seconds <= ten_years) return seconds;
  throw InputError("'{}' is not a length of time. Write it as 90s, 30m, 1h30m, 2d or 12:00:00.",
                   text);
}

std::string format_duration(double seconds) {
  if (seconds < 9.95) return fmt::format("{:.1f} s", seconds);
  if (seconds < 119.5) return fmt::format("{:.0f} s", seconds);
  const long minutes = std::lround(seconds / 60);
  if (minutes < 60) return fmt::format("{} min", minutes);
  return fmt::format("{} h {} min", minutes / 60, minutes % 60);
}

}  // namespace modalfront::cluster
