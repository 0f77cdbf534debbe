#include <gtest/gtest.h>

#include "platform/files.hpp"
#include "platform/log.hpp"
#include "render/font.hpp"
#include "render/text_layout.hpp"
#include "support/paths.hpp"

namespace butai::render {
namespace {

std::u32string Broken(std::string_view text, float maxWidth) {
  std::u32string joined;
  for (const TextLine& line : BreakLines(text, maxWidth, [](char32_t) { return 1.0f; })) {
    EXPECT_EQ(line.width, static_cast<float>(line.characters.size()));
    joined += line.characters + U'|';
  }
  return joined;
}

// It comes first, as a program gives the warning only once.
TEST(TextLayout, WarnsOnceOfTextThatIsNotUtf8) {
  platform::LogListener log;
  EXPECT_EQ(Broken("舞台", 99), U"舞台|");
  EXPECT_EQ(log.Take().size(), 0U);
  EXPECT_EQ(Broken("\x95\x91\x91\xE4", 99), U"\uFFFD\uFFFD\uFFFD\uFFFD|");
  const std::vector<std::string> warnings = log.Take();
  ASSERT_EQ(warnings.size(), 1U);
  EXPECT_NE(warnings[0].find("save that as UTF-8"), std::string::npos);
}

TEST(TextLayout, BreaksAtLineEndsThenSpacesThenAnywhere) {
  EXPECT_EQ(Broken("one\r\n\ntwo", 99), U"one||two|");
  EXPECT_EQ(Broken("one two three", 9), U"one two|three|");
  EXPECT_EQ(Broken("舞台へようこそ", 4), U"舞台へよ|うこそ|");
  EXPECT_EQ(Broken("A で攻撃する", 5), U"A で攻撃|する|");
  EXPECT_EQ(Broken("押すStart", 5), U"押す|Start|");
  EXPECT_EQ(Broken("あい「う」", 3), U"あい|「う」|");
  EXPECT_EQ(Broken("ab", 0), U"a|b|");
}

TEST(TextLayout, JapanesePunctuationHangsRatherThanStartALine) {
  EXPECT_EQ(Broken("勝った。次へ", 3), U"勝った。|次へ|");
  EXPECT_EQ(Broken("あ。。。。", 2), U"あ。。|。。|");
}

TEST(TextLayout, MarksBytesThatAreNotUtf8) { EXPECT_EQ(Broken("a\xFF\t\x01z\xE8", 99), U"a\uFFFD z\uFFFD|"); }

TEST(Font, TheSystemsFontHasJapanese) {
  Font font;
  const GlyphBitmap kanji = font.Rasterize(U'舞', 32);
  EXPECT_NEAR(kanji.advance, 32, 2);
  EXPECT_NE(kanji.coverage, font.Rasterize(U'台', 32).coverage);
}

TEST(Font, MissingAndDamagedFilesAreWarningsAndTheNextFontIsUsed) {
  const test::ScratchFolder folder;
  const std::string whole(Font().FirstFile());
  std::vector<std::string> paths = {platform::ToUtf8(folder.Path("none.ttf")),
                                    platform::ToUtf8(folder.Write("empty.ttf", "")),
                                    platform::ToUtf8(folder.Write("cut.ttf", whole.substr(0, whole.size() / 2)))};
  testing::internal::CaptureStderr();
  Font none(paths);
  EXPECT_TRUE(none.Rasterize(U'a', 20).coverage.empty());
  EXPECT_TRUE(none.Rasterize(U'b', 20).coverage.empty());
  paths.push_back(platform::ToUtf8(folder.Write("書体.ttf", whole)));
  EXPECT_FALSE(Font(paths).Rasterize(U'a', 20).coverage.empty());
  const std::string warnings = testing::internal::GetCapturedStderr();
  EXPECT_NE(warnings.find("cut.ttf is damaged"), std::string::npos) << warnings;
  EXPECT_NE(warnings.find("found no font"), std::string::npos) << warnings;
  EXPECT_EQ(warnings.find("found no font"), warnings.rfind("found no font"));
}

TEST(Font, AGamesOwnComesFirstAndTheOthersFillItsGaps) {
  std::string latin;
  for (const std::string& path : FontCandidates()) {
    Font font({path});
    if (latin.empty() && platform::TryReadFile(path) &&
        font.Rasterize(U'舞', 32).coverage == font.Rasterize(U'台', 32).coverage)
      latin = path;
  }
  if (latin.empty()) GTEST_SKIP() << "needs a system font without Japanese";
  Font font;
  EXPECT_EQ(font.Rasterize(U'g', 32, latin).coverage, Font({latin}).Rasterize(U'g', 32).coverage);
  EXPECT_NE(font.Rasterize(U'g', 32, latin).coverage, font.Rasterize(U'g', 32).coverage);
  EXPECT_EQ(font.Rasterize(U'舞', 32, latin).coverage, font.Rasterize(U'舞', 32).coverage);
}

TEST(Font, AGamesDamagedFontGetsOneMessageAndTheSystemsIsUsed) {
  const test::ScratchFolder folder;
  Font font;
  const std::string whole(font.FirstFile());
  const std::size_t record = whole.find("cmap");
  std::size_t table = 0;
  for (std::size_t i = 8; i < 12; ++i) table = table << 8 | static_cast<unsigned char>(whole[record + i]);
  platform::LogListener log;
  font.Rasterize(U'a', 20, platform::ToUtf8(folder.Write("whole.ttf", whole)));
  EXPECT_TRUE(log.Take().empty());
  for (const auto& path : {folder.Path("gone.ttf"), folder.Write("cut.ttf", whole.substr(0, 999)),
                           folder.Write("scratched.ttf", std::string(whole).replace(table + 40, 9, 9, 'x'))}) {
    for (const char32_t letter : {U'a', U'b'}) {
      EXPECT_EQ(font.Rasterize(letter, 20, platform::ToUtf8(path)).coverage, font.Rasterize(letter, 20).coverage);
    }
    const std::vector<std::string> notices = log.Take();
    ASSERT_EQ(notices.size(), 1u);
    EXPECT_TRUE(notices[0].starts_with("warning: " + platform::ToUtf8(path))) << notices[0];
  }
}

}  // namespace
}  // namespace butai::render
