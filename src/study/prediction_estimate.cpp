#include "study/prediction_estimate.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "modalfront/study/columns.hpp"
#include "study/fold_models.hpp"
#include "study/stopwatch.hpp"

namespace modalfront::study {
namespace {

/// Seconds, as measured on some of a fold's rows.
struct FoldProbe {
  std::size_t rows = 0;
  double set_up = 0;
  double model = 0;  ///< For a set of groups of middling size.
};

void thin_out(data::Sample& sample, std::size_t step) {
  data::Sample kept;
  for (std::size_t i = 0; i < sample.items.size(); i += step) {
    kept.items.push_back(sample.items[i]);
    if (!sample.positive.empty()) kept.positive.push_back(sample.positive[i]);
  }
  sample = std::move(kept);
}

FoldProbe probe_fold(const Plan& plan, const Study& study, const Combinations& combinations,
                     FoldRows rows) {
  const std::size_t most_rows = study.classifier == "forest" ? 2000 : 250;
  const std::size_t step = 1 + rows.split.train.items.size() / most_rows;
  rows.for_many_sets = false;  // Filling that memory would be most of a short probe.
  thin_out(rows.split.train, step);
  thin_out(rows.split.test, step);
  const Stopwatch stopwatch;
  PooledModels models(plan, study, rows);
  FoldProbe probe{rows.split.train.items.size(), stopwatch.seconds()};
  double tried = 0;
  for (const std::size_t sixths : {3, 1, 5}) {
    if (tried > 0 && stopwatch.seconds() > 0.05) break;
    models.predict(combinations.sets()[combinations.sets().size() * sixths / 6]);
    ++tried;
  }
  probe.model = (stopwatch.seconds() - probe.set_up) / tried;
  return probe;
}

void estimate_study(const Plan& plan, const Study& study, std::span<const Task> tasks,
                    Estimate& estimate) {
  const Combinations combinations(plan.design, study);
  const auto sets = static_cast<double>(combinations.sets().size());
  const auto groups = static_cast<double>(study.targets.size());
  const std::size_t columns = usable_columns(plan.design.outline, study).count();
  std::vector<FoldProbe> binary_probes;
  const auto seconds_of = [&](const Task& task) {
    const FoldRows rows = rows_of(plan.design, task);
    const std::size_t training = rows.split.train.items.size();
    if (training == 0) return 1e-3;
    const bool binary = task.kind == TaskKind::verdict;
    // A verdict task also holds the two halves, each as training rows and as queries.
    const std::size_t copies = binary ? 3 : 1;
    const std::size_t bytes =
        ready_bytes(copies * training, rows.split.test.items.size(), columns) +
        copies * reuse_bytes(plan.design, study, rows) +
        learn::working_bytes(study.classifier, training, columns) + (8U << 20U);
    estimate.thread_bytes = std::max(estimate.thread_bytes, bytes);

    // One probe serves all the classes of about its size, and a few serve any number.
    const auto near = std::ranges::find_if(binary_probes, [&](const FoldProbe& probe) {
      return binary_probes.size() >= 4 || (3 * probe.rows > training && probe.rows < 3 * training);
    });
    const bool probed = binary && near != binary_probes.end();
    const FoldProbe probe = probed ? *near : probe_fold(plan, study, combinations, rows);
    if (binary && !probed) binary_probes.push_back(probe);
    const double scale = work_of(training) / work_of(probe.rows);
    // A specialist takes twice a model's time, with its halves. A pooled model is mostly given up
    // during those.
    return scale * (binary ? 2.5 * probe.set_up + (1.3 * groups + 0.7 * sets) * probe.model
                           : probe.set_up / sets + probe.model);
  };

  std::map<std::pair<TaskKind, std::string_view>, double> known;
  for (std::size_t i = 0; i < tasks.size(); ++i) {
    if (tasks[i].study != study.name) continue;
    const auto [entry, added] = known.try_emplace({tasks[i].kind, tasks[i].class_name});
    if (added) entry->second = seconds_of(tasks[i]);
    estimate.seconds[i] = entry->second;
  }
  const std::size_t items = plan.design.outline.ids.size();
  estimate.result_bytes += combinations.sets().size() * study.repeats * known.size() * items;
}

}  // namespace

double work_of(std::size_t rows) {
  return static_cast<double>(rows) * std::log2(static_cast<double>(rows) + 1);
}

void estimate_predictions(const Plan& plan, std::span<const Task> tasks, Estimate& estimate) {
  for (const Study& study : plan.design.experiment.studies) {
    if (!is_search(study)) estimate_study(plan, study, tasks, estimate);
  }
}

}  // namespace modalfront::study
