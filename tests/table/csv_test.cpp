#include "modalfront/core/error.hpp"
#include "support/catch.hpp"
#include "table/scratch.hpp"

using namespace modalfront;
using namespace modalfront::table;

namespace {

std::string problem_of(std::string_view text, const ReadOptions& options = {}) {
  const Table read = read_bytes(text, options);
  return classify(read, *read.columns.back()).problem;
}

}  // namespace

TEST_CASE("one table reads the same however it was saved") {
  const std::string text = GENERATE(
      as<std::string>(), "id,x,y\na,1.5,2\nb,-3,1234.5\n",
      "\xEF\xBB\xBFid,x,y\r\na,1.5,2\r\nb,-3,1234.5", "id,x,y\ra,1.5,2\rb,-3,1234.5\r",
      "id\tx\ty\na\t1.5\t2\nb\t-3\t1234.5\n", "id|x|y\na|1.5|2\nb|-3|1234.5\n",
      "id   x  y\n a  1.5 2\n b -3\t1234.5 \n", "id;x;y\na;1,5;2\nb;-3;1.234,5\n",
      "id;x;y\na;1,5;2\nb;\xE2\x88\x92"
      "3;1 234,5\n",
      "id,x,y\na,\"1,5\",2\nb,-3,\"1234,5\"\n", "id,x,y\na,1.5,+2\nb,-3,\"1,234.5\"\n",
      "sep=;\nid;x;y\na;1.5;2\nb;-3;1234.5\n",
      "My export\n\nid,x,y\n\na,1.5,2\n  \nb,-3,1234.5\n\n",
      "My export,,\nBy,me,\n,,\nid,x,y\na,1.5,2\nb,-3,1234.5\n",
      "# made today, by hand\nid,x,y\na,1.5,2\nb,-3,1234.5\n", "# id,x,y\na,1.5,2\nb,-3,1234.5\n",
      " id , x , y \n \"a\" , 1.5 , 2\nb , -3 , 1234.5 \n", "id,x,y,\na,1.5,2,\nb,-3,1234.5,\n",
      "id,x,y\na,1.5,2,\nb,-3,1234.5,\n", "id,x,y\na,1.5,2\nid,x,y\nb,-3,1234.5\n");
  CAPTURE(text);
  CHECK(flatten(read_bytes(text)) == "id,x,y|a,1.5,2|b,-3,1234.5");
}

TEST_CASE("headers are found, or found to be absent") {
  using Case = std::pair<std::string, std::string>;
  const auto [text, expected] =
      GENERATE(Case{"1.5,2\n3,4\n", "column_1,column_2|1.5,2|3,4"},
               Case{"a,1.5\nb,3\n", "column_1,column_2|a,1.5|b,3"},
               Case{"Rock\nPop\nRock\n", "column_1|Rock|Pop|Rock"},
               Case{"genre\nRock\nHip Hop\nRock\n", "genre|Rock|Hip Hop|Rock"},
               Case{"x\n1,5\n2\n3,25\n", "x|1.5|2|3.25"},
               Case{",x,x\n0,1,2\n1,3,4\n", "column_1,x,x.1|0,1,2|1,3,4"},
               Case{"0,1,2,0\n.5,.1,.7,3\n.2,.9,.1,4\n", "0,1,2,0.1|0.5,0.1,0.7,3|0.2,0.9,0.1,4"},
               Case{"0,1,0\n1,1,0\n0,0,1\n", "column_1,column_2,column_3|0,1,0|1,1,0|0,0,1"},
               Case{"x,y\nr1,1,2\nr2,3,4\n", "column_1,x,y|r1,1,2|r2,3,4"},
               Case{"f,m,m\nn,01,02\nid,,\n7,.5,1\n9,2,3\n8,4,5\n7,1,1\n",
                    "id,m_01,m_02|7,0.5,1|9,2,3|8,4,5|7,1,1"},
               Case{",m,m\n,mean,sd\na,1,2\nb,3,4\n", "column_1,m_mean,m_sd|a,1,2|b,3,4"},
               Case{"id,x,y\na,,\nb,1,2\nc,3,4\n", "id,x,y|a,,|b,1,2|c,3,4"},
               Case{"id,x,y\na,1,2\nb,,\nc,3,4\n", "id,x,y|a,1,2|b,,|c,3,4"},
               Case{"id,x,y\na,NA,NA\nb,1,2\nc,3,4\n", "id,x,y|a,,|b,1,2|c,3,4"});
  CAPTURE(text);
  CHECK(flatten(read_bytes(text)) == expected);
}

