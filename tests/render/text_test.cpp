#include <gtest/gtest.h>

#include "render/font.hpp"
#include "render/text_layout.hpp"
#include "support/paths.hpp"
#include "text/files.hpp"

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

TEST(TextLayout, BreaksAtLineEndsThenSpacesThenAnywhere) {
  EXPECT_EQ(Broken("one\r\n\ntwo", 99), U"one||two|");
  EXPECT_EQ(Broken("one two three", 9), U"one two|three|");
  EXPECT_EQ(Broken("舞台へようこそ", 4), U"舞台へよ|うこそ|");
  EXPECT_EQ(Broken("ab", 0), U"a|b|");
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
  std::vector<std::string> paths = {text::ToUtf8(folder.Path("none.ttf")), text::ToUtf8(folder.Write("empty.ttf", "")),
                                    text::ToUtf8(folder.Write("cut.ttf", whole.substr(0, whole.size() / 2)))};
  testing::internal::CaptureStderr();
  Font none(paths);
  EXPECT_TRUE(none.Rasterize(U'a', 20).coverage.empty());
  EXPECT_TRUE(none.Rasterize(U'b', 20).coverage.empty());
  paths.push_back(text::ToUtf8(folder.Write("書体.ttf", whole)));
  EXPECT_FALSE(Font(paths).Rasterize(U'a', 20).coverage.empty());
  const std::string warnings = testing::internal::GetCapturedStderr();
  EXPECT_NE(warnings.find("cut.ttf is damaged"), std::string::npos) << warnings;
  EXPECT_NE(warnings.find("found no font"), std::string::npos) << warnings;
  EXPECT_EQ(warnings.find("found no font"), warnings.rfind("found no font"));
}

}  // namespace
}  // namespace butai::render
