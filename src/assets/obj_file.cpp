#include "assets/obj_file.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <optional>

#include "obj_statements.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"
#include "triangulate.hpp"

namespace butai::assets {
namespace {

constexpr std::size_t kMaxObjVertices = 3 * kMaxObjTriangles;
constexpr std::size_t kMaxObjNames = 1'000'000;

// Points, lines, curves and hints for other programs. Any other keyword is refused: if it were a damaged "v", all
// the later indices would be off by one.
constexpr std::array<std::string_view, 29> kIgnoredKeywords{
    "s",        "l",        "p",    "vp",     "vc",     "mg",         "cstype",    "deg",   "bmat", "step",
    "curv",     "curv2",    "parm", "trim",   "hole",   "scrv",       "sp",        "end",   "con",  "bevel",
    "c_interp", "d_interp", "lod",  "maplib", "usemap", "shadow_obj", "trace_obj", "ctech", "stech"};

struct ObjCounts {
  std::size_t positions = 0, uvs = 0, normals = 0, triangles = 0;

  // False if the keyword is not that of a vertex.
  bool AddVertex(std::string_view keyword) {
    std::size_t* count = keyword == "v" ? &positions : keyword == "vt" ? &uvs : keyword == "vn" ? &normals : nullptr;
    if (count != nullptr) ++*count;
    return count != nullptr;
  }
};

// A pass of its own, so that a file past a limit is refused before any memory is spent on it.
ObjCounts CountStatements(ObjStatements statements) {
  ObjCounts counts;
  for (std::string_view keyword = statements.Next(); !keyword.empty(); keyword = statements.Next()) {
    counts.AddVertex(keyword);
    for (std::size_t corners = 0; keyword == "f" && !statements.Word().empty();)
      counts.triangles += ++corners > 2 ? 1 : 0;
    if (counts.triangles > kMaxObjTriangles)
      statements.Fail(keyword, "the file has more than the limit of 4,000,000 triangles");
    if (std::max({counts.positions, counts.uvs, counts.normals}) > kMaxObjVertices) {
      statements.Fail(keyword, "the file has more than the limit of 12,000,000 vertices");
    }
  }
  return counts;
}

struct ObjNumbers {
  std::array<float, 7> values{};
  std::size_t count = 0;
};

ObjNumbers ReadNumbers(ObjStatements& statements, std::size_t least, std::size_t most) {
  ObjNumbers numbers;
  for (std::string_view word = statements.Word(); !word.empty() || numbers.count < least; word = statements.Word()) {
    if (numbers.count == most) statements.Fail(word, "the line should end before " + text::Quote(word));
    numbers.values[numbers.count++] = statements.Number(word, kMaxObjCoordinate);
  }
  return numbers;
}

// X, Y and Z may be followed by a weight, which only curves use, or by a colour.
void ReadPosition(ObjStatements& statements, std::string_view keyword, ObjFile& file) {
  const auto [values, count] = ReadNumbers(statements, 3, 7);
  if (count == 5) statements.Fail(keyword, "this vertex has 5 numbers, but needs 3, or 6 with a colour");
  file.positions.emplace_back(values[0], values[1], values[2]);
  if (count < 6) return;
  file.colors.resize(file.positions.size(), Vec3(1));
  file.colors.back() = {values[3], values[4], values[5]};
}

// Before the faces, which may name vertices that come after them.
void ReadVertices(ObjStatements statements, ObjFile& file) {
  for (std::string_view keyword = statements.Next(); !keyword.empty(); keyword = statements.Next()) {
    if (keyword == "v") {
      ReadPosition(statements, keyword, file);
    } else if (keyword == "vt") {
      const ObjNumbers uv = ReadNumbers(statements, 1, 3);
      file.uvs.emplace_back(uv.values[0], uv.values[1]);
    } else if (keyword == "vn") {
      const ObjNumbers normal = ReadNumbers(statements, 3, 3);
      file.normals.emplace_back(normal.values[0], normal.values[1], normal.values[2]);
    }
  }
  if (!file.colors.empty()) file.colors.resize(file.positions.size(), Vec3(1));
}

class FaceReader {
 public:
  FaceReader(ObjStatements statements, ObjFile& file) : statements_(std::move(statements)), file_(file) {}

  void Read() {
    file_.groups.push_back({.line = 1});
    for (std::string_view keyword = statements_.Next(); !keyword.empty(); keyword = statements_.Next()) {
      if (!seen_.AddVertex(keyword)) ReadStatement(keyword);
      if (groups_.size() + materials_.size() + file_.materialFiles.size() > kMaxObjNames) {
        statements_.Fail(keyword, "the file has more than the limit of 1,000,000 groups and materials");
      }
    }
  }

