#include "butai/level/object.hpp"

#include <cmath>
#include <limits>

#include "butai/math/scalar.hpp"
#include "read_context.hpp"
#include "text/strings.hpp"

namespace butai::level {
namespace {

[[noreturn]] void RefuseProperty(const Object& object, const Property& property, const std::string& wanted) {
  throw InputError({object.where.file, property.line, property.column},
                   "the property " + text::Quote(property.name) + " of this " + LabelOf(object) + " is " +
                       text::Quote(property.text) + ", but must be " + wanted);
}

const Property& RequiredProperty(const Object& object, std::string_view name) {
  if (const Property* property = object.FindProperty(name)) return *property;
  std::vector<std::string> names;
  names.reserve(object.properties.size());
  for (const Property& property : object.properties) names.push_back(property.name);
  throw InputError(object.where, "this " + LabelOf(object) + " needs a value for the property " + text::Quote(name) +
                                     text::DidYouMean(name, names));
}

}  // namespace

Quat Object::Rotation() const { return Euler({Radians(degrees.x), Radians(degrees.y), Radians(degrees.z)}); }

const Property* Object::FindProperty(std::string_view property) const {
  for (const Property& candidate : properties) {
    if (candidate.name == property) return &candidate;
  }
  const std::string folded = text::Fold(property);
  for (const Property& candidate : properties) {
    if (text::Fold(candidate.name) == folded) return &candidate;
  }
  return nullptr;
}

std::string Object::GetText(std::string_view property) const { return RequiredProperty(*this, property).text; }

int Object::GetInt(std::string_view property) const {
  const Property& found = RequiredProperty(*this, property);
  const double* number = std::get_if<double>(&found.value);
  if (number == nullptr || std::floor(*number) != *number) RefuseProperty(*this, found, "a whole number");
  if (std::abs(*number) > std::numeric_limits<int>::max()) RefuseProperty(*this, found, "within 2147483647 of zero");
  return static_cast<int>(*number);
}

float Object::GetFloat(std::string_view property) const {
  const Property& found = RequiredProperty(*this, property);
  const double* number = std::get_if<double>(&found.value);
  if (number == nullptr) RefuseProperty(*this, found, "a number");
  if (std::abs(*number) > std::numeric_limits<float>::max()) RefuseProperty(*this, found, "within 3e38 of zero");
  return static_cast<float>(*number);
}

bool Object::GetBool(std::string_view property) const {
  const Property& found = RequiredProperty(*this, property);
  if (const bool* truth = std::get_if<bool>(&found.value)) return *truth;
  const double* number = std::get_if<double>(&found.value);
  if (number != nullptr && (*number == 0 || *number == 1)) return *number == 1;
  const std::string word = text::Fold(found.text);
  if (word == "true" || word == "yes" || word == "on") return true;
  if (word == "false" || word == "no" || word == "off") return false;
  RefuseProperty(*this, found, "true or false");
}

std::string Object::GetText(std::string_view property, std::string_view fallback) const {
  return FindProperty(property) != nullptr ? GetText(property) : std::string(fallback);
}

int Object::GetInt(std::string_view property, int fallback) const {
  return FindProperty(property) != nullptr ? GetInt(property) : fallback;
}

float Object::GetFloat(std::string_view property, float fallback) const {
  return FindProperty(property) != nullptr ? GetFloat(property) : fallback;
}

bool Object::GetBool(std::string_view property, bool fallback) const {
  return FindProperty(property) != nullptr ? GetBool(property) : fallback;
}

std::vector<Vec3> Object::GetPoints(std::string_view property) const {
  std::vector<Vec3> found;
  const Property* first = FindProperty(property);
  for (const Property& item : properties) {
    if (first == nullptr || item.name != first->name) continue;
    const Vec3* point = std::get_if<Vec3>(&item.value);
    if (point == nullptr) RefuseProperty(*this, item, "a point");
    found.push_back(*point);
  }
  return found;
}

}  // namespace butai::level
