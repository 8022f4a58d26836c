#include "modalfront/core/error.hpp"
#include "modalfront/report/summary.hpp"
#include "report/analysis.hpp"
#include "report/example.hpp"
#include "support/catch.hpp"

using namespace modalfront;
using example::csv;

TEST_CASE("the figures are those worked out by hand") {
  const auto results = example::results();
  const report::Analysis analysis(results);
  const report::GroupResult& audio = *analysis.cells()[0];
  CHECK(audio.mean.pure_error == 5.0 / 16);
  CHECK(audio.sd.pure_error == Approx(std::sqrt(0.5) / 16));
  CHECK(audio.mean.chosen_error == 2.0 / 16);
  CHECK(audio.mean.combined_error == 2.0 / 16);
  CHECK(audio.mean.run_score == 1 - 4 * (3.0 / 16 * 0.5));
  CHECK(audio.mean.score == 1 - 4 * (2.5 / 16 * 0.5));  // Pooled, the better pure end counts.
  CHECK(audio.mean.null_score == 1 - 4 * (6.0 / 16 * 0.5));
  CHECK(audio.test.p == 0.25);
  CHECK(audio.test.q == 0.5);
  CHECK(analysis.cells()[1]->test.p == 0.75);
}

TEST_CASE("a score uses test errors, filtered for non-domination again") {
  auto results = example::results();
  results.results[0].front[0].test = example::error_of(9);
  CHECK_THAT(csv(results, "runs"), ContainsSubstring("main,rock,1,audio,1,0,0,0,1,0.25,0.5625\n"));
}

TEST_CASE("only a redundancy study over the same columns gives the error without a group") {
  auto results = example::results();
  auto& studies = results.design.experiment.studies;
  studies.push_back({"less", study::StudyKind::redundancy, {}, {"audio"}, {"rock"}});
  for (const study::Task& task : study::list_tasks(results.design)) {
    if (task.study == "less")
      results.results.push_back({task, 0, 0, {example::point({3}, 0, 7, 7)}, {}, {}});
  }
  CHECK(report::Analysis(results).cells()[0]->mean.without_error == 7.0 / 16);
  CHECK(report::Analysis(results).cells()[2]->mean.alone_error == 5.0 / 16);
  studies.back().without = {"lyrics"};
  CHECK(!report::known(report::Analysis(results).cells()[0]->mean.without_error));
}

TEST_CASE("with any one task missing, a figure is either unchanged or unknown") {
  const auto whole = example::results();
  const report::Analysis reference(whole);
  for (std::size_t gone = 0; gone < whole.results.size(); ++gone) {
    auto partial = whole;
    partial.results.erase(partial.results.begin() + static_cast<std::ptrdiff_t>(gone));
    const report::Analysis analysis(partial);
    int lost = 0;
    const auto compare = [&](double figure, double expected) {
      if (report::known(figure)) CHECK(figure == expected);
      lost += report::known(figure) ? 0 : 1;
    };
    for (const std::size_t i : {0, 1}) {
      const report::GroupResult& cell = *analysis.cells()[i];
      const report::GroupResult& expected = *reference.cells()[i];
      using report::Figures;
      for (const auto figure : {&Figures::score, &Figures::run_score, &Figures::null_score,
                                &Figures::pure_error, &Figures::combined_error}) {
        compare(cell.mean.*figure, expected.mean.*figure);
      }
      compare(cell.test.q, expected.test.q);
    }
    CHECK(lost > 0);
    CHECK_THAT(report::summary_text(partial), ContainsSubstring("incomplete, with 1 of"));
  }
}

TEST_CASE("an unfinished group is in no Wilcoxon test, and has empty figures") {
  auto results = example::results();
  CHECK_THAT(csv(results, "wilcoxon"),
             ContainsSubstring("main,rock,pure_error,audio,lyrics,4,0.0625,0.125,0.01428"));
  results.results.erase(results.results.begin());
  CHECK(csv(results, "wilcoxon") == "study,class,measure,group,other,n,p,p_holm,p_rank_sum\n");
  CHECK_THAT(csv(results, "summary"),
             ContainsSubstring("main,rock,audio,,,,,,,,0.25,0.25,0.5,,,1\n"));
}

TEST_CASE("every table has its header when nothing has finished") {
  auto results = example::results();
  results.results.clear();
  for (const std::string& name : report::table_names())
    CHECK(csv(results, name).find(',') != std::string::npos);
  CHECK_THAT(report::summary_text(results), ContainsSubstring("8 of 8 runs"));
  CHECK_THROWS_AS(csv(results, "sumary"), InputError);
}

TEST_CASE("the summary says what is generated and what is turned off") {
  auto results = example::results();
  CHECK_THAT(report::summary_text(results),
             !ContainsSubstring("generated") && !ContainsSubstring("turned off"));
  results.design.generated = true;
  results.design.experiment.search.null_runs = 0;
  results.design.experiment.search.permutations = 0;
  results.results.resize(8);
  CHECK_THAT(report::summary_text(results), ContainsSubstring("The data is generated") &&
                                                ContainsSubstring("floors were turned off") &&
                                                ContainsSubstring("test was turned off") &&
                                                !ContainsSubstring("incomplete"));
}
