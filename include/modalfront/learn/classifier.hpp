// Every classifier, behind one interface. docs/classifiers.md describes them.
//
// A classifier is asked for by name: "forest", "1nn", "auto", or a reduction and a classifier, as
// in "pca+svm". Its votes depend on the rows, the columns and the options alone, and have the same
// bits on every processor. Nothing is learned from the rows that it votes on.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "modalfront/learn/forest.hpp"

namespace modalfront::learn {

struct ClassifierOptions {
  std::string name = "forest";
  Seed seed = 1;
  std::uint32_t trees = 100;  ///< Of the forest.
  /// Memory for remembering work from one subset to the next; 0 for none. It changes no vote.
  std::size_t reuse_bytes = 0;
};

/// Without reductions, and with "auto".
std::vector<std::string_view> classifier_names();

bool is_classifier(std::string_view name);
/// Ends the sentence "the classifier must be ...", for an error message.
std::string classifier_choices();

/// Throws an InputError that states the limit, if the classifier does not take that many training
/// rows and columns. Voters and models check this too; a study can call it before any work starts.
void check_limits(std::string_view name, std::size_t rows, std::size_t columns);

/// About the most memory that learning takes beyond copies of the rows, as for an SVM's kernel.
std::size_t working_bytes(std::string_view name, std::size_t rows, std::size_t columns);

/// Learns from any subset of columns, and votes on the same rows each time. One thread uses it at a
/// time, but any number of voters may share training rows and queries.
class Voter {
 public:
  /// `training` and `queries` have the same columns, and must outlive the voter.
  Voter(const Training& training, const Queries& queries, const ClassifierOptions& options);
  ~Voter();

  /// The votes on these columns, of which there is at least one. They last until the next call.
  const Votes& vote(const Bitset& subset);

  /// The name of what cast the last votes: the winner under "auto", else the options' name.
  std::string choice() const;

  class Engine;

 private:
  std::unique_ptr<Engine> engine_;
};

/// A model as plain numbers. Names hold only lower-case letters and underscores. An array may be
/// empty, and may hold infinities but no NaN.
using Arrays = std::map<std::string, std::vector<double>>;

/// What a classifier learned from some columns. Threads may share it.
class Model {
 public:
  Model(const Training& training, const Bitset& subset, const ClassifierOptions& options);
  /// From another model's `name()` and `arrays()`. Throws an InputError if they are not a model's.
  Model(std::string_view name, const Arrays& arrays);

  /// As `Voter::choice`, so never "auto".
  const std::string& name() const { return name_; }
  std::size_t columns() const { return columns_; }
  std::size_t classes() const { return classes_; }
  Arrays arrays() const;

  /// `values` is rows by the subset's columns only, rising, without NaN. The votes are exactly
  /// those of a voter with the same training rows, subset and options.
  Votes vote(const Eigen::MatrixXd& values) const;

  class Fitted;

 private:
  std::string name_;
  std::size_t columns_ = 0;
  std::size_t classes_ = 0;
  std::shared_ptr<const Fitted> fitted_;
};

}  // namespace modalfront::learn
