#include "text/decode.hpp"

#include "platform/log.hpp"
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

TEST(Decode, LogsTheLegacyEncodingThatItAssumes) {
  platform::LogListener log;
  Decode("箱\n", "f");
  Decode(Utf16(u"Box,箱\n", false), "f");
  Decode("\x94\xA0", "f", {.encoding = "CP932"});
  EXPECT_TRUE(log.Take().empty());
  Decode("a\r\nb,T\xFCr,c", "f");
  EXPECT_EQ(log.Take(),
            std::vector<std::string>{"f:2:4: warning: the file isn't UTF-8, so its encoding is assumed to "
                                     "be WINDOWS-1252, which gives \"Tür\"; to be sure, save the file as UTF-8"});
}

TEST(Decode, ReadsTheNamedEncoding) {
  EXPECT_EQ(Decode("King\x92s\r\n", "f", {.encoding = "windows-1252"}), "King’s\n");
  EXPECT_EQ(Decode("\xC3\xBD", "f", {.encoding = "CP932"}), "ﾃｽ");  // valid UTF-8 too
  EXPECT_EQ(Decode("\xB1\xB1", "f", {.encoding = "ISO-8859-2"}), "ąą");
  EXPECT_EQ(Decode("\xE0", "f", {.encoding = "WINDOWS-1255"}), "א");  // which iconv holds back
  EXPECT_EQ(Decode(Utf16(u"表の箱", true), "f", {.encoding = "UTF-16BE"}), "表の箱");
  const std::string longText(300'000, '\xB6');
  EXPECT_EQ(Decode(longText, "f", {.encoding = "CP932"}).size(), 3 * longText.size());
}

TEST(Decode, AByteOrderMarkWinsOverTheName) {
  EXPECT_EQ(Decode("\uFEFF箱", "f", {.encoding = "CP932"}), "箱");
  EXPECT_EQ(Decode(Utf16(u"\uFEFF箱", true), "f", {.encoding = "UTF-16LE"}), "箱");
}

TEST(Decode, RefusesAnUnknownNameAndBytesOfAnotherEncoding) {
  for (const char* name : {"CP93", "Japanese", "CP932//IGNORE"}) {
    EXPECT_INPUT_ERROR(Decode("\uFEFFa", "f", {.encoding = name}), "no encoding", name, "WINDOWS-1252");
  }
  EXPECT_INPUT_ERROR(Decode("a\r\n\x94\xA0\xE9,", "f", {.encoding = "CP932"}), "f:2:2:", "\\xE9", "is CP932 the right");
  EXPECT_INPUT_ERROR(Decode("\x94\xA0\xE9,", "f", {.encoding = "Shift_JIS"}), "f:1:2:", "is named CP932");
  EXPECT_INPUT_ERROR(Decode("Caf\xE9s", "f", {.encoding = "UTF-8"}), "f:1:4:", "\\xE9", "is UTF-8 the right");
  EXPECT_INPUT_ERROR(Decode("a\xF5\x80\x80\x80", "f", {.encoding = "UTF-8"}), "f:1:2:", "damaged");
  EXPECT_INPUT_ERROR(Decode(Utf16(u"ab", false), "f", {.encoding = "CP932"}), "f:1:2:", "is CP932 the right");
}

TEST(Decode, UnifiesLineEnds) { EXPECT_EQ(Decode("a\r\nb\rc\nd\r\r\ne\r\rf\x1A", "f"), "a\nb\nc\nd\ne\n\nf"); }

TEST(Decode, SaysWhatIsNotText) {
  EXPECT_INPUT_ERROR(Decode("PK\3\4....", "a.xlsx"), "a.xlsx:", "CSV");
  EXPECT_INPUT_ERROR(Decode("a long line\r\nab\0"s, "f"), "f:2:3:", "zero byte");
  EXPECT_INPUT_ERROR(Decode("ステージの名前\n壁\xE3", "f"), "f:2:2:", "damaged", "\\xE3");
  EXPECT_INPUT_ERROR(Decode(Utf16(u"\uFEFFa\nb", false) + "c", "f"), "f:2:2:", "cut short");
  EXPECT_INPUT_ERROR(Decode("\xFF\xFE\x00\xD8\x41\x00"s, "f"), "the UTF-16 text is damaged here");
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
