#include "text/table.hpp"

#include "support/input_error.hpp"
#include "text/strings.hpp"

namespace butai::text {
namespace {

// Fields joined by '/', and rows by ' + '.
std::string Split(const std::string& bytes, Layout layout = Layout::Cells) {
  Table table(bytes, "t.csv", layout);
  std::string joined;
  for (Row row; table.Next(row);) {
    if (!joined.empty()) joined += " + ";
    for (std::size_t i = 0; i < row.size(); ++i) (joined += i > 0 ? "/" : "") += row[i].text;
  }
  return joined;
}

double SecondNumber(const std::string& bytes, Layout layout = Layout::Cells) {
  Table table(bytes, "t.csv", layout);
  Row row;
  table.Next(row);
  return table.Number(row[1], "the size");
}

TEST(Table, FindsTheSeparator) {
  EXPECT_EQ(Split("a,b\n1,2"), "a/b + 1/2");
  EXPECT_EQ(Split("a\tb\n1,5\t2"), "a/b + 1,5/2");
  EXPECT_EQ(Split("0,5;0,5\n1,5;2,5"), "0,5/0,5 + 1,5/2,5");
  EXPECT_EQ(Split("kind,tags\nBox,a;b;c;d"), "kind/tags + Box/a;b;c;d");
  EXPECT_EQ(Split("One, two, three, four\na;b\n1;2"), "One, two, three, four + a/b + 1/2");
  EXPECT_EQ(Split("\"a;b;c\",d"), "a;b;c/d");
  EXPECT_EQ(Split("a,\tb,\tc"), "a/b/c");
  EXPECT_EQ(Split("sep=;\na,b,c;d"), "a,b,c/d");
  EXPECT_EQ(Split("\"sep=:\"\na:b"), "a/b");
}

TEST(Table, DropsBlankRowsPaddingAndTrailingSeparators) {
  EXPECT_EQ(Split("\n a ,　b,,\n,,,\n \n,c,,d,\n\n"), "a/b + /c//d");
  EXPECT_EQ(Split(""), "");
}

TEST(Table, ReadsQuotes) {
  EXPECT_EQ(Split("\"a,b\", \"say \"\"hi\"\"\" ,\"x\ny\",\"\",6\" nail"), "a,b/say \"hi\"/x\ny//6\" nail");
  EXPECT_EQ(Split("\"Big\" box,1"), "\"Big\" box/1");
  EXPECT_INPUT_ERROR(Split("a,b\nc,\"d\ne"), "t.csv:2:2:", "never closed");
  EXPECT_INPUT_ERROR(Split("a,\"b\nc,\"d\"\n"), "t.csv:1:2:", "closing quote");
}

TEST(Table, CountsLinesInsideQuotes) {
  Table table("sep=,\n\"a\nb\",c\n\nd", "t.csv", Layout::Cells);
  Row row;
  table.Next(row);
  EXPECT_EQ(ToString(table.Where(row[1])), "t.csv:3:2");
  table.Next(row);
  EXPECT_EQ(ToString(table.Where(row[0])), "t.csv:5:1");
  EXPECT_EQ(row.index, 2);
}

TEST(Table, ReadsWordsWithAnySeparator) {
  for (const char* line : {"60 move 0.5 1", "  60\tmove  0.5\t1\t\t", "60,move,0.5,1,,", "60;move;0.5;1",
                           "60, move, 0.5, 1", "60　move　0.5　1", "\"60\",\"move\",\"0.5\",\"1\",\"\"",
                           "\"60 move 0.5 1\",,", "# a, b\n\"# c, d\"\n\n60 move 0.5 1# go", "sep=;\n60;move;0.5;1"}) {
    EXPECT_EQ(Split(line, Layout::Words), "60/move/0.5/1") << line;
  }
  EXPECT_EQ(Split("60;move;0,5;1\n60 move 0,5 1\n60,move,0,5", Layout::Words),
            "60/move/0,5/1 + 60/move/0,5/1 + 60/move/0/5");
  EXPECT_EQ(Split("\"", Layout::Words), "\"");
}

TEST(Table, NumbersAreReadWholeOrRefusedByPlaceAndValue) {
  EXPECT_EQ(SecondNumber("a;-2,5"), -2.5);
  EXPECT_EQ(SecondNumber("a;1,250"), 1.25);
  EXPECT_EQ(SecondNumber("a,\"0,125\""), 0.125);
  EXPECT_EQ(SecondNumber("a\t1,250\nb\t0,5"), 1.25);
  EXPECT_INPUT_ERROR(SecondNumber("a,\"1,250\""), "t.csv:1:2:", "\"1,250\"", "ambiguous");
  EXPECT_INPUT_ERROR(SecondNumber("a;1.250,5"), "not a number");
  EXPECT_INPUT_ERROR(SecondNumber("\na,l"), "t.csv:2:2: the size is \"l\", which is not a number");
  EXPECT_INPUT_ERROR(SecondNumber("箱  2m", Layout::Words), "t.csv:1:4:", "\"2m\"");
  EXPECT_INPUT_ERROR(SecondNumber("box", Layout::Words), "t.csv:1:4: the size is missing");
}

TEST(Table, WholeNumbersKeepToTheirRange) {
  Table table("3,0;2,5;11;x", "t.csv", Layout::Cells);
  Row row;
  table.Next(row);
  EXPECT_EQ(table.Int(row[0], "n", 0, 10), 3);
  EXPECT_INPUT_ERROR(table.Int(row[1], "n", 0, 10), "\"2,5\"", "whole number from 0 to 10");
  EXPECT_INPUT_ERROR(table.Int(row[2], "n", 0, 10), "t.csv:1:3:");
  EXPECT_INPUT_ERROR(table.RefuseExtra(row, 3), "t.csv:1:4:", "\"x\"");
}

TEST(Table, LogsAWholeNumberThatMayHaveAThousandsSeparator) {
  const auto warningsOf = [](const std::string& script) {
    platform::LogListener log;
    Table table(script, "t", Layout::Words);
    Row row;
    table.Next(row);
    EXPECT_EQ(table.Int(row[0], "the tick", 0, 5000), 1);
    return log.Take();
  };
  EXPECT_TRUE(warningsOf("1.000 tap A").at(0).starts_with("t:1:1: warning: \"1.000\" is read as 1, but may mean 1000"));
  EXPECT_EQ(warningsOf("1.000 move 0,5 1").size(), 1U);
  EXPECT_TRUE(warningsOf("1.000 move 0.5 1").empty());
}

TEST(Table, SkipsATitleOnlyIfDataFollows) {
  const auto startsWithDigit = [](const Row& row) { return IsDigit(row[0].text[0]); };
  Row row;
  Table titled("My run\n\n60 tap A", "t", Layout::Words);
  EXPECT_TRUE(titled.SkipTitle(startsWithDigit));
  titled.Next(row);
  EXPECT_EQ(row.line, 3);
  Table wrong("one\ntwo", "t", Layout::Words);
  EXPECT_FALSE(wrong.SkipTitle(startsWithDigit));
  wrong.Next(row);
  EXPECT_EQ(row.line, 1);
}

TEST(Table, RefusesAnEndlessRowButNotEndlessSeparators) {
  const std::string commas(100000, ',');
  EXPECT_EQ(Split("a" + commas), "a");
  EXPECT_INPUT_ERROR(Split(commas + "a"), "16,384 columns");
}

}  // namespace
}  // namespace butai::text
