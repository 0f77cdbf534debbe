// Models whose materials are blended, and whose triangles come in no useful order.
#include <nlohmann/json.hpp>

#include "assets/gltf_writer.hpp"
#include "render/pictures.hpp"

namespace butai::render {
namespace {

class BlendPictures : public Pictures {
 protected:
  struct Sheet {
    float z;
    Color color;
  };

  // Unlit squares in one primitive, with their alpha in the vertex colours.
  std::string Stack(const std::vector<Sheet>& sheets) {
    std::vector<float> positions, colors;
    for (const auto& [z, color] : sheets) {
      positions.insert(positions.end(), {-1, -1, z, 1, -1, z, 1, 1, z, -1, -1, z, 1, 1, z, -1, 1, z});
      for (int corner = 0; corner < 6; ++corner) colors.insert(colors.end(), {color.r, color.g, color.b, color.a});
    }
    test::GltfWriter file;
    file.Add(3, positions);
    file.Add(4, colors);
    file.rest =
        R"('nodes':[{'mesh':0}],'meshes':[{'primitives':[{'attributes':{'POSITION':0,'COLOR_0':1},'material':0}]}],
      'materials':[{'alphaMode':'BLEND','doubleSided':true,'extensions':{'KHR_materials_unlit':{}}}])";
    return file.Save(folder, std::to_string(++files) + ".glb");
  }
  void Reset() {
    list.Clear();
    list.camera = {{0, 0, 7}, {0, 0, 0}};
    list.environment.fogDistance = 0;
    AddBox({0, 0, -5}, {40, 40, 1}, {.color = colors::kBlack, .glow = 1, .castsShadow = false});
  }
  // Within the squares, so that one pixel that is drawn twice or not at all shows.
  [[nodiscard]] bool MiddleShows(Color color) const {
    for (int i = 0; i < 900; ++i) {
      if (!Shows(Vec3(i % 30 - 15, i / 30 - 15, 0) * 0.02f, color)) return false;
    }
    return true;
  }

