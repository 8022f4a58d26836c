// Random tables, written in each text format, read back cell for cell.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>
#include <map>

#include "modalfront/core/error.hpp"
#include "modalfront/core/random.hpp"
#include "modalfront/table/reshape.hpp"
#include "modalfront/table/text.hpp"
#include "support/catch.hpp"
#include "table/scratch.hpp"

using namespace modalfront;
using namespace modalfront::table;

namespace {

/// A column of words, then columns of numbers.
struct Truth {
  std::vector<std::string> words;
  std::vector<std::vector<double>> rows;
  std::size_t width() const { return rows[0].size(); }
};

Truth random_truth(Random& random, std::size_t rows) {
  const std::vector<std::string> pieces{"a", "Z", ",", ";",  "\t", "\"", "'", "\n",
                                        " ", "%", "{", "\\", "é",  "<",  "&"};
  const std::size_t width = 2 + random.below(6);
  Truth truth;
  for (std::size_t r = 0; r < rows; ++r) {
    std::string word = "w";
    for (std::size_t n = random.below(5); n > 0; --n) word += pieces[random.below(pieces.size())];
    truth.words.push_back(word + 'w');
    std::vector<double>& row = truth.rows.emplace_back();
    for (std::size_t c = 0; c < width; ++c) {
      const std::array kinds{
          std::bit_cast<double>(random.next()),    random.uniform(), 0.0, std::nan(""),
          static_cast<double>(random.below(2000)), -HUGE_VAL};
      row.push_back(c == 0 ? random.uniform() : kinds[random.below(kinds.size())]);
    }
  }
  return truth;
}

std::string escaped(const std::string& word, const std::map<char, std::string>& escapes) {
  std::string text;
  for (const char c : word) text += escapes.contains(c) ? escapes.at(c) : std::string(1, c);
  return text;
}

std::string as_csv(const Truth& truth, Random& random) {
  const char separator = ",;\t|"[random.below(4)];
  const char mark = separator != ',' && random.below(2) == 0 ? ',' : '.';
  const std::string end = std::array{"\n", "\r\n", "\r"}[random.below(3)];
  std::string text = "id";
  for (std::size_t c = 0; c < truth.width(); ++c) text += fmt::format("{}x{}", separator, c);
  for (std::size_t r = 0; r < truth.rows.size(); ++r) {
    text += end + '"' + escaped(truth.words[r], {{'"', "\"\""}}) + '"';
    for (const double x : truth.rows[r]) {
      text += separator + escaped(std::isnan(x) ? "" : fmt::format("{}", x), {{'.', {mark}}});
    }
  }
  return text + (random.below(2) == 0 ? end : "");
}

std::string as_arff(const Truth& truth, Random& random) {
  std::string text = "% a comment\n@RELATION r\n@attribute id string\n";
  for (std::size_t c = 0; c < truth.width(); ++c)
    text += fmt::format("@attribute 'x{}' real\r\n", c);
  text += "@data\n";
  for (std::size_t r = 0; r < truth.rows.size(); ++r) {
    const bool sparse = random.below(2) == 0;
    text += (sparse ? "{0 '" : "'") +
            escaped(truth.words[r], {{'\'', "\\'"}, {'\\', "\\\\"}, {'\n', "\\n"}}) + '\'';
    for (std::size_t c = 0; c < truth.width(); ++c) {
      const double x = truth.rows[r][c];
      if (sparse && x == 0) continue;
      text += fmt::format(", {} {}", sparse ? std::to_string(c + 1) : "",
                          std::isnan(x) ? "?" : fmt::format("{}", x));
    }
    text += sparse ? "}\n" : " % why not\n";
  }
  return text;
}

std::string as_ace(const Truth& truth, Random& /*random*/) {
  std::string text = "<?xml version=\"1.0\"?>\n<feature_vector_file>\n";
  for (std::size_t r = 0; r < truth.rows.size(); ++r) {
    text += fmt::format(
        "<data_set><data_set_id>{}</data_set_id><feature><name>x</name><v>{}</v></feature></"
        "data_set>\n",
        escaped(truth.words[r], {{'<', "&lt;"}, {'&', "&amp;"}}),
        fmt::join(truth.rows[r], "</v><v>"));
  }
  return text + "</feature_vector_file>";
}

bool holds(const Table& table, const Truth& truth) {
  if (table.rows() != truth.rows.size() || table.columns.size() != truth.width() + 1) return false;
  for (std::size_t r = 0; r < table.rows(); ++r) {
    if (table.columns[0]->text(r) != truth.words[r]) return false;
    for (std::size_t c = 0; c < truth.width(); ++c) {
      const Column& column = *table.columns[c + 1];
      if (std::isnan(truth.rows[r][c]) ? !column.is_missing(r)
                                       : column.numbers[r] != truth.rows[r][c])
        return false;
    }
  }
  return true;
}

}  // namespace

