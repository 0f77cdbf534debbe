#include "text/strings.hpp"

#include <gtest/gtest.h>

#include <limits>
#include <vector>

#include "text/numbers.hpp"

namespace butai::text {
namespace {

TEST(Numbers, AreReadAsPeopleTypeThem) {
  for (const char* text : {"-2.5", " -2.50 ", "-25E-1", "－２．５", "−2.5"}) EXPECT_EQ(ParseNumber(text), -2.5) << text;
  EXPECT_EQ(ParseNumber("+.5"), 0.5);
  EXPECT_EQ(ParseNumber("0.0e-15"), 0);
  EXPECT_EQ(ParseInteger("3.0"), 3);
  EXPECT_EQ(ParseInteger("9007199254740993"), 9007199254740993);
}

TEST(Numbers, NothingUnreadableBecomesANumber) {
  for (const char* text :
       {"", " ", "-", ".", "1.5m", "1 2", "nan", "inf", "0x10", "1e999", "1e-999", "+-1", "1e", "#REF!"}) {
    EXPECT_FALSE(ParseNumber(text)) << text;
  }
  EXPECT_FALSE(ParseInteger("2.5"));
  EXPECT_FALSE(ParseInteger("99999999999999999999"));
}

TEST(Numbers, AreWrittenShortAndAsJson) {
  EXPECT_EQ(FormatNumber(0.1f), "0.1");
  EXPECT_EQ(FormatNumber(100000.0), "100000");
  EXPECT_EQ(FormatNumber(-0.0f), "0");
  EXPECT_EQ(FormatNumber(1e30f), "1e+30");
  EXPECT_EQ(FormatNumber(std::numeric_limits<double>::infinity()), "null");
}

TEST(Strings, UsersTextStaysTextInJson) {
  EXPECT_EQ(JsonString("a\"b\\c\n\x01箱\xFF"), "\"a\\\"b\\\\c\\n\\u0001箱\uFFFD\"");
}

TEST(Strings, QuotedValuesAreShortAndCannotDriveATerminal) {
  EXPECT_EQ(Quote("\x1B[2J\n"), "\"\\u001B[2J\\n\"");
  EXPECT_EQ(Quote(std::string(1000, 'x')), '"' + std::string(60, 'x') + "...\"");
}

TEST(Strings, SuggestsOnlyNamesThatAreClose) {
  const std::vector<std::string> names{"Box", "Player", "Enemy", "宝箱"};
  EXPECT_EQ(NearestName("Enmey", names), "Enemy");
  EXPECT_EQ(NearestName("BOX", names), "Box");
  EXPECT_EQ(NearestName("PlayerStartPoint", names), "Player");
  EXPECT_EQ(NearestName("箱", names), "宝箱");
  EXPECT_EQ(DidYouMean("Torch", names), "");
  EXPECT_EQ(Fold("Ｐos_ X"), "posx");
}

}  // namespace
}  // namespace butai::text
