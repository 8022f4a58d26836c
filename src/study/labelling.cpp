#include "study/labelling.hpp"

#include <algorithm>
#include <numeric>

#include "modalfront/core/error.hpp"
#include "modalfront/data/folds.hpp"
#include "modalfront/study/combinations.hpp"
#include "modalfront/study/problem.hpp"
#include "modalfront/table/text.hpp"

namespace modalfront::study {
namespace {

std::vector<std::string> class_names_of(const data::Dataset& outline) {
  std::vector<std::string> names(outline.classes.size());
  std::ranges::transform(outline.classes, names.begin(), &data::Class::name);
  return names;
}

Labelling against_the_rest(const data::Dataset& outline, const std::string& name) {
  const std::vector<std::string> names = class_names_of(outline);
  const auto found = std::ranges::find(outline.classes, name, &data::Class::name);
  if (found == outline.classes.end()) {
    throw InputError("there is no class {}; did you mean {}?", table::quote(name),
                     table::quote(table::nearest(name, names)));
  }
  const std::size_t items = outline.ids.size();
  if (found->items.size() == items)
    throw InputError("every item has the class {}", table::quote(name));
  Labelling labelling{&*found, {"not " + name, name}, members_of(outline, name)};
  // Of two classes, the rest has a name.
  if (outline.classes.size() == 2 && !data::is_multi_label(outline)) {
    labelling.classes[0] = names[names[0] == name ? 1 : 0];
  }
  return labelling;
}

bool has_two_labels(const Labelling& labelling, std::span<const std::uint32_t> rows) {
  return std::ranges::any_of(
      rows, [&](std::uint32_t row) { return labelling.labels[row] != labelling.labels[rows[0]]; });
}

}  // namespace

Labelling make_labelling(const data::Dataset& outline, const std::string& class_name,
                         bool parents) {
  if (!class_name.empty()) return against_the_rest(outline, table::composed(class_name));
  const std::vector<Level> levels = levels_of(outline);
  const bool has_parents = data::finest_classes(outline).size() < outline.classes.size();
  const auto level =
      std::ranges::find(levels, parents && has_parents ? "parent" : "class", &Level::name);
  if (level == levels.end()) {
    throw InputError(
        "a model of all classes needs one class for each item, and 2 to {} of them. Train one "
        "against the rest, with --class: {}",
        learn::max_classes, table::list_some(class_names_of(outline)));
  }
  Labelling labelling{nullptr, {}, level->labels};
  for (const data::Class* each : level->classes) labelling.classes.push_back(each->name);
  return labelling;
}

std::vector<std::uint32_t> choose_rows(const Design& design, const Labelling& labelling,
                                       std::span<const std::uint32_t> items, TrainingRows rows) {
  if (rows == TrainingRows::all) return {items.begin(), items.end()};
  const Seed seed = derive(design.experiment.seed, "model rows", labelling.target->name);
  return data::draw_balanced(design.outline, *labelling.target, items, seed).items;
}

Course::Course(const Plan& plan, const Labelling& labelling, std::vector<std::uint32_t> rows,
               std::vector<std::uint32_t> columns)
    : plan_(plan),
      labelling_(labelling),
      split_{{std::move(rows), {}}, {}, {}},
      columns_(std::move(columns)) {}

std::vector<double> Course::medians() const {
  std::vector<double> medians;
  medians.reserve(columns_.size());
  for (const std::uint32_t column : columns_) {
    medians.push_back(data::median_of_present(plan_.values.col(column).data(), split_.train.items));
  }
  return medians;
}

Eigen::MatrixXd Course::values(const std::vector<std::uint32_t>& items) const {
  return SplitView(plan_, split_, columns_, {}).values({items, {}});
}

learn::Training Course::training() const {
  std::vector<std::uint8_t> labels;
  std::vector<std::uint32_t> blocks;
  for (const std::uint32_t row : split_.train.items) {
    labels.push_back(labelling_.labels[row]);
    blocks.push_back(plan_.design.outline.blocks[row]);
  }
  return {values(split_.train.items), std::move(labels), labelling_.classes.size(),
          std::move(blocks)};
}

std::optional<CrossValidatedError> cross_validate(const Plan& plan, const Labelling& labelling,
                                                  TrainingRows rows,
                                                  const std::vector<std::uint32_t>& columns,
                                                  const learn::ClassifierOptions& options) {
  const data::Dataset& outline = plan.design.outline;
  std::vector<double> tried(labelling.classes.size()), missed(tried.size());
  for (std::uint32_t fold = 0; fold < outline.fold_count; ++fold) {
    std::vector<std::uint32_t> inside, outside;
    for (std::uint32_t item = 0; item < outline.ids.size(); ++item)
      (outline.folds[item] == fold ? inside : outside).push_back(item);
    if (inside.empty()) continue;
    outside = choose_rows(plan.design, labelling, outside, rows);
    if (!has_two_labels(labelling, outside)) return std::nullopt;
    const Course course(plan, labelling, std::move(outside), columns);
    const learn::Training training = course.training();
    const learn::Queries queries(course.values(inside));
    learn::Voter voter(training, queries, options);
    const learn::Votes& votes = voter.vote(Bitset::full(columns.size()));
    for (std::size_t row = 0; row < inside.size(); ++row) {
      const std::uint8_t label = labelling.labels[inside[row]];
      ++tried[label];
      missed[label] += votes.winner(row) == label ? 0 : 1;
    }
  }
  double rates = 0;
  for (std::size_t label = 0; label < tried.size(); ++label) rates += missed[label] / tried[label];
  const auto items = static_cast<double>(outline.ids.size());
  return CrossValidatedError{(items - std::accumulate(missed.begin(), missed.end(), 0.0)) / items,
                             rates / static_cast<double>(tried.size())};
}

}  // namespace modalfront::study
