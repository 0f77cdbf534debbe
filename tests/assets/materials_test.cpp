#include "assets/checks.hpp"

namespace butai::test {
namespace {

std::string OneImage(std::uint32_t lastPixel = 0xFFFFFFFF) {
  return ",'textures':[{'source':0}],'images':[{'uri':'" + DataUri("image/png", Png(2, {0xFFFFFFFF, lastPixel})) +
         "'}]";
}

// Vertex 0 is at (0, 1) in the first set of UVs, and at (0.5, 0.25) in the second.
GltfWriter SquareWithTwoUvSets(const std::string& material) {
  GltfWriter file = Square(material, OneImage());
  file.Add(2, {0.5f, 0.25f, 0, 0, 0, 0, 0, 0});
  return file.With("'POSITION'", "'TEXCOORD_1':3,'POSITION'");
}

TEST(Materials, ABlendedOneIsOpaqueUnlessSomethingInItIsTranslucent) {
  const auto modeOf = [](const std::string& factor, std::uint32_t pixel, float vertexAlpha) {
    GltfWriter file = Square(
        "'alphaMode':'BLEND','pbrMetallicRoughness':{'baseColorTexture':{'index':0},"
        "'baseColorFactor':[1,1,1," +
            factor + "]}",
        OneImage(pixel));
    file.Add(4, {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, vertexAlpha});
    return ReadClean(file.With("'POSITION'", "'COLOR_0':3,'POSITION'").Glb()).materials[0].alphaMode;
  };
  EXPECT_EQ(modeOf("1", 0xFFFFFFFF, 1), assets::AlphaMode::Opaque);
  EXPECT_EQ(modeOf("0.999", 0xFFFFFFFE, 1), assets::AlphaMode::Opaque);
  EXPECT_EQ(modeOf("0.95", 0xFFFFFFFF, 1), assets::AlphaMode::Blend);
  EXPECT_EQ(modeOf("1", 0xFFFFFFF0, 1), assets::AlphaMode::Blend);
  EXPECT_EQ(modeOf("1", 0xFFFFFFFF, 0.95f), assets::AlphaMode::Blend);
}

TEST(Materials, EachTextureHasItsOwnSetOfUvsAndTransform) {
  const std::string moved = ",'extensions':{'KHR_texture_transform':{'offset':[1,2],'scale':[2,4]}}";
  const std::pair<std::string, Vec2> mappings[] = {
      {"", {0, 1}},
      {",'texCoord':1", {0.5f, 0.25f}},
      {moved, {1, 6}},
      {",'texCoord':1" + moved, {2, 3}},
      {",'extensions':{'KHR_texture_transform':{'texCoord':1}}", {0.5f, 0.25f}}};
  for (const auto& [base, baseUv] : mappings) {
    for (const auto& [emissive, emissiveUv] : mappings) {
      std::string material = "'pbrMetallicRoughness':{'baseColorTexture':{'index':0";
      material.append(base).append("}},'emissiveTexture':{'index':0").append(emissive).append("}");
      const assets::ModelData model = ReadClean(SquareWithTwoUvSets(material).Glb());
      const assets::Vertex& vertex = model.parts[0].vertices[0];
      EXPECT_EQ(vertex.uv, baseUv) << material;
      EXPECT_EQ(model.materials[0].emissiveUsesSecondUv ? vertex.secondUv : vertex.uv, emissiveUv) << material;
    }
  }
}

TEST(Materials, AMissingSetOfUvsGetsAWarningAndTheFirstIsUsed) {
  std::vector<std::string> warnings;
  const assets::ModelData model =
      assets::ReadGltf(Square("'emissiveTexture':{'index':0,'texCoord':1}", OneImage()).Glb(), "", warnings);
  EXPECT_EQ(model.parts[0].vertices[0].uv, Vec2(0, 1));
  EXPECT_TRUE(IsOneMessageWith(warnings, "object \"Square\" lacks UV map number 2 (TEXCOORD_1)"));
}

GltfWriter SpecularGlossiness(const std::string& fields) {
  GltfWriter file = SquareWithTwoUvSets(
      "'pbrMetallicRoughness':{'baseColorFactor':[0,0,0,1]},'extensions':{'KHR_materials_pbrSpecularGlossiness':{" +
      fields + "}}");
  for (const char* list : {"Used", "Required"}) {
    file.rest.append(",'extensions").append(list).append("':['KHR_materials_pbrSpecularGlossiness']");
  }
  return file;
}

TEST(Materials, SpecularGlossinessGivesItsDiffuseColourAndTexture) {
  const assets::ModelData model =
      ReadClean(SpecularGlossiness("'diffuseFactor':[0.2140,0,1,0.25],'diffuseTexture':{'index':0,'texCoord':1,"
                                   "'extensions':{'KHR_texture_transform':{'offset':[1,2]}}}")
                    .Glb());
  EXPECT_NEAR(model.materials[0].color.r, 0.5f, 1e-3f);
  EXPECT_EQ(model.materials[0].color.a, 0.25f);
  EXPECT_EQ(model.materials[0].colorTexture.image, 0);
  EXPECT_EQ(model.parts[0].vertices[0].uv, Vec2(1.5f, 2.25f));
  EXPECT_NEAR(ReadClean(SpecularGlossiness("").Glb()).materials[0].color.g, 1, 1e-6f);
}

TEST(Materials, SpecularGlossinessIsGlossyOnlyWhereItsFactorsSaySo) {
  for (const auto& [fields, gloss] : {std::pair("'glossinessFactor':0.5", 0.25f),
                                      {"'specularFactor':[0,0,0]", 0.0f},
                                      {"'specularGlossinessTexture':{'index':0}", 0.0f}}) {
    EXPECT_EQ(ReadClean(SpecularGlossiness(fields).Glb()).materials[0].gloss, gloss) << fields;
  }
}

TEST(Materials, SpecularGlossinessFieldsOfTheWrongTypeAreIgnored) {
  for (const char* fields : {"'diffuseTexture':7", "'diffuseTexture':{'index':'0','extensions':[1]}",
                             "'diffuseTexture':{'index':1e30}", "'diffuseFactor':'red','specularFactor':{'a':1}"}) {
    EXPECT_EQ(ReadClean(SpecularGlossiness(fields).Glb()).materials[0].colorTexture.image, -1) << fields;
  }
}

}  // namespace
}  // namespace butai::test
