#include "butai/level/read.hpp"

#include <new>
#include <utility>

#include "formats.hpp"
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

Level ReadAnyFormat(const std::string& path, const ReadOptions& options, const FileSource& files) {
  ReadContext context(path, options, files);
  std::optional<std::string> bytes = context.TryOpen(path, {path});
  if (!bytes) throw InputError({path}, context.WhyMissing(path));
  std::string text = context.Decode(*std::move(bytes), path);
  if (text::Trim(text).empty()) throw InputError({path, 1, 1}, "the file is empty");

  if (IsXmlOrJson(path, text)) {
    ReadDocument(context, ParseDocument(std::move(text), path)->Root());
  } else if (HasExtension(path, ".map") || LooksLikeMovingAi(text)) {
    ReadMovingAi(context, std::move(text));
  } else {
    ReadCsv(context, std::move(text));
  }
  return std::move(context.level);
}

}  // namespace

Level Read(const std::string& path, const ReadOptions& options, const FileSource& files) {
  if (path.empty()) throw InputError({}, "the name of the level file is empty");
  try {
    return ReadAnyFormat(path, options, files);
  } catch (const std::bad_alloc&) {
    throw InputError({path}, "memory ran out: there isn't enough memory to read this level");
  }
}

}  // namespace butai::level
