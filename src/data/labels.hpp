#pragma once

#include <string>
#include <vector>

#include "data/files.hpp"
#include "modalfront/data/dataset.hpp"
#include "modalfront/data/schema.hpp"
#include "modalfront/table/dictionary.hpp"

namespace modalfront::data {

struct Item {
  std::uint32_t row = 0;
  std::uint32_t number = 0;   ///< From 1, among the rows that are not blank.
  std::uint32_t classes = 0;  ///< A place in `Labels::class_lists`.
};

/// The table of labels. What it does not say of an item is empty.
struct Labels {
  enum KeyPlace : std::uint8_t { id_at, class_at, parent_at, block_at, fold_at, indicators_at };

  table::Table rows;  ///< The keys in the order of KeyPlace, then the indicator columns.
  TableSchema schema;
  std::vector<bool> blank;  ///< By row.
  std::vector<Item> items;  ///< Those that have a label, once each.
  std::vector<std::vector<std::string>> class_lists;
  /// Until the join drops some, each item's canonical id has its place as its number.
  table::Dictionary ids;

  std::string key(KeyPlace place, const Item& item) const {
    return rows.columns[place]->text(item.row);
  }
  /// Without an id column, the item's number.
  std::string id(const Item& item) const {
    return rows.columns[id_at]->words.empty() ? std::to_string(item.number) : key(id_at, item);
  }
  std::string where(const Item& item) const { return rows.where(item.row); }
};

Labels read_labels(const LabelSpec& spec, Files& files, std::vector<std::string>& notes);

/// The classes of these items: those of the top level by name, then the others by parent and name.
std::vector<Class> make_classes(const LabelSpec& spec, const Labels& labels, const Files& files,
                                std::vector<std::string>& notes);

/// Orders names by their bytes, but whole numbers by size.
bool name_less(std::string_view a, std::string_view b);

}  // namespace modalfront::data
