#include "butai/level/read.hpp"

#include <new>
#include <utility>

#include "assets/obj_file.hpp"
#include "formats.hpp"
#include "mesh_scene.hpp"
#include "platform/files.hpp"
#include "text/strings.hpp"

namespace butai::level {
namespace {

bool HasExtension(std::string_view path, std::string_view extension) {
  return path.size() >= extension.size() &&
         text::EqualsIgnoringCase(path.substr(path.size() - extension.size()), extension);
}

// A title in a CSV file may start with a bracket too.
bool IsXmlOrJson(std::string_view path, std::string_view text) {
  for (const std::string_view extension : {".tmx", ".tmj", ".json", ".xml", ".ldtk", ".ldtkl"}) {
    if (HasExtension(path, extension)) return true;
  }
  text = text::Trim(text);
  return text.starts_with("<?xml") || text.starts_with("<map ") ||
         (text.starts_with('{') && text::Trim(text.substr(1)).starts_with('"'));
}

void ReadDocument(ReadContext& context, Node root) {
  if (root.Type() != NodeType::Object) root.Fail("this JSON is neither a Tiled map nor an LDtk project");
  const std::string_view type = root.IsXml() ? root.Name() : root["type"].Text();
  if (!root.IsXml() && (root["levels"] || root["worlds"] || root["layerInstances"])) return ReadLdtk(context, root);
  if (type == "map" || (!root.IsXml() && root["layers"])) return ReadTiled(context, root);
  if (type == "tileset" || type == "template" || type == "world") {
    root.Fail("this is a Tiled " + std::string(type) + ", not a map; give a map that goes with it");
  }
  root.Fail(root.IsXml() ? "this XML is " + text::Quote(type) + ", not a Tiled map"
                         : "this JSON is neither a Tiled map nor an LDtk project");
}

void RefuseOtherModelFormats(const std::string& path) {
  for (const std::string_view extension :
       {".blend", ".fbx", ".dae", ".stl", ".ply", ".3ds", ".max", ".ma", ".mb", ".mqo", ".usdz"}) {
    if (HasExtension(path, extension))
      throw InputError({path}, "this kind of model is not read; export it as glTF (.glb) or OBJ");
  }
}

void ReadTextFormat(ReadContext& context, std::string text) {
  const std::string& path = context.level.file;
  if (text::Trim(text).empty()) throw InputError({path, 1, 1}, "the file is empty");
  if (assets::IsObjName(path)) {
    ReadObj(context, std::move(text));
  } else if (IsXmlOrJson(path, text)) {
    ReadDocument(context, ParseDocument(std::move(text), path)->Root());
  } else if (HasExtension(path, ".map") || LooksLikeMovingAi(text)) {
    ReadMovingAi(context, std::move(text));
  } else {
    ReadCsv(context, std::move(text));
  }
}

Level ReadAnyFormat(const std::string& path, const ReadOptions& options, const FileSource& files) {
  if (path.empty()) throw InputError({}, "the name of the level file is empty");
  ReadContext context(path, options, files);
  std::optional<std::string> bytes = context.TryOpen(path, {path});
  if (!bytes) throw InputError({path}, context.WhyMissing(path));
  if (HasExtension(path, ".glb") || HasExtension(path, ".gltf")) {
    ReadGltf(context, *std::move(bytes));
  } else {
    RefuseOtherModelFormats(path);
    ReadTextFormat(context, context.Decode(*std::move(bytes), path));
  }
  return std::move(context.level);
}

template <class Read>
Level ReportingLackOfMemory(const std::string& path, const Read& read) {
  try {
    return read();
  } catch (const std::bad_alloc&) {
    throw InputError({path}, "memory ran out: there isn't enough memory to read this level");
  }
}

}  // namespace

Level ReadWithoutMesh(const std::string& path, const ReadOptions& options, const FileSource& files) {
  return ReportingLackOfMemory(path, [&] { return ReadAnyFormat(path, options, files); });
}

Level Read(const std::string& path, const ReadOptions& options, const FileSource& files) {
  return ReportingLackOfMemory(path, [&] {
    Level level = ReadAnyFormat(path, options, files);
    if (level.internal) level.mesh = BakeMesh(*level.internal, level.internal->order, {});
    if (level.internal && !level.mesh) level.mesh = std::make_shared<const collision::TriangleMesh>();
    return level;
  });
}

}  // namespace butai::level
