// What Tiled and LDtk have in common: a choice of wall layer, layers of numbers, and nested properties.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "document.hpp"
#include "read_context.hpp"

namespace butai::level {

struct Layer {
  Node node;
  std::string name;
  /// With its groups, as "group/name".
  std::string path;
  /// In pixels.
  double offsetX = 0;
  double offsetY = 0;
};

/// The candidate that the options name, else the only one, else the one called walls. Null if there are none.
const Layer* ChooseWallLayer(const ReadContext& context, std::span<const Layer> candidates, Node map);

/// A grid's width or height, refused if past the limit.
int ReadSide(Node side);

/// Fills the level's grid from a layer's numbers, one block of cells at a time. Cells outside all blocks hold 0.
class GridFiller {
 public:
  /// Makes the grid value for a number. It is called once for each different number.
  using Describe = std::function<GridValue(std::uint32_t number, const SourcePosition& where)>;

  /// Only the bits of `mask` count in each number.
  GridFiller(ReadContext& context, Describe describe, std::uint32_t mask = ~0U);

  /// The block must lie within the grid. `data` is named in errors.
  void BeginBlock(Node data, int left, int top, int width, int height);
  /// The next cell of the block, and its offset in the document.
  void Put(std::uint32_t number, std::size_t offset) {
    if (y_ == height_) FailOverfull(offset);
    number &= mask_;
    const bool known = number < small_.size() && small_[number] != kUnset;
    row_[x_] = known ? small_[number] : IndexOf(number, offset);
    if (++x_ == width_) NextRow();
  }
  /// Puts the numbers between commas in the text of the block's data.
  void PutList();
  void EndBlock() const;
  void Finish(Node layer);

 private:
  static constexpr std::uint16_t kUnset = 0xFFFF;

  std::uint16_t IndexOf(std::uint32_t number, std::size_t offset);
  void NextRow();
  [[noreturn]] void FailOverfull(std::size_t offset) const;

  ReadContext& context_;
  Grid& grid_;
  Describe describe_;
  std::uint32_t mask_;
  std::vector<std::uint16_t> small_;
  std::unordered_map<std::uint32_t, std::uint16_t> large_;
  std::size_t cellsInBlocks_ = 0;

  Node data_;
  std::uint16_t* row_ = nullptr;
  int width_ = 0;
  int height_ = 0;
  int x_ = 0;
  int y_ = 0;
};

/// Adds a property with the position of `node`.
void AddProperty(ReadContext& context, std::vector<Property>& properties, Node node, Property property);
/// Adds a JSON value as properties: none for null, one for each item of a list, and "name.member" for an object's.
void AddJsonProperty(ReadContext& context, std::vector<Property>& properties, const std::string& name, Node value);

}  // namespace butai::level
