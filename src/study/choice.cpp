#include "modalfront/study/choice.hpp"

#include <algorithm>
#include <numeric>

#include "modalfront/core/error.hpp"
#include "modalfront/study/searches.hpp"
#include "modalfront/table/text.hpp"

namespace modalfront::study {
namespace {

bool has_name(const std::vector<std::string>& names, const std::string& name) {
  return std::ranges::find(names, name) != names.end();
}

/// The studies that the wish allows. A knee is that of one study's front.
std::vector<const Study*> studies_for(const Experiment& experiment, const Wish& wish) {
  std::vector<const Study*> studies;
  const auto keep = [&](auto fits, const std::string& otherwise) {
    std::erase_if(studies, [&](const Study* study) { return !fits(*study); });
    if (studies.empty()) throw InputError("{}", otherwise);
  };
  std::vector<std::string> names, targets;
  for (const Study& study : experiment.studies) {
    studies.push_back(&study);
    names.push_back(study.name);
  }
  keep([&](const Study& study) { return wish.study.empty() || study.name == wish.study; },
       fmt::format("the store has no study {}, only {}", table::quote(wish.study),
                   table::list_some(names, 20)));
  keep(
      is_search,
      "a combinations study has no points; leave out --store, and name its best set with --groups");
  keep([&](const Study& study) { return has_name(study.classes, wish.class_name); },
       fmt::format("the store has no search for the class {}{}", table::quote(wish.class_name),
                   wish.study.empty() ? "" : " in that study"));
  for (const Study* study : studies) {
    for (const std::string& target : study->targets) {
      if (scores_groups(*study) && !has_name(targets, target)) targets.push_back(target);
    }
  }
  const std::string scored = targets.empty() ? "none" : table::list_some(targets, 20);
  if (!wish.target.empty()) {
    keep(
        [&](const Study& study) {
          return scores_groups(study) && has_name(study.targets, wish.target);
        },
        fmt::format("the store has no search with the target {}; it has {}",
                    table::quote(wish.target), scored));
  } else if (wish.knee) {
    keep([](const Study& study) { return !scores_groups(study); },
         "each target has a front, and so a knee, of its own; name one with --target: " + scored);
  }
  if (wish.knee) studies.resize(1);
  return studies;
}

}  // namespace

std::size_t knee(std::span<const Point> points, const Study& study) {
  // By size, so that of equal points the smallest stays.
  std::vector<std::size_t> order(points.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t i) { return points[i].size; });
  std::vector<search::Objectives> pairs;
  pairs.reserve(order.size());
  for (const std::size_t i : order) {
    pairs.push_back({points[i].validation.error(study.measure),
                     scores_groups(study) ? points[i].share() : points[i].size});
  }
  const std::vector<std::size_t> front = search::non_dominated(pairs, goal_of(study));
  const search::Objectives first = pairs[front.front()], last = pairs[front.back()];
  std::size_t best = front.front();
  double furthest = 1e-12;  // A point on the line is no knee, however it is rounded.
  for (std::size_t i = 1; i + 1 < front.size(); ++i) {
    const search::Objectives at = pairs[front[i]];
    const double lead = (at.share - first.share) / (last.share - first.share) -
                        (at.error - first.error) / (last.error - first.error);
    if (lead > furthest) std::tie(best, furthest) = std::pair(front[i], lead);
  }
  return order[best];
}

Choice choose_point(const Results& results, const Wish& wish) {
  const std::vector<const Study*> studies = studies_for(results.design.experiment, wish);
  std::vector<Point> points;
  std::vector<std::pair<const Task*, const Study*>> origins;
  std::size_t finished = 0, runs = 0;
  for (const Result& result : results.results) {
    const Task& task = result.task;
    const auto study = std::ranges::find(studies, task.study, &Study::name);
    if (task.kind != TaskKind::run || study == studies.end() ||
        task.class_name != wish.class_name || task.split != wish.split ||
        (!wish.target.empty() && task.group != wish.target) ||
        (wish.repetition != 0 && task.repetition != wish.repetition)) {
      continue;
    }
    ++finished;
    if (!origins.empty() && origins[0].second->measure != (*study)->measure) continue;
    const std::size_t before = points.size();
    for (const Point& point : result.front) {
      if (point.subset.count_common(wish.allowed) < point.size) continue;
      points.push_back(point);
      origins.emplace_back(&task, *study);
    }
    runs += points.size() > before ? 1 : 0;
  }
  if (finished == 0) {
    throw InputError(
        "the store has no finished run of the class {} in split {}{}; `modalfront status` shows "
        "what it has",
        table::quote(wish.class_name), wish.split,
        wish.repetition == 0 ? "" : fmt::format(", repetition {}", wish.repetition));
  }
  if (points.empty()) {
    throw InputError(
        "no point of the store keeps to those groups. An importance study finds points of one "
        "group "
        "alone, and a redundancy study points without one; or leave out --store to use all their "
        "columns");
  }
  const Study& first = *origins[0].second;
  const std::size_t best =
      wish.knee ? knee(points, first)
                : std::ranges::min_element(points, {}, [&](const Point& point) {
                    return std::pair(point.validation.error(first.measure), point.size);
                  }) - points.begin();
  return {*origins[best].first, *origins[best].second, points[best], points.size(), runs};
}

}  // namespace modalfront::study
