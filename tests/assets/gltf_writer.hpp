// Writes small glTF files and images for tests.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "platform/files.hpp"
#include "support/paths.hpp"

namespace butai::test {

inline std::string Word(std::size_t value, bool bigEndian = false) {
  std::string bytes;
  for (int i = 0; i < 4; ++i) bytes += static_cast<char>(value >> (8 * (bigEndian ? 3 - i : i)));
  return bytes;
}

/// Pixels are 0xRRGGBBAA, row by row from the top. They are stored without compression.
inline std::string Png(std::size_t width, const std::vector<std::uint32_t>& pixels) {
  const auto chunk = [](const std::string& body) {
    std::uint32_t crc = ~0U;
    for (const char byte : body) {
      crc ^= static_cast<unsigned char>(byte);
      for (int bit = 0; bit < 8; ++bit) crc = crc >> 1 ^ ((crc & 1) != 0 ? 0xEDB88320 : 0);
    }
    return Word(body.size() - 4, true) + body + Word(~crc, true);
  };
  std::string rows;
  for (std::size_t i = 0; i < pixels.size(); ++i)
    rows.append(i % width == 0 ? 1 : 0, '\0').append(Word(pixels[i], true));
  std::uint32_t low = 1, high = 0;
  for (const char byte : rows) {
    low = (low + static_cast<unsigned char>(byte)) % 65521;
    high = (high + low) % 65521;
  }
  return "\x89PNG\r\n\x1A\n" +
         chunk("IHDR" + Word(width, true) + Word(pixels.size() / width, true) + std::string("\x08\x06\0\0\0", 5)) +
         chunk("IDAT\x78\x01\x01" + Word(rows.size() | ~rows.size() << 16) + rows + Word(high << 16 | low, true)) +
         chunk("IEND");
}

inline std::string DataUri(const std::string& type, const std::string& bytes) {
  constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string uri = "data:" + type + ";base64,";
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    std::uint32_t group = 0;
    for (std::size_t i = at; i < at + 3; ++i)
      group = group << 8 | (i < bytes.size() ? static_cast<unsigned char>(bytes[i]) : 0);
    for (std::size_t i = 0; i < 4; ++i) uri += at + i <= bytes.size() ? kDigits[group >> (18 - 6 * i) & 63] : '=';
  }
  return uri;
}

/// Views and accessors are numbered in the order of adding. In JSON, ' stands for a double quote.
struct GltfWriter {
  template <class T>
  int View(const std::vector<T>& numbers, const std::string& more = "") {
    const std::size_t size = numbers.size() * sizeof(T);
    views += std::string(viewCount > 0 ? "," : "") + "{'buffer':0,'byteOffset':" + std::to_string(buffer.size()) +
             ",'byteLength':" + std::to_string(size) + more + "}";
    buffer.append(reinterpret_cast<const char*>(numbers.data()), size).append((4 - size % 4) % 4, '\0');
    return viewCount++;
  }
  void Accessor(const std::string& fields) { accessors += (accessors.empty() ? "{" : ",{") + fields + "}"; }
  /// A view, and an accessor of it.
  template <class T = float>
  void Add(std::size_t width, const std::vector<T>& numbers, const std::string& more = "") {
    const int whole = sizeof(T) == 4 ? 5125 : 5118 + 2 * static_cast<int>(sizeof(T)) + (std::is_signed_v<T> ? 0 : 1);
    const std::string type = width == 1 ? "SCALAR" : width == 16 ? "MAT4" : "VEC" + std::to_string(width);
    Accessor("'bufferView':" + std::to_string(View(numbers)) + ",'type':'" + type +
             "','componentType':" + std::to_string(std::is_same_v<T, float> ? 5126 : whole) +
             ",'count':" + std::to_string(numbers.size() / width) + more);
  }

