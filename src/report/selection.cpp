#include "report/selection.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <sstream>

#include "report/figures.hpp"
#include "report/folder.hpp"
#include "report/layout.hpp"
#include "report/subsets.hpp"
#include "report/svg.hpp"
#include "report/tabulate.hpp"
#include "report/text.hpp"

namespace modalfront::report {
namespace {

/// Means over a class's runs, of one point that each run picks on validation.
struct Selected {
  double size = unknown;
  double validation = unknown;
  double test = unknown;
  double test_sd = unknown;  ///< Over the splits.
};

/// Each run's lowest validation error with at most that many columns.
struct Budget {
  std::uint32_t most = 0;
  Selected selected;
};

const study::Point& knee_of(const Run& run) { return *run.knee; }
const study::Point& lowest_of(const Run& run) { return run.chosen(); }

template <class Pick>
Selected average(const ClassSelection& of_class, Pick pick) {
  if (!of_class.whole) return {};
  std::vector<double> sizes, validations, tests;
  for (const std::vector<Run>& runs : of_class.splits) {
    const auto error_on = [&](Confusion study::Point::*fold) {
      return mean_of(runs, [&](const Run& run) { return (pick(run).*fold).error(run.measure); });
    };
    sizes.push_back(mean_of(runs, [&](const Run& run) { return pick(run).size; }));
    validations.push_back(error_on(&study::Point::validation));
    tests.push_back(error_on(&study::Point::test));
  }
  return {stats::mean(sizes), stats::mean(validations), stats::mean(tests),
          stats::standard_deviation(tests)};
}

struct SelectionRow {
  const SelectionResult* study;
  const ClassSelection* of_class;
  std::string point;
  Selected selected;
  std::uint32_t most = 0;
};

Tabulate<SelectionRow> by_selection(std::string name, std::string caption,
                                    std::vector<SelectionRow> rows) {
  return Tabulate<SelectionRow>(std::move(name), std::move(caption), std::move(rows))
      .key("study", [](const SelectionRow& row) { return row.study->name; })
      .key("class", [](const SelectionRow& row) { return row.of_class->name; });
}

Table with_selected(Tabulate<SelectionRow> table) {
  return table
      .number("size|columns",
              [](const SelectionRow& row) {
                return Number{row.selected.size, 1};
              })
      .number("validation_error",
              [](const SelectionRow& row) { return Number{row.selected.validation}; })
      .estimate(
          "test_error",
          [](const SelectionRow& row) { return estimate(row.selected.test, row.selected.test_sd); })
      .table();
}

Table points_table(std::span<const SelectionResult> studies) {
  std::vector<SelectionRow> rows;
  for (const SelectionResult& study : studies) {
    for (const ClassSelection& of_class : study.classes) {
      rows.push_back({&study, &of_class, "knee", average(of_class, knee_of)});
      rows.push_back({&study, &of_class, "lowest", average(of_class, lowest_of)});
    }
  }
  return with_selected(
      by_selection("selection",
                   "Means over the runs of two points that validation picks: the knee, past which "
                   "each column gains less, and the lowest error.",
                   std::move(rows))
          .key("point", [](const SelectionRow& row) { return row.point; }));
}

/// For budgets of 1, 2, 3, 4, 6, 8, 12, ... columns: from the first that every run meets to the
/// first that holds every run's whole front. Empty while a run is missing.
std::vector<Budget> error_by_size(const ClassSelection& of_class) {
  if (!of_class.whole) return {};
  std::uint32_t least = 0, largest = 0;
  for (const std::vector<Run>& runs : of_class.splits) {
    for (const Run& run : runs) {
      least = std::max(least, run.result->front.back().size);
      largest = std::max(largest, run.result->front.front().size);
    }
  }
  std::vector<Budget> budgets;
  for (std::uint32_t most = 1; budgets.empty() || budgets.back().most < largest;
       most += std::max(1U, std::bit_floor(most) / 2)) {
    if (most < least) continue;
    budgets.push_back({most, average(of_class, [&](const Run& run) -> const study::Point& {
                         return *std::ranges::find_if(
                             run.result->front,
                             [&](const study::Point& point) { return point.size <= most; });
                       })});
  }
  return budgets;
}

std::string selection_figure(const Analysis& analysis, const SelectionResult& study,
                             const ClassSelection& of_class) {
  const std::vector<Budget> budgets = error_by_size(of_class);
  if (budgets.empty()) return {};
  double worst = 0.01;
  for (const Budget& budget : budgets)
    worst = std::max({worst, budget.selected.test, budget.selected.validation});
  const Axis sizes{"At most this many columns", std::log2(budgets.front().most) - 0.2,
                   std::log2(budgets.back().most) + 0.2, 0};
  const Axis errors = round_axis(study.error_title(), 0, worst);
  const Panel panel{{58, Svg::top + 20, 280, 170}, sizes, errors};
  Svg svg(fmt::format("{}: error by size", label(of_class.name)), analysis.design.generated);
  panel.draw(svg);
  const auto draw = [&](double Selected::*error, std::string_view colour, bool square) {
    Dots dots{"at most\tmean columns\tvalidation error\ttest error"};
    for (const auto& [most, selected] : budgets) {
      dots.add(panel.at(std::log2(most), selected.*error),
               fmt::format("{}\t{:.1f}\t{:.3f}\t{:.3f}", most, selected.size, selected.validation,
                           selected.test));
    }
    svg.line(dots.spots, {colour, 1.5, square});
    svg.dots(dots, {colour, square ? 4.5 : 5.5}, square);
  };
  draw(&Selected::validation, orange, true);
  draw(&Selected::test, blue, false);
  for (const Budget& budget : budgets) {
    if (budgets.size() > 8 && !std::has_single_bit(budget.most)) continue;
    svg.text({panel.at(std::log2(budget.most), 0).x, panel.box.y + panel.box.height + 12},
             fmt::to_string(budget.most), {10, "middle", faint_ink});
  }
  svg.legend(svg.legend({panel.box.x, Svg::top + 6}, "test", blue), "validation", orange, true);
  return svg.finish({panel.box.x + panel.box.width + 10, panel.box.y + panel.box.height + 36},
                    "Means over the runs. Validation picks each subset.");
}

}  // namespace

Table selection_table(const Analysis& analysis) { return points_table(analysis.selections); }

Table selection_overview(const SelectionResult& study) {
  Table table = points_table({&study, 1});
  table.columns.erase(table.columns.begin());
  return table;
}

Table selection_curve_table(const Analysis& analysis) {
  std::vector<SelectionRow> rows;
  for (const SelectionResult& study : analysis.selections) {
    for (const ClassSelection& of_class : study.classes) {
      for (const auto& [most, selected] : error_by_size(of_class)) {
        rows.push_back({&study, &of_class, "", selected, most});
      }
    }
  }
  return with_selected(
      by_selection("selection_by_size",
                   "Means over the runs of the subset that did best on validation with at most "
                   "that many columns.",
                   std::move(rows))
          .key("at_most", [](const SelectionRow& row) { return row.most; }));
}

Table selected_features_table(const Analysis& analysis) {
  struct Row {
    const SelectionResult* study;
    const ClassSelection* of_class;
    std::uint32_t column, picked, subsets;
  };
  std::vector<Row> rows;
  for (const SelectionResult& study : analysis.selections) {
    for (const ClassSelection& of_class : study.classes) {
      if (!of_class.whole) continue;
      std::vector<std::uint32_t> counts(study.columns.size());
      std::uint32_t subsets = 0;
      for (const std::vector<Run>& runs : of_class.splits) {
        for (const Run& run : runs)
          knee_of(run).subset.for_each([&](std::uint32_t column) { ++counts.at(column); });
        subsets += runs.size();
      }
      for (const std::uint32_t column : most_picked(counts)) {
        rows.push_back({&study, &of_class, column, counts[column], subsets});
      }
    }
  }
  return Tabulate<Row>("selected_features", "The columns that the runs' knees hold most often.",
                       std::move(rows))
      .key("study", [](const Row& row) { return row.study->name; })
      .key("class", [](const Row& row) { return row.of_class->name; })
      .key("feature", [&](const Row& row) { return analysis.column_name(row.column); })
      .number("picked", [](const Row& row) { return row.picked; })
      .number("subsets|of", [](const Row& row) { return row.subsets; })
      .table();
}

Section selection_section(const Analysis& analysis, const std::filesystem::path& figures) {
  const auto folders = file_names(analysis.selections, &SelectionResult::name);
  std::ostringstream out;
  for (std::size_t s = 0; s < folders.size(); ++s) {
    const SelectionResult& study = analysis.selections[s];
    const auto files = file_names(study.classes, &ClassSelection::name);
    std::string drawn;
    for (std::size_t c = 0; c < files.size(); ++c) {
      drawn += save(figures / ("sizes-" + folders[s]), files[c],
                    selection_figure(analysis, study, study.classes[c]));
    }
    write_figures(out << element("h3", study.title()), drawn);
  }
  if (!folders.empty()) {
    write_folded(out, "The knee and the lowest error", selection_table(analysis));
    write_folded(out, "The columns picked most often", selected_features_table(analysis));
  }
  return {"selection", "Fewest columns", out.str()};
}

std::vector<std::string> tell_selections(const Analysis& analysis) {
  std::vector<std::string> sentences;
  for (const SelectionResult& study : analysis.selections) {
    if (!std::ranges::all_of(study.classes, &ClassSelection::whole)) continue;
    const auto overall = [&](auto pick, double Selected::*figure) {
      return mean_of(study.classes,
                     [&](const ClassSelection& each) { return average(each, pick).*figure; });
    };
    sentences.push_back(fmt::format(
        "In the selection study {}, a mean of {:.0f} of the {} give a test error{} of {:.2f} (the "
        "knee); the subsets that did best on validation have {:.0f}, and give {:.2f}.",
        in_quotes(study.name), overall(knee_of, &Selected::size),
        count_of(study.columns.count(), "column"), study.error_aside(),
        overall(knee_of, &Selected::test), overall(lowest_of, &Selected::size),
        overall(lowest_of, &Selected::test)));
  }
  return sentences;
}

}  // namespace modalfront::report
