#pragma once

#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "butai/core/input_error.hpp"
#include "butai/math/rotation.hpp"

namespace butai::level {

/// An extra column of a table, a custom property in Tiled or Blender, or a field in LDtk.
/// A list gives one property for each item, all of one name; a class's members are named "class.member".
struct Property {
  std::string name{};
  /// As written, so "007" keeps its zeros.
  std::string text{};
  /// The parsed value, if the text is a bool, a number or a point.
  std::variant<std::monostate, bool, double, Vec3> value{};
  /// The position in the object's file.
  int line = 0;
  int column = 0;
};

/// Something placed in a level.
struct Object {
  std::string kind{};
  /// Often empty.
  std::string name{};
  /// What other objects' properties refer to it by, in Tiled, LDtk and glTF. For a grid's cell, "cell 3,4".
  std::string id{};
  /// Full extents.
  Vec3 size{1, 1, 1};
  /// The rotation about Z, then X, then Y, as written and not normalised.
  Vec3 degrees{};
  /// The position of the centre.
  Vec3 position{};
  /// The corners of a polygon or polyline, on the floor, in world space.
  std::vector<Vec3> points{};
  std::vector<Property> properties{};
  SourcePosition where{};

  [[nodiscard]] Quat Rotation() const;

  /// Null if there is none or its cell is empty. Names match in any case and spacing.
  [[nodiscard]] const Property* FindProperty(std::string_view property) const;

  /// A property that is missing, or of another type, is an InputError that names its place in the file.
  [[nodiscard]] std::string GetText(std::string_view property) const;
  [[nodiscard]] int GetInt(std::string_view property) const;
  [[nodiscard]] float GetFloat(std::string_view property) const;
  /// Takes true or false, yes or no, on or off, and 1 or 0.
  [[nodiscard]] bool GetBool(std::string_view property) const;

  /// With a fallback a property may be missing, but one of another type is still an error.
  [[nodiscard]] std::string GetText(std::string_view property, std::string_view fallback) const;
  [[nodiscard]] int GetInt(std::string_view property, int fallback) const;
  [[nodiscard]] float GetFloat(std::string_view property, float fallback) const;
  [[nodiscard]] bool GetBool(std::string_view property, bool fallback) const;

  /// Each point of an LDtk field, such as a patrol's route. Empty if the field is missing.
  [[nodiscard]] std::vector<Vec3> GetPoints(std::string_view property) const;
};

}  // namespace butai::level
