#pragma once

#include <span>
#include <string>
#include <vector>

#include "data/files.hpp"
#include "modalfront/data/dataset.hpp"

namespace modalfront::data {

/// What the table of labels says of one item. What it does not say is empty.
struct Item {
  std::uint32_t row = 0;
  std::string id;  ///< Without an id column, its number among the rows that are not blank.
  std::vector<std::string> classes;
  std::string parent, block, fold;
};

struct Labels {
  table::Table rows;        ///< Without columns: only where each row is.
  std::vector<bool> blank;  ///< By row.
  std::vector<Item> items;  ///< Those that have a label, once each.
};

Labels read_labels(const LabelSpec& spec, Files& files, std::vector<std::string>& notes);

/// The classes of these items: those of the top level by name, then the others by parent and name.
std::vector<Class> make_classes(const LabelSpec& spec, const Labels& labels, const Files& files,
                                std::vector<std::string>& notes);

/// Orders names by their bytes, but whole numbers by size.
bool name_less(std::string_view a, std::string_view b);

}  // namespace modalfront::data
