#include "study/lesson.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "modalfront/core/error.hpp"
#include "modalfront/data/folds.hpp"
#include "modalfront/table/text.hpp"

namespace modalfront::study {
namespace {

Lesson against_the_rest(const data::Dataset& outline, const std::string& name) {
  std::vector<std::string> names;
  names.reserve(outline.classes.size());
  for (const data::Class& each : outline.classes) names.push_back(each.name);
  const auto found = std::ranges::find(outline.classes, name, &data::Class::name);
  if (found == outline.classes.end()) {
    throw InputError("there is no class {}; did you mean {}?", table::quote(name),
                     table::quote(table::nearest(name, names)));
  }
  const std::size_t items = outline.ids.size();
  if (found->items.size() == items)
    throw InputError("every item has the class {}", table::quote(name));
  Lesson lesson{&*found,
                {"not " + name, name},
                std::vector<std::uint32_t>(items),
                std::vector<std::uint8_t>(items)};
  std::iota(lesson.items.begin(), lesson.items.end(), 0);
  for (const std::uint32_t item : found->items) lesson.labels[item] = 1;
  // Of two classes, the rest has a name.
  if (outline.classes.size() == 2 && !data::is_multi_label(outline)) {
    lesson.classes[0] = names[names[0] == name ? 1 : 0];
  }
  return lesson;
}

bool has_two_labels(const Lesson& lesson, std::span<const std::uint32_t> rows) {
  return std::ranges::any_of(
      rows, [&](std::uint32_t row) { return lesson.labels[row] != lesson.labels[rows[0]]; });
}

}  // namespace

Lesson make_lesson(const data::Dataset& outline, const std::string& class_name, bool parents) {
  if (!class_name.empty()) return against_the_rest(outline, table::composed(class_name));
  std::vector<const data::Class*> level = data::finest_classes(outline);
  if (parents) {
    level.clear();
    for (const data::Class& each : outline.classes) {
      if (each.parent.empty()) level.push_back(&each);
    }
  }
  Lesson lesson{nullptr, {}, {}, std::vector<std::uint8_t>(outline.ids.size())};
  for (const data::Class* each : level) {
    for (const std::uint32_t item : each->items) {
      lesson.items.push_back(item);
      lesson.labels[item] = static_cast<std::uint8_t>(lesson.classes.size());
    }
    lesson.classes.push_back(each->name);
  }
  std::ranges::sort(lesson.items);
  const std::string cure =
      "train one class against the rest, with --class: " + table::list_some(lesson.classes);
  if (data::is_multi_label(outline)) {
    throw InputError("items have several classes or none, so {}", cure);
  }
  if (level.size() > learn::max_classes) {
    throw InputError("a model takes at most {} classes, and there are {}; {}", learn::max_classes,
                     level.size(), cure);
  }
  if (level.size() < 2)
    throw InputError("every item has the same class, so there is nothing to learn");
  return lesson;
}

std::vector<std::uint32_t> choose_rows(const Design& design, const Lesson& lesson,
                                       std::span<const std::uint32_t> items, TrainingRows rows) {
  if (rows == TrainingRows::all) return {items.begin(), items.end()};
  const Seed seed = derive(design.experiment.seed, "model rows", lesson.target->name);
  return data::draw_balanced(design.outline, *lesson.target, items, seed).items;
}

Course::Course(const Plan& plan, const Lesson& lesson, std::vector<std::uint32_t> rows,
               std::vector<std::uint32_t> columns)
    : plan_(plan), lesson_(lesson), rows_(std::move(rows)), columns_(std::move(columns)) {
  for (const std::uint32_t column : columns_) {
    medians_.push_back(data::median_of_present(plan.values.col(column).data(), rows_));
  }
}

Eigen::MatrixXd Course::values(std::span<const std::uint32_t> items) const {
  Eigen::MatrixXd values(std::ssize(items), std::ssize(columns_));
  double* to = values.data();
  for (std::size_t c = 0; c < columns_.size(); ++c) {
    const double* from = plan_.values.col(columns_[c]).data();
    for (const std::uint32_t item : items)
      *to++ = std::isnan(from[item]) ? medians_[c] : from[item];
  }
  return values;
}

learn::Training Course::training() const {
  std::vector<std::uint8_t> labels;
  std::vector<std::uint32_t> blocks;
  for (const std::uint32_t row : rows_) {
    labels.push_back(lesson_.labels[row]);
    blocks.push_back(plan_.design.outline.blocks[row]);
  }
  return {values(rows_), std::move(labels), lesson_.classes.size(), std::move(blocks)};
}

Bitset all_of_them(std::size_t columns) {
  Bitset all(columns);
  for (std::size_t c = 0; c < columns; ++c) all.set(c);
  return all;
}

std::optional<CrossValidation> cross_validate(const Plan& plan, const Lesson& lesson,
                                              TrainingRows rows,
                                              const std::vector<std::uint32_t>& columns,
                                              const learn::ClassifierOptions& options) {
  const data::Dataset& outline = plan.design.outline;
  std::vector<double> tried(lesson.classes.size()), missed(tried.size());
  for (std::uint32_t fold = 0; fold < outline.fold_count; ++fold) {
    std::vector<std::uint32_t> inside, outside;
    for (const std::uint32_t item : lesson.items)
      (outline.folds[item] == fold ? inside : outside).push_back(item);
    if (inside.empty()) continue;
    outside = choose_rows(plan.design, lesson, outside, rows);
    if (!has_two_labels(lesson, outside)) return std::nullopt;
    const Course course(plan, lesson, std::move(outside), columns);
    const learn::Training training = course.training();
    const learn::Queries queries(course.values(inside));
    learn::Voter voter(training, queries, options);
    const learn::Votes& votes = voter.vote(all_of_them(columns.size()));
    for (std::size_t row = 0; row < inside.size(); ++row) {
      const std::uint8_t label = lesson.labels[inside[row]];
      ++tried[label];
      missed[label] += votes.winner(row) == label ? 0 : 1;
    }
  }
  double rates = 0;
  for (std::size_t label = 0; label < tried.size(); ++label) rates += missed[label] / tried[label];
  const auto items = static_cast<double>(lesson.items.size());
  return CrossValidation{(items - std::accumulate(missed.begin(), missed.end(), 0.0)) / items,
                         rates / static_cast<double>(tried.size())};
}

}  // namespace modalfront::study
