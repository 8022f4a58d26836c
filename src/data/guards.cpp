#include "data/guards.hpp"

#include <algorithm>
#include <bit>

#include "modalfront/data/folds.hpp"
#include "modalfront/table/text.hpp"

namespace modalfront::data {
namespace {

/// With fewer items, one of some thousand honest columns would separate the classes by chance.
constexpr std::size_t least_guarded_items = 24;
constexpr std::size_t least_guarded_side = 10;
constexpr std::uint32_t guard_folds = 5;
constexpr std::uint32_t no_label = UINT32_MAX;

/// Whole numbers that only rise or only fall down the file, or that are a range in any order.
bool counts_rows(const table::Column& column) {
  double low = 0, high = 0, last = 0;
  std::size_t count = 0, rises = 0;
  for (const double x : column.numbers) {
    if (std::isnan(x)) continue;
    if (x != std::floor(x) || std::isinf(x) || (count > 0 && x == last)) return false;
    rises += count > 0 && x > last ? 1 : 0;
    low = count == 0 ? x : std::min(low, x);
    high = count == 0 ? x : std::max(high, x);
    last = x;
    ++count;
  }
  if (count < least_guarded_side) return false;
  if (rises == 0 || rises == count - 1) return true;
  if (high - low + 1 != static_cast<double>(count)) return false;
  std::vector<bool> seen(count);
  for (const double x : column.numbers) {
    if (!std::isnan(x)) seen[static_cast<std::size_t>(x - low)] = true;
  }
  return std::ranges::count(seen, false) == 0;
}

/// Deals each class's blocks out in turn. A guard needs every class in several folds, not balance.
std::vector<std::uint32_t> deal_folds(const Dataset& dataset) {
  std::vector<std::uint32_t> of_block(dataset.blocks.size(), no_label), folds;
  std::uint32_t turn = 0;
  const auto deal = [&](std::uint32_t block) {
    if (of_block[block] == no_label) of_block[block] = turn++ % guard_folds;
    return of_block[block];
  };
  for (const Class* each : finest_classes(dataset)) {
    for (const std::uint32_t item : each->items) deal(dataset.blocks[item]);
  }
  folds.reserve(dataset.blocks.size());
  for (const std::uint32_t block : dataset.blocks) folds.push_back(deal(block));
  return folds;
}

/// A way to label the items that no single column should give away.
struct Question {
  std::string subject;  ///< "the class", or "the class 'Rock'".
  std::vector<std::uint32_t> labels;
  std::uint32_t label_count = 0;
  bool indicators_only = false;
};

/// Cross-validates the best that a tree can do with one column: a value gets the commonest label
/// that it, or else the nearest number, has in the training folds.
class Predictor {
 public:
  explicit Predictor(const Dataset& dataset) : folds_(deal_folds(dataset)) {
    const bool multi_label = is_multi_label(dataset);
    const std::size_t n = dataset.ids.size();
    if (!multi_label) {
      add_level(dataset, true);
      if (finest_classes(dataset).size() < dataset.classes.size()) add_level(dataset, false);
    }
    std::vector<bool> sampled(n);
    for (std::size_t i = 0; i < n; i += 1 + n / 200) sampled[i] = true;
    for (const Class& each : dataset.classes) {
      const std::size_t size = each.items.size();
      for (std::size_t i = 0; i < size; i += 1 + size / 20) sampled[each.items[i]] = true;
      if (std::min(size, n - size) < least_guarded_side) continue;
      Question one{"the class " + table::quote(each.name), std::vector(n, 0U), 2, !multi_label};
      for (const std::uint32_t item : each.items) one.labels[item] = 1;
      add(std::move(one));
    }
    for (std::uint32_t item = 0; item < n; ++item) {
      all_.push_back(item);
      if (sampled[item]) sample_.push_back(item);
    }
  }

  /// Why the column is a leak, or nothing.
  std::string judge(std::span<const double> values, bool nominal) {
    // Sorting every column whole would take longer than reading it, so a sample screens it first.
    const std::vector<Run> few = sort_into_runs(values, sample_);
    if (few.size() < 2) return "";
    std::vector<Run> all;
    for (const Question& question : questions_) {
      if (question.indicators_only && (nominal || few.size() > 2)) continue;
      if (score(question, sample_, few, nominal).balanced < 0.8) continue;
      if (all.empty()) all = sort_into_runs(values, all_);
      const Score found = score(question, all_, all, nominal);
      // Where one class has 99% of the items, any column is that accurate.
      if (found.accuracy >= 0.99 && found.balanced >= 0.95 && found.answered >= 0.5) {
        return fmt::format("predicts {} alone, at {:.1f}% in cross-validation", question.subject,
                           100 * found.accuracy);
      }
    }
    return "";
  }

 private:
  /// Items of one value, as a range of the sorted items.
  struct Run {
    double value = 0;
    std::size_t begin = 0, end = 0;
  };

  struct Score {
    double accuracy = 0, balanced = 0;
    double answered = 0;  ///< A nominal value that no training item has gets no answer.
  };

  void add_level(const Dataset& dataset, bool finest) {
    Question level{finest ? "the class" : "the parent class", std::vector(dataset.ids.size(), 0U)};
    for (const Class& each : dataset.classes) {
      if (!finest && !each.parent.empty()) continue;
      for (const std::uint32_t item : each.items) level.labels[item] = level.label_count;
      ++level.label_count;
    }
    add(std::move(level));
  }

