#include "scenario.hpp"

#include <cmath>
#include <optional>
#include <utility>

#include "level/paths.hpp"
#include "platform/files.hpp"
#include "text/strings.hpp"
#include "text/table.hpp"
#include "text/utf8.hpp"

namespace butai::tool {
namespace {

constexpr int kMaxPatches = 1'000'000;

bool StartsWithWord(const text::Row& row, std::string_view word) { return text::Fold(row[0].text) == word; }

[[noreturn]] void FailAtEnd(const text::Table& table, const std::string& cause) {
  table.Fail({{}, table.Tell().line, 1}, cause);
}

// The next row, which must be `keyword` and at most `values` more words.
text::Row ExpectRow(text::Table& table, const std::string& keyword, std::size_t values) {
  text::Row row;
  if (!table.Next(row)) FailAtEnd(table, "the file ends where a \"" + keyword + "\" line should be");
  if (!StartsWithWord(row, keyword)) {
    table.Fail(row[0], "expected \"" + keyword + "\", but found " + text::Quote(row[0].text));
  }
  table.RefuseExtra(row, values + 1);
  return row;
}

int ReadSide(text::Table& table, const text::Field& field, std::string_view what) {
  return table.Int(field, what, 1, nav::kMaxSide);
}

int ReadPatchCell(const text::Table& table, const text::Field& line, std::size_t x) {
  if (std::string_view(".GS").find(line.text[x]) != std::string_view::npos) return 1;
  if (std::string_view("@OTW").find(line.text[x]) != std::string_view::npos) return nav::kWall;
  const std::string_view rest = line.text.substr(x);
  table.Fail({{}, line.line, line.column + static_cast<int>(x)},
             text::Quote(rest.substr(0, text::FirstCodePoint(rest).size)) +
                 " is not a terrain: . G S are floor, and @ O T W are walls");
}

ScenarioPatch ReadPatch(text::Table& table, int number) {
  table.Int(ExpectRow(table, "patch", 1)[1], "the patch's number", number, number);
  ScenarioPatch patch;
  patch.height = ReadSide(table, ExpectRow(table, "height", 1)[1], "the height");
  patch.width = ReadSide(table, ExpectRow(table, "width", 1)[1], "the width");
  ExpectRow(table, "map", 0);
  text::Row row;
  for (int y = 0; y < patch.height; ++y) {
    if (!table.Next(row)) FailAtEnd(table, "the file ends in the middle of patch " + std::to_string(number));
    table.RefuseExtra(row, 1);
    const text::Field line = row[0];
    for (std::size_t x = 0; x < line.text.size(); ++x) patch.costs.push_back(ReadPatchCell(table, line, x));
    if (std::cmp_not_equal(line.text.size(), patch.width)) {
      table.Fail(line, "the row " + text::Quote(line.text) + " has " + std::to_string(line.text.size()) +
                           " cells, but the width is " + std::to_string(patch.width));
    }
  }
  return patch;
}

std::vector<ScenarioPatch> ReadPatches(std::string bytes, const std::string& path,
                                       const text::DecodeOptions& decoding) {
  text::Table table(std::move(bytes), path, text::Layout::Words, decoding);
  table.SkipTitle([](const text::Row& row) { return StartsWithWord(row, "type") && row.size() == 2; });
  const text::Field type = ExpectRow(table, "type", 1)[1];
  if (text::Fold(type.text) != "patch") table.Fail(type, "the type is " + text::Quote(type.text) + ", not \"patch\"");
  const int count = table.Int(ExpectRow(table, "patches", 1)[1], "the number of patches", 0, kMaxPatches);
  std::vector<ScenarioPatch> patches;
  while (std::cmp_less(patches.size(), count)) patches.push_back(ReadPatch(table, static_cast<int>(patches.size())));
  if (text::Row row; table.Next(row)) {
    table.Fail(row[0], text::Quote(row[0].text) + " follows the last of the " + std::to_string(count) + " patches");
  }
  return patches;
}

class ScenarioReader {
 public:
  ScenarioReader(const std::string& path, const level::FileSource& files, const std::string& encoding)
      : files_(files),
        decoding_{.encoding = encoding, .prefersUtf8 = true, .optionName = "--encoding"},
        table_(Open(path, {path}, "the file"), path, text::Layout::Words, decoding_) {}

  Scenario Read() {
    table_.SkipTitle([](const text::Row& row) { return StartsWithWord(row, "version") && row.size() == 2; });
    const text::Field version = ExpectRow(table_, "version", 1)[1];
    scenario_.includesMap = table_.Int(version, "the version", 1, 2) == 2;
    if (scenario_.includesMap) ReadHeader();
    for (text::Row row; table_.Next(row);) scenario_.includesMap ? ReadCommand(row) : ReadFixedQuery(row);
    if (scenario_.queries.empty()) FailAtEnd(table_, "the scenario has no queries");
    return std::move(scenario_);
  }

 private:
  [[nodiscard]] std::string Open(const std::string& path, const SourcePosition& where, const std::string& what) const {
    if (std::optional<std::string> bytes = files_ ? files_(path) : platform::TryReadFile(path))
      return std::move(*bytes);
    const std::string why = files_ ? "it can't be read" : platform::WhyUnreadable(path);
    throw InputError(where, where.line == 0 ? why : what + " " + text::QuotePath(path) + ": " + why);
  }

  // The words from `first` up to `end`, for a name that holds spaces.
  static std::string Join(const text::Row& row, std::size_t first, std::size_t end) {
    std::string joined(row[first].text);
    for (std::size_t i = first + 1; i < end; ++i) joined.append(" ").append(row[i].text);
    return joined;
  }

