#include "render/font.hpp"

#include <stb_truetype.h>

#include "platform/files.hpp"
#include "platform/log.hpp"
#include "platform/process.hpp"
#include "text/assets.hpp"

namespace butai::render {
namespace {

// A larger glyph is left blank.
constexpr int kMaxGlyphEms = 4;

// The numbers of a file may be too large for a size_t, so they are checked before they come here.
std::string_view Part(std::string_view bytes, std::uint64_t at, std::uint64_t size) {
  return bytes.substr(static_cast<std::size_t>(at), static_cast<std::size_t>(size));
}

std::uint64_t BigEndian(std::string_view bytes, std::uint64_t at, int count) {
  std::uint64_t value = 0;
  for (const char byte : Part(bytes, at, count)) value = value << 8 | static_cast<unsigned char>(byte);
  return value;
}

// By hand, because stb_truetype documents that it checks no bounds. A file that is cut short must not reach it.
bool TablesFit(std::string_view file, std::uint64_t start) {
  if (start + 12 > file.size()) return false;
  const std::uint64_t end = start + 12 + 16 * BigEndian(file, start + 4, 2);
  if (end > file.size()) return false;
  for (std::uint64_t record = start + 12; record < end; record += 16) {
    if (BigEndian(file, record + 8, 4) + BigEndian(file, record + 12, 4) > file.size()) return false;
  }
  return true;
}

// stb_truetype trusts the outlines too, and ignores checksums. So the tables that it reads are verified here.
bool ChecksumsMatch(std::string_view file, std::uint64_t start) {
  for (std::uint64_t index = 0; index < BigEndian(file, start + 4, 2); ++index) {
    const std::uint64_t record = start + 12 + 16 * index;
    const std::string_view tag = Part(file, record, 4);
    if (std::string_view("CFF |cmap|glyf|head|hhea|hmtx|loca|maxp").find(tag) == std::string_view::npos) continue;
    const std::string_view table = Part(file, BigEndian(file, record + 8, 4), BigEndian(file, record + 12, 4));
    std::uint32_t sum = 0;
    for (std::size_t at = 0; at < table.size(); ++at) {
      sum += std::uint32_t{static_cast<unsigned char>(table[at])} << (24 - 8 * (at % 4));
    }
    const std::uint64_t stated = BigEndian(file, record + 4, 4);
    // The head's sum should leave out the whole file's, which it holds. Not every font editor does so.
    const auto wholeFile = static_cast<std::uint32_t>(tag == "head" && table.size() >= 12 ? BigEndian(table, 8, 4) : 0);
    if (sum != stated && sum - wholeFile != stated) return false;
  }
  return true;
}

std::string ChosenFont() { return platform::EnvironmentVariable("BUTAI_FONT"); }

}  // namespace

std::vector<std::string> FontCandidates() {
  std::vector<std::string> paths;
  if (!ChosenFont().empty()) paths.push_back(ChosenFont());
  paths.push_back(platform::ToUtf8(platform::ResourceFolder() / "default-font.ttf"));  // A shipped game has it.
  for (std::string& path : platform::SystemFontFiles()) paths.push_back(std::move(path));
  return paths;
}

struct Font::Face {
  std::string file;
  stbtt_fontinfo info{};

  bool Open(bool verify = false) {
    const auto* bytes = reinterpret_cast<const unsigned char*>(file.data());
    const int start = file.size() < 16 ? -1 : stbtt_GetFontOffsetForIndex(bytes, 0);
    return start >= 0 && TablesFit(file, start) && (!verify || ChecksumsMatch(file, start)) &&
           stbtt_InitFont(&info, bytes, start) != 0;
  }
};

Font::Font(std::vector<std::string> paths) : paths_(std::move(paths)) {
  if (paths_.empty()) paths_.emplace_back();
}

Font::~Font() = default;

const Font::Face* Font::FindFace(std::size_t index) {
  while (index >= faces_.size() && pathsTried_ < paths_.size()) {
    const std::string& path = paths_[pathsTried_++];
    if (std::optional<std::string> file = platform::TryReadFile(path)) {
      auto face = std::make_unique<Face>(Face{std::move(*file)});
      if (face->Open()) {
        faces_.push_back(std::move(face));
      } else {
        platform::Warn(path + " is damaged, or is not a TrueType or OpenType font");
      }
    } else if (!path.empty() && path == ChosenFont()) {
      platform::Warn("BUTAI_FONT: " + path + ": " + platform::WhyUnreadable(path));
    }
    if (faces_.empty() && pathsTried_ == paths_.size()) {
      platform::Warn("found no font, so text is not drawn; install fonts-vlgothic, or set BUTAI_FONT to a file");
    }
  }
  return index < faces_.size() ? faces_[index].get() : nullptr;
}

std::string_view Font::FirstFile() {
  const Face* face = FindFace(0);
  return face ? std::string_view(face->file) : std::string_view();
}

const Font::Face* Font::FindGameFace(AssetName file) {
  const auto [entry, isNew] = gameFaces_.try_emplace(file);
  if (!isNew || file.IsEmpty()) return entry->second.get();
  const std::string name(file.Text());
  try {
    auto face = std::make_unique<Face>(Face{text::ReadAsset(name)});
    if (!face->Open(true)) throw InputError({}, "the file is damaged, or is not a TrueType or OpenType font");
    entry->second = std::move(face);
  } catch (const InputError& error) {
    platform::WarnOnce(name + ": " + error.Cause());
  }
  return entry->second.get();
}

GlyphBitmap Font::Rasterize(char32_t character, int size, AssetName gameFont) {
  const auto indexIn = [&](const Face* face) { return stbtt_FindGlyphIndex(&face->info, static_cast<int>(character)); };
  const Face* face = FindGameFace(gameFont);
  int glyph = face ? indexIn(face) : 0;  // glyph 0 is .notdef: the font lacks the character
  for (std::size_t i = 0; glyph == 0 && FindFace(i); ++i) {
    glyph = indexIn(FindFace(i));
    if (glyph != 0 || !face) face = FindFace(i);
  }
  if (!face) return {};

  const float scale = stbtt_ScaleForMappingEmToPixels(&face->info, static_cast<float>(size));
  GlyphBitmap bitmap;
  int advance = 0, right = 0, bottom = 0;
  stbtt_GetGlyphHMetrics(&face->info, glyph, &advance, nullptr);
  stbtt_GetGlyphBitmapBox(&face->info, glyph, scale, scale, &bitmap.left, &bitmap.top, &right, &bottom);
  bitmap.advance = static_cast<float>(advance) * scale;
  const int width = right - bitmap.left, height = bottom - bitmap.top;
  if (width <= 0 || height <= 0 || width > kMaxGlyphEms * size || height > kMaxGlyphEms * size) return bitmap;
  bitmap.width = width;
  bitmap.height = height;
  bitmap.coverage.resize(static_cast<std::size_t>(width) * height);
  stbtt_MakeGlyphBitmap(&face->info, bitmap.coverage.data(), width, height, width, scale, scale, glyph);
  return bitmap;
}

}  // namespace butai::render
