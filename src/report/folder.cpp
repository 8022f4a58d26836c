#include "report/folder.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <fstream>
#include <set>
#include <system_error>

namespace modalfront::report {

std::vector<std::string> file_names(std::span<const std::string> names) {
  std::vector<std::string> files;
  std::set<std::string> taken;
  for (const std::string& name : names) {
    std::string file;
    for (const char letter : name.substr(0, 60)) {
      if (letter >= 'A' && letter <= 'Z') {
        file += static_cast<char>(letter - 'A' + 'a');
      } else if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9')) {
        file += letter;
      } else if (!file.empty() && !file.ends_with('_')) {
        file += '_';
      }
    }
    if (file.ends_with('_')) file.pop_back();
    if (file.empty() || !taken.insert(file).second) file += fmt::format("+{}", files.size() + 1);
    files.push_back(std::move(file));
  }
  return files;
}

void write_file(const std::filesystem::path& path,
                const std::function<void(std::ostream&)>& write) {
  std::filesystem::create_directories(path.parent_path());
  // Some file systems flush a file that replaces another's contents, which is slow for thousands.
  if (!std::filesystem::is_directory(path)) std::filesystem::remove(path);
  std::ofstream out(path, std::ios::binary);
  if (out) write(out);
  out.close();
  if (!out)
    throw std::system_error(errno, std::generic_category(), "cannot write " + path.string());
}

}  // namespace modalfront::report
