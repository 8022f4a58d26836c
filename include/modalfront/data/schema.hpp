// How a data set's columns were made from its tables, so that new tables can give the same ones.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "modalfront/data/spec.hpp"

namespace modalfront::data {

/// What some group made of a column. A key is an id, a class, a parent, a block or a fold.
enum class Use : std::uint8_t { none, key, feature };

/// A column of a file.
struct Heading {
  std::string name;   ///< Unique within the table, such as "x.1" or "column_3".
  std::string given;  ///< As the file has it: perhaps empty or repeated.
  Use use = Use::none;
  std::vector<std::string> categories = {};  ///< If it was encoded as nominal.
};

struct IdSchema {
  std::optional<std::uint32_t> heading;  ///< Unset: the file's path.
  std::string pattern;

  bool operator==(const IdSchema&) const = default;
};

struct TableSchema {
  std::vector<std::string> files;  ///< As the experiment names them.
  table::ReadOptions options;
  std::optional<IdSchema> id;  ///< Unset: its rows are those of the labels, in order.
  bool aggregated = false;
  std::vector<Heading> header;  ///< Of its first file.
};

/// One part of a group. Several may share a table.
struct Input {
  std::string group;
  std::uint32_t part = 1;  ///< From 1.
  std::uint32_t table = 0;
};

/// Where a column of the data set comes from.
struct Derivation {
  std::uint32_t input = 0;
  std::uint32_t heading = 0;
  std::optional<table::Statistic> statistic;  ///< For numbers in an aggregated table.
  std::optional<std::uint32_t> category;      ///< For an indicator, a place among the heading's.
};

struct Schema {
  std::vector<TableSchema> tables;  ///< The first has the labels.
  std::vector<Input> inputs;
  std::vector<Derivation> columns;
  MissingItems missing_items = MissingItems::refuse;
};

/// "audio", or "audio:2" for a part of a group that has several.
std::string input_name(const Schema& schema, std::size_t input);

/// By input, the headings that the columns come from, rising.
std::vector<std::vector<std::uint32_t>> needed_headings(const Schema& schema);

/// Throws std::invalid_argument unless it is one that loading could have made.
void validate(const Schema& schema);

}  // namespace modalfront::data
