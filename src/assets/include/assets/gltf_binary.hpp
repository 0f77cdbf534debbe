// The parts of glTF that models and levels read alike. Errors are InputErrors with no file named.
#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace butai::assets {

/// The largest number that is accepted. Its square still fits in a float.
inline constexpr double kMaxGltfNumber = 1e18;

/// The modes of a primitive that has triangles. Lower ones are points and lines.
inline constexpr int kTriangleList = 4, kTriangleStrip = 5, kTriangleFan = 6;

/// Throws InputError.
[[noreturn]] void RefuseGltf(const std::string& cause);

inline bool IsGlb(std::string_view bytes) { return bytes.starts_with("glTF"); }

struct GlbChunks {
  std::string_view json, binary;
};
GlbChunks SplitGlb(std::string_view bytes);

/// Nothing if `uri` is not a data URI of a buffer. It stops at the first character that is not base64.
std::optional<std::string> DecodeDataUri(std::string_view uri);

/// Those of `extensions` that Butai does not support.
std::vector<std::string> UnknownExtensions(std::vector<std::string> extensions);
/// Refuses a file that requires any of them.
void CheckRequiredExtensions(std::vector<std::string> required);

std::size_t CountTriangles(std::size_t corners, int mode);
/// The three of a primitive's corners that make one of its triangles.
std::array<std::size_t, 3> CornersOfTriangle(std::size_t triangle, int mode);

struct ComponentReader {
  std::size_t size;
  double (*load)(const char* at, bool normalized);
};
ComponentReader ReaderOf(int componentType);

/// Elements of `width` numbers in some bytes.
struct ElementArray {
  /// For messages.
  std::string name;
  std::string_view bytes;
  std::size_t offset, stride, count, width;
  ComponentReader reader;
  bool normalized;
  /// Whether a float that is out of range is loaded as NaN, for the caller to repair, and not refused.
  bool allowsNan = false;

  /// Call it before Load. A stride of 0 becomes the size of an element.
  void Check();

  template <class T>
  void Load(std::size_t element, T* out) const {
    for (std::size_t part = 0; part < width; ++part) {
      const double value = reader.load(bytes.data() + offset + element * stride + part * reader.size, normalized);
      const bool fits = std::is_integral_v<T> ? value >= 0 && value <= 4294967295.0 : std::abs(value) < kMaxGltfNumber;
      if (!fits && !(allowsNan && std::is_floating_point_v<T>)) RefuseElement(element);
      out[part] = fits ? static_cast<T>(value) : std::numeric_limits<T>::quiet_NaN();
    }
  }

  [[noreturn]] void RefuseElement(std::size_t element) const;
};

/// Writes the elements of a sparse accessor over those in `numbers`.
template <class T>
void ApplySparse(const ElementArray& indices, const ElementArray& values, std::vector<T>& numbers) {
  const std::size_t count = numbers.size() / values.width;
  if (values.count > count) RefuseGltf(values.name + " replaces more elements than it has");
  for (std::size_t i = 0; i < values.count; ++i) {
    std::size_t element = 0;
    indices.Load(i, &element);
    if (element >= count) RefuseGltf(values.name + " replaces an element that it doesn't have");
    values.Load(i, &numbers[element * values.width]);
  }
}

}  // namespace butai::assets
