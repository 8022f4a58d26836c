#include "data/files.hpp"

#include <glob.h>

#include <algorithm>

#include "modalfront/core/error.hpp"
#include "modalfront/table/text.hpp"

namespace modalfront::data {
namespace {

std::vector<std::string> expand_wildcards(const std::filesystem::path& folder,
                                          const std::string& pattern) {
  const std::string start = pattern.starts_with('/') ? "" : (folder / "").string();
  std::string escaped;
  for (const char c : start) {
    if (std::string_view("*?[\\").find(c) != std::string_view::npos) escaped += '\\';
    escaped += c;
  }
  glob_t found{};
  const std::unique_ptr<glob_t, void (*)(glob_t*)> owner(&found, globfree);
  std::vector<std::string> files;
  if (glob((escaped + pattern).c_str(), GLOB_NOSORT, nullptr, &found) != 0) return files;
  for (const char* path : std::span(found.gl_pathv, found.gl_pathc)) {
    files.emplace_back(path + start.size());
  }
  std::ranges::sort(files);
  return files;
}

}  // namespace

std::vector<std::string> list_files(const std::filesystem::path& folder, const std::string& name) {
  std::error_code unknown;
  return exists(folder / name, unknown) ? std::vector{name} : expand_wildcards(folder, name);
}

std::vector<const Key*> label_keys(const LabelSpec& labels) {
  std::vector<const Key*> keys;
  for (const auto* key :
       {&labels.source.id, &labels.class_key, &labels.parent, &labels.block, &labels.fold}) {
    if (*key) keys.push_back(&**key);
  }
  return keys;
}

std::vector<std::string> Files::list(const Source& source) const {
  std::vector<std::string> files;
  for (const std::string& name : source.files) {
    const std::vector<std::string> found = list_files(spec_.folder, name);
    if (found.empty()) {
      throw InputError(
          "{}: there is no file {}. Paths start from the experiment's folder, or from --data-dir{}",
          source.where, table::quote((spec_.folder / name).string()),
          name.find('\\') == std::string::npos ? "" : "; write them with /, not \\");
    }
    files.insert(files.end(), found.begin(), found.end());
  }
  return files;
}

bool Files::holds_labels(const Source& source) const {
  const auto same = [](const std::filesystem::path& a, const std::filesystem::path& b) {
    return a.lexically_normal() == b.lexically_normal();
  };
  const Source& labels = spec_.labels.source;
  return std::ranges::equal(source.files, labels.files, same) &&
         source.options.dataset == labels.options.dataset;
}

table::Table Files::read(const Source& source, const std::string& file) {
  // Every source of these files asks for the same key columns, so that they can share one reading.
  std::vector<const Key*> keys;
  if (holds_labels(source)) keys = label_keys(spec_.labels);
  for (const GroupSpec& group : spec_.groups) {
    for (const Part& part : group.parts) {
      if (part.source.files != source.files || part.by_order) continue;
      const std::optional<Key>& id = part.source.id ? part.source.id : spec_.labels.source.id;
      if (id && (part.source.id || !holds_labels(source))) keys.push_back(&*id);
    }
  }
  table::ReadOptions options = source.options;
  for (const Key* key : keys) {
    if (key->column) options.verbatim.push_back(*key->column);
  }
  const std::optional<Key>& own_id = source.id ? source.id : spec_.labels.source.id;
  options.one_item = own_id && !own_id->column;
  if (!options.definitions.empty()) options.definitions = spec_.folder / options.definitions;

  const bool alone = source.files == std::vector{file};
  if (!alone) return table::read(spec_.folder / file, options);
  for (const Entry& entry : kept_) {
    if (entry.file == file && entry.options == options) return entry.table;
  }
  kept_.push_back({file, options, table::read(spec_.folder / file, options)});
  return kept_.back().table;
}

table::Table Files::read_pairs(const Source& source, std::string_view meaning) const {
  table::ReadOptions options = source.options;
  options.verbatim = {{"", 1}, {"", 2}};
  table::Table pairs = table::read(spec_.folder / list(source).front(), options);
  if (pairs.columns.size() < 2) {
    throw InputError("{}: {} must start with two columns: {}", source.where, pairs.file(), meaning);
  }
  return pairs;
}

}  // namespace modalfront::data
