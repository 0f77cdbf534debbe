#include "assets/checks.hpp"
#include "assets/mesh.hpp"

namespace butai::test {
namespace {

const std::vector<Vec3> kSquareCorners{{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, -1, 0}, {1, 1, 0}, {-1, 1, 0}};
constexpr const char* kTextured = "'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}";

TEST(Gltf, EveryContainerGivesTheSameModel) {
  const ScratchFolder folder;
  folder.Write("形 1.bin", Square().buffer);
  folder.Write("a+b.bin", Square().buffer);
  std::string utf16 = "\xFF\xFE";
  for (const char letter : Square().Gltf()) utf16 += {letter, '\0'};
  for (const std::string& bytes :
       {utf16, Square().Glb(), Square().Gltf(), "\xEF\xBB\xBF\r\n" + Square().Gltf(),
        Square().Json("%E5%BD%A2%201.bin"), Square().Json("形 1.bin"), Square().Json("a+b.bin")}) {
    EXPECT_EQ(Corners(ReadClean(bytes, platform::ToUtf8(folder.Path()))), kSquareCorners) << bytes;
  }
}

TEST(Gltf, ReadsInterleavedNormalisedAndSparseNumbers) {
  GltfWriter file = Square();
  const std::string view = std::to_string(file.View<std::int16_t>(
      {9, 9, -32768, -32767, 0, 9, 9, 9, 32767, -32767, 0, 9, 9, 9, 0, 0, 0, 9, 9, 9, -32767, 32767, 0},
      ",'byteStride':12"));
  const std::string places = std::to_string(file.View<std::uint8_t>({2}));
  const std::string values = std::to_string(file.View<std::int16_t>({32767, 32767, 0}));
  const std::string fields =
      "'type':'VEC3','componentType':5122,'normalized':true,'count':4,'sparse':{'count':1,"
      "'indices':{'componentType':5121,'bufferView':" +
      places + "},'values':{'bufferView':" + values + "}}";
  file.Accessor(fields + ",'byteOffset':4,'bufferView':" + view);
  file.Accessor(fields);
  EXPECT_EQ(Corners(ReadClean(file.With("'POSITION':0", "'POSITION':3").Glb())), kSquareCorners);
  const std::vector<Vec3> fromZeros = Corners(ReadClean(file.With("'POSITION':0", "'POSITION':4").Glb()));
  EXPECT_EQ(fromZeros[1], Vec3(0, 0, 0));
  EXPECT_EQ(fromZeros[2], Vec3(1, 1, 0));
}

TEST(Gltf, ReadsEveryKindOfIndex) {
  GltfWriter file = Square();
  file.Add<std::uint8_t>(1, {0, 1, 2, 0, 2, 3});
  file.Add<std::uint32_t>(1, {0, 1, 2, 0, 2, 3});
  for (const char* indices : {"'indices':3", "'indices':4", "'mode':6"}) {
    EXPECT_EQ(Corners(ReadClean(file.With("'indices':2", indices).Glb())), kSquareCorners) << indices;
  }
}

TEST(Gltf, TrianglesOfAStripAllFaceOneWayAndGetNormals) {
  const assets::ModelData model = ReadClean(Arm().Glb());
  ASSERT_EQ(model.parts[0].vertices.size(), 12u);
  for (const assets::Vertex& vertex : model.parts[0].vertices) EXPECT_TRUE(IsAt(vertex.normal, {0, 0, 1}));
}

TEST(Gltf, NodesComposeAndOnlyTheChosenSceneIsShown) {
  const GltfWriter file =
      Square("", ",'scene':1,'scenes':[{'nodes':[2]},{'nodes':[1]}]")
          .With("{'name':'Square','mesh':0}",
                "{'mesh':0,'translation':[0,0,1],'rotation':[0,0.70710678,0,0.70710678],'scale':[2,1,1]},"
                "{'children':[0],'matrix':[1,0,0,0, 0.5,3,0,0, 0,0,1,0, 10,0,0,1]},{'mesh':0}");
  const std::vector<Vec3> corners = Corners(ReadClean(file.Glb()));
  ASSERT_EQ(corners.size(), 6u);
  EXPECT_TRUE(IsAt(corners[2], {10.5f, 3, -1}));
}

TEST(Gltf, AMirroredNodeStillShowsItsFront) {
  const std::vector<Vec3> corners = Corners(ReadClean(Square().With("'mesh':0", "'mesh':0,'scale':[-1,1,1]").Glb()));
  EXPECT_GT(Cross(corners[1] - corners[0], corners[2] - corners[0]).z, 0);
}

TEST(Gltf, ColoursBecomeSrgb) {
  GltfWriter file = Square(
      "'pbrMetallicRoughness':{'baseColorFactor':[0.2140,0,1,0.25]},'emissiveFactor':[0.107,0,0],"
      "'extensions':{'KHR_materials_emissive_strength':{'emissiveStrength':2}}");
  file.Add<std::uint8_t>(4, std::vector<std::uint8_t>(16, 55), ",'normalized':true");
  file.Add(3, std::vector<float>(12, 0.2159f));
  const assets::ModelData model = ReadClean(file.With("'POSITION'", "'COLOR_0':3,'POSITION'").Glb());
  EXPECT_NEAR(model.materials[0].color.r, 0.5f, 1e-3f);
  EXPECT_EQ(model.materials[0].color.a, 0.25f);
  EXPECT_NEAR(model.materials[0].emissive.r, 0.5f, 1e-3f);
  using Bytes = std::array<std::uint8_t, 4>;
  EXPECT_EQ(model.parts[0].vertices[0].color, (Bytes{128, 128, 128, 55}));
  EXPECT_EQ(ReadClean(file.With("'POSITION'", "'COLOR_0':4,'POSITION'").Glb()).parts[0].vertices[0].color,
            (Bytes{128, 128, 128, 255}));
}

TEST(Gltf, ImagesComeFromFilesDataAndViews) {
  const ScratchFolder folder;
  const std::string png = Png(2, {0x11223344, 0x55667788});
  folder.Write("skin.png", png);
  for (const std::string& source :
       {std::string("'uri':'skin.png'"), "'uri':'" + DataUri("image/png", png) + "'", std::string("'bufferView':3")}) {
    GltfWriter file = Square(kTextured, ",'textures':[{'source':0,'sampler':0}],'images':[{" + source +
                                            "}],'samplers':[{'wrapS':33071,'wrapT':33648,'magFilter':9728}]");
    file.View(std::vector(png.begin(), png.end()));
    const assets::ModelData model = ReadClean(file.Glb(), platform::ToUtf8(folder.Path()));
    EXPECT_EQ(model.images.at(0).bytes, (std::vector<std::uint8_t>{0x11, 0x22, 0x33, 0x44, 0x55, 0x66, 0x77, 0x88}));
    const assets::Sampling sampling = model.materials[0].colorTexture.sampling;
    EXPECT_TRUE(sampling.across == assets::Wrap::Clamp && sampling.down == assets::Wrap::Mirror && !sampling.smooth);
  }
}

TEST(Gltf, OneSavedInALegacyEncodingOpensWithAWarningOfItsOwn) {
  std::string text = Square(kTextured, ",'textures':[{}]").Gltf();
  text.insert(1, "\"extras\":\"caf\xE9\",");
  std::vector<std::string> warnings;
  EXPECT_EQ(assets::ReadGltf(text, "", warnings).parts.size(), 1U);
  EXPECT_TRUE(std::any_of(warnings.begin(), warnings.end(), [](const std::string& warning) {
    return warning.find("WINDOWS-1252") != std::string::npos;
  }));
}

TEST(Gltf, AMissingOrDamagedImageLeavesTheModelWithAPlaceholder) {
  for (const auto& [source, words] : {std::pair("'uri':'gone.png'", "\"gone.png\": there is no such file"),
                                      std::pair("'bufferView':0", "image 0: this is not a PNG or JPEG")}) {
    std::vector<std::string> warnings;
    const GltfWriter file = Square(kTextured, std::string(",'textures':[{'source':0}],'images':[{") + source + "}]");
    EXPECT_EQ(assets::ReadGltf(file.Glb(), "", warnings).images.at(0).bytes, assets::PlaceholderBitmap().bytes);
    EXPECT_TRUE(IsOneMessageWith(warnings, words));
  }
}

TEST(Gltf, ATextureTransformMovesTheCoordinates) {
  const GltfWriter file = Square(kTextured, ",'textures':[{}]")
                              .With("'index':0",
                                    "'index':0,'extensions':{'KHR_texture_transform':{'offset':[0,1],'rotation':1."
                                    "5707963,'scale':[0.5,0.25]}}");
  const Vec2 uv = ReadClean(file.Glb()).parts[0].vertices[1].uv;  // From (1, 1).
  EXPECT_TRUE(IsAt({uv, 0}, {0.25f, 0.5f, 0}));
}

TEST(Gltf, WhatIsLeftOutGetsOneWarningThatNamesIt) {
  const std::pair<GltfWriter, const char*> cases[] = {
      {Square("", ",'extensionsUsed':['KHR_materials_unlit','KHR_materials_sheen']"),
       "extension \"KHR_materials_sheen\""},
      {Square().With("'indices'", "'targets':[{'POSITION':0}],'indices'"), "morph targets"},
      {Square("", ",'animations':[{'channels':[{'sampler':0,'target':{'node':0,'path':'Scale'}}]}]"),
       "property \"Scale\""},
      {Square().With("'primitives':[",
                     "'primitives':[{'attributes':{'POSITION':0},'mode':0},{'attributes':{'POSITION':0},'mode':1},"),
       "points and lines"}};
  for (const auto& [file, words] : cases) {
    std::vector<std::string> warnings;
    EXPECT_EQ(Corners(assets::ReadGltf(file.Glb(), "", warnings)), kSquareCorners);
    EXPECT_TRUE(IsOneMessageWith(warnings, words));
  }
}

TEST(Gltf, EachSkinHasItsOwnJointsAndTheFourLargestInfluencesCount) {
  GltfWriter file;
  file.Add(3, std::vector<float>(9, 0.0f));
  file.Add<std::uint16_t>(4, {0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3});
  file.Add(4, {0.05f, 0.1f, 0.1f, 0.2f, 0, 0, 0, 0, 2, 0, 0, 2});
  file.Add<std::uint16_t>(4, {4, 999, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0});
  file.Add(4, {0.4f, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0});
  file.rest = R"('nodes':[{'translation':[100,0,0]},{'translation':[1,0,0]},{'translation':[2,0,0]},
      {'translation':[4,0,0]},{'translation':[0,8,0]},{'mesh':0,'skin':0},{'mesh':0,'skin':1}],
    'skins':[{'joints':[0,1,2,3,4]},{'joints':[4,3,2,1,0]}],
    'meshes':[{'primitives':[{'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2,'JOINTS_1':3,'WEIGHTS_1':4}}]}])";
  const std::vector<Vec3> corners = Corners(ReadClean(file.Glb()));
  EXPECT_TRUE(IsAt(corners[0], {1.1f / 0.8f, 4, 0}));
  EXPECT_TRUE(IsAt(corners[1], {100, 0, 0})) << "with no weight, it follows the first joint";
  EXPECT_TRUE(IsAt(corners[2], {52, 0, 0}));
  EXPECT_TRUE(IsAt(corners[5], {0.5f, 4, 0}));
}

TEST(Gltf, ClipsWithNoNameOrTheSameNameCanBeToldApart) {
  EXPECT_EQ(ReadClean(Arm().With("'Slide'", "'Bend'").Glb()).clips[1].name, "Bend#1");
  EXPECT_EQ(ReadClean(Arm().With("'name':'Bend',", "").Glb()).clips[0].name, "#0");
}

TEST(Mesh, JoinsPartsByMaterialAndHidesWholeBranches) {
  const GltfWriter file = Square().With("{'name':'Square','mesh':0}",
                                        "{'name':'A','mesh':0,'children':[1]},{'mesh':0},{'name':'B','mesh':0}");
  const assets::ModelData model = ReadClean(file.Glb());
  ASSERT_EQ(BuildMesh(model, {}, 0).ranges.size(), 1u);
  EXPECT_EQ(BuildMesh(model, {}, 0).ranges[0].indexCount, 18u);
  EXPECT_EQ(BuildMesh(model, {"A"}, 0).indices.size(), 6u);
  EXPECT_TRUE(BuildMesh(model, AssetNames{"A"}.With("B"), 0).ranges.empty());
}

}  // namespace
}  // namespace butai::test
