#pragma once

#include <string>
#include <vector>

#include "modalfront/data/spec.hpp"

namespace modalfront::data {

/// Finds and reads the files of a spec. A file that several sources name is read once.
class Files {
 public:
  explicit Files(const Spec& spec) : spec_(spec) {}

  /// The source's files as the experiment spells them, wildcards expanded in byte order.
  std::vector<std::string> list(const Source& source) const;
  table::Table read(const Source& source, const std::string& file);
  /// A small table of two columns, such as class and parent, in which every cell is a word.
  table::Table read_pairs(const Source& source, std::string_view meaning) const;
  bool holds_labels(const Source& source) const;

 private:
  struct Entry {
    std::string file;
    table::ReadOptions options;
    table::Table table;
  };

  const Spec& spec_;
  std::vector<Entry> kept_;
};

/// The files that a name, perhaps with wildcards, means in a folder; perhaps none.
std::vector<std::string> list_files(const std::filesystem::path& folder, const std::string& name);

/// The keys of the labels that are set, the id among them.
std::vector<const Key*> label_keys(const LabelSpec& labels);

}  // namespace modalfront::data