 private:
  void ReadStatement(std::string_view keyword) {
    if (keyword == "f") {
      ReadFace(keyword);
    } else if (keyword == "o") {
      object_ = group_ = GroupNamed(statements_.Rest(), 0);
    } else if (keyword == "g") {
      group_ = GroupNamed(statements_.Rest(), object_);
    } else if (keyword == "usemtl") {
      const auto [entry, isNew] = materials_.try_emplace(statements_.Rest(), static_cast<int>(materials_.size()));
      if (isNew) file_.materials.emplace_back(entry->first);
      material_ = entry->second;
    } else if (keyword == "mtllib") {
      file_.materialFiles.emplace_back(statements_.Rest());
    } else if (keyword == "surf") {
      statements_.Fail(keyword, "curved surfaces are not supported; convert them to a mesh");
    } else if (std::find(kIgnoredKeywords.begin(), kIgnoredKeywords.end(), keyword) == kIgnoredKeywords.end()) {
      statements_.Fail(keyword, "a line of an OBJ file can't start with " + text::Quote(keyword));
    }
  }

  // Exporters name a group again at each change of material.
  int GroupNamed(std::string_view name, int parent) {
    if (name.empty()) return parent;
    const auto [entry, isNew] = groups_.try_emplace({parent, name}, static_cast<int>(file_.groups.size()));
    if (isNew) file_.groups.push_back({std::string(name), parent, statements_.Line()});
    return entry->second;
  }

  void ReadFace(std::string_view keyword) {
    corners_.clear();
    polygon_.clear();
    for (std::string_view word = statements_.Word(); !word.empty(); word = statements_.Word()) {
      polygon_.push_back(file_.positions[corners_.emplace_back(ReadCorner(word)).position]);
    }
    if (corners_.size() < 3) statements_.Fail(keyword, "this face has fewer than 3 corners");
    const auto triangles = triangulator_.Cut(polygon_);
    if (triangles.empty()) {
      statements_.Fail(keyword, "this concave face has more than the limit of 4,096 corners; export it as triangles");
    }
    if (file_.runs.empty() || file_.runs.back().group != group_ || file_.runs.back().material != material_) {
      file_.runs.push_back({group_, material_, file_.corners.size()});
    }
    for (const Triangulator::Corners& triangle : triangles) {
      for (const std::size_t corner : triangle) file_.corners.push_back(corners_[corner]);
    }
    file_.runs.back().end = file_.corners.size();
  }

  // "position", "position/uv", "position//normal" or "position/uv/normal".
  [[nodiscard]] ObjFile::Corner ReadCorner(std::string_view word) const {
    const auto take = [&] {
      const std::string_view part = word.substr(0, word.find('/'));
      word.remove_prefix(std::min(part.size() + 1, word.size()));
      return part;
    };
    ObjFile::Corner corner{ReadIndex(take(), "vertex", seen_.positions, file_.positions.size())};
    if (const std::string_view uv = take(); !uv.empty())
      corner.uv = ReadIndex(uv, "texture coordinate", seen_.uvs, file_.uvs.size());
    if (!word.empty()) corner.normal = ReadIndex(word, "normal", seen_.normals, file_.normals.size());
    return corner;
  }

  // An index counts from 1, or if it is negative, back from the last one so far.
  [[nodiscard]] std::uint32_t ReadIndex(std::string_view word, const char* what, std::size_t soFar,
                                        std::size_t total) const {
    const std::optional<std::int64_t> number = text::ParseInteger(word);
    if (!number) statements_.Fail(word, text::Quote(word) + " is not the number of a " + what);
    const std::int64_t index = *number < 0 ? static_cast<std::int64_t>(soFar) + *number : *number - 1;
    if (index >= 0 && index < static_cast<std::int64_t>(total)) return static_cast<std::uint32_t>(index);
    const std::string range = *number == 0  ? "they count from 1"
                              : *number < 0 ? "only " + std::to_string(soFar) + " come before it"
                                            : "the file has " + std::to_string(total);
    statements_.Fail(word,
                     "this face refers to " + std::string(what) + ' ' + std::to_string(*number) + ", but " + range);
  }

  ObjStatements statements_;
  ObjFile& file_;
  ObjCounts seen_;
  int object_ = 0, group_ = 0, material_ = -1;
  std::map<std::pair<int, std::string_view>, int> groups_;
  std::map<std::string_view, int> materials_;
  std::vector<ObjFile::Corner> corners_;
  std::vector<Vec3> polygon_;
  Triangulator triangulator_;
};

}  // namespace

bool IsObjName(std::string_view path) {
  constexpr std::string_view kExtension = ".obj";
  return text::EqualsIgnoringCase(path.substr(path.size() - std::min(path.size(), kExtension.size())), kExtension);
}

ObjFile ParseObj(std::string_view text, const std::string& file) {
  const ObjStatements statements(text, file);
  const ObjCounts counts = CountStatements(statements);
  ObjFile parsed;
  parsed.positions.reserve(counts.positions);
  parsed.uvs.reserve(counts.uvs);
  parsed.normals.reserve(counts.normals);
  parsed.corners.reserve(3 * counts.triangles);
  ReadVertices(statements, parsed);
  FaceReader(statements, parsed).Read();
  if (parsed.corners.empty()) statements.Fail(text.substr(0, 0), "the file has no faces");
  return parsed;
}

}  // namespace butai::assets
