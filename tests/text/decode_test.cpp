#include "text/decode.hpp"

#include "support/input_error.hpp"

namespace butai::text {
namespace {

using namespace std::string_literals;

std::string Utf16(std::u16string_view text, bool bigEndian) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(bigEndian ? unit >> 8 : unit & 0xFF);
    bytes += static_cast<char>(bigEndian ? unit & 0xFF : unit >> 8);
  }
  return bytes;
}

TEST(Decode, EveryEncodingGivesTheSameText) {
  const std::string text = "Box,表の箱\n";
  EXPECT_EQ(Decode(text, "f"), text);
  EXPECT_EQ(Decode("\xEF\xBB\xBF" + text, "f"), text);
  EXPECT_EQ(Decode("Box,\x95\x5C\x82\xCC\x94\xA0\r\n", "f"), text);  // the first character ends in a backslash
  for (const bool bigEndian : {false, true}) {
    EXPECT_EQ(Decode(Utf16(u"\uFEFFBox,表の箱\r\n", bigEndian), "f"), text);
    EXPECT_EQ(Decode(Utf16(u"Box,表の箱\n", bigEndian), "f"), text);
    EXPECT_EQ(Decode(Utf16(u"\uFEFF𠮷", bigEndian), "f"), "𠮷");
  }
}

TEST(Decode, TellsWesternAccentsFromShiftJis) {
  EXPECT_EQ(Decode("T\xFCr,Caf\xE9", "f"), "Tür,Café");
  EXPECT_EQ(Decode("Box,\xB6\xCD\xDE", "f"), "Box,ｶﾍﾞ");
  EXPECT_EQ(Decode("\x87\x40", "f"), "①");
}

TEST(Decode, UnifiesLineEnds) { EXPECT_EQ(Decode("a\r\nb\rc\nd\r\r\ne\r\rf\x1A", "f"), "a\nb\nc\nd\ne\n\nf"); }

TEST(Decode, SaysWhatIsNotText) {
  EXPECT_INPUT_ERROR(Decode("PK\3\4....", "a.xlsx"), "a.xlsx:", "CSV");
  EXPECT_INPUT_ERROR(Decode("a long line\r\nab\0"s, "f"), "f:2:3:", "zero byte");
  EXPECT_INPUT_ERROR(Decode("ステージの名前\n壁\xE3", "f"), "f:2:2:", "damaged", "\\xE3");
  EXPECT_INPUT_ERROR(Decode(Utf16(u"\uFEFFa\nb", false) + "c", "f"), "f:2:2:", "cut short");
  EXPECT_INPUT_ERROR(Decode("\xFF\xFE\x00\xD8\x41\x00"s, "f"), "UTF-16", "damaged");
  EXPECT_INPUT_ERROR(Decode("a\n\x81\xFF\x81\xFF", "f"), "f:2:1:", "save the file as UTF-8");
}

TEST(Locator, CountsCharactersInAnyOrder) {
  Locator locator("ab\n箱cd\ne", "f");
  EXPECT_EQ(ToString(locator.At(7)), "f:2:3");
  EXPECT_EQ(ToString(locator.At(3)), "f:2:1");
  EXPECT_EQ(ToString(locator.At(99)), "f:3:2");
  EXPECT_EQ(ToString(locator.At(1)), "f:1:2");
}

}  // namespace
}  // namespace butai::text
