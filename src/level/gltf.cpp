// glTF files as levels: the container, the version and the extensions.
#include <algorithm>
#include <utility>

#include "formats.hpp"
#include "gltf_meshes.hpp"
#include "gltf_nodes.hpp"
#include "scene_objects.hpp"
#include "text/strings.hpp"

namespace butai::level {
namespace {

void CheckStartsAsJson(std::string_view text, const std::string& file) {
  text = text::Trim(text);
  if (text.empty()) throw InputError({file, 1, 1}, "the file is empty");
  if (text.starts_with('{')) return;
  throw InputError({file, 1, 1},
                   "this is not a glTF file, as it starts with " + text::Quote(text.substr(0, text.find('\n')), 30));
}

void CheckVersionAndExtensions(Node root) {
  if (root.Type() != NodeType::Object || !root["asset"])
    root.Fail("this is not a glTF file; export the level as .glb or .gltf");
  const Node version = root["asset"].Required("version");
  if (!version.Text().starts_with("2."))
    version.Refuse("but only version 2 of glTF is read; export it again as glTF 2.0");
  std::vector<std::string> required;
  for (const Node name : ItemsOf(root["extensionsRequired"])) required.emplace_back(name.Text());
  // A viewer may show just one of the copies, but a level would have holes.
  for (const Node name : ItemsOf(root["extensionsUsed"])) {
    if (name.Text() == "EXT_mesh_gpu_instancing" && std::count(required.begin(), required.end(), name.Text()) == 0)
      required.emplace_back(name.Text());
  }
  InGltfPart(root["extensionsRequired"] ? root["extensionsRequired"] : root["extensionsUsed"], "",
             [&] { assets::CheckRequiredExtensions(required); });
}

MeshScene ReadGltfScene(ReadContext& context, std::string json, std::string_view binary, assets::HeldFiles& held) {
  const std::unique_ptr<Document> document = ParseJson(std::move(json), context.level.file);
  const Node root = document->Root();
  CheckVersionAndExtensions(root);
  MeshScene scene{.file = context.level.file, .scale = context.options.scale};
  const GltfList meshes(root, "meshes", "mesh");
  ReadGltfNodes(context, root, meshes, scene);
  if (scene.order.empty()) root.Fail("its scene is empty");
  GltfBuffers buffers(context, root, binary, held);
  ReadGltfMeshes(meshes, buffers, scene);
  buffers.ReadAllFiles();
  return scene;
}

// Nobody can look up a line in a binary file, so messages about one go by the names and numbers of its parts.
MeshScene ReadGlbScene(ReadContext& context, assets::ModelSource& source) {
  const std::string& file = context.level.file;
  try {
    const assets::GlbChunks chunks = assets::SplitGlb(source.bytes);
    const std::string_view json = chunks.json.substr(0, chunks.json.find_last_not_of('\0') + 1);
    MeshScene scene = ReadGltfScene(context, text::Decode(std::string(json), file, {.encoding = "UTF-8"}),
                                    chunks.binary, source.buffers);
    for (SceneNode& node : scene.nodes) {
      node.object.where = {file};
      for (Property& property : node.object.properties) property.line = property.column = 0;
    }
    return scene;
  } catch (const InputError& error) {
    throw InputError({file}, error.Cause());
  }
}

}  // namespace

void ReadGltf(ReadContext& context, std::string bytes) {
  context.level.format = "glTF mesh";
  const auto source = std::make_shared<assets::ModelSource>();
  const bool isBinary = assets::IsGlb(bytes);
  source->bytes = isBinary ? std::move(bytes) : context.Decode(std::move(bytes), context.level.file);
  if (!isBinary) CheckStartsAsJson(source->bytes, context.level.file);
  MeshScene scene =
      isBinary ? ReadGlbScene(context, *source) : ReadGltfScene(context, source->bytes, {}, source->buffers);
  scene.source = source;
  AddScene(context, std::move(scene));
}

}  // namespace butai::level
