#include "data/assign.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "data/files.hpp"
#include "modalfront/core/error.hpp"
#include "modalfront/table/text.hpp"

namespace modalfront::data {
namespace {

using Inputs = std::vector<std::size_t>;

/// How many of a path's last parts fit those of one of the table's files.
std::size_t likeness(const std::filesystem::path& file, const TableSchema& table) {
  std::size_t most = 0;
  for (const std::string& name : table.files) {
    const std::filesystem::path pattern = std::filesystem::path(name).lexically_normal();
    std::size_t parts = 0;
    for (auto ours = file.end(), theirs = pattern.end();
         ours != file.begin() && theirs != pattern.begin() &&
         table::fits_wildcards((--theirs)->string(), (--ours)->string());) {
      // "*.csv" alone says nothing of which table a file is.
      parts += theirs->string().starts_with('*') ? 0 : 1;
    }
    most = std::max(most, parts);
  }
  return most;
}

class Assigner {
 public:
  Assigner(const Schema& schema, const NewTables& request, std::vector<std::string>& notes)
      : schema_(schema),
        request_(request),
        notes_(notes),
        needed_(needed_headings(schema)),
        files_(schema.inputs.size()) {
    for (std::size_t i = 0; i < needed_.size(); ++i) {
      if (!needed_[i].empty()) open_.push_back(i);
    }
  }

  std::vector<std::vector<NewFile>> assign() && {
    std::vector<std::string> bare;
    for (const std::string& argument : request_.files) {
      if (!take_named(argument)) bare.push_back(argument);
    }
    std::erase_if(open_, [&](std::size_t i) { return !files_[i].empty(); });
    Inputs all(schema_.inputs.size());
    for (std::size_t i = 0; i < all.size(); ++i) all[i] = i;
    for (const std::string& argument : bare) {
      for (const NewFile& file : expand({}, argument)) place(file, all, open_);
    }
    std::erase_if(open_, [&](std::size_t i) { return !files_[i].empty(); });
    if (!open_.empty() && !request_.folder) refuse_lack();
    for (const std::size_t i : open_) {
      for (const std::string& name : table_of(i).files) {
        for (const NewFile& file : expand(*request_.folder, name)) files_[i].push_back(file);
      }
    }
    if (!unused_.empty()) {
      notes_.push_back(fmt::format("The model needs nothing from {}.", table::list_some(unused_)));
    }
    return std::move(files_);
  }

 private:
  const TableSchema& table_of(std::size_t i) const {
    return schema_.tables[schema_.inputs[i].table];
  }

  std::vector<NewFile> expand(const std::filesystem::path& folder, const std::string& name) const {
    std::vector<NewFile> files;
    for (const std::string& each : list_files(folder, name)) {
      std::error_code unknown;
      if (is_other(status(folder / each, unknown))) {
        throw InputError("{} is a pipe or a device, and can be read only once; save it as a file",
                         each);
      }
      files.push_back({each, folder == "." ? std::filesystem::path(each) : folder / each});
    }
    if (!files.empty()) return files;
    std::vector<std::string> names;
    for (std::size_t i = 0; i < schema_.inputs.size(); ++i) names.push_back(input_name(schema_, i));
    throw InputError("there is no file {}{}", table::quote((folder / name).string()),
                     name.find('=') == std::string::npos
                         ? ""
                         : ", and the experiment's groups are " + table::list_some(names, 20));
  }

  /// GROUP=FILE or GROUP:PART=FILE. Either side may hold an equals sign, so the longest name wins.
  bool take_named(const std::string& argument) {
    std::string prefix;
    Inputs scope;
    for (std::size_t i = 0; i < schema_.inputs.size(); ++i) {
      for (const std::string& name :
           {schema_.inputs[i].group + '=', input_name(schema_, i) + '='}) {
        if (!argument.starts_with(name) || name.size() < prefix.size()) continue;
        if (name != std::exchange(prefix, name)) scope.clear();
        if (scope.empty() || scope.back() != i) scope.push_back(i);
      }
    }
    if (scope.empty()) return false;
    Inputs wanted = scope;
    std::erase_if(wanted, [&](std::size_t i) { return needed_[i].empty(); });
    for (const NewFile& file : expand({}, argument.substr(prefix.size()))) {
      if (scope.size() == 1 && !wanted.empty()) {
        files_[scope[0]].push_back(file);
      } else {
        place(file, scope, wanted);
      }
    }
    return true;
  }

  /// Those in the scope that came from other files, which had the input's needed columns too.
  Inputs rivals_of(std::size_t i, const Inputs& scope) {
    Inputs rivals;
    for (const std::size_t other : scope) {
      if (same_files(i, other)) continue;
      const auto [entry, added] = alike_.try_emplace({i, other});
      if (added) {
        entry->second = find_headings(table_of(i), table_of(other).header).count(needed_[i]) ==
                        needed_[i].size();
      }
      if (entry->second) rivals.push_back(other);
    }
    return rivals;
  }

  bool same_files(std::size_t a, std::size_t b) const {
    return table_of(a).files == table_of(b).files &&
           table_of(a).options.dataset == table_of(b).options.dataset;
  }

  [[noreturn]] void refuse_doubt(const NewFile& file, std::size_t a, std::size_t b) const {
    throw InputError(
        "{0} could be the table of {1} or of {2}, whose columns have the same names. Say which, as "
        "in {3}={0}",
        file.name, table::quote(input_name(schema_, a)), table::quote(input_name(schema_, b)),
        input_name(schema_, a));
  }

