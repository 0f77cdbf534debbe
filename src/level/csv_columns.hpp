// What each column of a table of objects means.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "read_context.hpp"
#include "text/table.hpp"

namespace butai::level {

/// The numbers of an object, in BaseCross's order.
inline constexpr std::array<const char*, 9> kNumberNames{
    "size X", "size Y", "size Z", "rotation X", "rotation Y", "rotation Z", "position X", "position Y", "position Z"};

struct Columns {
  std::size_t kind = 0;
  std::optional<std::size_t> name;
  /// The column of each of kNumberNames.
  std::array<std::optional<std::size_t>, 9> numbers;
  /// For each rotation column.
  std::array<bool, 3> radians{};
  bool baseCross = false;
  /// The header's cells, which name the properties.
  std::vector<std::string> headings;
};

/// An angle that BaseCross may write by name, such as -XM_PIDIV2, in degrees.
std::optional<double> NamedAngle(std::string_view cell);

/// True for a BaseCross row that fills only the first three of its nine number cells. They are then the position.
bool HasOnlyPosition(const text::Row& row, std::size_t kindColumn);

/// Finds the header, or rows that need none, and moves to the first object. Nothing if there is no table of objects.
std::optional<Columns> FindColumns(ReadContext& context, text::Table& table);

}  // namespace butai::level
