// What a combinations study found, in words.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "report/figures.hpp"
#include "report/findings.hpp"
#include "report/text.hpp"

namespace modalfront::report {
namespace {

std::string with_interval(const stats::Interval& loss) {
  return fmt::format("{} ({} to {})", rounded(loss.value), rounded(loss.low), rounded(loss.high));
}

std::string as_percent(double share) { return fmt::format("{:.1f}%", 100 * share); }

class Teller {
 public:
  Teller(const CombinationsResult& result, std::vector<std::string>& sentences)
      : result_(result), study_(result.study), sentences_(sentences) {}

  void tell() {
    const Judgement* overall = result_.overall();
    if (overall != nullptr && overall->learned) {
      tell_needed(*overall);
      tell_droppable(*overall);
      tell_undecided(*overall);
    }
    if (overall != nullptr) {
      tell_copies();
      tell_classes();
      tell_unlearned();
    }
    if (overall != nullptr && overall->learned) {
      tell_smallest(*overall);
      tell_relations(*overall);
    }
    for (const LevelResult& of_level : result_.levels) {
      if (of_level.whole()) tell_accuracy(of_level);
    }
    if (study_.classifier == "auto") tell_winners();
  }

 private:
  template <class... Args>
  void say(fmt::format_string<Args...> format, Args&&... args) {
    const bool only = result_.scope().empty();
    sentences_.push_back((only ? "" : "Study " + in_quotes(study_.name) + ": ") +
                         fmt::format(format, std::forward<Args>(args)...));
  }

  std::string name(std::uint32_t group) const { return in_quotes(study_.targets[group]); }

  /// `word(group)` for each.
  template <class Word>
  static std::string listed(const study::GroupSet& groups, Word word) {
    std::vector<std::string> words(groups.size());
    std::ranges::transform(groups, words.begin(), word);
    return list_in_words(words, 10);
  }
  std::string names(const study::GroupSet& groups) const {
    return listed(groups, [&](std::uint32_t group) { return name(group); });
  }

  /// The classes that clearly suffer a loss, the worst first: "0.480 for Blues". A mean over many
  /// classes can hide that one is lost altogether.
  template <class GetLoss>
  std::string harm(GetLoss loss_of) const {
    std::vector<std::pair<double, std::string>> losses;
    for (const Judgement& judgement : std::span(result_.judgements).subspan(1)) {
      const Loss loss = loss_of(judgement);
      if (loss.verdict == Verdict::needed) losses.emplace_back(loss.value, judgement.name);
    }
    std::ranges::sort(losses, std::greater<>());
    std::vector<std::string> words;
    words.reserve(losses.size());
    for (const auto& [loss, of] : losses) words.push_back(rounded(loss) + " for the class " + of);
    return list_in_words(words, 3);
  }

  void tell_needed(const Judgement& overall) {
    study::GroupSet groups = overall.groups_that_are(Verdict::needed);
    if (groups.empty()) return;
    std::ranges::stable_sort(groups, std::greater<>(),
                             [&](std::uint32_t group) { return overall.groups[group].value; });
    say("Keep {}. The balanced error, {} with all groups, rises by {}.", names(groups),
        rounded(overall.error.value), listed(groups, [&](std::uint32_t group) {
          return with_interval(overall.groups[group]) + " without " + name(group);
        }));
  }

  void tell_droppable(const Judgement& overall) {
    const study::GroupSet groups = overall.groups_that_are(Verdict::droppable);
    if (groups.empty()) return;
    const auto rest = result_.combinations.find(result_.combinations.without(groups));
    const bool together = rest && overall.sets[*rest].verdict == Verdict::droppable;
    std::string exceptions;
    for (const std::uint32_t group : groups) {
      const std::string harmed = harm([&](const Judgement& each) { return each.groups[group]; });
      if (harmed.empty()) continue;
      exceptions += fmt::format("{} without {} it rises by {}", exceptions.empty() ? " But" : ";",
                                name(group), harmed);
    }
    say("You can drop {}{}{}: on average over the classes, the balanced error then rises by less "
        "than {}.{}{}",
        together ? "" : "any one of ", names(groups),
        together && groups.size() > 1 ? " together" : "", study_.tolerance, exceptions,
        exceptions.empty() ? "" : ".");
  }

