// OBJ files as models, and models that are replaced.
#include <gtest/gtest.h>

#include "assets/library.hpp"
#include "gltf_writer.hpp"
#include "platform/log.hpp"

namespace butai::assets::obj_test {
namespace {

constexpr const char* kTriangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0.25 1\nvn 1 0 0\n";

struct ObjModel : testing::Test {
  test::ScratchFolder folder;
  platform::LogListener log;

  std::string Save(const std::string& text) { return platform::ToUtf8(folder.Write("部屋.Obj", text)); }
  std::string Warnings() {
    std::string all;
    for (const std::string& message : log.Take()) all += message + '\n';
    return all;
  }
};

TEST_F(ObjModel, HasTheColoursAndImagesOfItsMaterials) {
  folder.Write("my room.mtl", "newmtl Unused\nKd nonsense\nnewmtl Glass #2\r\nKd 1 0 0.214\r\nd 0.5\r\nKe 1\r\n");
  folder.Write("more.mtl", "newmtl 木\nmap_Kd -s 2 2 1 -clamp on C:\\Users\\a\\old wood.png\nKd 0 0 0\nmap_d a.png");
  folder.Write("old wood.png", test::Png(1, {0x102030FF}));
  const ModelData& model =
      GetModel(Save(std::string(kTriangle) + "mtllib my room.mtl more.mtl\nf 1 2 3\nusemtl Glass #2\nf 1 2 3\n"
                                             "o Table\nusemtl 木\nf 1/1/1 2/1/1 3/1/1"));
  EXPECT_EQ(Warnings(), "");
  ASSERT_EQ(model.parts.size(), 3U);
  const auto material = [&](int part) { return model.materials.at(model.parts[part].material); };
  EXPECT_TRUE(material(0).doubleSided);
  EXPECT_EQ(model.parts[0].vertices[0].normal, Vec3(0, 0, 1));
  EXPECT_NEAR(material(1).color.b, 0.5f, 0.001f);
  EXPECT_NEAR(material(1).emissive.g, 1, 0.001f);
  EXPECT_TRUE(material(1).alphaMode == AlphaMode::Blend && material(1).color.a == 0.5f);
  EXPECT_TRUE(material(2).alphaMode == AlphaMode::Mask && material(2).color.r == 1);
  EXPECT_EQ(model.images.at(material(2).colorTexture.image).bytes.at(1), 0x20);
  EXPECT_EQ(model.parts[2].vertices[0].uv, Vec2(0.25f, 0));
  EXPECT_EQ(model.parts[2].vertices[0].normal, Vec3(1, 0, 0));
  EXPECT_EQ(model.nodes[model.parts[2].node].name, "Table");
}

TEST_F(ObjModel, IsShownWithAWarningIfItsMaterialsAreMissingOrDamaged) {
  folder.Write("bad.mtl", "newmtl A\nmap_Kd gone.png\nKd 1 x 1");
  EXPECT_FALSE(
      GetModel(Save(std::string(kTriangle) + "mtllib gone.mtl\nmtllib bad.mtl\nusemtl A\nf 1 2 3")).isPlaceholder);
  const std::string warnings = Warnings();
  for (const char* part : {"no file \"gone.mtl\"", "image \"gone.png\"", "bad.mtl:3:6: \"x\" is not a number"})
    EXPECT_PRED_FORMAT2(testing::IsSubstring, part, warnings);
}

TEST_F(ObjModel, IsAPlaceholderIfItIsDamaged) {
  EXPECT_TRUE(GetModel(Save(std::string(kTriangle) + "f 1 2 9")).isPlaceholder);
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "部屋.Obj:6:7: this face refers to vertex 9", Warnings());
}

TEST_F(ObjModel, IsReplacedOnlyWhenItOrItsMaterialsChange) {
  const std::string text = std::string(kTriangle) + "mtllib a.mtl\nusemtl A\nf 1 2 3\n";
  const std::string file = Save(text);
  const AssetName section = NameSection({.file = file, .transform = {.x = {2, 0, 0}}});
  const auto publish = [&](const std::string& bytes) {
    SetModelSource(file, std::make_shared<const ModelSource>(ModelSource{bytes}));
    return std::weak_ptr(ShareModel(section)->whole);
  };
  const std::weak_ptr first = publish(text);
  publish(text);
  EXPECT_FALSE(first.expired());

  folder.Write("a.mtl", "newmtl A\nKd 0 1 0");
  const std::weak_ptr second = publish(text);
  EXPECT_TRUE(first.expired());
  EXPECT_EQ(GetModel(section).materials.at(0).color.r, 0);

  publish(text + "v 5 0 0\nf 1 3 -1");
  EXPECT_TRUE(second.expired());
  EXPECT_EQ(GetModel(file).bounds.high.x, 5);
  EXPECT_EQ(GetModel(section).bounds.high.x, 10);
}

}  // namespace
}  // namespace butai::assets::obj_test