  test::ScratchFolder folder;
  int files = 0;
};

TEST_F(BlendPictures, TwoLayersBlendInOrderFromEitherSide) {
  const std::string file = Stack({{0.1f, {1, 0, 0, 0.8f}}, {-0.1f, {0, 1, 0, 0.6f}}});
  for (const Quality& quality : {kLowQuality, Quality{.shadowMapSize = 64}, Quality{1, 64, false, 200 * 100}}) {
    window.reset();
    for (const float angle : {0.0f, 0.9f, kPi, kPi - 0.9f}) {
      Reset();
      list.AddModel(file, {0, 0, 0}, Yaw(angle));
      Draw(quality);
      EXPECT_TRUE(MiddleShows(angle < 1 ? Color{0.8f, 0.12f, 0} : Color{0.32f, 0.6f, 0})) << angle;
    }
  }
}

TEST_F(BlendPictures, AnOpaqueLayerHidesAllBehindItAndAClearOneChangesNothing) {
  std::vector<Sheet> sheets{{-0.2f, {1, 1, 1, 0.5f}}, {-0.1f, kPureRed},       {0, kPureBlue},
                            {0.1f, {0, 1, 0, 0.5f}},  {0.2f, {1, 0, 0, 0.5f}}, {0.3f, {1, 1, 1, 0}}};
  for (int order = 0; order < 12; ++order) {
    std::rotate(sheets.begin(), sheets.begin() + 1, sheets.end());
    if (order == 6) std::reverse(sheets.begin(), sheets.end());
    Reset();
    list.AddModel(Stack(sheets), {0, 0, 0});
    Draw();
    EXPECT_TRUE(MiddleShows({0.5f, 0.25f, 0.25f})) << order;
  }
}

TEST_F(BlendPictures, ATranslucentShapeShowsInFrontOfTheOpaquePartOfABlendedMaterial) {
  Reset();
  list.AddModel(Stack({{0, kPureRed}, {-1, {0, 0, 1, 0.5f}}}), {0, 0, 0});
  AddBox({0, 0, 1}, {2, 2, 0.1f}, {.color = kPureGreen.WithAlpha(0.5f), .glow = 1});
  Draw();
  EXPECT_TRUE(MiddleShows({0.5f, 0.5f, 0}));
}

TEST_F(BlendPictures, AModelBehindWindowsOfOtherFilesKeepsItsOrderAndNoneIsLost) {
  for (const int windows : {1, 3}) {
    Reset();
    list.AddModel(Stack({{0.1f, {1, 0, 0, 0.8f}}, {-0.1f, {0, 1, 0, 0.6f}}}), {0, 0, 0});
    for (int i = 1; i <= windows; ++i) list.AddModel(Stack({{0, {0, 0, 1, 0.2f}}}), Vec3(0, 0, 0.5 * i));
    for (int i = 0; i < 4; ++i) list.AddModel(Stack({{0, {1, 1, 1, 0.5f}}}), Vec3(4, 0, -1 - 0.1 * i));
    Draw();
    const float through = std::pow(0.8f, static_cast<float>(windows));
    EXPECT_TRUE(MiddleShows({0.8f * through, 0.12f * through, 1 - through})) << windows;
    EXPECT_TRUE(Shows({4, 0, -1}, {0.9375f, 0.9375f, 0.9375f}));
  }
}

TEST_F(BlendPictures, AFadedOneShowsItsOutsideOnly) {
  Reset();
  list.AddModel(Stack({{0.2f, {0, 0, 1, 0.5f}}, {0.1f, kPureRed}, {0, kPureGreen}}), {0, 0, 0}, kNoRotation, 1,
                {.color = {1, 1, 1, 0.5f}});
  Draw();
  EXPECT_TRUE(MiddleShows({0.375f, 0, 0.25f}));
}

TEST_F(BlendPictures, DrawCallsDoNotGrowWithTheNumberOfThem) {
  const std::string file = Stack({{0.1f, {1, 0, 0, 0.8f}}, {-0.1f, kPureGreen}});
  std::vector<int> calls;
  for (const int count : {1, 30}) {
    Reset();
    for (int i = 0; i < count; ++i) list.AddModel(file, Vec3(0.01 * i, 0, 0));
    Draw();
    calls.push_back(window->GetRenderer().LastFrame().drawCalls);
  }
  EXPECT_EQ(calls[0], calls[1]);
}

// With every material blended and double-sided, as Blender's FBX import leaves a character.
std::string AsBlended(const std::string& glb, float alpha) {
  std::size_t length = 0;
  for (int i = 15; i >= 12; --i) length = length << 8 | static_cast<unsigned char>(glb[i]);
  nlohmann::json json = nlohmann::json::parse(glb.substr(20, length));
  for (nlohmann::json& material : json["materials"]) {
    material.update({{"alphaMode", "BLEND"}, {"doubleSided", true}});
    material["pbrMetallicRoughness"]["baseColorFactor"] = {1, 1, 1, alpha};
  }
  std::string text = json.dump();
  text.append((4 - text.size() % 4) % 4, ' ');
  return glb.substr(0, 8) + test::Word(glb.size() - length + text.size()) + test::Word(text.size()) + "JSON" + text +
         glb.substr(20 + length);
}

TEST_F(BlendPictures, TheKnightLooksAsItDoesWhenOpaque) {
  SKIP_WITHOUT_DATA("models/Knight.glb");
  const std::string original = platform::ToUtf8(test::DataPath("models/Knight.glb"));
  const auto show = [&](const std::string& file, float angle) {
    Reset();
    list.AddModel(file, {0, -2.3f, 0}, Yaw(angle), 2, {}, std::array{ClipTime{"Running_A", 1, 0.2}});
    Draw();
    return picture;
  };
  const std::string bytes = platform::ReadFile(original);
  const std::string blended = platform::ToUtf8(folder.Write("blended.glb", AsBlended(bytes, 1)));
  const std::string translucent = platform::ToUtf8(folder.Write("translucent.glb", AsBlended(bytes, 0.95f)));
  for (const float angle : {0.0f, 2.0f, 4.0f}) {
    const Image wanted = show(original, angle);
    EXPECT_EQ(LargestDifference(show(blended, angle), wanted), 0);
    // A twentieth of what is behind shows through. Where two surfaces cross, either may count as the nearest.
    EXPECT_GT(CountDifferences(show(translucent, angle), wanted, 2), 2000);
    EXPECT_LT(CountDifferences(picture, wanted, 14), 200);
  }
}

}  // namespace
}  // namespace butai::render