  void tell_undecided(const Judgement& overall) {
    const study::GroupSet groups = overall.groups_that_are(Verdict::undecided);
    if (groups.empty()) return;
    say("The data cannot decide on {}. You could drop {} if you accept a rise of up to {}.",
        names(groups), groups.size() > 1 ? "one" : "it", listed(groups, [&](std::uint32_t group) {
          return rounded(least_tolerance(overall.groups[group])) +
                 (groups.size() > 1 ? " for " + name(group) : "");
        }));
  }

  /// The pairs whose verdicts, read one at a time, would mislead.
  void tell_copies() {
    const Judgement& overall = result_.judgements.front();
    constexpr std::size_t most = 4;
    std::size_t found = 0;
    for (std::size_t p = 0; p < overall.pairs.size(); ++p) {
      const PairEffect& pair = overall.pairs[p];
      std::vector<std::string> cases;
      for (const Judgement& judgement : result_.judgements) {
        if (judgement.groups[pair.group].verdict != Verdict::droppable ||
            judgement.groups[pair.other].verdict != Verdict::droppable ||
            judgement.pairs[p].loss.verdict != Verdict::needed) {
          continue;
        }
        cases.push_back(with_interval(judgement.pairs[p].loss) +
                        (judgement.overall ? " overall" : " for " + judgement.name));
        if (judgement.overall) break;
      }
      if (!cases.empty() && ++found <= most) {
        say("{} and {} are each droppable, but not together: without both, the error rises by {}.",
            name(pair.group), name(pair.other), list_in_words(cases, 3));
      }
    }
    if (found > most)
      say("The same holds for {}; see the table of pairs.", count_of(found - most, "more pair"));
  }

  void tell_classes() {
    std::vector<std::string> clauses;
    for (std::uint32_t group = 0; group < study_.targets.size(); ++group) {
      std::vector<std::string> classes;
      for (const Judgement& judgement : std::span(result_.judgements).subspan(1)) {
        if (judgement.groups[group].verdict == Verdict::needed) classes.push_back(judgement.name);
      }
      if (classes.empty()) continue;
      const bool all = classes.size() == study_.classes.size();
      const Verdict overall = result_.judgements[0].groups[group].verdict;
      if (overall == Verdict::droppable || (all && overall == Verdict::needed))
        continue;  // Told already.
      clauses.push_back(
          fmt::format("{}{} for {}{}", name(group), clauses.empty() ? " is needed" : "",
                      clauses.empty() ? (classes.size() == 1 ? "the class " : "the classes ") : "",
                      list_in_words(classes, 4)));
    }
    if (!clauses.empty()) say("{}.", fmt::join(clauses, "; "));
  }

  void tell_unlearned() {
    std::vector<std::string> classes, lopsided;
    for (const Judgement& judgement : std::span(result_.judgements).subspan(1)) {
      if (!judgement.learned) classes.push_back(judgement.name);
      if (!judgement.learned && judgement.lopsided) lopsided.push_back(judgement.name);
    }
    if (classes.size() == study_.classes.size() && !result_.judgements[0].learned) {
      classes = {"any class"};
    } else if (!result_.judgements[0].learned) {
      classes.insert(classes.begin(), "the classes overall");
    }
    if (classes.empty()) return;
    say("Nothing can be decided for {}: even all groups together do not clearly beat guessing.{}",
        list_in_words(classes),
        lopsided.empty()
            ? ""
            : fmt::format(
                  " That is hard to show where one or two blocks hold much of a class, as in {}.",
                  list_in_words(lopsided)));
  }

