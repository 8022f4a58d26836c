#pragma once

#include <string>
#include <vector>

#include "data/files.hpp"
#include "data/labels.hpp"

namespace modalfront::data {

/// A column of numbers, or a nominal one before it becomes indicators.
struct Feature {
  table::SharedColumn column;
  std::size_t position = 0;  ///< Of the column that it comes from, in `Sheet::header`.
  bool nominal = false;
  bool allowed = false;  ///< The guards let it pass.
  std::optional<table::Statistic> statistic = {};
};

inline constexpr std::uint32_t no_row = UINT32_MAX;

/// One part of a group, read: a row for each id, and only the columns that are features.
struct Sheet {
  const GroupSpec* group = nullptr;
  const Part* part = nullptr;
  std::vector<std::string> header;  ///< Every column of its (first) file.
  TableSchema schema;
  std::vector<Feature> features;
  table::Table rows;        ///< Without columns: only where each row is.
  table::SharedColumn ids;  ///< Unset if it joins by row order.
  std::vector<bool> empty;  ///< By row: nothing but keys in all of the file's columns.
  /// Each item's row, or `no_row`. Set by `join`.
  std::vector<std::uint32_t> row_of_item;
};

Sheet read_sheet(const Spec& spec, const GroupSpec& group, const Part& part, Files& files,
                 std::vector<std::string>& notes);

/// Finds each item's row in each sheet, takes out the items to be dropped, and sorts the rest by
/// id.
void join(const Spec& spec, Labels& labels, std::span<Sheet> sheets,
          std::vector<std::string>& notes);

/// Where some rows of a table are in another that has the same items in the same order; nothing if
/// their numbers differ. Blank and empty rows are items if the numbers then agree, else only
/// spacing.
std::optional<std::vector<std::uint32_t>> rows_in_order(const std::vector<bool>& blank,
                                                        const std::vector<bool>& empty,
                                                        std::span<const std::uint32_t> wanted);

/// A feature's value for each item. A nominal one's is the place of its word, from 1.
void gather(const Sheet& sheet, const Feature& feature, std::span<double> values);

}  // namespace modalfront::data
