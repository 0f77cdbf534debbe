#include "assets/gltf_writer.hpp"
#include "assets/library.hpp"
#include "butai/math/random.hpp"
#include "render/model_batches.hpp"
#include "render/pictures.hpp"

namespace butai::render {
namespace {

constexpr Color kBackdrop{0, 0, 1};

class ModelPictures : public Pictures {
 protected:
  void Reset() {
    list.Clear();
    list.camera = {{0, 0, 7}, {0, 0, 0}};
    list.environment.fogDistance = 0;
    AddBox({0, 0, -3}, {40, 40, 1}, {.color = kBackdrop, .glow = 1, .castsShadow = false});
  }
  void Show(const test::GltfWriter& file, const ModelStyle& style = {}, Quat rotation = kNoRotation) {
    Reset();
    list.AddModel(file.Save(folder, std::to_string(++files) + ".glb"), {0, 0, 0}, rotation, 1, style);
    Draw();
  }
  // Red and green above, and white and clear below.
  static test::GltfWriter Quarters(const std::string& material) {
    const std::string image =
        test::DataUri("image/png", test::Png(2, {0xFF0000FF, 0x00FF00FF, 0xFFFFFFFF, 0xFF000040}));
    return test::Square(
        material,
        ",'textures':[{'source':0,'sampler':0}],'samplers':[{'magFilter':9728}],'images':[{'uri':'" + image + "'}]");
  }

