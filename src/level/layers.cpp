#include "layers.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "platform/files.hpp"
#include "text/numbers.hpp"
#include "text/strings.hpp"

namespace butai::level {

const Layer* ChooseWallLayer(const ReadContext& context, std::span<const Layer> candidates, Node map) {
  const std::string& wanted = context.options.layer;
  if (wanted.empty() && candidates.size() <= 1) return candidates.empty() ? nullptr : candidates.data();

  std::vector<const Layer*> matches;
  const auto tryRule = [&](const auto& rule) {
    if (!matches.empty()) return;
    for (const Layer& layer : candidates) {
      if (rule(layer)) matches.push_back(&layer);
    }
  };
  if (wanted.empty()) {
    tryRule([](const Layer& layer) {
      const std::string name = text::Fold(layer.name);
      return name == "walls" || name == "collision" || name == "collisions";
    });
  } else {
    tryRule([&](const Layer& layer) { return layer.path == wanted; });
    tryRule([&](const Layer& layer) { return layer.name == wanted; });
    tryRule([&](const Layer& layer) { return text::EqualsIgnoringCase(layer.name, wanted); });
  }
  if (matches.size() == 1) return matches[0];

  std::vector<std::string> paths;
  for (const Layer& layer : candidates) paths.push_back(layer.path);
  const std::string list =
      paths.empty() ? "there are no layers of cells" : "the layers of cells are " + text::QuoteList(paths);
  if (!matches.empty())
    matches[1]->node.Fail("more than one layer could be the walls: rename one, or choose with --layer; " + list);
  if (wanted.empty()) map.Fail("which layer holds the walls? Call it Walls, or choose with --layer; " + list);
  map.Fail("there is no layer " + text::Quote(wanted) + text::DidYouMean(wanted, paths) + "; " + list);
}

int ReadSide(Node side) {
  if (text::ParseNumber(side.Text()) > kMaxSide) side.Refuse("past the limit of 8,192 cells a side");
  return static_cast<int>(side.Integer(1, kMaxSide));
}

GridFiller::GridFiller(ReadContext& context, Describe describe, std::uint32_t mask)
    : context_(context),
      grid_(*context.level.grid),
      describe_(std::move(describe)),
      mask_(mask),
      small_(8192, kUnset) {}

void GridFiller::BeginBlock(Node data, int left, int top, int width, int height) {
  const std::size_t cells = static_cast<std::size_t>(width) * height;
  if (cellsInBlocks_ == 0) grid_.cells.assign(static_cast<std::size_t>(grid_.width) * grid_.height, kUnset);
  cellsInBlocks_ += cells;
  if (cellsInBlocks_ * sizeof(std::uint32_t) > platform::kMaxFileBytes)
    data.Fail("the layer unpacks to more than the limit of 256 MB");
  data_ = data;
  row_ = &grid_.cells[static_cast<std::size_t>(top) * grid_.width + left];
  width_ = width;
  height_ = height;
  x_ = 0;
  y_ = 0;
}

void GridFiller::NextRow() {
  x_ = 0;
  if (++y_ < height_) row_ += grid_.width;
}

std::uint16_t GridFiller::IndexOf(std::uint32_t number, std::size_t offset) {
  std::uint16_t& index = number < small_.size() ? small_[number] : large_.try_emplace(number, kUnset).first->second;
  if (index == kUnset) index = context_.AddValue(describe_(number, SourcePosition(data_.Owner().At(offset))));
  return index;
}

// Plain digits are read in place, because a layer may have 67 million of them. All else goes to ParseInteger.
void GridFiller::PutList() {
  const std::string_view list = data_.Text();
  const std::size_t base = data_.Owner().TextOffset(data_);
  const auto skipSpace = [&](std::size_t at) {
    while (at < list.size() && (list[at] == ' ' || list[at] == '\n' || list[at] == '\t')) ++at;
    return at;
  };
  for (std::size_t at = skipSpace(0); at < list.size(); at = skipSpace(at + 1)) {
    const std::size_t start = at;
    std::int64_t number = 0;
    for (; at < list.size() && text::IsDigit(list[at]) && at - start < 11; ++at)
      number = 10 * number + (list[at] - '0');
    const bool hasDigits = at > start;
    at = skipSpace(at);
    if (!hasDigits || (at < list.size() && list[at] != ',')) {
      at = std::min(list.find(',', at), list.size());
      number = text::ParseInteger(list.substr(start, at - start)).value_or(-1);
    }
    if (number < 0 || number > std::numeric_limits<std::uint32_t>::max()) {
      throw InputError(data_.Owner().At(base + start), "the cell holds " +
                                                           text::Quote(text::Trim(list.substr(start, at - start))) +
                                                           ", but must be a whole number from 0 to 4294967295");
    }
    Put(static_cast<std::uint32_t>(number), base + start);
  }
}

void GridFiller::FailOverfull(std::size_t offset) const {
  throw InputError(data_.Owner().At(offset), "the layer's data goes on past the limit set by its size, " +
                                                 std::to_string(width_) + " x " + std::to_string(height_) + " cells");
}

void GridFiller::EndBlock() const {
  if (y_ == height_) return;
  data_.Fail("the layer's data ends after " + std::to_string(y_ * width_ + x_) + " of its " + std::to_string(width_) +
             " x " + std::to_string(height_) + " cells");
}

void GridFiller::Finish(Node layer) {
  data_ = layer;
  grid_.cells.resize(static_cast<std::size_t>(grid_.width) * grid_.height, kUnset);
  const auto gap = std::find(grid_.cells.begin(), grid_.cells.end(), kUnset);
  if (gap != grid_.cells.end()) std::replace(gap, grid_.cells.end(), kUnset, IndexOf(0, layer.Owner().Offset(layer)));
}

void AddProperty(ReadContext& context, std::vector<Property>& properties, Node node, Property property) {
  const SourcePosition& where = node.Owner().At(node.Owner().Offset(node));
  context.CountBytes(property, where);
  property.line = where.line;
  property.column = where.column;
  properties.push_back(std::move(property));
}

void AddJsonProperty(ReadContext& context, std::vector<Property>& properties, const std::string& name, Node value) {
  if (!value) return;
  if (value.Type() == NodeType::Array || value.Type() == NodeType::Object) {
    for (const Node child : value.Children()) {
      AddJsonProperty(context, properties,
                      value.Type() == NodeType::Array ? name : name + '.' + std::string(child.Name()), child);
    }
    return;
  }
  Property property{.name = name, .text = std::string(value.Text())};
  if (value.Type() == NodeType::Bool) {
    property.value = value.Flag();
  } else if (const std::optional<double> number = text::ParseNumber(property.text)) {
    property.value = *number;
  }
  AddProperty(context, properties, value, std::move(property));
}

}  // namespace butai::level
