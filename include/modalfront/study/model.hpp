// A trained classifier with all that it takes to apply it to new tables.
#pragma once

#include <string>
#include <vector>

#include "modalfront/data/new_items.hpp"
#include "modalfront/learn/classifier.hpp"
#include "modalfront/study/design.hpp"

namespace modalfront::study {

struct Model {
  /// Its columns are the classifier's, as are the next two.
  data::Schema schema;
  std::vector<std::string> names;  ///< As the data set has them within their group.
  std::vector<double> medians;
  /// By label. Of one class against the rest, the class is the second.
  std::vector<std::string> classes;
  learn::Model classifier;
  /// What was trained on what, and which error may be quoted: for people, and for programs.
  std::vector<std::string> account;
  std::vector<Setting> facts;
  bool generated = false;  ///< Its training data was.
};

/// The account, then the tables that it needs, with their columns if `columns`.
std::string describe_model(const Model& model, bool columns);

struct Answers {
  std::vector<std::string> ids;
  std::vector<std::uint8_t> labels;
  std::vector<double> probabilities;  ///< Of each item's label.
  /// If asked for, those of every class: one item after another.
  std::vector<double> all_probabilities;
  std::vector<std::string> notes;
};

/// Throws InputError.
Answers predict(const Model& model, const data::NewTables& tables, bool every_class = false);

}  // namespace modalfront::study