  void tell_smallest(const Judgement& overall) {
    const std::vector<study::GroupSet>& sets = result_.combinations.sets();
    const char* least = study_.costs.empty() ? "smallest" : "cheapest";
    const auto described = [&](std::size_t set) {
      if (study_.costs.empty()) return names(sets[set]);
      return fmt::format("{}, at a cost of {:g} rather than {:g}", names(sets[set]),
                         cost_of(study_, sets[set]), cost_of(study_, sets.back()));
    };
    std::string text;
    if (overall.smallest + 1 < sets.size()) {
      text = fmt::format(
          "On average over the classes, the {} set {}shown to be within {} of all groups is {}. ",
          least, result_.combinations.orders().empty() ? "" : "that was tried and ",
          study_.tolerance, described(overall.smallest));
      const std::string harmed =
          harm([&](const Judgement& each) { return each.sets[overall.smallest]; });
      if (!harmed.empty()) text += fmt::format("But with it the error rises by {}. ", harmed);
    }
    if (overall.smallest_unproven != overall.smallest) {
      text += fmt::format("It may be enough to keep {}, but that is not shown: the loss is {}. ",
                          described(overall.smallest_unproven),
                          with_interval(overall.sets[overall.smallest_unproven]));
    }
    if (!text.empty()) say("{}", text.substr(0, text.size() - 1));
  }

  void tell_relations(const Judgement& overall) {
    std::vector<PairEffect> pairs = overall.pairs;
    std::ranges::stable_sort(pairs, std::greater<>(), [](const PairEffect& pair) {
      return std::abs(pair.interaction.value);
    });
    for (const Relation relation : {Relation::substitutes, Relation::complements}) {
      std::vector<std::string> found;
      for (const PairEffect& pair : pairs) {
        if (pair.relation != relation) continue;
        found.push_back(name(pair.group) + " with " + name(pair.other));
      }
      if (found.empty()) continue;
      say("{}: {}.",
          relation == Relation::substitutes
              ? "Substitutes, where one covers for the loss of the other"
              : "Complements, where one is worth more beside the other",
          list_in_words(found, 4));
    }
  }

  void tell_accuracy(const LevelResult& of_level) {
    if (of_level.sizes.size() < 2) return;
    const auto singles = std::span(of_level.sets).first(study_.targets.size());
    const auto best = std::ranges::max_element(
        singles, {}, [](const SetResult& set) { return set.accuracy.plain; });
    say("Among {}, all groups together have an accuracy of {}. One alone has {} on average, and at "
        "best {} ({}).",
        count_of(of_level.level.classes.size(), "class"),
        as_percent(of_level.sizes.back().mean.plain), as_percent(of_level.sizes.front().mean.plain),
        as_percent(best->accuracy.plain), name(best - singles.begin()));
  }

  void tell_winners() {
    std::vector<SetResult> sets;
    for (const LevelResult& of_level : result_.levels) {
      if (!of_level.whole()) return;
      sets.insert(sets.end(), of_level.sets.begin(), of_level.sets.end());
    }
    if (sets.empty()) return;
    std::vector<std::string> winners;
    for (const auto& [model, folds] : count_models(sets)) {
      winners.push_back(fmt::format("{} ({})", model, with_commas(folds)));
    }
    say("For those accuracies, a classifier was chosen on training rows {}. The winners are {}.",
        count_of(sets.size() * sets[0].tasks.size(), "time"), list_in_words(winners, 5));
  }

  const CombinationsResult& result_;
  const study::Study& study_;
  std::vector<std::string>& sentences_;
};

}  // namespace

std::vector<std::string> verdict_findings(const Analysis& analysis) {
  std::vector<std::string> sentences;
  for (const CombinationsResult& result : analysis.combinations) Teller(result, sentences).tell();
  return sentences;
}

std::string verdict_legend(const CombinationsResult& result) {
  return fmt::format(
      "A loss is the rise in balanced error when that one group is dropped, with its 95% interval, "
      "over {}. Below {} throughout, the group is droppable; else above zero, it is needed. "
      "Shapley "
      "values{} share out the gain over guessing.",
      count_of(cross_validation_of(result.design, result.study.name).fold_count, "fold"),
      result.study.tolerance,
      result.combinations.orders().empty()
          ? ""
          : fmt::format(", from {} sampled orders,", result.combinations.orders().size()));
}

}  // namespace modalfront::report