  static constexpr const char* kUnlit = "'extensions':{'KHR_materials_unlit':{}}";
  test::ScratchFolder folder;
  int files = 0;
};

TEST_F(ModelPictures, TexturesAreUprightAndAlphaModesDiffer) {
  for (const auto& [mode, faint] :
       {std::pair("OPAQUE", kPureRed), std::pair("MASK", kBackdrop), std::pair("BLEND", Color{0.25f, 0, 0.75f})}) {
    Show(Quarters(std::string(kUnlit) + ",'pbrMetallicRoughness':{'baseColorTexture':{'index':0}},'alphaMode':'" +
                  mode + "'"));
    EXPECT_TRUE(Shows({-0.5f, 0.5f, 0}, kPureRed) && Shows({0.5f, 0.5f, 0}, kPureGreen)) << mode;
    EXPECT_TRUE(Shows({0.5f, -0.5f, 0}, faint)) << mode;
  }
}

TEST_F(ModelPictures, AReplacedModelAndItsMirroredSectionShowTheNewImage) {
  const AssetName mirrored = assets::NameSection({.file = "reloaded.glb", .transform = {.x = {-0.5f, 0, 0}}});
  for (const auto& [pixel, color] :
       {std::pair(0xFF0000FFU, kPureRed), {0x00FF00FFU, kPureGreen}, {0xFF0000FFU, kPureRed}}) {
    const test::GltfWriter file = test::Square(
        std::string(kUnlit) + ",'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}",
        ",'textures':[{'source':0}],'images':[{'uri':'" + test::DataUri("image/png", test::Png(1, {pixel})) + "'}]");
    assets::SetModelSource("reloaded.glb",
                           std::make_shared<const assets::ModelSource>(assets::ModelSource{file.Glb()}));
    Reset();
    list.AddModel("reloaded.glb", {-2, 0, 0}, kNoRotation, 1, {});
    list.AddModel(mirrored, {2, 0, 0}, kNoRotation, 1, {});
    Draw();
    EXPECT_TRUE(Shows({-2, 0, 0}, color));
    EXPECT_TRUE(Shows({2, 0, 0}, color));
    EXPECT_TRUE(Shows({2.8f, 0, 0}, kBackdrop));
  }
}

TEST_F(ModelPictures, OnlyADoubleSidedSurfaceShowsItsBackAndItIsLitAsAFront) {
  list.environment.sunDirection = {0, -1, -1};
  Show(test::Square());
  const Rgba front = At({0, 0, 0});
  EXPECT_GT(front.r, 200);
  Show(test::Square(), {}, Yaw(kPi));
  EXPECT_TRUE(Shows({0, 0, 0}, kBackdrop));
  Show(test::Square("'doubleSided':true"), {}, Yaw(kPi));
  EXPECT_NEAR(At({0, 0, 0}).r, front.r, 2);
  Show(test::Square().With("'mesh':0", "'mesh':0,'scale':[-1,1,1]"));
  EXPECT_NEAR(At({0, 0, 0}).r, front.r, 2) << "mirrored";
}

TEST_F(ModelPictures, EmissiveShinesInTheDark) {
  list.environment.sunColor = list.environment.ambient = colors::kBlack;
  Show(Quarters("'emissiveFactor':[0,1,1],'emissiveTexture':{'index':0}"));
  EXPECT_TRUE(Shows({-0.5f, 0.5f, 0}, colors::kBlack));
  EXPECT_TRUE(Shows({0.5f, 0.5f, 0}, {0, 0.92f, 0}));
}

TEST_F(ModelPictures, AnEmissiveTextureFollowsItsOwnUvs) {
  list.environment.sunColor = list.environment.ambient = colors::kBlack;
  test::GltfWriter file = Quarters(
      "'pbrMetallicRoughness':{'baseColorTexture':{'index':0}},'alphaMode':'MASK','emissiveFactor':[1,1,1],"
      "'emissiveTexture':{'index':0,'texCoord':1,'extensions':{'KHR_texture_transform':{'scale':[1,0.4]}}}");
  file.Add(2, {1, 1, 0, 1, 0, 0, 1, 0});
  Show(file.With("'POSITION'", "'TEXCOORD_1':3,'POSITION'"));
  EXPECT_TRUE(Shows({-0.5f, -0.5f, 0}, {0, 0.92f, 0})) << "the upper half of the image, mirrored";
  EXPECT_TRUE(Shows({0.5f, 0.5f, 0}, {0.92f, 0, 0}));
  EXPECT_TRUE(Shows({0.5f, -0.5f, 0}, kBackdrop)) << "the base texture keeps the first set";
}

TEST_F(ModelPictures, AFlashCoversAnyColourAndTakesNoDrawCall) {
  constexpr Color kPurple{1, 0, 1};
  const std::string square = test::Square().Save(folder);
  std::vector<int> calls;
  for (const float amount : {0.0f, 0.5f, 1.0f}) {
    const Color flash = kPureGreen.WithAlpha(amount), wanted = Lerp(kPurple, kPureGreen, amount);
    Reset();
    list.AddModel(square, {-2, 1, 0}, kNoRotation, 0.5f, {.color = kPurple, .glow = 1, .flash = flash});
    list.AddModel(square, {0, 1, 0}, kNoRotation, 0.5f, {.color = kPurple, .flash = flash});
    list.AddModel(square, {2, 1, 0}, kNoRotation, 0.5f, {.color = kPurple, .glow = 1});
    AddBox({-2, -1, 0}, Vec3(1), {.color = kPurple, .glow = 1, .flash = flash});
    AddBox({0, -1, 0}, Vec3(1), {.color = kPurple, .texture = Texture::Bricks, .flash = flash});
    AddBox({2, -1, 0}, Vec3(1), {.color = kPurple, .glow = 1});
    Draw();
    for (const float y : {1.0f, -1.0f}) {
      EXPECT_TRUE(Shows({-2, y, 0}, wanted)) << amount << ' ' << y;
      EXPECT_EQ(Shows({0, y, 0}, kPureGreen), amount == 1) << amount << ' ' << y;
      EXPECT_TRUE(Shows({2, y, 0}, kPurple)) << amount << ' ' << y;
    }
    calls.push_back(window->GetRenderer().LastFrame().drawCalls);
  }
  EXPECT_EQ(calls, std::vector(3, calls[0]));
}

TEST_F(ModelPictures, AFlashLeavesHolesAndTranslucencyAsTheyAre) {
  const std::string textured = "'pbrMetallicRoughness':{'baseColorTexture':{'index':0}},'alphaMode':";
  Show(Quarters(textured + "'MASK'"), {.flash = kPureGreen});
  EXPECT_TRUE(Shows({-0.5f, 0.5f, 0}, kPureGreen) && Shows({0.5f, -0.5f, 0}, kBackdrop));
  Show(Quarters(textured + "'BLEND'"), {.flash = kPureGreen});
  EXPECT_TRUE(Shows({0.5f, -0.5f, 0}, {0, 0.25f, 0.75f}));
  Reset();
  AddBox({0, 0, 0}, Vec3(1), {.color = kPureRed.WithAlpha(0.5f), .flash = kPureGreen});
  Draw();
  EXPECT_TRUE(Shows({0, 0, 0}, {0, 0.5f, 0.5f}));
}

TEST_F(ModelPictures, AStyleTintsGlowsFadesAndHides) {
  const test::GltfWriter yellow =
      test::Square(std::string(kUnlit) + ",'pbrMetallicRoughness':{'baseColorFactor':[1,1,0,1]}");
  Show(yellow, {.color = {0, 1, 1}});
  EXPECT_TRUE(Shows({0, 0, 0}, kPureGreen));
  Show(yellow, {.glow = 1});
  EXPECT_TRUE(Shows({0, 0, 0}, colors::kWhite));
  Show(yellow.With("'nodes':[", "'nodes':[{'mesh':0,'translation':[0,0,-1]},"), {.color = {1, 1, 1, 0.5f}});
  EXPECT_TRUE(Shows({0, 0, 0}, {0.5f, 0.5f, 0.5f})) << "the layer behind doesn't show through";
  Show(yellow, {.hidden = {"Square"}});
  EXPECT_TRUE(Shows({0, 0, 0}, kBackdrop));
}

TEST_F(ModelPictures, AMissingModelIsAChequeredBoxAtAnyScale) {
  Reset();
  list.AddModel(platform::ToUtf8(folder.Path("gone.glb")), {0, 0, 0}, kNoRotation, 0.01f);
  Draw();
  const Rgba a = At({-0.125f, 0.125f, 0.5f}), b = At({0.125f, 0.125f, 0.5f});
  EXPECT_GT(std::abs(a.r - b.r), 120);
  EXPECT_LT(a.g + b.g, 40);
}

TEST_F(ModelPictures, EachCharacterAndItsShadowFollowItsOwnPose) {
  const std::string arm = test::Arm().Save(folder);
  list.camera = {{0, 5, 7}, {0, 0, 1}};
  list.environment.sunDirection = {0, -1, 1};
  AddBox({0, -0.5f, 0}, {40, 1, 40});
  list.AddModel(arm, {-2, 0, 0});
  list.AddModel(arm, {2, 0, 0}, kNoRotation, 1, {}, std::array{ClipTime{"Bend", 1, 1, false}});
  Draw();
  const float lit = At({0, 0, 3}).g;
  for (const auto& [point, isThere] : {std::pair(Vec3{-2, 1.8f, 0}, true), std::pair(Vec3{-2.8f, 1, 0}, false),
                                       std::pair(Vec3{2, 1.8f, 0}, false), std::pair(Vec3{1.2f, 1, 0}, true)}) {
    EXPECT_EQ(Shows(point, kPureRed), isThere) << point.x;
    EXPECT_EQ(At(ShadowOf(point)).g < lit * 0.8f, isThere) << point.x;
  }
}

TEST_F(ModelPictures, AClipMayCarryAModelIntoViewFromFarOutside) {
  const std::string arm = test::Arm().Save(folder);
  Reset();
  list.AddModel(arm, {-10, 0, 0});
  list.AddModel(arm, {-10, 0, 0}, kNoRotation, 1, {}, std::array{ClipTime{"Slide", 1, 1, false}});
  Draw();
  EXPECT_TRUE(Shows({0, 1, 0}, kPureRed));
  EXPECT_EQ(window->GetRenderer().LastFrame().modelsDrawn, 1u);
}

TEST_F(ModelPictures, DrawCallsDoNotGrowWithTheNumberOfCharacters) {
  const std::string arm = test::Arm().Save(folder);
  std::vector<int> calls;
  for (const int count : {20, 2000}) {
    Reset();
    Random random(1);
    for (int i = 1; i < count; ++i) {
      list.AddModel(arm, {random.Float(-4, -2), -2, 0}, kNoRotation, 1, {},
                    std::array{ClipTime{"Bend", 1, random.Float()}});
    }
    list.AddModel(arm, {2, -1, 0}, kNoRotation, 1, {}, std::array{ClipTime{"Bend", 1, 1, false}});
    Draw();
    EXPECT_TRUE(Shows({1.2f, 0, 0}, kPureRed)) << "the last one has its bones too";
    EXPECT_EQ(window->GetRenderer().LastFrame().modelsDrawn, static_cast<std::size_t>(count));
    calls.push_back(window->GetRenderer().LastFrame().drawCalls);
  }
  EXPECT_EQ(calls[0], calls[1]);
}

TEST_F(ModelPictures, OnesAtRestShareBonesOnesFarAwayAreSimplerAndOnesBehindCostNothing) {
  const std::string arm = test::Arm().Save(folder);
  Reset();
  for (const float z : {0.0f, -1.0f, -3000.0f}) list.AddModel(arm, {0, 0, z});
  list.AddModel(arm, {0, 0, 3000}, kNoRotation, 1, {}, std::array{ClipTime{"Bend"}});
  const Viewpoint view(list.camera, 1280, 720);
  ModelBatches batches({});
  batches.Build(list, view, ShadowView(view, list.environment, 1024));
  EXPECT_EQ(batches.bones.size(), 2u);
  ASSERT_EQ(batches.batches.size(), 2u);
  EXPECT_GT(batches.batches[0]->cell, 0);
  EXPECT_EQ(batches.batches[1]->cell, 0);
}

}  // namespace
}  // namespace butai::render
