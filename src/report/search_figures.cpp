// The figures of one class, group and split.
#include <fmt/format.h>

#include <algorithm>

#include "report/figures.hpp"
#include "report/svg.hpp"
#include "report/text.hpp"

namespace modalfront::report {
namespace {

constexpr Box left_panel{58, Svg::top + 20, 380, 230};
constexpr Box right_panel{518, Svg::top + 20, 380, 230};
constexpr double below_panels = left_panel.y + left_panel.height + 36;

std::string search_title(std::string_view what, const GroupResult& cell, const SplitResult& split) {
  return fmt::format("{} of {} for {}, split {}", what, label(cell.group), label(cell.class_name),
                     split.number);
}

/// These figures make up most of the page's size, and whole pixels compress better.
Spot snapped(Spot spot) { return {std::round(spot.x), std::round(spot.y)}; }

/// Draws every point, and their pooled front with h shaded. `dots` has their values, but no spots.
void draw_front(Svg& svg, const Panel& panel, std::string_view fold, search::Goal goal,
                std::span<const search::Objectives> points, Dots dots) {
  const double h = search::ideal_gap(points, goal);
  panel.draw(svg, fmt::format("{}: h = {:.4f}, score {:.3f}", fold, h, search::score(h)));
  for (const auto& point : points)
    dots.spots.push_back(snapped(panel.at(point.error, point.share)));
  Dots corners;
  std::vector<Spot> steps;
  for (const std::size_t i : search::non_dominated(points, goal)) {
    const Spot spot = dots.spots[i];
    if (!steps.empty()) steps.push_back({spot.x, steps.back().y});
    steps.push_back(spot);
    corners.spots.push_back(spot);
  }
  std::vector<Spot> gap = steps;
  gap.push_back({steps.front().x, steps.back().y});
  svg.area(gap, orange, 0.35);
  svg.dots(dots, {pale_blue, 4.5});
  svg.line(steps, {blue, 1.5});
  svg.dots(corners, {blue, 6.5});
}

/// The repetitions' mean as a line, within their range as a band.
void draw_progress(Svg& svg, Box box, std::string title, std::span<const Run> runs,
                   std::size_t states, float study::Progress::*figure) {
  std::vector<double> lows(states, 1);
  std::vector<double> highs(states, 0);
  std::vector<double> means(states, 0);
  for (std::size_t i = 0; i < states; ++i) {
    const auto value = [&](const Run& run) -> double { return run.result->trace[i].*figure; };
    for (const Run& run : runs) {
      lows[i] = std::min(lows[i], value(run));
      highs[i] = std::max(highs[i], value(run));
    }
    means[i] = mean_of(runs, value);
  }
  const auto& trace = runs.front().result->trace;
  Dots line{"evaluations\t" + title};
  const Panel panel{box, round_axis("Evaluations", 0, std::max(6U, trace[states - 1].evaluations)),
                    round_axis(std::move(title), std::ranges::min(lows), std::ranges::max(highs))};
  std::vector<Spot> band(2 * states);
  for (std::size_t i = 0; i < states; ++i) {
    band[i] = snapped(panel.at(trace[i].evaluations, lows[i]));
    band[2 * states - 1 - i] = snapped(panel.at(trace[i].evaluations, highs[i]));
    line.add(panel.at(trace[i].evaluations, means[i]),
             fmt::format("{}\t{:.3f}", trace[i].evaluations, means[i]));
  }
  panel.draw(svg);
  svg.area(band, blue, 0.16);
  svg.line(line.spots, {blue, 1.5});
  svg.dots(line, {blue, 3});
}

}  // namespace

std::string fronts_figure(const Analysis& analysis, const StudyResult& study,
                          const GroupResult& cell, const SplitResult& split) {
  if (!split.whole()) return {};
  Dots dots{"repetition\tcolumns\tshare\tvalidation error\ttest error"};
  double best = 1;
  double worst = 0;
  double most = study.is_importance() ? 1 : 0.01;
  for (const Run& run : split.runs) {
    for (const study::Point& point : run.result->front) {
      const double validation = point.validation.error(run.measure);
      const double test = point.test.error(run.measure);
      dots.values += fmt::format("\n{}\t{}\t{:.3f}\t{:.3f}\t{:.3f}", run.result->task.repetition,
                                 point.size, point.share(), validation, test);
      best = std::min({best, validation, test});
      worst = std::max({worst, validation, test});
      most = std::max(most, point.share());
    }
  }
  const Axis errors = round_axis(study.error_title(), std::max(0.0, best - 0.03), worst + 0.02);
  const Axis shares = round_axis("The group's share of the subset", 0, most);
  Svg svg(search_title("Fronts", cell, split), analysis.design.generated);
  draw_front(svg, {left_panel, errors, shares}, "Validation", study.goal,
             pooled_points(split.runs, &study::Point::validation), dots);
  draw_front(svg, {right_panel, errors, shares}, "Test", study.goal,
             pooled_points(split.runs, &study::Point::test), dots);
  std::string note = fmt::format(
      "Pale points: the final subsets of {}. Line: their pooled front. Shaded: h, its gap to its "
      "own ideal point.",
      count_of(split.runs.size(), "repetition"));
  if (known(split.figures.null_score)) {
    note += fmt::format(
        " On test, one run scores {:.3f} on average, and {:.3f} with the group shuffled.",
        split.figures.run_score, split.figures.null_score);
  }
  return svg.finish({right_panel.x + right_panel.width + 8, below_panels}, note);
}

std::string convergence_figure(const Analysis& analysis, const StudyResult& /*study*/,
                               const GroupResult& cell, const SplitResult& split) {
  if (!split.whole()) return {};
  std::size_t states = split.runs.front().result->trace.size();
  for (const Run& run : split.runs) states = std::min(states, run.result->trace.size());
  if (states == 0) return {};
  Svg svg(search_title("Convergence", cell, split), analysis.design.generated);
  const auto lower = [](Box box) { return Box{box.x, Svg::top + 6, box.width, 150}; };
  draw_progress(svg, lower(left_panel), "Hypervolume", split.runs, states,
                &study::Progress::hypervolume);
  draw_progress(svg, lower(right_panel), "Lowest error", split.runs, states,
                &study::Progress::lowest_error);
  return svg.finish({right_panel.x + right_panel.width + 8, Svg::top + 192},
                    fmt::format("On the validation fold: the mean and the range of {}.",
                                count_of(split.runs.size(), "repetition")));
}

}  // namespace modalfront::report
