// The report's files.
#pragma once

#include <filesystem>
#include <functional>
#include <iosfwd>
#include <span>
#include <string>
#include <vector>

namespace modalfront::report {

/// A file name for each of the user's names: its ASCII letters, in lower case, and digits, with _
/// for the rest. If that is empty or taken, + and the name's position follow. None has a hyphen.
std::vector<std::string> file_names(std::span<const std::string> names);

template <class Thing, class Name>
std::vector<std::string> file_names(const std::vector<Thing>& things, Name name) {
  std::vector<std::string> names;
  names.reserve(things.size());
  for (const Thing& thing : things) names.push_back(std::invoke(name, thing));
  return file_names(names);
}

/// Writes a file, making its folder if need be. Throws if any of it could not be written.
void write_file(const std::filesystem::path& path, const std::function<void(std::ostream&)>& write);

}  // namespace modalfront::report
