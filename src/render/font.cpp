#include "render/font.hpp"

#include <stb_truetype.h>

#include <cstdio>
#include <cstdlib>

#include "text/files.hpp"

namespace butai::render {
namespace {

std::uint64_t BigEndian(std::string_view bytes, std::uint64_t at, int count) {
  std::uint64_t value = 0;
  for (int i = 0; i < count; ++i) value = value << 8 | static_cast<unsigned char>(bytes[at + i]);
  return value;
}

// stb_truetype checks no bounds, so a file that is cut short must not reach it.
bool TablesFit(std::string_view file, std::uint64_t start) {
  if (start + 12 > file.size()) return false;
  const std::uint64_t end = start + 12 + 16 * BigEndian(file, start + 4, 2);
  if (end > file.size()) return false;
  for (std::uint64_t record = start + 12; record < end; record += 16) {
    if (BigEndian(file, record + 8, 4) + BigEndian(file, record + 12, 4) > file.size()) return false;
  }
  return true;
}

std::string ChosenFont() {
  const char* path = std::getenv("BUTAI_FONT");
  return path ? path : "";
}

}  // namespace

std::vector<std::string> FontCandidates() {
  std::vector<std::string> paths;
  if (!ChosenFont().empty()) paths.push_back(ChosenFont());
#if defined(_WIN32)
  const char* windows = std::getenv("WINDIR");
  const std::string folder = std::string(windows ? windows : "C:/Windows") + "/Fonts/";
  const auto names = {"YuGothM.ttc", "meiryo.ttc", "msgothic.ttc", "segoeui.ttf", "seguisym.ttf"};
#elif defined(__APPLE__)
  const std::string folder = "/System/Library/Fonts/";
  const auto names = {"ヒラギノ角ゴシック W4.ttc", "Hiragino Sans GB.ttc", "Helvetica.ttc"};
#else
  const std::string folder = "/usr/share/fonts/";
  const auto names = {"truetype/vlgothic/VL-PGothic-Regular.ttf",
                      "vl-pgothic-fonts/VL-PGothic-Regular.ttf",
                      "opentype/noto/NotoSansCJK-Regular.ttc",
                      "noto-cjk/NotoSansCJK-Regular.ttc",
                      "google-noto-sans-cjk-fonts/NotoSansCJK-Regular.ttc",
                      "truetype/fonts-japanese-gothic.ttf",
                      "truetype/dejavu/DejaVuSans.ttf",
                      "dejavu-sans-fonts/DejaVuSans.ttf",
                      "TTF/DejaVuSans.ttf"};
#endif
  for (const char* name : names) paths.push_back(folder + name);
  return paths;
}

struct Font::Face {
  std::string file;
  stbtt_fontinfo info{};

  bool Open() {
    const auto* bytes = reinterpret_cast<const unsigned char*>(file.data());
    const int start = file.size() < 16 ? -1 : stbtt_GetFontOffsetForIndex(bytes, 0);
    return start >= 0 && TablesFit(file, start) && stbtt_InitFont(&info, bytes, start) != 0;
  }
};

Font::Font(std::vector<std::string> paths) : paths_(std::move(paths)) {
  if (paths_.empty()) paths_.emplace_back();
}

Font::~Font() = default;

const Font::Face* Font::FindFace(std::size_t index) {
  while (index >= faces_.size() && pathsTried_ < paths_.size()) {
    const std::string& path = paths_[pathsTried_++];
    if (std::optional<std::string> file = text::TryReadFile(path)) {
      auto face = std::make_unique<Face>(Face{std::move(*file)});
      if (face->Open()) {
        faces_.push_back(std::move(face));
      } else {
        std::fprintf(stderr, "warning: %s is damaged, or is not a TrueType or OpenType font\n", path.c_str());
      }
    } else if (!path.empty() && path == ChosenFont()) {
      std::fprintf(stderr, "warning: BUTAI_FONT: %s: %s\n", path.c_str(), text::WhyUnreadable(path).c_str());
    }
    if (faces_.empty() && pathsTried_ == paths_.size()) {
      std::fputs("warning: found no font, so text is not drawn; install fonts-vlgothic, or set BUTAI_FONT to a file\n",
                 stderr);
    }
  }
  return index < faces_.size() ? faces_[index].get() : nullptr;
}

std::string_view Font::FirstFile() {
  const Face* face = FindFace(0);
  return face ? std::string_view(face->file) : std::string_view();
}

GlyphBitmap Font::Rasterize(char32_t character, int size) {
  const Face* face = FindFace(0);
  if (!face) return {};
  int glyph = 0;  // a font's sign for a character that it lacks
  for (std::size_t i = 0; const Face* candidate = FindFace(i); ++i) {
    glyph = stbtt_FindGlyphIndex(&candidate->info, static_cast<int>(character));
    if (glyph == 0) continue;
    face = candidate;
    break;
  }

  const float scale = stbtt_ScaleForMappingEmToPixels(&face->info, static_cast<float>(size));
  GlyphBitmap bitmap;
  int advance = 0, right = 0, bottom = 0;
  stbtt_GetGlyphHMetrics(&face->info, glyph, &advance, nullptr);
  stbtt_GetGlyphBitmapBox(&face->info, glyph, scale, scale, &bitmap.left, &bitmap.top, &right, &bottom);
  bitmap.advance = static_cast<float>(advance) * scale;
  const int width = right - bitmap.left, height = bottom - bitmap.top;
  if (width <= 0 || height <= 0 || width > 4 * size || height > 4 * size) return bitmap;
  bitmap.width = width;
  bitmap.height = height;
  bitmap.coverage.resize(static_cast<std::size_t>(width) * height);
  stbtt_MakeGlyphBitmap(&face->info, bitmap.coverage.data(), width, height, width, scale, scale, glyph);
  return bitmap;
}

}  // namespace butai::render