  /// Where columns cannot tell which table a file is, only its name can.
  bool wins(const NewFile& file, const Look& look, std::size_t i, const Inputs& scope) {
    const std::size_t own = likeness(file.path, table_of(i));
    std::optional<std::size_t> equal;
    for (const std::size_t rival : rivals_of(i, scope)) {
      if (table_of(rival).files == table_of(i).files) continue;  // Two data sets of one HDF5 file.
      const std::size_t other = likeness(file.path, table_of(rival));
      if (other > own) return false;
      if (other == own) equal = rival;
    }
    if (equal && look.found.count(needed_[i]) == needed_[i].size()) refuse_doubt(file, i, *equal);
    return true;
  }

  /// Gives the file to each wanted input whose columns it has.
  void place(const NewFile& file, const Inputs& scope, const Inputs& wanted) {
    Peeker peeker(file, request_);
    std::map<std::pair<std::string, std::size_t>, std::size_t> takers;  // By data set and column.
    std::set<std::size_t> explained;
    std::optional<InputError> failure;
    std::vector<std::pair<std::size_t, Look>> near;
    for (const std::size_t i : wanted) {
      Look look;
      try {
        look = peeker.look(table_of(i), needed_[i]);
      } catch (const InputError& error) {
        failure = error;
        continue;
      }
      if (!wins(file, look, i, scope)) continue;
      if (look.found.count(needed_[i]) < needed_[i].size()) {
        near.emplace_back(i, std::move(look));
        continue;
      }
      for (const std::uint32_t c : needed_[i]) {
        const std::size_t taker =
            takers.try_emplace({look.options.dataset, *look.found.places[c]}, i).first->second;
        if (!same_files(taker, i)) refuse_doubt(file, taker, i);
      }
      for (const std::optional<std::size_t> place : look.found.places) {
        if (place) explained.insert(*place);
      }
      files_[i].push_back(file);
    }
    // A file that was meant for a table, but lacks a column, must not be passed over.
    for (const auto& [i, look] : near) {
      bool own_sign = takers.empty();  // Names that a taker's table had too are none.
      for (const std::uint32_t c : needed_[i]) {
        own_sign = own_sign || (look.found.places[c] && !explained.contains(*look.found.places[c]));
      }
      if (own_sign && is_meant_for(file, look, i, scope)) {
        require_headings(file, look, table_of(i), needed_[i]);
      }
    }
    if (!takers.empty()) return;
    if (failure && near.empty() && !is_named_as_unneeded(file)) throw InputError(*failure);
    if (!near.empty() && request_.files.size() == 1 && !request_.folder) {
      require_headings(file, near[0].second, table_of(near[0].first), needed_[near[0].first]);
    }
    unused_.push_back(file.name);
  }

  bool is_named_as_unneeded(const NewFile& file) const {
    for (std::size_t i = 0; i < needed_.size(); ++i) {
      if (!needed_[i].empty() && likeness(file.path, table_of(i)) > 0) return false;
    }
    return std::ranges::any_of(
        schema_.tables, [&](const TableSchema& table) { return likeness(file.path, table) > 0; });
  }

  /// It has most of the group's features, or the table's name, and no other table's name.
  bool is_meant_for(const NewFile& file, const Look& look, std::size_t i, const Inputs& scope) {
    const std::size_t own = likeness(file.path, table_of(i));
    for (const TableSchema& table : schema_.tables) {
      if (likeness(file.path, table) > own) return false;
    }
    // A table that several groups shared may come as a file for each.
    const std::size_t present = look.found.count(needed_[i]);
    if (std::ranges::any_of(
            scope, [&](std::size_t other) { return other != i && same_files(other, i); })) {
      return present > 0;
    }
    std::vector<std::uint32_t> features;
    for (std::uint32_t c = 0; c < table_of(i).header.size(); ++c) {
      if (table_of(i).header[c].use == Use::feature) features.push_back(c);
    }
    return own > 0 || 2 * look.found.count(features) > features.size();
  }

  [[noreturn]] void refuse_lack() const {
    std::string lines;
    for (const std::size_t i : open_) {
      std::vector<std::string> names;
      for (const std::uint32_t c : needed_[i]) names.push_back(table_of(i).header[c].name);
      lines += fmt::format("\n  {}: a table like {}, with {}", input_name(schema_, i),
                           table_of(i).files[0], table::list_some(names));
    }
    throw InputError(
        "no file has the columns that the model needs of{}\nName each, as FILE or GROUP=FILE, or "
        "their folder with --data-dir",
        lines);
  }

  const Schema& schema_;
  const NewTables& request_;
  std::vector<std::string>& notes_;
  std::vector<std::vector<std::uint32_t>> needed_;
  std::vector<std::vector<NewFile>> files_;
  Inputs open_;  ///< Needed, and still without a file.
  std::map<std::pair<std::size_t, std::size_t>, bool> alike_;
  std::vector<std::string> unused_;
};

}  // namespace

std::vector<std::vector<NewFile>> assign_files(const Schema& schema, const NewTables& request,
                                               std::vector<std::string>& notes) {
  return Assigner(schema, request, notes).assign();
}

}  // namespace modalfront::data
