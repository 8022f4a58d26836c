// Tables without labels, read and encoded as those of a data set were.
#pragma once

#include <Eigen/Core>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "modalfront/data/schema.hpp"

namespace modalfront::data {

struct NewTables {
  /// FILE, GROUP=FILE or GROUP:PART=FILE, perhaps with wildcards.
  std::vector<std::string> files;
  /// Has the tables that `files` lacks, named as in the experiment.
  std::optional<std::filesystem::path> folder;
  /// If not empty, a table whose ids are the items, in order.
  std::string items;
  /// If not empty, the column that names the items, in each table that has it.
  std::string id;
  std::optional<MissingItems> missing_items;  ///< Unset: as in the experiment.
  table::ReadOptions options;                 ///< What is set here replaces the experiment's.
};

class NewItems {
 public:
  /// Reads only the columns that the schema's need. Throws InputError.
  NewItems(const Schema& schema, const NewTables& tables);

  /// In the order of the tables' rows. Without ids, the rows' numbers.
  const std::vector<std::string>& ids() const { return ids_; }
  /// What was read, dropped and not recognised, a sentence each.
  const std::vector<std::string>& notes() const { return notes_; }
  /// Some items by the schema's columns; NaN is a missing value.
  Eigen::MatrixXd values(std::size_t first, std::size_t count) const;

 private:
  struct Encoded {
    table::SharedColumn cells;
    std::size_t table = 0;
    std::optional<std::uint32_t> code;  ///< For an indicator, that of its word; 0 if none has it.
  };

  std::vector<std::string> ids_, notes_;
  std::vector<std::vector<std::uint32_t>> row_of_item_;  ///< By table that was read.
  std::vector<Encoded> columns_;
};

}  // namespace modalfront::data