  void ReadHeader() {
    text::Row row;
    while (true) {
      if (!table_.Next(row)) FailAtEnd(table_, "the file ends before its \"commands\" line");
      if (StartsWithWord(row, "commands")) break;
      if (StartsWithWord(row, "patch")) {
        if (row.size() < 2) table_.Fail(row[1], "the name of the patch file is missing");
        const std::string path = level::PathBeside(table_.File(), Join(row, 1, row.size()));
        scenario_.patches = ReadPatches(Open(path, table_.Where(row[1]), "the patch file"), path, decoding_);
      } else if (StartsWithWord(row, "cost")) {
        ReadCostNames(row);
      } else if (StartsWithWord(row, "width") || StartsWithWord(row, "height")) {
        table_.RefuseExtra(row, 2);
        (StartsWithWord(row, "width") ? scenario_.width : scenario_.height) =
            ReadSide(table_, row[1], "the " + text::Fold(row[0].text));
      } else {
        table_.Fail(row[0], R"(expected "height", "width", "cost", "patch" or "commands", but found )" +
                                text::Quote(row[0].text));
      }
    }
    table_.RefuseExtra(row, 1);
    if (scenario_.width == 0 || scenario_.height == 0) {
      table_.Fail(row[0], R"(a "height" and a "width" line must come before "commands")");
    }
  }

  // A query may state its length by several measures.
  void ReadCostNames(const text::Row& row) {
    lengthCount_ = table_.Int(row[1], "the number of costs", 1, 100);
    table_.RefuseExtra(row, 2 + lengthCount_);
    for (octile_ = 0; octile_ < lengthCount_; ++octile_) {
      if (text::Fold(row[2 + octile_].text) == "octile") return;
    }
    table_.Fail(row[2], "only \"octile\" costs can be checked, not " + text::Quote(row[2].text));
  }

  void ReadCommand(const text::Row& row) {
    if (StartsWithWord(row, "q")) {
      table_.RefuseExtra(row, 6 + lengthCount_);
      AddQuery(row, 2, 6 + octile_);
    } else if (StartsWithWord(row, "p")) {
      table_.RefuseExtra(row, 5);
      AddEdit(row);
    } else {
      table_.Fail(row[0], "expected P or Q, but found " + text::Quote(row[0].text));
    }
  }

  void AddEdit(const text::Row& row) {
    if (scenario_.patches.empty()) table_.Fail(row[0], "there are no patches to paste");
    const auto last = static_cast<int>(scenario_.patches.size()) - 1;
    const auto number = static_cast<std::size_t>(table_.Int(row[2], "the patch", 0, last));
    const ScenarioPatch& patch = scenario_.patches[number];
    const nav::Cell corner = ReadCell(row, 3, "the patch's");
    if (corner.x + patch.width > scenario_.width || corner.y + patch.height > scenario_.height) {
      table_.Fail(row[3], "patch " + std::to_string(number) + " is " + std::to_string(patch.width) + " by " +
                              std::to_string(patch.height) + ", and here it reaches outside the map");
    }
    scenario_.edits.push_back({scenario_.queries.size(), number, {corner.x, corner.y, patch.width, patch.height}});
  }

  // Bucket, map, width, height, start, goal, length.
  void ReadFixedQuery(const text::Row& row) {
    constexpr std::size_t kNumbers = 7;
    // The map's name may hold spaces.
    std::size_t first = 2;
    while (first + kNumbers < row.size() && !table_.FindNumber(row[first].text)) ++first;
    table_.RefuseExtra(row, first + kNumbers);
    if (row.size() < first + kNumbers) {
      table_.Fail(row[row.size()],
                  "a query has 9 values (bucket, map, width, height, start x and y, goal x and y, "
                  "length), but this has " +
                      std::to_string(row.size()));
    }
    const int width = ReadSide(table_, row[first], "the map's width");
    const int height = ReadSide(table_, row[first + 1], "the map's height");
    if (!scenario_.queries.empty() && (width != scenario_.width || height != scenario_.height)) {
      table_.Fail(row[first], "the map is " + std::to_string(width) + " by " + std::to_string(height) +
                                  " here, but of another size on line " + std::to_string(scenario_.queries[0].line));
    }
    scenario_.width = width;
    scenario_.height = height;
    AddQuery(row, first + 2, first + 6);
  }

  nav::Cell ReadCell(const text::Row& row, std::size_t at, const std::string& whose) {
    return {table_.Int(row[at], whose + " x", 0, scenario_.width - 1),
            table_.Int(row[at + 1], whose + " y", 0, scenario_.height - 1)};
  }

  void AddQuery(const text::Row& row, std::size_t cellsAt, std::size_t lengthAt) {
    ScenarioQuery query{.from = ReadCell(row, cellsAt, "the start's"),
                        .to = ReadCell(row, cellsAt + 2, "the goal's"),
                        .length = table_.Number(row[lengthAt], "the length"),
                        .line = row.line};
    if (query.length < 0 && query.length != -1) {
      table_.Fail(row[lengthAt], "the length is " + text::Quote(row[lengthAt].text) + "; only -1 means no route");
    }
    if (query.length == 0 && query.from != query.to) query.length = -1;
    scenario_.queries.push_back(query);
  }

  const level::FileSource& files_;
  text::DecodeOptions decoding_;
  text::Table table_;
  Scenario scenario_;
  std::size_t lengthCount_ = 1;
  std::size_t octile_ = 0;
};

}  // namespace

bool ScenarioQuery::Agrees(bool found, double cost) const {
  constexpr double kTolerance = 0.01;
  return length < 0 ? !found : found && std::abs(cost - length) <= kTolerance;
}

Scenario ReadScenario(const std::string& path, const level::FileSource& files, const std::string& encoding) {
  return ScenarioReader(path, files, encoding).Read();
}

}  // namespace butai::tool
