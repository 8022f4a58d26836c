// The figures that show how far scores and errors can be trusted.
#include <fmt/format.h>

#include <algorithm>

#include "report/figures.hpp"
#include "report/svg.hpp"
#include "report/tables.hpp"
#include "report/text.hpp"

namespace modalfront::report {
namespace {

constexpr double strip_height = 30;

/// One kind of a cell's runs, with a bar at their mean; nothing while that is unknown.
void draw_strip(Svg& svg, const Panel& panel, const GroupResult& cell, double y, bool shuffled) {
  const double mean = shuffled ? cell.mean.null_score : cell.mean.run_score;
  if (!known(mean)) return;
  Dots dots{shuffled ? "split\tnull run\tscore" : "split\trepetition\tscore"};
  for (const SplitResult& split : cell.splits) {
    for (const Run& run : shuffled ? split.nulls : split.runs) {
      dots.add(
          {panel.at(run.score(), 0).x, y},
          fmt::format("{}\t{}\t{:.3f}", split.number, run.result->task.repetition, run.score()));
    }
  }
  svg.dots(dots, shuffled ? Pen{"#eeab78", 4.5} : Pen{pale_blue, 5.5}, shuffled);
  const double x = panel.at(mean, 0).x;
  svg.line({x, y - 6}, {x, y + 6}, {shuffled ? vermilion : blue, 2.5});
}

}  // namespace

std::string floor_figure(const Analysis& analysis, const StudyResult& study,
                         const ClassResult& of_class) {
  std::vector<const GroupResult*> cells;
  double lowest = 0.95;
  for (const GroupResult& cell : of_class.groups) {
    cells.push_back(&cell);
    for (const SplitResult& split : cell.splits) {
      for (const Run& run : split.runs) lowest = std::min(lowest, run.score());
      for (const Run& run : split.nulls) lowest = std::min(lowest, run.score());
    }
  }
  if (std::ranges::none_of(cells, &GroupResult::whole)) return {};
  const auto rows = static_cast<double>(cells.size());
  const Panel panel{
      {label_width(study.targets) + 14, Svg::top + 20, 340, strip_height * rows},
      round_axis(study.is_importance() ? "Importance of a run" : "Redundancy of a run", lowest, 1),
      {"", 0, rows, 1}};
  const auto middle = [&](std::size_t row) {
    return panel.box.y + strip_height * (static_cast<double>(row) + 0.5);
  };
  const bool floors = analysis.search.null_runs > 0;
  Svg svg(fmt::format("{}: each group's {}", label(of_class.name),
                      floors ? "score beside its noise floor" : "score"),
          analysis.design.generated);
  panel.draw(svg);
  const Spot next = svg.legend({panel.box.x, Svg::top + 8}, "runs", blue);
  if (floors) svg.legend(next, "runs with the group shuffled", vermilion, true);
  for (std::size_t row = 0; row < cells.size(); ++row) {
    svg.text({panel.box.x - 9, middle(row)}, label(cells[row]->group), {.anchor = "end"});
    draw_strip(svg, panel, *cells[row], middle(row) - 5.5, false);
    draw_strip(svg, panel, *cells[row], middle(row) + 5.5, true);
  }
  double x = panel.box.x + panel.box.width + 4;
  for (const Column& column : overview_table(study, cells).columns) {
    if (column.role == Column::Role::key) continue;
    x += column.role == Column::Role::estimate ? 82 : 54;
    svg.text({x, Svg::top + 8}, column.heading, {.anchor = "end", .colour = faint_ink});
    for (std::size_t row = 0; row < cells.size(); ++row)
      svg.text({x, middle(row)}, display(column.cell(row)), {.anchor = "end"});
  }
  return svg.finish({x, panel.box.y + panel.box.height + 36},
                    "Bars mark means. A small q is evidence that the group carries information. "
                    "The last columns are the test fold's " +
                        study.error_name() + '.');
}

std::string gap_figure(const Analysis& analysis, const StudyResult& study) {
  const auto cells = study.cells();
  if (std::ranges::none_of(cells, &GroupResult::whole)) return {};
  double worst = 0.05;
  for (const GroupResult* cell : cells) {
    const Figures& mean = cell->mean;
    if (cell->whole())
      worst = std::max({worst, mean.pure_error, mean.pure_validation, mean.chosen_error});
  }
  const Panel panel{{58, Svg::top + 20, 270, 270},
                    round_axis("Validation error", 0, worst),
                    round_axis("Test error", 0, worst)};
  Svg svg("The gap between validation and test", analysis.design.generated);
  panel.draw(svg);
  svg.line(panel.at(0, 0), panel.at(panel.x.high, panel.y.high), {faint_ink, 1, true});
  const auto draw = [&](double Figures::*validation, double Figures::*test, std::string_view colour,
                        bool square) {
    Dots dots{"class\tgroup\tvalidation error\ttest error"};
    for (const GroupResult* cell : cells) {
      if (!cell->whole()) continue;
      dots.add(panel.at(cell->mean.*validation, cell->mean.*test),
               fmt::format("{}\t{}\t{:.3f}\t{:.3f}", one_line(cell->class_name),
                           one_line(cell->group), cell->mean.*validation, cell->mean.*test));
    }
    svg.dots(dots, {colour, (cells.size() > 100 ? 3.5 : 5.5) - (square ? 0.7 : 0)}, square);
  };
  draw(&Figures::pure_validation, &Figures::pure_error, orange, true);
  draw(&Figures::chosen_validation, &Figures::chosen_error, blue, false);
  const Spot next = svg.legend({panel.box.x, Svg::top + 6}, "best mix", blue);
  svg.legend(next, study.is_importance() ? "the group alone" : "without the group", orange, true);
  return svg.finish(
      {panel.box.x + panel.box.width + 10, panel.box.y + panel.box.height + 36},
      fmt::format("Means for each {}class and group. Above the diagonal, the search has fitted the "
                  "validation fold.",
                  std::ranges::all_of(cells, &GroupResult::whole) ? "" : "finished "));
}

}  // namespace modalfront::report
