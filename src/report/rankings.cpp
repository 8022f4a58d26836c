#include "report/rankings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "modalfront/stats/ranks.hpp"
#include "report/figures.hpp"
#include "report/heat_map.hpp"
#include "report/layout.hpp"
#include "report/tabulate.hpp"
#include "report/text.hpp"

namespace modalfront::report {
namespace {

using Ranks = std::vector<double>;

/// Finished studies of one kind that score the same two or more groups, over the same columns, for
/// some of the same classes.
struct Rivals {
  std::vector<const StudyResult*> studies;  ///< At least two.
  std::vector<std::string> classes;         ///< Those that all of them have.
};

/// The ranks of the groups, in the order of the rivals' first study; 1 matters most. That is the
/// lowest error alone or the highest without, and the highest importance or the lowest redundancy.
Ranks rank_groups(const Rivals& rivals, const StudyResult& study, const std::string& class_name,
                  double Figures::*figure = &Figures::pure_error) {
  const auto& cells = std::ranges::find(study.classes, class_name, &ClassResult::name)->groups;
  const double sign = study.is_importance() == (figure == &Figures::pure_error) ? 1 : -1;
  Ranks ranks;
  for (const std::string& group : rivals.studies.front()->targets) {
    const double value = std::ranges::find(cells, group, &GroupResult::group)->mean.*figure;
    ranks.push_back(sign * stats::without_rounding_noise(value));
  }
  std::ranges::transform(stats::doubled_ranks(ranks), ranks.begin(),
                         [](std::size_t doubled) { return static_cast<double>(doubled) / 2; });
  return ranks;
}

/// Whether some group comes first, alone or tied, in all of these studies.
bool share_a_leader(const Rivals& rivals, std::span<const StudyResult* const> studies,
                    const std::string& class_name) {
  std::vector<std::size_t> leads(studies.front()->targets.size());
  for (const StudyResult* study : studies) {
    const Ranks ranks = rank_groups(rivals, *study, class_name);
    const double first = std::ranges::min(ranks);
    for (std::size_t g = 0; g < ranks.size(); ++g) leads[g] += ranks[g] == first ? 1 : 0;
  }
  return std::ranges::max(leads) == studies.size();
}

struct Agreement {
  const StudyResult* study;
  const StudyResult* other;
  std::string class_name;
  double by_error;
  double by_score;
  bool same_first;
};

std::vector<Agreement> agreements_of(const Rivals& rivals) {
  std::vector<Agreement> agreements;
  for (std::size_t a = 0; a < rivals.studies.size(); ++a) {
    for (std::size_t b = a + 1; b < rivals.studies.size(); ++b) {
      const std::array pair{rivals.studies[a], rivals.studies[b]};
      for (const std::string& name : rivals.classes) {
        const auto tau = [&](double Figures::*figure) {
          return stats::kendall_tau(rank_groups(rivals, *pair[0], name, figure),
                                    rank_groups(rivals, *pair[1], name, figure));
        };
        agreements.push_back({pair[0], pair[1], name, tau(&Figures::pure_error),
                              tau(&Figures::score), share_a_leader(rivals, pair, name)});
      }
    }
  }
  return agreements;
}

/// Adds the study if it is comparable with those there.
bool join(Rivals& rivals, const StudyResult& study) {
  const StudyResult& first = *rivals.studies.front();
  if (first.goal != study.goal || first.columns != study.columns ||
      !std::ranges::is_permutation(first.targets, study.targets)) {
    return false;
  }
  std::vector<std::string> shared = rivals.classes;
  std::erase_if(shared, [&](const std::string& name) {
    return std::ranges::count(study.classes, name, &ClassResult::name) == 0;
  });
  if (shared.empty()) return false;
  rivals.studies.push_back(&study);
  rivals.classes = std::move(shared);
  return true;
}

std::vector<Rivals> find_rivals(const Analysis& analysis) {
  std::vector<Rivals> all;
  for (const StudyResult& study : analysis.studies) {
    if (study.targets.size() < 2 || !std::ranges::all_of(study.cells(), &GroupResult::whole))
      continue;
    if (std::ranges::none_of(all, [&](Rivals& rivals) { return join(rivals, study); })) {
      all.push_back({{&study}, study.class_names()});
    }
  }
  std::erase_if(all, [](const Rivals& rivals) { return rivals.studies.size() < 2; });
  return all;
}

std::string rankings_figure(const Analysis& analysis, const Rivals& rivals) {
  const StudyResult& first = *rivals.studies.front();
  const std::size_t groups = first.targets.size(), studies = rivals.studies.size();
  HeatMap map{first.targets,          {}, std::vector<Tile>(groups * studies), "Mean rank", 0,
              fmt::to_string(groups), "1"};
  for (std::size_t s = 0; s < studies; ++s) {
    const StudyResult& study = *rivals.studies[s];
    map.columns.push_back(study.name);
    std::vector<Ranks> of_group(groups);
    for (const std::string& name : rivals.classes) {
      const Ranks ranks = rank_groups(rivals, study, name);
      for (std::size_t g = 0; g < groups; ++g) of_group[g].push_back(ranks[g]);
    }
    for (std::size_t g = 0; g < groups; ++g) {
      const auto [low, high] = std::ranges::minmax(of_group[g]);
      const double mean = stats::mean(of_group[g]), last = static_cast<double>(groups);
      map.tiles[g * studies + s] = {
          rounded(mean, 1), fmt::format("{} to {}", low, high), (last - mean) / (last - 1),
          fmt::format("{} in the {}: mean rank {:.2f}", first.targets[g], study.title(), mean)};
    }
  }
  Svg svg(first.is_importance() ? "Rank by error alone" : "Rank by error without the group",
          analysis.design.generated);
  const Spot corner = draw_heat_map(svg, map);
  return svg.finish(corner, fmt::format("The mean and the range over {}. Rank 1 matters most.",
                                        count_of(rivals.classes.size(), "class")));
}

}  // namespace

Table rankings_table(const Analysis& analysis) {
  struct Row {
    const StudyResult* study;
    std::string class_name;
    std::string group;
    double by_error;
    double by_score;
  };
  std::vector<Row> rows;
  for (const Rivals& rivals : find_rivals(analysis)) {
    const std::vector<std::string>& groups = rivals.studies.front()->targets;
    for (const StudyResult* study : rivals.studies) {
      for (const std::string& name : rivals.classes) {
        const Ranks by_error = rank_groups(rivals, *study, name);
        const Ranks by_score = rank_groups(rivals, *study, name, &Figures::score);
        for (std::size_t g = 0; g < groups.size(); ++g) {
          rows.push_back({study, name, groups[g], by_error[g], by_score[g]});
        }
      }
    }
  }
  return Tabulate<Row>("rankings",
                       "The groups' ranks in studies that can be compared, by pure error and by "
                       "score. Rank 1 matters most; equal groups share their mean rank.",
                       std::move(rows))
      .key("study", [](const Row& row) { return row.study->name; })
      .key("class", [](const Row& row) { return row.class_name; })
      .key("group", [](const Row& row) { return row.group; })
      .text("classifier", [](const Row& row) { return row.study->method.classifier; })
      .text("measure",
            [](const Row& row) { return std::string(study::name_of(row.study->method.measure)); })
      .number("error_rank",
              [](const Row& row) {
                return Number{row.by_error, 1};
              })
      .number("score_rank",
              [](const Row& row) {
                return Number{row.by_score, 1};
              })
      .table();
}

Table agreement_table(const Analysis& analysis) {
  std::vector<Agreement> rows;
  for (const Rivals& rivals : find_rivals(analysis)) {
    std::ranges::move(agreements_of(rivals), std::back_inserter(rows));
  }
  return Tabulate<Agreement>(
             "ranking_agreement",
             "Kendall's tau between two studies' rankings of the groups: 1 for the same order, -1 "
             "for the opposite. The last column is 1 if both put the same group first by error.",
             std::move(rows))
      .key("study", [](const Agreement& row) { return row.study->name; })
      .key("other", [](const Agreement& row) { return row.other->name; })
      .key("class", [](const Agreement& row) { return row.class_name; })
      .number("error_tau|by error",
              [](const Agreement& row) {
                return Number{row.by_error, 2};
              })
      .number("score_tau|by score",
              [](const Agreement& row) {
                return Number{row.by_score, 2};
              })
      .number("same_first", [](const Agreement& row) { return std::uint64_t{row.same_first}; })
      .table();
}

Section rankings_section(const Analysis& analysis, const std::filesystem::path& figures) {
  std::string drawn;
  std::size_t number = 0;
  for (const Rivals& rivals : find_rivals(analysis)) {
    drawn += save(figures, fmt::format("ranks-{}", ++number), rankings_figure(analysis, rivals));
  }
  std::ostringstream out;
  if (number > 0) {
    write_figures(out, drawn);
    write_folded(out, "Every rank", rankings_table(analysis));
    write_folded(out, "How far the studies agree", agreement_table(analysis));
  }
  return {"rankings", "Rankings", out.str()};
}

std::vector<std::string> tell_rankings(const Analysis& analysis) {
  std::vector<std::string> sentences;
  for (const Rivals& rivals : find_rivals(analysis)) {
    std::vector<std::string> names;
    names.reserve(rivals.studies.size());
    for (const StudyResult* study : rivals.studies) names.push_back(in_quotes(study->name));
    const auto same = std::ranges::count_if(rivals.classes, [&](const std::string& name) {
      return share_a_leader(rivals, rivals.studies, name);
    });
    std::vector<Agreement> agreements = agreements_of(rivals);
    std::erase_if(agreements, [](const Agreement& each) { return !known(each.by_error); });
    const double tau = mean_of(agreements, &Agreement::by_error);
    sentences.push_back(fmt::format(
        "The studies {} agree on {} for {} of {}{}.", list_in_words(names),
        rivals.studies.front()->is_importance() ? "the best group alone" : "the group most missed",
        same, count_of(rivals.classes.size(), "class"),
        known(tau)
            ? fmt::format(
                  "; their rankings have a mean Kendall's tau of {:.2f} (1 is the same order)", tau)
            : ""));
  }
  return sentences;
}

}  // namespace modalfront::report
