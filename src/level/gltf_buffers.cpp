#include "gltf_buffers.hpp"

#include <algorithm>
#include <charconv>

#include "butai/collision/triangle_mesh.hpp"
#include "level/paths.hpp"
#include "text/strings.hpp"

namespace butai::level {
namespace {

constexpr std::size_t kMaxGltfVertices = 3 * collision::TriangleMesh::kMaxTriangles;
constexpr int kUnsignedByte = 5121, kUnsignedShort = 5123, kUnsignedInt = 5125;

bool IsDataUri(Node uri) { return uri.Text().starts_with("data:"); }

std::string PathInUri(Node uri) {
  const std::string_view text = uri.Text();
  std::string path;
  for (std::size_t at = 0; at < text.size(); ++at) {
    unsigned byte = 0;
    const bool isEscape = text[at] == '%' && at + 2 < text.size() &&
                          std::from_chars(&text[at + 1], &text[at + 2] + 1, byte, 16).ptr == &text[at + 2] + 1;
    path += isEscape ? static_cast<char>(byte) : text[at];
    at += isEscape ? 2 : 0;
  }
  std::replace(path.begin(), path.end(), '\\', '/');
  if (path.empty() || path.starts_with('/') || path.find_first_of(std::string_view(":\0", 2)) != std::string::npos) {
    uri.Refuse("which is not a path from the level's folder");
  }
  return path;
}

assets::ComponentReader ReaderIn(Node owner, bool forIndices) {
  const Node type = owner.Required("componentType");
  const auto number = static_cast<int>(type.Integer(0, 65535));
  if (forIndices && number != kUnsignedByte && number != kUnsignedShort && number != kUnsignedInt) {
    type.Refuse("but indices must be unsigned whole numbers");
  }
  return assets::ReaderOf(number);
}

}  // namespace

GltfBuffers::GltfBuffers(ReadContext& context, Node root, std::string_view binary, assets::HeldFiles& held)
    : context_(context),
      buffers_(root, "buffers", "buffer"),
      views_(root, "bufferViews", "buffer view"),
      accessors_(root, "accessors", "accessor"),
      binary_(binary),
      held_(held) {}

std::string_view GltfBuffers::Open(int index) {
  const Node uri = buffers_[index]["uri"];
  if (!uri) {
    if (index != 0 || binary_.empty()) buffers_[index].Fail("it names no file, and holds no data");
    return binary_;
  }
  if (IsDataUri(uri)) {
    const auto [entry, isNew] = embedded_.try_emplace(index);
    if (isNew) entry->second = assets::DecodeDataUri(uri.Text()).value_or("");
    if (entry->second.empty()) uri.Refuse("which is not a buffer in base64");
    return entry->second;
  }
  const auto [entry, isNew] = held_.try_emplace(PathInUri(uri));
  if (isNew) entry->second = context_.Open(PathBeside(context_.level.file, entry->first), "file", {});
  return entry->second;
}

std::string_view GltfBuffers::BufferBytes(int index) {
  return InGltfPart(buffers_[index], "buffer " + std::to_string(index), [&] {
    const std::size_t length = SizeIn(buffers_[index].Required("byteLength"));
    const std::string_view bytes = Open(index);
    if (bytes.size() < length) {
      assets::RefuseGltf("it is damaged or cut short, with " + std::to_string(bytes.size()) + " of its " +
                         std::to_string(length) + " bytes");
    }
    return bytes.substr(0, length);
  });
}

void GltfBuffers::ReadAllFiles() {
  for (int index = 0; index < static_cast<int>(buffers_.Size()); ++index) {
    if (const Node uri = buffers_[index]["uri"]; uri && !IsDataUri(uri)) BufferBytes(index);
  }
}

// Gives `array` the bytes, offset and stride that `place` names.
assets::ElementArray GltfBuffers::InView(Node place, assets::ElementArray array) {
  const int index = views_.IndexIn(place.Required("bufferView"));
  const Node view = views_[index];
  const std::string_view buffer = BufferBytes(buffers_.IndexIn(view.Required("buffer")));
  const std::size_t offset = SizeOrZeroIn(view["byteOffset"]), length = SizeIn(view.Required("byteLength"));
  if (offset > buffer.size() || length > buffer.size() - offset) {
    view.Fail("buffer view " + std::to_string(index) + " runs past the end of its buffer");
  }
  array.bytes = buffer.substr(offset, length);
  array.offset = SizeOrZeroIn(place["byteOffset"]);
  array.stride = SizeOrZeroIn(view["byteStride"]);
  array.Check();
  return array;
}

template <class T>
std::vector<T> GltfBuffers::Numbers(int index, std::string_view type, std::size_t width) {
  const Node accessor = accessors_[index];
  const Node sparse = accessor["sparse"];
  if (accessor.Required("type").Text() != type) accessor["type"].Refuse("but must be " + text::Quote(type) + " here");
  constexpr bool kAreIndices = std::is_integral_v<T>;
  const assets::ElementArray layout{"it",
                                    {},
                                    0,
                                    0,
                                    SizeIn(accessor.Required("count")),
                                    width,
                                    ReaderIn(accessor, kAreIndices),
                                    !kAreIndices && accessor["normalized"].Flag()};
  // Without a view, all that is not sparse is zero. With neither, the data is in an extension that isn't read.
  const std::optional dense =
      accessor["bufferView"] || !sparse ? std::optional(InView(accessor, layout)) : std::nullopt;
  std::vector<T> numbers(layout.count * width);
  for (std::size_t i = 0; dense && i < layout.count; ++i) dense->Load(i, &numbers[i * width]);
  if (!sparse) return numbers;

  assets::ElementArray values = layout;
  values.count = SizeIn(sparse.Required("count"));
  const Node places = sparse.Required("indices");
  const assets::ElementArray indices = InView(places, {"it", {}, 0, 0, values.count, 1, ReaderIn(places, true), false});
  assets::ApplySparse(indices, InView(sparse.Required("values"), values), numbers);
  return numbers;
}

std::size_t GltfBuffers::Count(Node reference) const {
  const int index = accessors_.IndexIn(reference);
  return InGltfPart(reference, "accessor " + std::to_string(index),
                    [&] { return SizeIn(accessors_[index].Required("count")); });
}

const std::vector<float>& GltfBuffers::Positions(Node reference) {
  const int index = accessors_.IndexIn(reference);
  const auto [entry, isNew] = positions_.try_emplace(index);
  if (!isNew) return entry->second;
  const std::size_t count = Count(reference);
  entry->second = InGltfPart(accessors_[index], "accessor " + std::to_string(index), [&] {
    if (count > kMaxGltfVertices - vertices_)
      assets::RefuseGltf("the file has more than the limit of 12,000,000 vertices");
    vertices_ += count;
    return Numbers<float>(index, "VEC3", 3);
  });
  return entry->second;
}

std::vector<std::uint32_t> GltfBuffers::Indices(Node reference, std::size_t vertices) {
  const int index = accessors_.IndexIn(reference);
  return InGltfPart(accessors_[index], "accessor " + std::to_string(index), [&] {
    std::vector<std::uint32_t> indices = Numbers<std::uint32_t>(index, "SCALAR", 1);
    const auto bad =
        std::find_if(indices.begin(), indices.end(), [&](std::uint32_t vertex) { return vertex >= vertices; });
    if (bad != indices.end()) {
      assets::RefuseGltf("element " + std::to_string(bad - indices.begin()) + " refers to vertex " +
                         std::to_string(*bad) + ", and there are " + std::to_string(vertices));
    }
    return indices;
  });
}

}  // namespace butai::level
