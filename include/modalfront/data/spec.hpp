// An experiment's `data` section. Each `where` is the "file:line" that said it, for messages.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "modalfront/table/read.hpp"
#include "modalfront/table/reshape.hpp"

namespace modalfront::data {

/// Where an id, class, parent, block or fold comes from.
struct Key {
  std::optional<table::ColumnRef> column;  ///< Unset: the file's path, as the experiment has it.
  std::string pattern;                     ///< If not empty, takes a part of the text.
  /// Between a cell's several classes. Empty: a cell is one class, however it looks.
  std::optional<std::string> separator;
  std::string where;
};

/// One column, those whose names fit wildcards, or a range with both its ends.
struct Pick {
  table::ColumnRef from;
  std::optional<table::ColumnRef> to;
  std::string where;
};

/// One table: a file, or several stacked.
struct Source {
  std::vector<std::string> files;  ///< With wildcards.
  table::ReadOptions options;
  std::optional<Key> id;
  std::string where;
};

/// What to do with labels that differ only in case or spaces.
enum class Spelling : std::uint8_t { refuse, merge, keep };

struct LabelSpec {
  Source source;
  std::optional<Key> class_key;
  std::vector<Pick> indicators;  ///< Instead of `class_key`: a column of 0 and 1 for each class.
  std::optional<Key> parent, block, fold;
  std::optional<Source> taxonomy;  ///< Instead of `parent`: a table of class and parent.
  Spelling spelling = Spelling::refuse;
};

/// The columns that one table gives to a group.
struct Part {
  Source source;
  bool by_order = false;      ///< Joins by row order though the labels have ids.
  std::vector<Pick> columns;  ///< Empty: all.
  std::vector<Pick> except, nominal, allow;
  std::vector<table::Statistic> aggregate;
  std::string prefix;
};

struct SubgroupSpec {
  std::string name;
  std::vector<Pick> columns;
};

struct GroupSpec {
  std::string name;
  std::vector<Part> parts;  ///< Side by side.
  std::vector<SubgroupSpec> subgroups;
  std::optional<Source> subgroup_table;  ///< Of column and sub-group.
  std::string where;
};

enum class MissingItems : std::uint8_t { refuse, drop, impute };

struct Spec {
  std::filesystem::path folder;  ///< What paths are relative to.
  LabelSpec labels;
  std::vector<GroupSpec> groups;
  std::optional<std::uint32_t> folds;  ///< Unset: as many as the user's folds, or else 3.
  MissingItems missing_items = MissingItems::refuse;
  bool tie_identical_rows = true;
  std::string where;
};

}  // namespace modalfront::data