  /// A label that is all in one fold cannot be learned, and must not hide a leak.
  void add(Question question) {
    std::vector<std::uint32_t> in_folds(question.label_count);
    for (std::size_t i = 0; i < folds_.size(); ++i) in_folds[question.labels[i]] |= 1U << folds_[i];
    for (std::uint32_t& label : question.labels) {
      if (std::popcount(in_folds[label]) < 2) label = no_label;
    }
    if (std::ranges::count_if(in_folds, [](std::uint32_t f) { return std::popcount(f) > 1; }) > 1) {
      questions_.push_back(std::move(question));
    }
  }

  /// Missing values are one run, the last.
  static std::vector<Run> sort_into_runs(std::span<const double> values,
                                         std::vector<std::uint32_t>& items) {
    const auto less = [&](std::uint32_t a, std::uint32_t b) {
      return values[a] < values[b] || (!std::isnan(values[a]) && std::isnan(values[b]));
    };
    std::ranges::sort(items, less);  // The order within a run changes nothing.
    std::vector<Run> runs;
    for (std::size_t i = 0; i < items.size(); ++i) {
      if (i == 0 || less(items[i - 1], items[i])) runs.push_back({values[items[i]], i, i});
      ++runs.back().end;
    }
    return runs;
  }

  /// Each run's commonest label outside the fold; of equals, the lowest.
  void learn(const Question& question, std::span<const std::uint32_t> items,
             std::span<const Run> runs, std::uint32_t fold) {
    votes_.assign(question.label_count, 0);
    learned_.clear();
    for (const Run& run : runs) {
      const auto members = items.subspan(run.begin, run.end - run.begin);
      std::uint32_t best = no_label;
      for (const std::uint32_t item : members) {
        const std::uint32_t label = question.labels[item];
        if (label == no_label || folds_[item] == fold) continue;
        ++votes_[label];
        if (best == no_label || std::pair(votes_[label], best) > std::pair(votes_[best], label)) {
          best = label;
        }
      }
      for (const std::uint32_t item : members) {
        if (question.labels[item] != no_label) votes_[question.labels[item]] = 0;
      }
      learned_.push_back(best);
    }
  }

  void fill_from_nearest(std::span<const Run> runs) {
    const std::size_t n = runs.size() - (std::isnan(runs.back().value) ? 1 : 0);
    for (std::size_t gap = 0, end = 0; gap < n; gap = end + 1) {
      for (end = gap; end < n && learned_[end] == no_label;) ++end;
      if (gap == 0 && end == n) return;
      for (std::size_t r = gap; r < end; ++r) {
        const bool below = end == n || (gap > 0 && runs[r].value - runs[gap - 1].value <=
                                                       runs[end].value - runs[r].value);
        learned_[r] = learned_[below ? gap - 1 : end];
      }
    }
  }

  Score score(const Question& question, std::span<const std::uint32_t> items,
              std::span<const Run> runs, bool nominal) {
    std::vector<double> right(question.label_count), tried(question.label_count);
    double asked = 0;
    for (std::uint32_t fold = 0; fold < guard_folds; ++fold) {
      learn(question, items, runs, fold);
      if (!nominal) fill_from_nearest(runs);
      for (std::size_t r = 0; r < runs.size(); ++r) {
        for (std::size_t i = runs[r].begin; i < runs[r].end; ++i) {
          const std::uint32_t label = question.labels[items[i]];
          if (folds_[items[i]] != fold || label == no_label) continue;
          ++asked;
          if (learned_[r] == no_label) continue;
          ++tried[label];
          right[label] += learned_[r] == label ? 1 : 0;
        }
      }
    }
    double all_right = 0, all_tried = 0, recalls = 0, labels = 0;
    for (std::size_t label = 0; label < tried.size(); ++label) {
      if (tried[label] == 0) continue;
      all_right += right[label];
      all_tried += tried[label];
      recalls += right[label] / tried[label];
      ++labels;
    }
    if (labels < 2) return {};
    return {all_right / all_tried, recalls / labels, all_tried / asked};
  }

  std::vector<std::uint32_t> folds_, all_, sample_, votes_, learned_;
  std::vector<Question> questions_;
};

std::string describe_leaks(const std::vector<Leak>& leaks) {
  constexpr std::size_t most = 20;
  std::string text;
  for (const Leak& leak : std::span(leaks).first(std::min(leaks.size(), most))) {
    text += fmt::format("\n  column {} of group {} {}", table::quote(leak.column),
                        table::quote(leak.group), leak.reason);
  }
  return leaks.size() > most ? fmt::format("{}\n  and {} more", text, leaks.size() - most) : text;
}

}  // namespace

LeakError::LeakError(const std::string& where, std::vector<Leak> found)
    : InputError(
          "{}: the class may leak into the features:{}\nName each under its group's `except` to "
          "leave it out, or under `allow` if it is a real feature",
          where, describe_leaks(found)),
      leaks(std::move(found)) {}

std::vector<Leak> find_leaks(const Dataset& dataset, std::span<const Sheet> sheets) {
  std::vector<Leak> leaks;
  Predictor predictor(dataset);
  std::vector<double> values(dataset.ids.size());
  for (const Sheet& sheet : sheets) {
    std::vector<bool> reported(sheet.header.size());
    for (const Feature& feature : sheet.features) {
      if (feature.allowed || reported[feature.position]) continue;
      std::string reason;
      if (values.size() >= least_guarded_items) {
        gather(sheet, feature, values);
        reason = predictor.judge(values, feature.nominal);
      }
      if (counts_rows(*feature.column)) reason = "counts the rows";
      if (reason.empty()) continue;
      leaks.push_back({sheet.group->name, sheet.header[feature.position], std::move(reason)});
      reported[feature.position] = true;
    }
  }
  return leaks;
}

}  // namespace modalfront::data
