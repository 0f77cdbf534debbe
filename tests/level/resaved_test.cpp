// Each level file of the project, saved again as people, Windows and spreadsheets save it.
#include <functional>
#include <vector>

#include "levels.hpp"
#include "text/decode.hpp"
#include "text/strings.hpp"
#include "text/utf8.hpp"

namespace butai::level {
namespace {

struct Resave {
  const char* name;
  std::function<std::string(const std::string&)> apply;
};

std::string ToUtf16(std::string_view text, bool bigEndian) {
  std::string bytes;
  while (!text.empty()) {
    const text::CodePoint point = text::FirstCodePoint(text);
    const std::string unit{static_cast<char>(point.value & 0xFF), static_cast<char>(point.value >> 8)};
    bytes += bigEndian ? std::string(unit.rbegin(), unit.rend()) : unit;
    text.remove_prefix(point.size);
  }
  return bytes;
}

std::string ToShiftJis(const std::string& text) {
  return Replace(Replace(text, "開始位置", "\x8A\x4A\x8E\x6E\x88\xCA\x92\x75"), "表の門", "\x95\x5C\x82\xCC\x96\xE5");
}

// Changes the separators, but not the commas inside quotes.
std::string Separate(const std::string& text, const std::string& separator) {
  std::string changed;
  bool quoted = false;
  for (const char c : text) {
    quoted = quoted != (c == '"');
    changed += c == ',' && !quoted ? separator : std::string(1, static_cast<char>(c));
  }
  return changed;
}

std::string WithDecimalCommas(std::string text) {
  for (std::size_t i = 1; i + 1 < text.size(); ++i) {
    if (text[i] == '.' && text::IsDigit(text[i - 1]) && text::IsDigit(text[i + 1])) text[i] = ',';
  }
  return text;
}

std::string QuoteEveryCell(const std::string& text) {
  const std::string cells = Replace(Replace(Separate(text, "\1"), "\"", ""), "\1", "\",\"");
  return '"' + Replace(cells, "\n", "\"\n\"") + '"';
}

const std::vector<Resave> kAnyText{
    {"CRLF", [](const std::string& text) { return Replace(text, "\n", "\r\n"); }},
    {"CR", [](const std::string& text) { return Replace(text, "\n", "\r"); }},
    {"mark", [](const std::string& text) { return "\xEF\xBB\xBF" + text; }},
    {"UTF-16 LE", [](const std::string& text) { return "\xFF\xFE" + ToUtf16(Replace(text, "\n", "\r\n"), false); }},
    {"UTF-16 BE, no mark", [](const std::string& text) { return ToUtf16(text, true); }},
    {"Shift-JIS", ToShiftJis},
    {"no last newline", [](const std::string& text) { return std::string(text::Trim(text)); }},
    {"blank lines", [](const std::string& text) { return "\n" + Replace(text, "\n", " \n\n"); }},
};

const std::vector<Resave> kSpreadsheets{
    {"semicolons", [](const std::string& text) { return Separate(text, ";"); }},
    {"decimal commas", [](const std::string& text) { return WithDecimalCommas(Separate(text, ";")); }},
    {"tabs", [](const std::string& text) { return Separate(text, "\t"); }},
    {"tabs and decimal commas", [](const std::string& text) { return WithDecimalCommas(Separate(text, "\t")); }},
    {"sep line", [](const std::string& text) { return "sep=;\r\n" + Separate(text, ";"); }},
    {"spaces", [](const std::string& text) { return Separate(text, " , "); }},
    {"quotes", QuoteEveryCell},
    {"title", [](const std::string& text) { return "ステージ１,,,\nSaved on,2024-05-01\n,,,\n" + text; }},
    {"trailing separators", [](const std::string& text) { return Replace(text, "\n", ",,,\n") + ",,,\n,,,\n"; }},
    {"empty first column", [](const std::string& text) { return "," + Replace(text, "\n", "\n,"); }},
};

std::string Everything(const Level& level) {
  std::string all = GridText(level) + ObjectsText(level);
  for (const Object& object : level.objects) {
    for (const Property& property : object.properties) {
      const double* number = std::get_if<double>(&property.value);
      all += ' ' + property.name + '=' + (number != nullptr ? text::FormatNumber(*number) : property.text);
    }
  }
  return all;
}

std::vector<std::filesystem::path> ProjectLevels() {
  std::vector<std::filesystem::path> paths;
  for (const char* folder : {"tests/level/files", "samples"}) {
    if (!std::filesystem::exists(test::SourcePath(folder))) continue;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(test::SourcePath(folder))) {
      for (const char* extension : {".csv", ".map", ".tmx", ".tmj", ".ldtk"}) {
        if (entry.path().extension() == extension) paths.push_back(entry.path());
      }
    }
  }
  return paths;
}

TEST(Resaved, LevelsReadTheSame) {
  const std::vector<std::filesystem::path> levels = ProjectLevels();
  ASSERT_GE(levels.size(), 8U);
  for (const std::filesystem::path& file : levels) {
    const std::string path = platform::ToUtf8(file);
    ReadOptions options{.costs = path.ends_with("costs.csv")};
    // Quest's maps have characters of their own. Each gets a cost that tells it from the rest.
    for (int c = '!'; c <= '~' && file.parent_path().filename() == "levels"; ++c)
      options.legend[std::string(1, static_cast<char>(c))] = c;
    const std::string clean = Everything(Read(path, options));
    std::vector<Resave> resaves = kAnyText;
    if (path.ends_with(".csv")) resaves.insert(resaves.end(), kSpreadsheets.begin(), kSpreadsheets.end());
    for (const Resave& resave : resaves) {
      SCOPED_TRACE(path + ", " + resave.name);
      const auto resaved = [&](const std::string& wanted) {
        return resave.apply(text::Decode(platform::ReadFile(wanted), wanted));
      };
      EXPECT_NO_THROW(EXPECT_EQ(Everything(Read(path, options, resaved)), clean));
    }
  }
}

TEST(Resaved, NamesMayBeJapaneseAndExtensionsInAnyCase) {
  const test::ScratchFolder folder;
  for (const auto& [from, to] :
       {std::pair{"keep.tmj", "ステージ １.TMJ"}, {"keep.map", "迷路.Map"}, {"keep-objects.csv", "配置.CSV"}}) {
    const std::string copy = platform::ToUtf8(folder.Write(to, platform::ReadFile(OwnFile(from))));
    EXPECT_EQ(Everything(Read(copy)), Everything(Read(OwnFile(from))));
  }
}

}  // namespace
}  // namespace butai::level
