#include "butai/draw/asset_name.hpp"

#include <array>
#include <bit>
#include <mutex>
#include <unordered_map>
#include <vector>

namespace butai {
namespace {

// Page p holds the 2^p texts from index 2^p on. A text never moves or changes, so reading one takes no lock.
struct NameTable {
  std::string& At(std::uint32_t index) { return pages[std::bit_width(index) - 1][index - std::bit_floor(index)]; }

  std::mutex mutex;
  std::unordered_map<std::string_view, std::uint32_t> indices;
  std::array<std::vector<std::string>, 32> pages;
};

NameTable& Names() {
  // Never destroyed, so that a name may be used by a static.
  static auto* const kTable = new NameTable;
  return *kTable;
}

}  // namespace

AssetName::AssetName(std::string_view text) {
  if (text.empty()) return;
  NameTable& table = Names();
  const std::scoped_lock lock(table.mutex);
  if (const auto found = table.indices.find(text); found != table.indices.end()) {
    index_ = found->second;
    return;
  }
  index_ = static_cast<std::uint32_t>(table.indices.size() + 1);
  if (std::has_single_bit(index_)) table.pages.at(std::countr_zero(index_)).resize(index_);
  table.At(index_) = text;
  table.indices.emplace(table.At(index_), index_);
}

std::string_view AssetName::Text() const { return index_ == 0 ? std::string_view("") : Names().At(index_); }

AssetNames::AssetNames(std::initializer_list<std::string_view> names) {
  std::string lines;
  for (const std::string_view name : names) lines.append(name) += '\n';
  lines_ = lines;
}

AssetNames AssetNames::With(std::string_view name) const {
  const std::string line = std::string(name) + '\n';
  if (Text().starts_with(line) || Text().find('\n' + line) != std::string_view::npos) return *this;
  AssetNames more;
  more.lines_ = std::string(Text()) + line;
  return more;
}

}  // namespace butai
