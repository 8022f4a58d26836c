#include "report/analysis.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <stdexcept>
#include <tuple>

#include "modalfront/study/choice.hpp"
#include "modalfront/study/columns.hpp"
#include "modalfront/study/searches.hpp"
#include "report/text.hpp"

namespace modalfront::report {
namespace {

constexpr std::array every_figure{
    &Figures::score,          &Figures::run_score,       &Figures::null_score,
    &Figures::pure_error,     &Figures::chosen_error,    &Figures::lowest_error,
    &Figures::combined_error, &Figures::class_error,     &Figures::alone_error,
    &Figures::without_error,  &Figures::pure_validation, &Figures::chosen_validation};
static_assert(sizeof(Figures) == every_figure.size() * sizeof(double));

Run run_of(const study::Result& result, Measure measure) {
  if (result.front.empty()) throw std::runtime_error("a run has no front; the store is damaged");
  return {&result, measure};
}

double test_gap(std::span<const Run> runs, search::Goal goal) {
  return search::ideal_gap(pooled_points(runs, &study::Point::test), goal);
}

SearchStudy describe_search(const data::Dataset& outline, const study::Study& study) {
  return {study.name,
          {study.classifier, study.measure, study.mutation},
          usable_columns(outline, study)};
}

SelectionResult gather_selection(const study::Results& all, const study::Study& study) {
  const data::Dataset& outline = all.design.outline;
  SelectionResult gathered{describe_search(outline, study), {}};
  std::map<std::string_view, std::size_t> places;
  for (const std::string& class_name : study.classes) {
    places[class_name] = gathered.classes.size();
    gathered.classes.push_back({class_name, std::vector<std::vector<Run>>(outline.fold_count)});
  }
  for (const study::Result& result : all.results) {
    const study::Task& task = result.task;
    if (task.study != study.name) continue;
    Run run = run_of(result, study.measure);
    run.knee = &result.front[study::knee(result.front, study)];
    gathered.classes[places.at(task.class_name)].splits.at(task.split - 1).push_back(run);
  }
  for (ClassSelection& of_class : gathered.classes) {
    of_class.whole = std::ranges::all_of(of_class.splits, [&](const std::vector<Run>& runs) {
      return runs.size() == all.design.experiment.search.repetitions;
    });
  }
  return gathered;
}

StudyResult lay_out(const data::Dataset& outline, const study::Study& study) {
  StudyResult laid{describe_search(outline, study), goal_of(study), study.targets, {}};
  for (const std::string& class_name : study.classes) {
    laid.classes.push_back({class_name, {}});
    for (const std::string& target : study.targets) {
      GroupResult& cell = laid.classes.back().groups.emplace_back();
      cell.study = study.name;
      cell.class_name = class_name;
      cell.group = target;
      cell.splits.resize(outline.fold_count);
      for (std::uint32_t i = 0; i < outline.fold_count; ++i) cell.splits[i].number = i + 1;
    }
  }
  return laid;
}

void measure_split(SplitResult& split, search::Goal goal, const study::SearchSettings& settings) {
  Figures& figures = split.figures;
  if (split.nulls.size() == settings.null_runs)
    figures.null_score = mean_of(split.nulls, &Run::score);
  if (split.runs.size() != settings.repetitions) return;
  figures.score = search::score(test_gap(split.runs, goal));
  figures.run_score = mean_of(split.runs, &Run::score);
  figures.pure_error = mean_of(split.runs, &Run::pure_error);
  figures.chosen_error = mean_of(split.runs, &Run::chosen_error);
  figures.lowest_error = mean_of(split.runs, [](const Run& run) {
    double lowest = 1;
    for (const auto& point : run.result->front)
      lowest = std::min(lowest, point.test.error(run.measure));
    return lowest;
  });
  figures.pure_validation =
      mean_of(split.runs, [](const Run& run) { return run.pure().validation.error(run.measure); });
  figures.chosen_validation = mean_of(
      split.runs, [](const Run& run) { return run.chosen().validation.error(run.measure); });
}

/// Sets the figures that span a class's groups.
void measure_class(ClassResult& of_class, std::size_t split) {
  const double chosen = mean_of(of_class.groups, [&](const GroupResult& cell) {
    return cell.splits[split].figures.chosen_error;
  });
  if (!known(chosen)) return;
  double least = 1;
  for (const GroupResult& cell : of_class.groups) {
    least = std::min(least, cell.splits[split].figures.lowest_error);
  }
  for (GroupResult& cell : of_class.groups) {
    cell.splits[split].figures.combined_error = least;
    cell.splits[split].figures.class_error = chosen;
  }
}

/// The same class and group in the first study with that goal, columns and method, if any.
const GroupResult* find_partner(const Analysis& analysis, const StudyResult& own,
                                const GroupResult& cell, search::Goal goal) {
  if (own.goal == goal) return &cell;
  for (const StudyResult& other : analysis.studies) {
    if (other.goal != goal || other.columns != own.columns || other.method != own.method) continue;
    const auto of_class = std::ranges::find(other.classes, cell.class_name, &ClassResult::name);
    if (of_class == other.classes.end()) continue;
    const auto found = std::ranges::find(of_class->groups, cell.group, &GroupResult::group);
    if (found != of_class->groups.end()) return &*found;
  }
  return nullptr;
}

void summarise(const Analysis& analysis, const StudyResult& study, GroupResult& cell) {
  const auto* alone = find_partner(analysis, study, cell, search::Goal::most_share);
  const auto* without = find_partner(analysis, study, cell, search::Goal::least_share);
  for (std::size_t i = 0; i < cell.splits.size(); ++i) {
    Figures& figures = cell.splits[i].figures;
    if (alone != nullptr) figures.alone_error = alone->splits[i].figures.pure_error;
    if (without != nullptr) figures.without_error = without->splits[i].figures.pure_error;
  }
  for (const auto figure : every_figure) {
    std::vector<double> values;
    values.reserve(cell.splits.size());
    for (const SplitResult& split : cell.splits) values.push_back(split.figures.*figure);
    cell.mean.*figure = stats::mean(values);
    cell.sd.*figure = stats::standard_deviation(values);
  }
}

/// Calls `visit(study, cell)` for every cell.
template <class Visit>
void for_each_cell(std::vector<StudyResult>& studies, Visit visit) {
  for (StudyResult& study : studies) {
    for (ClassResult& of_class : study.classes) {
      for (GroupResult& cell : of_class.groups) visit(study, cell);
    }
  }
}

void sort_runs(Analysis& analysis) {
  using Key = std::tuple<std::string_view, std::string_view, std::string_view>;
  std::map<Key, std::pair<const StudyResult*, GroupResult*>> cells;
  for_each_cell(analysis.studies, [&](const StudyResult& study, GroupResult& cell) {
    cells[{cell.study, cell.class_name, cell.group}] = {&study, &cell};
  });
  for (const study::Result& result : analysis.results.results) {
    const study::Task& task = result.task;
    const bool real = task.kind == study::TaskKind::run;
    if ((!real && task.kind != study::TaskKind::null_run) || task.group.empty()) continue;
    const auto [study, cell] = cells.at({task.study, task.class_name, task.group});
    SplitResult& split = cell->splits.at(task.split - 1);
    Run run = run_of(result, study->method.measure);
    run.h = test_gap({&run, 1}, study->goal);
    (real ? split.runs : split.nulls).push_back(run);
  }
}

}  // namespace

std::vector<search::Objectives> pooled_points(std::span<const Run> runs,
                                              Confusion study::Point::*fold) {
  std::vector<search::Objectives> points;
  for (const Run& run : runs) {
    for (const study::Point& point : run.result->front) {
      points.push_back({(point.*fold).error(run.measure), point.share()});
    }
  }
  return points;
}

std::size_t GroupResult::finished_runs() const {
  std::size_t count = 0;
  for (const SplitResult& split : splits) count += split.runs.size();
  return count;
}

std::string SearchStudy::error_name() const {
  if (is_balanced()) return "balanced error";
  return "1 − " +
         std::string(method.measure == Measure::f1 ? "F1" : study::name_of(method.measure));
}

std::string SearchStudy::error_title() const {
  return is_balanced() ? "Balanced error" : error_name();
}

std::string SearchStudy::title_as(std::string_view kind) const {
  std::string title = std::string(kind) + " study";
  title[0] += 'A' - 'a';
  if (name != kind) title += ' ' + in_quotes(name);
  std::vector<std::string> unusual;
  if (method.classifier != "forest") unusual.push_back(method.classifier);
  if (method.mutation == study::MutationKind::grouped) unusual.emplace_back("grouped mutation");
  if (!is_balanced()) unusual.push_back(error_name() + " as the error");
  return unusual.empty() ? title : title + ", with " + list_in_words(unusual);
}

std::vector<const GroupResult*> StudyResult::cells() const {
  std::vector<const GroupResult*> all;
  for (const ClassResult& of_class : classes) {
    for (const GroupResult& cell : of_class.groups) all.push_back(&cell);
  }
  return all;
}

std::vector<std::string> StudyResult::class_names() const {
  std::vector<std::string> names(classes.size());
  std::ranges::transform(classes, names.begin(), &ClassResult::name);
  return names;
}

Analysis::Analysis(const study::Results& all)
    : results(all),
      design(all.design),
      search(design.experiment.search),
      tests(test_information(all)) {
  for (const study::Study& study : design.experiment.studies) {
    if (!is_search(study)) combinations.emplace_back(all, study);
    if (scores_groups(study)) studies.push_back(lay_out(design.outline, study));
    if (study.kind == study::StudyKind::selection)
      selections.push_back(gather_selection(all, study));
  }
  sort_runs(*this);
  std::map<std::pair<std::string_view, std::string_view>, const InformationTest*> tested;
  for (const InformationTest& test : tests) tested[{test.class_name, test.group}] = &test;
  for_each_cell(studies, [&](const StudyResult& study, GroupResult& cell) {
    for (SplitResult& split : cell.splits) measure_split(split, study.goal, search);
    if (!tests.empty()) cell.test = *tested.at({cell.class_name, cell.group});
  });
  for (StudyResult& study : studies) {
    for (ClassResult& of_class : study.classes) {
      for (std::size_t i = 0; i < design.outline.fold_count; ++i) measure_class(of_class, i);
    }
  }
  for_each_cell(
      studies, [&](const StudyResult& study, GroupResult& cell) { summarise(*this, study, cell); });
}

const data::Group& Analysis::group(std::string_view name) const {
  const auto& groups = design.outline.groups;
  return groups.at(std::ranges::find(groups, name, &data::Group::name) - groups.begin());
}

std::string Analysis::column_name(std::size_t column) const {
  return study::full_name(design.outline.columns[column]);
}

std::vector<const GroupResult*> Analysis::cells() const {
  std::vector<const GroupResult*> all;
  for (const StudyResult& study : studies)
    std::ranges::copy(study.cells(), std::back_inserter(all));
  return all;
}

}  // namespace modalfront::report
