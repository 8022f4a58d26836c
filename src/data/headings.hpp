// Finding the columns of a training table in another file.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "modalfront/data/schema.hpp"

namespace modalfront::data {

std::vector<Heading> headings_of(const table::Table& table);

/// A source as its first file shows it, with no column in use yet.
TableSchema describe_table(const Source& source, const std::optional<Key>& id,
                           const table::Table& first);

struct Found {
  /// For each heading of the training table, its place in the other file.
  std::vector<std::optional<std::size_t>> places;
  /// By heading, for one that could be told only by its place among nameless or like-named ones.
  std::vector<bool> by_order;

  std::size_t count(std::span<const std::uint32_t> headings) const;
};

/// A name matches itself, or else the one that differs only in case, spaces or underscores. Columns
/// that share a name, or have none, match in order, if there are as many as in training or only
/// unused ones are gone from the end.
Found find_headings(const TableSchema& table, std::span<const Heading> other);

/// Why a heading was not found, as in "no column 'tempo'".
std::string explain_absence(const TableSchema& table, std::size_t heading,
                            std::span<const Heading> other);

}  // namespace modalfront::data