TEST_CASE("options overrule what the file looks like") {
  ReadOptions options;
  options.header = 1;
  options.skip = 1;
  options.missing = {"-999", "?!"};
  options.verbatim = {{"", 1}};
  CHECK(flatten(read_bytes("junk,junk\n400,410\n007,-999.0\n1.10,?!\n", options)) ==
        "400,410|007,|1.10,");
  options = {};
  options.encoding = "windows-1252";
  CHECK(flatten(read_bytes("g\nForr\xF3\n", options)) == "g|Forró");
  CHECK(flatten(read_bytes(std::string("\xFF\xFEg\0\n\0\xF3\0", 8))) == "g|ó");
}

TEST_CASE("missing values, booleans and infinities are numbers' business") {
  CHECK(flatten(read_bytes("k,x\na,1\nb,NaN\nc,n/a\nd,None\ne,-\nf,-Inf\ng,Infinity\n")) ==
        "k,x|a,1|b,|c,|d,|e,|f,-inf|g,inf");
  CHECK(flatten(read_bytes("k,x\na,TRUE\nb,false\nc,\n")) == "k,x|a,1|b,0|c,");
  CHECK(flatten(read_bytes("x,k\n1,none\n2,half\n")) == "x,k|1,none|2,half");
}

TEST_CASE("what cannot be read as numbers names its cell") {
  CHECK_THAT(problem_of("k,x\na,1\nb,oops\nc,3\n"), ContainsSubstring(":3: 'oops' in column 'x'"));
  CHECK_THAT(problem_of("k,x\na,oops\nb,2\nc,3\n"), ContainsSubstring(":2: 'oops'"));
  CHECK_THAT(problem_of("k,x\na,1\nb,1e999\n"), ContainsSubstring("beyond the range"));
  CHECK_THAT(problem_of("k,x\na,0\nb,1e-999\n"), ContainsSubstring("beyond the range"));
  CHECK_THAT(problem_of("k,x\na,9007199254740992\nb,9007199254740993\n"),
             ContainsSubstring("told apart"));
  CHECK_THAT(problem_of("k;x\na;1.234\nb;987\n"), ContainsSubstring("decimal"));
  CHECK_THAT(problem_of("k,x\na,\"1,234\"\nb,\"2,500\"\n"), ContainsSubstring("decimal"));
  CHECK_THAT(problem_of("k,x\na,1.5 kg\nb,2 kg\n"), ContainsSubstring("'1.5 kg'"));
  CHECK(problem_of("k,x\na,80s\nb,90s\nc,80s\nd,90s\n").empty());
  ReadOptions options;
  options.decimal = ',';
  CHECK(flatten(read_bytes("k;x\na;1.234\nb;987\n", options)) == "k,x|a,1234|b,987");
}

TEST_CASE("a broken row is refused with its line") {
  CHECK_THROWS_WITH(read_bytes("a,b,c\n1,\"x\ny\",2\n1,2,3\n3,4\n"),
                    ContainsSubstring(":5: this row has 2 cells"));
  CHECK_THROWS_WITH(read_bytes("a,b\n1,2\n1,2\n3,4,5\n"),
                    ContainsSubstring(":4: this row has 3 cells"));
  CHECK_THROWS_WITH(read_bytes("a,b\n1,2\n3,\"x\ny"),
                    ContainsSubstring(":3: the file ends inside"));
  CHECK_THROWS_AS(read_bytes(""), InputError);
}