TEST_CASE("a random table reads back exactly, also across the reader's windows") {
  for (const auto write : {as_csv, as_arff, as_ace}) {
    for (Seed seed = 0; seed < 200; ++seed) {
      Random random(seed);
      const Truth truth = random_truth(random, seed < 2 ? 40'000 : 2 + random.below(30));
      const std::string text = write(truth, random);
      CAPTURE(seed, text.substr(0, 500));
      REQUIRE(holds(read_bytes(text), truth));
    }
  }
}

TEST_CASE("a damaged file gives a table or an InputError") {
  std::size_t refused = 0;
  for (const auto write : {as_csv, as_arff, as_ace}) {
    for (Seed seed = 0; seed < 500; ++seed) {
      Random random(seed);
      std::string text = write(random_truth(random, 5), random);
      for (int n = 0; n < 3; ++n) text[random.below(text.size())] = text[random.below(text.size())];
      if (seed % 3 == 0) text.resize(random.below(text.size()));
      try {
        const Table table = read_bytes(text);
        for (const SharedColumn& column : table.columns)
          REQUIRE(column->numbers.size() == table.rows());
      } catch (const InputError&) {
        ++refused;
      }
    }
  }
  CHECK(refused > 300);
}

TEST_CASE("stacking matches columns by name, and remembers each row's place") {
  const Table stacked = stack({read_bytes("x,k\n1,a\n2,b\n"), read_bytes("k,x\n\nc,3\n")});
  CHECK(flatten(stacked) == "x,k|1,a|2,b|3,c");
  CHECK(stacked.where(2).ends_with(":3"));
  CHECK_THROWS_WITH(stack({read_bytes("x,k\n1,a\n"), read_bytes("x,j\n1,a\n")}),
                    ContainsSubstring("column 'k'"));
}

TEST_CASE("aggregating neither overflows nor makes a constant vary") {
  const Table windows =
      read_bytes("x,k\n1,b\n3,a\n8,b\n,a\n1e308,c\n1.5e308,c\n.1,d\n.1,d\n.1,d\n");
  const std::vector<std::vector<std::uint32_t>> lists{{0, 1, 2}, {1, 3}, {4, 5}, {6, 7, 8}};
  const std::array statistics{Statistic::mean, Statistic::median, Statistic::max};
  CHECK(flatten(aggregate(windows, lists, statistics)) ==
        "x_mean,x_median,x_max,k|4,3,8,b|3,3,3,a|1.25e+308,1.25e+308,1.5e+308,c|0.1,0.1,0.1,d");
  const std::vector<double> sd =
      aggregate(windows, lists, std::array{Statistic::sd}).columns[0]->numbers;
  CHECK(sd[0] == std::sqrt(13.0));
  CHECK(std::isnan(sd[1]));
  CHECK(sd[2] == Approx(0.5e308 / std::sqrt(2.0)));
  CHECK(sd[3] == 0);
}

TEST_CASE("wildcards take brackets literally, and patterns join their parts") {
  CHECK(fits_wildcards("*mfcc[1?]*", "pcm_mfcc[12]_max"));
  CHECK(!fits_wildcards("*mfcc[1]", "mfcc1"));
  CHECK(fits_wildcards("Forr?", "Forró"));
  CHECK(Pattern(R"((\w+)/\w+/(\d+))", "").extract("x/haydn/op/33.mid") == "haydn/33");
  CHECK(!Pattern("z", "").extract("a"));
  CHECK_THROWS_AS(Pattern("(", ""), InputError);
  CHECK_THROWS_WITH(Pattern("(a+)+$", "").extract(std::string(60, 'a') + 'b'),
                    ContainsSubstring("too long"));
}
