#include <sstream>

#include "modalfront/core/random.hpp"
#include "report/example.hpp"
#include "report/folder.hpp"
#include "report/tabulate.hpp"
#include "support/catch.hpp"

using namespace modalfront;

namespace {

report::Table column_of(std::vector<report::Cell> cells) {
  return report::Tabulate<report::Cell>("t", "", std::move(cells))
      .text("x", [](const report::Cell& cell) { return cell; })
      .number("n", [](const report::Cell&) { return 1U; })
      .table();
}

template <class Write, class... Options>
std::string written(Write write, const report::Table& table, Options... options) {
  std::ostringstream out;
  write(table, out, options...);
  return out.str();
}

}  // namespace

TEST_CASE("numbers in CSV round-trip") {
  Random random(4);
  for (int trial = 0; trial < 1000; ++trial) {
    const double value = std::ldexp(random.uniform() - 0.5, -static_cast<int>(random.below(200)));
    const auto text =
        written(report::write_csv, column_of({report::Number{value}}), report::Formulas::disarm);
    REQUIRE(std::stod(text.substr(4)) == value);
  }
}

TEST_CASE("CSV quotes what needs it, and disarms formulas but not signed numbers") {
  const auto table = column_of({"a,\"b\"\n", "=1+1", "-1", "-1+2", "@x", "Forró"});
  CHECK(written(report::write_csv, table, report::Formulas::disarm) ==
        "x,n\n\"a,\"\"b\"\"\n\",1\n'=1+1,1\n-1,1\n'-1+2,1\n'@x,1\nForró,1\n");
  CHECK_THAT(written(report::write_csv, table, report::Formulas::keep),
             ContainsSubstring("\n=1+1,1\n"));
}

TEST_CASE("features are a JSON array inside a CSV field") {
  CHECK_THAT(example::csv(example::results(), "fronts"),
             ContainsSubstring(R"(0.5,2,0.0625,0.125,"[""audio/b\""\\"",""lyrics/c""]")"));
}

TEST_CASE("text aligns wide and accented letters, and passes on no control character") {
  CHECK(written(report::write_text, column_of({"Forró", "演歌", "a\x1b[m"})) ==
        "x      n\n-----  -\nForró  1\n演歌   1\na [m   1\n");
}

TEST_CASE("names stay text in HTML and LaTeX") {
  const auto table = column_of({"<script>", "50%_a&b", "[\\input{x}]"});
  CHECK_THAT(written(report::write_html, table),
             ContainsSubstring("&lt;script&gt;") && ContainsSubstring("50%_a&amp;b"));
  CHECK_THAT(written(report::write_latex, table),
             ContainsSubstring(R"(50\%\_a\&b)") &&
                 ContainsSubstring(R"({[}\textbackslash{}input\{x\}{]})"));
}

TEST_CASE("rounding shows neither a negative zero nor a p-value of zero") {
  CHECK(report::display(report::Number{-1e-9}) == "0.000");
  CHECK(report::display(report::probability(1e-9)) == "<0.001");
  CHECK(report::display(report::estimate(0.5, 0.126)) == "0.500 ± 0.13");
}

TEST_CASE("in LaTeX, leading keys too wide to stand beside their rows go above them") {
  const auto name = [](char letter) {
    return [=](const char&) { return std::string(30, letter); };
  };
  const auto table = report::Tabulate<char>("t", "", {'1', '2'})
                         .key("study", name('s'))
                         .key("group", name('g'))
                         .key("other", [](const char& row) { return std::string(30, row); })
                         .number("n", [](const char&) { return 1U; })
                         .table();
  CHECK_THAT(
      written(report::write_latex, table),
      ContainsSubstring("{llr}") && ContainsSubstring("\\itshape study " + std::string(30, 's')));
}

TEST_CASE("file names are plain, and differ even where case is ignored") {
  const std::vector<std::string> names{"Rock", "rock", "../a/b", "演歌", "rock+2"};
  CHECK(report::file_names(names) ==
        std::vector<std::string>{"rock", "rock+2", "a_b", "+4", "rock_2"});
}