  [[nodiscard]] std::string Json(const std::string& uri) const {
    std::string json = "{'asset':{'version':'2.0'},'buffers':[{" + (uri.empty() ? "" : "'uri':'" + uri + "',") +
                       "'byteLength':" + std::to_string(buffer.size()) + "}],'bufferViews':[" + views +
                       "],'accessors':[" + accessors + "]," + rest + "}";
    std::replace(json.begin(), json.end(), '\'', '"');
    return json;
  }
  [[nodiscard]] std::string Gltf() const { return Json(DataUri("application/octet-stream", buffer)); }
  [[nodiscard]] std::string Glb() const {
    std::string json = Json("");
    json.append((4 - json.size() % 4) % 4, ' ');
    return "glTF" + Word(2) + Word(28 + json.size() + buffer.size()) + Word(json.size()) + "JSON" + json +
           Word(buffer.size()) + std::string("BIN\0", 4) + buffer;
  }
  /// Returns the path.
  [[nodiscard]] std::string Save(const ScratchFolder& folder, std::string_view name = "model.glb") const {
    return platform::ToUtf8(folder.Write(name, Glb()));
  }
  /// Replaces the first `from` in `rest`.
  [[nodiscard]] GltfWriter With(const std::string& from, const std::string& to) const {
    GltfWriter changed = *this;
    changed.rest.replace(rest.find(from), from.size(), to);
    return changed;
  }

  std::string buffer, views, accessors, rest;
  int viewCount = 0;
};

/// A square from (-1, -1) to (1, 1) that faces +Z, with an upright texture and no normals. It uses accessors 0 to 2.
inline GltfWriter Square(const std::string& material = "", const std::string& more = "") {
  GltfWriter file;
  file.Add(3, {-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0});
  file.Add(2, {0, 1, 1, 1, 1, 0, 0, 0});
  file.Add<std::uint16_t>(1, {0, 1, 2, 0, 2, 3});
  file.rest = "'nodes':[{'name':'Square','mesh':0}],'materials':[{" + material +
              "}],'meshes':[{'primitives':[{'attributes':{'POSITION':0,'TEXCOORD_0':1},'indices':2,'material':0}]}]" +
              more;
  return file;
}

/// A red strip 0.6 wide that stands on the origin and faces +Z, with an Elbow at height 1 and a Hand at 2.
/// In one second, the clip Bend turns the elbow by a right angle toward -X, and Slide moves the Root by 10 along X.
inline GltfWriter Arm() {
  GltfWriter file;
  file.Add(3, {-0.3f, 0, 0, 0.3f, 0, 0, -0.3f, 1, 0, 0.3f, 1, 0, -0.3f, 2, 0, 0.3f, 2, 0});
  file.Add<std::uint8_t>(4, {0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0});
  file.Add(4, {1, 0, 0, 0, 1, 0, 0, 0, 0.5f, 0.5f, 0, 0, 0.5f, 0.5f, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0});
  file.Add(16, {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1});
  file.Add(1, {0, 1});
  file.Add(4, {0, 0, 0, 1, 0, 0, 0.70710678f, 0.70710678f});
  file.Add(3, {0, 0, 0, 10, 0, 0});
  // Children come before their parents, and the mesh's own place must be ignored.
  file.rest = R"('scenes':[{'nodes':[2,3]}],
    'nodes':[{'name':'Hand','translation':[0,1,0]},{'name':'Elbow','translation':[0,1,0],'children':[0]},
             {'name':'Root','children':[1]},{'name':'Skin','mesh':0,'skin':0,'translation':[50,0,0]}],
    'skins':[{'joints':[2,1],'inverseBindMatrices':3}],
    'materials':[{'pbrMetallicRoughness':{'baseColorFactor':[1,0,0,1]},'doubleSided':true,'extensions':{'KHR_materials_unlit':{}}}],
    'meshes':[{'primitives':[{'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2},'mode':5,'material':0}]}],
    'animations':[
      {'name':'Bend','samplers':[{'input':4,'output':5}],'channels':[{'sampler':0,'target':{'node':1,'path':'rotation'}}]},
      {'name':'Slide','samplers':[{'input':4,'output':6}],'channels':[{'sampler':0,'target':{'node':2,'path':'translation'}}]}])";
  return file;
}

}  // namespace butai::test
