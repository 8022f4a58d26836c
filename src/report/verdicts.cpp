#include "report/verdicts.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

namespace modalfront::report {
namespace {

constexpr double chance = 0.5;

/// One class's finished verdict tasks.
struct Evidence {
  std::string name;
  std::vector<std::uint8_t> positive;  ///< Of the class that was modelled.
  std::vector<const study::Result*> tasks;
};

class Judge {
 public:
  Judge(const study::Design& design, const study::Study& study)
      : study_(study),
        combinations_(design, study),
        folding_(cross_validation_of(design, study.name)),
        resampling_(design.outline.blocks, folding_.folds) {
    for (std::uint32_t repeat = 1; repeat <= study.repeats; ++repeat) {
      for (std::uint32_t fold = 1; fold <= folding_.fold_count; ++fold) {
        tested_.push_back(tested_items(design, {{}, study.name, "", fold, "", repeat}));
      }
    }
  }

  bool is_whole(const Evidence& evidence) const { return evidence.tasks.size() == tested_.size(); }

  /// On the mean of these classes' errors.
  Judgement judge(std::string name, std::span<const Evidence> classes) {
    classes_ = classes;
    std::vector<std::vector<std::uint8_t>> members;
    for (const Evidence& evidence : classes) members.push_back(evidence.positive);
    resolution_ = resampling_.resolution(members);
    const std::size_t sets = combinations_.sets().size();
    full_ = error_with(sets - 1);

    Judgement judgement;
    judgement.name = std::move(name);
    judgement.error = interval_within(0, 1, full_);
    judgement.lopsided = resolution_.blocks < 3;
    learned_ = judgement.learned = judgement.error.high < chance;
    for (std::size_t set = 0; set < sets; ++set) {
      // Keeping every group loses nothing, whatever the data.
      judgement.sets.push_back(set + 1 < sets ? assess(loss_with(set))
                                              : Loss{{0, 0, 0}, Verdict::droppable});
      judgement.fusion_shares.push_back(fusion_share(set));
    }
    add_groups_and_pairs(judgement);
    add_shapley(judgement);
    add_smallest(judgement);
    return judgement;
  }

 private:
  stats::Estimate error_with(std::size_t set) const {
    stats::Estimate mean;
    const std::size_t items = folding_.folds[0].size();
    std::vector<std::uint8_t> predicted(study_.repeats * items);
    for (const Evidence& evidence : classes_) {
      for (const study::Result* result : evidence.tasks) {
        const std::size_t repeat = result->task.repetition - 1;
        const std::uint8_t* label = result->predictions[set].labels.data();
        for (const std::uint32_t item :
             tested_[repeat * folding_.fold_count + result->task.split - 1]) {
          predicted[repeat * items + item] = *label++;
        }
      }
      mean.add(resampling_.balanced_error(evidence.positive, predicted),
               1.0 / static_cast<double>(classes_.size()));
    }
    return mean;
  }

  stats::Estimate loss_with(std::size_t set) const { return error_with(set).add(full_, -1); }

  /// Nothing if the study did not try that. With no group left, there is only guessing.
  std::optional<stats::Estimate> loss_without(const study::GroupSet& groups) const {
    const study::GroupSet rest = combinations_.without(groups);
    if (rest.empty()) return stats::Estimate{chance}.add(full_, -1);
    const auto set = combinations_.find(rest);
    return set ? std::optional(loss_with(*set)) : std::nullopt;
  }

  stats::Interval interval_within(double least, double most,
                                  const stats::Estimate& estimate) const {
    const auto [value, low, high] = resampling_.interval(estimate, resolution_);
    return {value, std::max(least, low), std::min(most, high)};
  }

  Loss assess(const stats::Estimate& estimate) const {
    Loss loss{interval_within(-1, 1, estimate)};
    if (learned_ && loss.high < study_.tolerance) {
      loss.verdict = Verdict::droppable;
    } else if (learned_ && loss.low > 0) {
      loss.verdict = Verdict::needed;
    }
    return loss;
  }

  double fusion_share(std::size_t set) const {
    std::size_t fused = 0;
    for (const Evidence& evidence : classes_) {
      fused += std::ranges::count_if(evidence.tasks, [&](const study::Result* result) {
        return result->predictions[set].model == study::fusion;
      });
    }
    return static_cast<double>(fused) / static_cast<double>(classes_.size() * tested_.size());
  }

