#include "data/stacking.hpp"

#include "data/keys.hpp"
#include "modalfront/core/error.hpp"
#include "modalfront/table/dictionary.hpp"

namespace modalfront::data {
namespace {

Rows stack_rows(std::vector<Rows> pieces) {
  Rows all;
  std::vector<table::Table> tables;
  for (Rows& piece : pieces) {
    tables.push_back(std::move(piece.table));
    all.empty.insert(all.empty.end(), piece.empty.begin(), piece.empty.end());
    all.windows += piece.windows;
  }
  all.table = table::stack(std::move(tables), 1);
  return all;
}

Rows sum_up(const Rows& rows, std::span<const table::Statistic> statistics) {
  const table::Table& windows = rows.table;
  for (const table::SharedColumn& column : windows.columns) classify_or_refuse(windows, *column);
  std::vector<std::vector<std::uint32_t>> lists;
  table::Dictionary ids;
  std::size_t count = 0;
  for (std::uint32_t row = 0; row < windows.rows(); ++row) {
    if (rows.empty[row]) continue;
    const std::size_t list = ids.add(canonical(windows.columns[0]->text(row)));
    lists.resize(ids.size());
    lists[list].push_back(row);
    ++count;
  }
  return {table::aggregate(windows, lists, statistics), std::vector<bool>(lists.size()), count};
}

std::string id_of_file(const std::string& file, const Key& id) {
  const table::Table one_row{{}, {{file, 0}}, {1}, {}};
  return canonical(read_key(one_row, file, id)->text(0));
}

}  // namespace

table::Type classify_or_refuse(const table::Table& table, const table::Column& column) {
  const table::Classification found = table::classify(table, column);
  if (found.problem.empty()) return found.type;
  throw InputError("{}. If the column is not meant as numbers, name it under `except` or `nominal`",
                   found.problem);
}

Rows stack_files(std::span<const std::string> files, const std::optional<Key>& id,
                 std::span<const table::Statistic> statistics,
                 const std::function<Rows(const std::string& file)>& cut) {
  // One file a track is summed up as it is read, so that all windows are never in memory at once.
  const bool by_file = id && !id->column && !statistics.empty();
  std::vector<std::vector<std::string>> batches;
  table::Dictionary ids;
  for (const std::string& file : files) {
    const std::size_t batch = ids.add(by_file ? id_of_file(file, *id) : "");
    batches.resize(ids.size());
    batches[batch].push_back(file);
  }
  std::vector<Rows> done;
  for (const std::vector<std::string>& batch : batches) {
    std::vector<Rows> pieces;
    pieces.reserve(batch.size());
    for (const std::string& file : batch) pieces.push_back(cut(file));
    Rows stacked = stack_rows(std::move(pieces));
    done.push_back(statistics.empty() ? std::move(stacked) : sum_up(stacked, statistics));
  }
  return stack_rows(std::move(done));
}

}  // namespace modalfront::data
