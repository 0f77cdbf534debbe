// MTL files: the colours and images of an OBJ file's materials.
#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "assets/obj_file.hpp"
#include "obj_model.hpp"
#include "obj_statements.hpp"
#include "srgb.hpp"
#include "text/decode.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"

namespace butai::assets {
namespace {

constexpr float kMaxMtlNumber = 1e7f;
constexpr float kMaxShininess = 1000;
constexpr std::size_t kMaxMtlImageBytes = std::size_t{1} << 30;

// OBJ can't say which sides of a face are meant to be seen.
constexpr ModelMaterial kDefaultObjMaterial{
    .color = {0.8f, 0.8f, 0.8f}, .colorTexture = {}, .emissiveTexture = {}, .doubleSided = true};

// As the statements of a material give it. They may come in any order.
struct MtlEntry {
  ModelMaterial material = kDefaultObjMaterial;
  float opacity = 1;
  bool hasAlphaImage = false;

  [[nodiscard]] ModelMaterial Finish() const {
    ModelMaterial result = material;
    // An image takes the place of the colour, which Maya then writes as black.
    if (result.colorTexture.image != -1) result.color = colors::kWhite;
    result.color.a = std::clamp(opacity, 0.0f, 1.0f);
    result.alphaMode = opacity < 1 ? AlphaMode::Blend : hasAlphaImage ? AlphaMode::Mask : AlphaMode::Opaque;
    return result;
  }
};

// One number is a grey.
Color ReadMtlColor(ObjStatements& statements) {
  const auto channel = [&](std::string_view word) { return LinearToSrgb(statements.Number(word, kMaxMtlNumber)); };
  const float red = channel(statements.Word());
  const std::string_view second = statements.Word();
  if (second.empty()) return {red, red, red};
  const float green = channel(second);
  return {red, green, channel(statements.Word())};
}

// The file's name follows any options, such as "-s 2 2 1" and "-clamp on", and may hold spaces.
std::string_view ReadImageName(ObjStatements& statements) {
  for (bool inOptions = false;; inOptions = true) {
    ObjStatements ahead = statements;
    const std::string_view word = ahead.Word();
    const bool isValue = inOptions && (word.size() == 1 || word == "on" || word == "off" || text::ParseNumber(word));
    if (!isValue && !word.starts_with('-')) return statements.Rest();
    statements = ahead;
  }
}

std::string FolderOf(const std::string& path) { return path.substr(0, path.find_last_of("/\\") + 1); }

class MtlReader {
 public:
  MtlReader(const ObjFile& file, ModelFolder& folder, ModelData& model, std::vector<std::string>& warnings)
      : folder_(folder), model_(model), warnings_(warnings) {
    for (const std::string& name : file.materials) entries_[name];
  }

  // A line may name one file with spaces in its name, or several files.
  void ReadFiles(const std::string& names, const std::string& encoding) {
    for (std::size_t start = 0; start < names.size();) {
      const std::size_t gap = names.find(".mtl ", start);
      const std::size_t end = gap != std::string::npos ? gap + 4 : names.size();
      const std::string name = Locate("", text::Trim(std::string_view(names).substr(start, end - start)));
      if (filesRead_.insert(name).second) ReadFile(name, encoding);
      start = end;
    }
  }

  [[nodiscard]] ModelMaterial Material(const std::string& name) const { return entries_.at(name).Finish(); }

 private:
  // Exporters often write a path that exists only on the artist's computer, so the bare name is tried too.
  std::string Locate(const std::string& folder, std::string_view written) {
    if (written.size() > 1 && written.starts_with('"') && written.ends_with('"'))
      written = written.substr(1, written.size() - 2);
    const std::string path = folder + std::string(written);
    const std::string bare = folder + path.substr(FolderOf(path).size());
    return !folder_.Has(path) && folder_.Has(bare) ? bare : path;
  }

  void ReadFile(const std::string& name, const std::string& encoding) {
    try {
      const auto warn = [&](const SourcePosition& where, const std::string& text) {
        warnings_.push_back(ToString(where) + ": " + text);
      };
      const std::string text =
          text::Decode(folder_.Read(name), name, {.encoding = encoding, .prefersUtf8 = true, .warn = warn});
      ObjStatements statements(text, name);
      MtlEntry* entry = nullptr;
      for (std::string_view keyword = statements.Next(); !keyword.empty(); keyword = statements.Next()) {
        if (keyword == "newmtl") {
          const auto found = entries_.find(statements.Rest());
          entry = found != entries_.end() ? &found->second : nullptr;
        } else if (entry != nullptr) {
          ReadStatement(statements, keyword, FolderOf(name), *entry);
        }
      }
    } catch (const InputError& error) {
      warnings_.push_back(std::string(error.what()) + ", so some of its materials are plain grey");
    }
  }

  void ReadStatement(ObjStatements& statements, std::string_view keyword, const std::string& folder, MtlEntry& entry) {
    const auto is = [&](std::string_view name) { return text::EqualsIgnoringCase(keyword, name); };
    const auto number = [&] { return statements.Number(statements.Word(), kMaxMtlNumber); };
    if (is("Kd")) entry.material.color = ReadMtlColor(statements);
    if (is("Ke")) entry.material.emissive = ReadMtlColor(statements);
    if (is("Ns")) entry.material.gloss = std::clamp(number() / kMaxShininess, 0.0f, 1.0f);
    if (is("d")) entry.opacity = number();
    if (is("map_Kd")) entry.material.colorTexture.image = ImageFor(Locate(folder, ReadImageName(statements)));
    if (is("map_d")) entry.hasAlphaImage = true;
  }

  int ImageFor(const std::string& name) {
    const auto [entry, isNew] = images_.try_emplace(name, static_cast<int>(model_.images.size()));
    if (!isNew) return entry->second;
    try {
      if (imageBytes_ > kMaxMtlImageBytes)
        throw InputError({}, "the images are past the limit of 1 GB after unpacking");
      model_.images.push_back(DecodeBitmap(folder_.Read(name)));
    } catch (const InputError& error) {
      warnings_.push_back("image " + text::Quote(name) + ": " + error.Cause());
      model_.images.push_back(PlaceholderBitmap());
    }
    imageBytes_ += model_.images.back().bytes.size();
    return entry->second;
  }

  ModelFolder& folder_;
  ModelData& model_;
  std::vector<std::string>& warnings_;
  std::map<std::string, MtlEntry, std::less<>> entries_;
  std::set<std::string> filesRead_;
  std::map<std::string, int> images_;
  std::size_t imageBytes_ = 0;
};

}  // namespace

void ReadObjMaterials(const ObjFile& file, const std::string& encoding, ModelFolder& folder, ModelData& model,
                      std::vector<std::string>& warnings) {
  MtlReader reader(file, folder, model, warnings);
  for (const std::string& names : file.materialFiles) reader.ReadFiles(names, encoding);
  for (const std::string& name : file.materials) model.materials.push_back(reader.Material(name));
  model.materials.push_back(kDefaultObjMaterial);
}

}  // namespace butai::assets
