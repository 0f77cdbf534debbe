// The shaders also run on the web, and a desktop driver can compile that dialect.
#include "assets/gltf_writer.hpp"
#include "render/edited_renderer.hpp"
#include "render/gl_objects.hpp"
#include "render/pictures.hpp"

namespace butai::render {
namespace {

class ShaderPictures : public Pictures {
 protected:
  void AddOneOfEverything() {
    const std::string png = test::Png(2, {0xFF0000FF, 0x00FF0080});
    const std::string image = platform::ToUtf8(folder.Write("a.png", png));
    list.camera = {{0, 3, 9}, {}};
    AddBox({0, -2, 0}, {30, 1, 30}, {colors::kGray, Texture::Tiles});
    AddBox({-4, -1, 0}, Vec3(1), {.eyes = true, .image = image});
    list.AddShape(Primitive::Sphere, {4, -1, 0}, kNoRotation, Vec3(1), {.flash = {1, 0, 0, 0.5f}});
    list.AddModel(test::Arm().Save(folder), {3, 0, 0});
    const test::GltfWriter blended = test::Square(
        "'alphaMode':'BLEND','pbrMetallicRoughness':{'baseColorTexture':{'index':0}},'emissiveFactor':[0,0,1],"
        "'emissiveTexture':{'index':0,'extensions':{'KHR_texture_transform':{'offset':[0.5,0]}}}",
        ",'textures':[{'source':0}],'images':[{'uri':'a.png'}]");
    list.AddModel(blended.Save(folder, "blended.glb"), {0, 0, 0});
    list.AddLine({0, 2, 0}, {1, 2, 0}, kPureRed);
    list.AddGlow({-2, 2, 0}, 1, kPureRed);
    list.AddRect({.size = {50, 50}});
  }

  test::ScratchFolder folder;
};

TEST_F(ShaderPictures, AsGlslEsTheyCompileAndDrawTheSame) {
  Draw({});
  if (!HasExtension("GL_ARB_ES3_compatibility")) GTEST_SKIP() << "the driver doesn't compile GLSL ES 3.00";
  AddOneOfEverything();
  std::vector<std::pair<DrawList, Image>> frames;
  for (const std::size_t lights : {0, 8, 20}) {
    while (list.Lights().size() < lights) {
      list.AddLight({static_cast<float>(list.Lights().size()) * 0.4f - 4, -1, 1}, 3, colors::kOrange);
    }
    Draw();
    frames.emplace_back(list, picture);
  }
  EditedRenderer web({}, kOpenGlHeader, kWebGlHeader);
  for (const auto& [frame, wanted] : frames) EXPECT_LE(LargestDifference(web.Draw(frame, kWidth, kHeight), wanted), 2);
  EXPECT_GT(web.EditCount(), 30);
}

}  // namespace
}  // namespace butai::render