  void add_groups_and_pairs(Judgement& judgement) const {
    std::vector<stats::Estimate> own;
    for (std::uint32_t group = 0; group < study_.targets.size(); ++group) {
      judgement.groups.push_back(assess(own.emplace_back(*loss_without({group}))));
    }
    if (own.size() > study::most_groups_in_pairs) return;
    for (std::uint32_t group = 0; group < own.size(); ++group) {
      for (std::uint32_t other = group + 1; other < own.size(); ++other) {
        stats::Estimate both = *loss_without({group, other});
        PairEffect pair{group, other, assess(both), {}};
        pair.interaction =
            resampling_.interval(both.add(own[group], -1).add(own[other], -1), resolution_);
        if (learned_ && pair.interaction.low > 0) pair.relation = Relation::substitutes;
        if (learned_ && pair.interaction.high < 0) pair.relation = Relation::complements;
        judgement.pairs.push_back(pair);
      }
    }
  }

  void add_shapley(Judgement& judgement) const {
    const stats::Worth worth = [&](const study::GroupSet& set) {
      return set.empty() ? 0
                         : chance - full_.value - judgement.sets[*combinations_.find(set)].value;
    };
    judgement.shapley =
        combinations_.orders().empty()
            ? stats::exact_shapley(static_cast<std::uint32_t>(study_.targets.size()), worth)
            : stats::sampled_shapley(combinations_.orders(), worth);
  }

  void add_smallest(Judgement& judgement) const {
    const std::vector<study::GroupSet>& sets = combinations_.sets();
    const auto is_shown = [&](std::size_t set) {
      for (std::size_t larger = set; larger < sets.size(); ++larger) {
        if (judgement.sets[larger].verdict != Verdict::droppable &&
            std::ranges::includes(sets[larger], sets[set])) {
          return false;
        }
      }
      return true;
    };
    const auto rank = [&](std::size_t set) {
      return std::tuple(cost_of(study_, sets[set]), sets[set].size(), judgement.sets[set].value,
                        set);
    };
    judgement.smallest = judgement.smallest_unproven = sets.size() - 1;
    for (std::size_t set = 0; set < sets.size() && learned_; ++set) {
      if (judgement.sets[set].value >= study_.tolerance) continue;
      if (rank(set) < rank(judgement.smallest_unproven)) judgement.smallest_unproven = set;
      if (rank(set) < rank(judgement.smallest) && is_shown(set)) judgement.smallest = set;
    }
  }

  const study::Study& study_;
  study::Combinations combinations_;
  const study::Folding& folding_;
  stats::Resampling resampling_;
  std::vector<std::vector<std::uint32_t>> tested_;  ///< By repeat and fold.

  // Of the judgement under way.
  std::span<const Evidence> classes_;
  stats::Resolution resolution_;
  stats::Estimate full_;
  bool learned_ = false;
};

}  // namespace

std::string_view name_of(Verdict verdict) {
  return std::array{"needed", "droppable", "undecided"}.at(static_cast<std::size_t>(verdict));
}

std::string_view name_of(Relation relation) {
  return std::array{"substitutes", "complements", "undecided"}.at(
      static_cast<std::size_t>(relation));
}

double least_tolerance(const Loss& loss) { return (std::floor(1000 * loss.high) + 1) / 1000; }

study::GroupSet Judgement::groups_that_are(Verdict verdict) const {
  study::GroupSet found;
  for (std::uint32_t group = 0; group < groups.size(); ++group) {
    if (groups[group].verdict == verdict) found.push_back(group);
  }
  return found;
}

double cost_of(const study::Study& study, const study::GroupSet& set) {
  double cost = 0;
  for (const std::uint32_t group : set) cost += study.costs.empty() ? 1 : study.costs[group].amount;
  return cost;
}

std::vector<Judgement> judge(const study::Results& results, const study::Study& study) {
  const data::Dataset& outline = results.design.outline;
  std::map<std::string_view, std::vector<const study::Result*>> tasks;
  for (const study::Result& result : results.results) {
    if (result.task.kind == study::TaskKind::verdict && result.task.study == study.name) {
      tasks[result.task.class_name].push_back(&result);
    }
  }
  Judge judge(results.design, study);
  std::vector<Evidence> classes;
  for (const std::string& name : study.classes) {
    const std::string& modelled = study::modelled_class(outline, name);
    Evidence evidence{name, study::members_of(outline, modelled), tasks[modelled]};
    if (judge.is_whole(evidence)) classes.push_back(std::move(evidence));
  }

  std::vector<Judgement> judgements;
  if (classes.size() == study.classes.size()) {
    std::string name = "overall";
    while (std::ranges::count(outline.classes, name, &data::Class::name) > 0) {
      name = '(' + name + ')';
    }
    judgements.push_back(judge.judge(name, classes));
    judgements.back().overall = true;
  }
  for (const Evidence& evidence : classes) {
    judgements.push_back(judge.judge(evidence.name, {&evidence, 1}));
  }
  return judgements;
}

}  // namespace modalfront::report
