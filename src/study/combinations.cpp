#include "modalfront/study/combinations.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <stdexcept>

#include "modalfront/core/error.hpp"
#include "modalfront/data/folds.hpp"
#include "modalfront/learn/classifier.hpp"
#include "modalfront/study/columns.hpp"
#include "modalfront/table/text.hpp"

namespace modalfront::study {
namespace {

/// Each takes a byte of the coordinator's memory.
constexpr double most_predictions = 4e9;

bool comes_before(const GroupSet& a, const GroupSet& b) {
  return a.size() != b.size() ? a.size() < b.size() : a < b;
}

/// Enough to take about as many sets as ten groups have. Each order is followed by its reverse, in
/// which a group that came early comes late; that makes the mean steadier.
std::vector<stats::Players> sample_orders(const GroupSet& all, Seed seed) {
  Random random(derive(seed, "orders"));
  std::vector<stats::Players> orders;
  for (std::size_t pair = 0; pair < std::max<std::size_t>(2, 400 / all.size()); ++pair) {
    stats::Players order = all;
    random.shuffle(order);
    orders.push_back(order);
    orders.emplace_back(order.rbegin(), order.rend());
  }
  return orders;
}

const data::Class& class_called(const data::Dataset& outline, const std::string& name) {
  const auto found = std::ranges::find(outline.classes, name, &data::Class::name);
  if (found == outline.classes.end()) throw std::invalid_argument("there is no class " + name);
  return *found;
}

/// `class_of` has each item's class. Those that no item has are left out.
void add_level(std::vector<Level>& levels, std::string name,
               const std::vector<const data::Class*>& class_of) {
  Level level{std::move(name), class_of, {}};
  std::ranges::sort(level.classes);
  level.classes.erase(std::ranges::unique(level.classes).begin(), level.classes.end());
  if (level.classes.size() < 2 || level.classes.size() > learn::max_classes) return;
  for (const data::Class* own : class_of) {
    level.labels.push_back(std::ranges::lower_bound(level.classes, own) - level.classes.begin());
  }
  levels.push_back(std::move(level));
}

/// Stratification can leave a fold empty where blocks are few. Then there is one fold less.
Folding make_cross_validation(const Design& design, const Study& study) {
  const data::Dataset& outline = design.outline;
  const auto folds_for = [&](std::uint32_t count, std::uint32_t repeat) {
    return data::make_folds(outline, count, derive(design.experiment.seed, "repeat", repeat));
  };
  const auto fills = [](const std::vector<std::uint32_t>& folds, std::uint32_t count) {
    return Bitset(count, folds).count() == count;
  };
  Folding made{study.name, std::min(study.folds, std::ranges::max(outline.blocks) + 1), {}};
  made.folds.push_back(folds_for(made.fold_count, 1));
  while (!fills(made.folds[0], made.fold_count)) made.folds[0] = folds_for(--made.fold_count, 1);
  // The count is settled by the first repeat, so that adding repeats changes no result.
  for (std::uint32_t repeat = 2; repeat <= study.repeats; ++repeat) {
    std::vector<std::uint32_t> folds = folds_for(made.fold_count, repeat);
    made.folds.push_back(fills(folds, made.fold_count) ? std::move(folds) : made.folds[0]);
  }
  return made;
}

void check_size(const Design& design, const Study& study, std::size_t levels) {
  const std::string subject = "the study " + table::quote(study.name);
  if (study.targets.size() > most_groups_to_combine) {
    throw InputError("{} combines {} groups, and the limit is {}. List fewer under its `targets`",
                     subject, study.targets.size(), most_groups_to_combine);
  }
  const double predictions =
      static_cast<double>(Combinations(design, study).sets().size() * study.repeats) *
      static_cast<double>((study.classes.size() + levels) * design.outline.ids.size());
  if (predictions > most_predictions) {
    throw InputError(
        "{} would keep {:.0f} predictions, and the limit is {:.0f}. Give it fewer `targets`, "
        "`classes` or `repeats`",
        subject, predictions, most_predictions);
  }
}

std::size_t most_training_rows(const Folding& folding) {
  std::size_t most = 0;
  for (const std::vector<std::uint32_t>& folds : folding.folds) {
    std::vector<std::size_t> sizes(folding.fold_count);
    for (const std::uint32_t fold : folds) ++sizes[fold];
    most = std::max(most, folds.size() - std::ranges::min(sizes));
  }
  return most;
}

}  // namespace

Combinations::Combinations(const Design& design, const Study& study)
    : groups_(static_cast<std::uint32_t>(study.targets.size())) {
  if (groups_ <= most_groups_in_full) {
    for (std::uint32_t mask = 1; mask < 1U << groups_; ++mask) {
      sets_.push_back(stats::players_in(mask));
    }
  } else {
    for (std::uint32_t group = 0; group < groups_; ++group) {
      sets_.push_back({group});
      sets_.push_back(without({group}));
      for (std::uint32_t other = 0; other < group && groups_ <= most_groups_in_pairs; ++other) {
        sets_.push_back(without({other, group}));
      }
    }
    orders_ = sample_orders(without({}), design.experiment.seed);
    for (const stats::Players& order : orders_) {
      for (std::size_t count = 1; count <= groups_; ++count) {
        sets_.push_back(stats::first_players(order, count));
      }
    }
  }
  std::ranges::sort(sets_, comes_before);
  sets_.erase(std::ranges::unique(sets_).begin(), sets_.end());
}

std::optional<std::size_t> Combinations::find(const GroupSet& set) const {
  const auto found = std::ranges::lower_bound(sets_, set, comes_before);
  if (found == sets_.end() || *found != set) return std::nullopt;
  return found - sets_.begin();
}

GroupSet Combinations::without(const GroupSet& left_out) const {
  GroupSet rest(groups_);
  std::iota(rest.begin(), rest.end(), 0);
  std::erase_if(rest, [&](auto group) { return std::ranges::binary_search(left_out, group); });
  return rest;
}

std::string name_of(const Study& study, const GroupSet& set) {
  std::string name;
  for (const std::uint32_t group : set) {
    if (group != set.front()) name += '+';
    for (const char letter : study.targets[group]) {
      if (letter == '+' || letter == '\\') name += '\\';
      name += letter;
    }
  }
  return name;
}

std::vector<Level> levels_of(const data::Dataset& outline) {
  std::vector<Level> levels;
  if (data::is_multi_label(outline)) return levels;
  std::vector<const data::Class*> tops(outline.ids.size()), finest(outline.ids.size());
  for (const data::Class& each : outline.classes) {
    for (const std::uint32_t item : each.items) {
      if (each.parent.empty()) tops[item] = &each;
      if (!each.parent.empty() || finest[item] == nullptr) finest[item] = &each;
    }
  }
  if (tops != finest) add_level(levels, "parent", tops);
  add_level(levels, "class", finest);
  return levels;
}

std::vector<std::uint8_t> members_of(const data::Dataset& outline, const std::string& class_name) {
  std::vector<std::uint8_t> members(outline.ids.size());
  for (const std::uint32_t item : class_called(outline, class_name).items) members[item] = 1;
  return members;
}

const std::string& modelled_class(const data::Dataset& outline, const std::string& class_name) {
  const data::Class& own = class_called(outline, class_name);
  const auto is_own = [&](std::uint32_t item) {
    return std::ranges::binary_search(own.items, item);
  };
  return std::ranges::find_if(
             outline.classes,
             [&](const data::Class& other) {
               return other.items == own.items ||
                      (other.items.size() + own.items.size() == outline.ids.size() &&
                       std::ranges::none_of(other.items, is_own));
             })
      ->name;
}

void plan_combinations(Design& design, bool has_own_folds) {
  const data::Dataset& outline = design.outline;
  for (const Study& study : design.experiment.studies) {
    if (is_search(study)) continue;
    const std::vector<Level> levels = levels_of(outline);
    check_size(design, study, levels.size());
    const Folding& made = design.cross_validations.emplace_back(
        has_own_folds ? Folding{study.name, outline.fold_count, {study.repeats, outline.folds}}
                      : make_cross_validation(design, study));
    learn::check_limits(study.classifier, most_training_rows(made),
                        usable_columns(outline, study).count());
    design.settings.push_back(
        {"studies." + study.name + ".folds",
         fmt::format("{}{}", made.fold_count, has_own_folds ? ", the user's own" : "")});

    const std::string subject = "The study " + table::quote(study.name);
    if (has_own_folds) {
      design.notes.push_back(
          fmt::format("{} cross-validates on the {} given folds.", subject, made.fold_count));
    } else if (made.fold_count < study.folds) {
      design.notes.push_back(fmt::format("{} has {} folds, as the blocks are too few to fill {}.",
                                         subject, made.fold_count, study.folds));
    }
    if (levels.empty() || levels.back().name != "class") {
      design.notes.push_back(fmt::format(
          "{} gives verdicts, but no accuracy among all the classes: that needs one label an item, "
          "and at most {} classes.",
          subject, learn::max_classes));
    }
  }
}

const Folding& cross_validation_of(const Design& design, const std::string& study) {
  const auto found = std::ranges::find(design.cross_validations, study, &Folding::study);
  if (found == design.cross_validations.end()) {
    throw std::invalid_argument("the study " + study + " has no folds");
  }
  return *found;
}

std::vector<std::uint32_t> tested_items(const Design& design, const Task& task) {
  const auto& folds = cross_validation_of(design, task.study).folds.at(task.repetition - 1);
  std::vector<std::uint32_t> items;
  for (std::uint32_t item = 0; item < folds.size(); ++item) {
    if (folds[item] + 1 == task.split) items.push_back(item);
  }
  return items;
}

}  // namespace modalfront::study
