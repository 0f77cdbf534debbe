// Runs the tool on a mesh, and looks at what it writes.
#pragma once

#include <gtest/gtest.h>
#include <stb_image.h>

#include <memory>
#include <nlohmann/json.hpp>

#include "meshes.hpp"
#include "tool.hpp"

namespace butai::test {

class MeshTool : public testing::Test {
 protected:
  using Words = std::vector<std::string>;

  std::string Write(std::string_view name, std::string_view bytes) const {
    return platform::ToUtf8(folder.Write(name, bytes));
  }
  static ToolResult Tool(Words first, const Words& more) {
    first.insert(first.end(), more.begin(), more.end());
    return RunTool(first);
  }
  static nlohmann::json JsonOf(const ToolResult& result) { return nlohmann::json::parse(result.out); }
  static void ExpectRefused(const ToolResult& result, const std::string& words) {
    EXPECT_EQ(result.status, 2) << words;
    EXPECT_EQ(result.out, "");
    EXPECT_PRED_FORMAT2(testing::IsSubstring, words, result.err);
  }

  /// A picture of DeckLevel shows 27 by 12 metres from this corner (x, z).
  static constexpr Vec2 kCorner{-11, -6};
  static constexpr int kPixelsPerMetre = 37;

  /// The rows of `png`, as 0xRRGGBB.
  [[nodiscard]] std::vector<std::vector<int>> Pixels() const {
    const std::string bytes = platform::ReadFile(png);
    int width = 0;
    int height = 0;
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()), static_cast<int>(bytes.size()), &width,
                              &height, nullptr, 3),
        stbi_image_free);
    std::vector<std::vector<int>> rows(height);
    const stbi_uc* at = pixels.get();
    for (std::vector<int>& row : rows) {
      for (int x = 0; x < width; ++x, at += 3) row.push_back(at[0] << 16 | at[1] << 8 | at[2]);
    }
    return rows;
  }

  /// The pixels from a point (x, z) of DeckLevel to one metre east of it.
  [[nodiscard]] std::vector<int> PixelsEastOf(Vec2 point) const {
    const Vec2 first = (point - kCorner) * static_cast<float>(kPixelsPerMetre);
    const std::vector<int> row = Pixels().at(static_cast<std::size_t>(first.y));
    const auto start = row.begin() + static_cast<int>(first.x);
    return {start, start + kPixelsPerMetre};
  }

  ScratchFolder folder;
  std::string deck = Write("deck.obj", DeckLevel());
  std::string png = platform::ToUtf8(folder.Path("plan.png"));
};

}  // namespace butai::test
