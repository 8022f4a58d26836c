// Verdicts on generated data sets with artists, for tests/bench/verdicts.py.
//
//   calibrate_verdicts study SCENARIO ITEMS FIRST_SEED COUNT
//     Runs a combinations study with its defaults on each data set. Prints, for each class (and
//     overall) and group: seed, class, group, verdict, loss, low, high, and the smallest set.
//   calibrate_verdicts truth SCENARIO ITEMS FIRST_SEED COUNT
//     Trains on nine tenths of ITEMS, as a fold does, and tests on 20,000 items by other artists.
//     Prints, for each class and set of groups: seed, class, groups, balanced error.
//
// An artist has 1 to 9 items, all of one class. A column is Gaussian with variance 1, of which 0.3
// is the artist's own, in noise as in any other; classes shift the means of informative columns.
#include <fmt/format.h>

#include <map>
#include <numeric>

#include "modalfront/study/combinations.hpp"
#include "modalfront/study/runner.hpp"
#include "report/verdicts.hpp"

namespace {

using namespace modalfront;

struct Source {
  std::string name;
  std::uint32_t columns = 0;
  double shift = 0;   ///< Of column c, in class c modulo the number of classes.
  bool copy = false;  ///< Of the group before it.
};

struct Scenario {
  std::vector<double> shares;  ///< Of the classes.
  std::vector<Source> sources;
};

const std::map<std::string, Scenario>& scenarios() {
  static const std::map<std::string, Scenario> all{
      {"noise", {{0.5, 0.5}, {{"signal", 4, 0.8}, {"noise", 4}}}},
      {"copy", {{0.5, 0.5}, {{"signal", 4, 0.8}, {"copy", 4, 0, true}}}},
      {"rare", {{0.6, 0.3, 0.1}, {{"signal", 3, 1.5}, {"copy", 3, 0, true}, {"noise", 4}}}},
      {"edge", {{0.5, 0.5}, {{"signal", 2, 1.1}, {"extra", 2, 0.55}}}},
      {"twice", {{0.5, 0.5}, {{"signal", 2, 1.1}, {"extra", 2, 0.75}}}},
      {"tenth", {{0.5, 0.5}, {{"signal", 2, 0.8}, {"extra", 2, 0.85}}}},
      {"narrow", {{0.5, 0.5}, {{"extra", 4, 0.365}, {"noise", 2000}}}},
  };
  return all;
}

/// Close enough to normal, and quick: the sum of four uniform numbers.
double bell(Random& random) {
  const std::uint64_t bits = random.next();
  std::uint64_t sum = 0;
  for (unsigned part = 0; part < 64; part += 16) sum += (bits >> part) & 0xffffU;
  return (static_cast<double>(sum) / 0xffff - 2) * 1.7320508;
}

/// Artists of 1 to 9 items. No artist straddles item `cut`.
std::vector<std::uint32_t> add_items(data::Dataset& outline, const Scenario& scenario,
                                     std::uint32_t items, std::uint32_t cut, Random& random) {
  std::vector<std::uint32_t> labels;
  for (std::size_t c = 0; c < scenario.shares.size(); ++c) {
    outline.classes.push_back({fmt::format("class{}", c), "", {}});
  }
  for (std::uint32_t artist = 0, item = 0; item < items; ++artist) {
    // The class that is furthest behind its share, so that none is missing.
    std::uint32_t label = 0;
    const auto lead = [&](std::uint32_t c) {
      return static_cast<double>(outline.classes[c].items.size()) / scenario.shares[c];
    };
    for (std::uint32_t c = 1; c < scenario.shares.size(); ++c)
      label = lead(c) < lead(label) ? c : label;
    const std::size_t size = 1 + random.below(9);
    const auto end = std::min<std::size_t>(item + size, item < cut ? cut : items);
    for (; item < end; ++item) {
      outline.ids.push_back(fmt::format("generated-{}", item));
      outline.blocks.push_back(artist);
      outline.classes[label].items.push_back(item);
      labels.push_back(label);
    }
  }
  return labels;
}

study::Plan generate(const Scenario& scenario, std::uint32_t items, std::uint32_t cut, Seed seed) {
  Random random(derive(seed, "data"));
  study::Plan plan;
  data::Dataset& outline = plan.design.outline;
  const std::vector<std::uint32_t> labels = add_items(outline, scenario, items, cut, random);
  study::Study study{"study", study::StudyKind::combinations, {}, {}, {}};
  for (const data::Class& each : outline.classes) study.classes.push_back(each.name);
  plan.values.resize(items, std::accumulate(scenario.sources.begin(), scenario.sources.end(), 0U,
                                            [](auto sum, auto& one) { return sum + one.columns; }));
  for (const Source& source : scenario.sources) {
    study.targets.push_back(source.name);
    data::Group& group = outline.groups.emplace_back(data::Group{source.name, "", {}});
    for (std::uint32_t c = 0; c < source.columns; ++c) {
      const auto column = static_cast<std::uint32_t>(outline.columns.size());
      group.columns.push_back(column);
      outline.columns.push_back({source.name, std::to_string(c)});
      double* values = plan.values.col(column).data();
      double of_artist = 0;
      for (std::uint32_t i = 0; i < items; ++i) {
        if (i == 0 || outline.blocks[i] != outline.blocks[i - 1]) of_artist = bell(random);
        values[i] = 0.5477 * of_artist + 0.8367 * bell(random) +
                    (c % scenario.shares.size() == labels[i] ? source.shift : 0);
      }
      if (source.copy) plan.values.col(column) = plan.values.col(column - source.columns);
    }
  }
  plan.design.experiment.seed = seed;
  plan.design.experiment.studies = {study};
  return plan;
}

std::vector<study::Result> run_verdicts(const study::Plan& plan, std::uint32_t folds) {
  std::vector<study::Result> results;
  study::Runner runner(plan);
  for (const study::Task& task : list_tasks(plan.design)) {
    if (task.kind == study::TaskKind::verdict && task.split <= folds) {
      results.push_back(*runner.run(task));
    }
  }
  return results;
}

void print_verdicts(const Scenario& scenario, std::uint32_t items, Seed seed) {
  study::Plan plan = generate(scenario, items, items, seed);
  plan_combinations(plan.design, false);
  const study::Results results{plan.design, run_verdicts(plan, UINT32_MAX)};
  const study::Study& study = results.design.experiment.studies[0];
  const study::Combinations combinations(plan.design, study);
  for (const report::Judgement& judgement : report::judge(results, study)) {
    for (std::size_t g = 0; g < study.targets.size(); ++g) {
      const report::Loss& loss = judgement.groups[g];
      fmt::print("{} {} {} {} {:.5f} {:.5f} {:.5f} {}\n", seed, judgement.name, study.targets[g],
                 name_of(loss.verdict), loss.value, loss.low, loss.high,
                 name_of(study, combinations.sets()[judgement.smallest]));
    }
  }
}

/// Fold 1 is the held-out sample, and the training items are dealt into nine more.
void print_truth(const Scenario& scenario, std::uint32_t items, Seed seed) {
  const std::uint32_t training = items / 10 * 9;
  study::Plan plan = generate(scenario, training + 20'000, training, seed);
  const data::Dataset& outline = plan.design.outline;
  std::vector<std::uint32_t> folds(outline.ids.size());
  for (std::uint32_t i = 0; i < training; ++i) folds[i] = 1 + outline.blocks[i] % 9;
  plan.design.cross_validations = {{"study", 10, {folds}}};
  const study::Study& study = plan.design.experiment.studies[0];
  const study::Combinations combinations(plan.design, study);
  for (const study::Result& result : run_verdicts(plan, 1)) {
    const std::vector<std::uint8_t> positive = study::members_of(outline, result.task.class_name);
    for (std::size_t set = 0; set < result.predictions.size(); ++set) {
      Confusion counts;
      std::size_t item = training;
      for (const std::uint8_t said : result.predictions[set].labels) {
        const bool is_positive = positive[item++] != 0;
        ++(is_positive ? counts.positives : counts.negatives);
        if ((said != 0) != is_positive)
          ++(is_positive ? counts.false_negatives : counts.false_positives);
      }
      fmt::print("{} {} {} {:.5f}\n", seed, result.task.class_name,
                 name_of(study, combinations.sets()[set]), counts.balanced_error());
    }
  }
}

}  // namespace

int main(int count, char** arguments) {
  const std::vector<std::string> words(arguments + 1, arguments + count);
  const auto print = words.at(0) == "truth" ? print_truth : print_verdicts;
  const Seed first = std::stoull(words.at(3));
  for (Seed seed = first; seed < first + std::stoull(words.at(4)); ++seed) {
    print(scenarios().at(words.at(1)), std::stoul(words.at(2)), seed);
    std::fflush(stdout);
  }
}
