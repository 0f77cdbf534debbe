#include <limits>
#include <nlohmann/json.hpp>

#include "assets/checks.hpp"
#include "assets/library.hpp"
#include "assets/mesh.hpp"
#include "butai/math/random.hpp"
#include "platform/log.hpp"
#include "support/input_error.hpp"

namespace butai::test {
namespace {

TEST(DamagedGltf, TheErrorNamesTheCause) {
  const auto changed = [](const char* pointer, const nlohmann::json& value) {
    nlohmann::json json = nlohmann::json::parse(Arm().Gltf());
    json[nlohmann::json::json_pointer(pointer)] = value;
    return json.dump();
  };
  GltfWriter odd = Square();
  odd.Add<std::uint16_t>(1, {0, 1, 4});
  odd.Add(3, std::vector(12, std::numeric_limits<float>::quiet_NaN()));
  odd.Accessor("'type':'VEC3','componentType':5126,'count':4000000000");
  GltfWriter strayImage = Square("", ",'images':[{'bufferView':3}]");
  strayImage.views += ",{'buffer':0,'byteOffset':999,'byteLength':4}";
  const std::string glb = Square().Glb();
  const std::pair<std::string, const char*> cases[] = {
      {"", "empty"},
      {"Kaydara FBX Binary", "not a glTF file"},
      {glb.substr(0, glb.size() - 1), "cut short"},
      {std::string(glb, 0, glb.size() - 8).replace(8, 4, Word(glb.size() - 8)), "chunk runs past"},
      {Square().Gltf().substr(0, 100), "line 1, column 101"},
      {Square().Json("gone.bin"), "no file \"gone.bin\""},
      {Square().Json("/gone.bin"), "not a path from the model's folder"},
      {Square("", ",'extras':" + std::string(99999, '[') + std::string(99999, ']')).Glb(), "nested deeper"},
      {Square("", ",'extensionsRequired':['KHR_draco_mesh_compression']").With("'indices':2", "'indices':9").Glb(),
       "unsupported glTF extension \"KHR_draco_mesh_compression\""},
      {odd.With("'indices':2", "'indices':3").Glb(), "vertex 4, and there are 4"},
      {odd.With("'POSITION':0", "'POSITION':4").Glb(), "not a number"},
      {odd.With("'POSITION':0", "'POSITION':5").Glb(), "limit of 1 GB"},
      {strayImage.Glb(), "an image starts past"},
      {changed("/asset/version", "1.0"), "version \"1.0\""},
      {changed("/accessors/0/count", 7), "accessor 0 runs past"},
      {changed("/accessors/2/count", 5), "WEIGHTS_0"},
      {changed("/accessors/5/count", 1), "clip \"Bend\" has more or fewer values"},
      {changed("/bufferViews/0/byteOffset", ~std::uint64_t{0}), "buffer view 0 runs past"},
      {changed("/nodes/0/children", {2}), "its own ancestor"},
      {changed("/nodes/3/children", {0}), "node 0 has two parents"},
      {changed("/nodes/3/mesh", 1), "mesh 1, and has 1"},
      {changed("/skins/0/joints", {2}), "joint 1, and has 1"},
      {changed("/skins/0/joints", {2, 1, 0}), "fewer bind matrices"},
      {changed("/scenes/0/nodes", {2}), "no triangles"}};
  for (const auto& entry : cases) EXPECT_INPUT_ERROR(ReadClean(entry.first), entry.second);
}

// Counts a file that was accepted, whose every index must then be good.
int ReadAndUse(const std::string& bytes) {
  std::vector<std::string> warnings;
  assets::ModelData model;
  try {
    model = assets::ReadGltf(bytes, "", warnings);
  } catch (const InputError& error) {
    EXPECT_TRUE(error.Cause().size() > 10 && error.Cause().size() < 400) << error.Cause();
    return 0;
  }
  for (const assets::Clip& clip : model.clips) {
    for (const Vec3 corner : Corners(model, {{clip.name, 1, 0.4}})) EXPECT_LE(Length(corner), model.maxRadius * 1.001f);
  }
  for (const float cell : {0.0f, 0.5f}) {
    const assets::Mesh mesh = BuildMesh(model, {}, cell);
    for (const std::uint32_t index : mesh.indices) {
      for (const std::uint16_t bone : mesh.vertices.at(index).bones) EXPECT_LT(bone, model.bones.size());
    }
    for (const assets::Mesh::Range& range : mesh.ranges) {
      EXPECT_LT(model.materials.at(range.material).colorTexture.image, static_cast<int>(model.images.size()));
    }
  }
  return 1;
}

GltfWriter TexturedArm() {
  GltfWriter file = Arm().With("'baseColorFactor'", "'baseColorTexture':{'index':0},'baseColorFactor'");
  const std::string png = Png(2, {1, 2, 3, 4});
  file.rest += ",'textures':[{'source':0,'sampler':0}],'samplers':[{}],'images':[{'bufferView':" +
               std::to_string(file.View(std::vector(png.begin(), png.end()))) + "}]";
  file.Accessor(
      "'type':'VEC3','componentType':5126,'count':6,'sparse':{'count':2,'indices':{'componentType':5121,"
      "'bufferView':1,'byteOffset':8},'values':{'bufferView':6,'byteOffset':0}}");
  return file.With("'POSITION'", "'NORMAL':7,'POSITION'");
}

TEST(DamagedGltf, AnyValueMayBeWrong) {
  const nlohmann::json whole = nlohmann::json::parse(TexturedArm().Gltf());
  ASSERT_EQ(ReadAndUse(whole.dump()), 1);
  const nlohmann::json values{-2, -1, 0, 3, 2147483647, 1e30, nullptr};
  const nlohmann::json leaves = whole.flatten();
  int accepted = 0, tried = 0;
  for (const auto& leaf : leaves.items()) {
    SCOPED_TRACE(leaf.key());
    nlohmann::json json = whole;
    for (const nlohmann::json& value : values) {
      json[nlohmann::json::json_pointer(leaf.key())] = value;
      accepted += ReadAndUse(json.dump());
      ++tried;
    }
  }
  EXPECT_GT(accepted, tried / 10);
  EXPECT_LT(accepted, tried * 9 / 10);
}

TEST(DamagedGltf, AnyByteMayBeWrong) {
  const GltfWriter file = TexturedArm();
  const std::string whole = file.Glb();
  Random random(8);
  int accepted = 0;
  for (int round = 0; round < 600; ++round) {
    SCOPED_TRACE(round);
    std::string bytes = whole;
    const int size = static_cast<int>(bytes.size()), numbers = size - static_cast<int>(file.buffer.size()) - 8;
    for (int change = random.Int(1, 3); change > 0; --change) {
      bytes[round % 8 == 0 ? random.Int(0, 19) : random.Int(round % 8 == 1 ? 0 : numbers, size - 1)] =
          static_cast<char>(random.Int(0, 255));
    }
    accepted += ReadAndUse(bytes);
  }
  EXPECT_GT(accepted, 60);
  EXPECT_LT(accepted, 540);
}

TEST(Library, ReadsAFileOnce) {
  const ScratchFolder folder;
  const std::string path = Arm().Save(folder, "騎士.GLB");
  const assets::ModelData& model = assets::GetModel(path);
  folder.Write("騎士.GLB", "");
  EXPECT_EQ(&assets::GetModel(path), &model);
  EXPECT_EQ(model.clips.size(), 2u);
}

TEST(Library, ABadModelGetsOneMessageAndAPlaceholder) {
  const ScratchFolder folder;
  platform::LogListener log;
  for (const auto& [path, words] :
       {std::pair(folder.Path("gone.glb"), "gone.glb: there is no such file"),
        std::pair(folder.Write("cut.glb", Arm().Glb().substr(0, 99)), "cut.glb: the file is cut short")}) {
    for (int frame = 0; frame < 3; ++frame) {
      EXPECT_EQ(Corners(assets::GetModel(platform::ToUtf8(path)), {{"Run"}}).size(), 36u);
    }
    EXPECT_TRUE(IsOneMessageWith(log.Take(), words));
  }
}

TEST(Library, ABadImageGetsOneMessageAndAPlaceholder) {
  const ScratchFolder folder;
  platform::LogListener log;
  const std::string png = Png(2, {1, 2, 3, 4});
  const std::pair<std::string, const char*> cases[] = {
      {png.substr(0, 50), "PNG image is damaged"},
      {"\xFF\xD8\xFF\xE0", "JPEG image is damaged"},
      {"BM", "not a PNG or JPEG"},
      {std::string(png).replace(16, 4, Word(9000, true)), "9000 x 2 pixels"}};
  for (const auto& [bytes, words] : cases) {
    EXPECT_EQ(assets::ReadBitmap(platform::ToUtf8(folder.Write("a.png", bytes))).bytes,
              assets::PlaceholderBitmap().bytes);
    EXPECT_TRUE(IsOneMessageWith(log.Take(), words));
  }
}

TEST(Library, AnUnknownNameGetsOneMessageWithTheNearest) {
  const ScratchFolder folder;
  const assets::ModelData& model = assets::GetModel(Arm().Save(folder));
  platform::LogListener log;
  for (int frame = 0; frame < 3; ++frame) EXPECT_EQ(Corners(model, {{"Slid", 1, 0.5}}), Corners(model));
  EXPECT_TRUE(IsOneMessageWith(log.Take(), "no clip called \"Slid\" (did you mean \"Slide\"?)"));
  EXPECT_EQ(FindNode(model, "tail fin"), -1);
  EXPECT_TRUE(IsOneMessageWith(log.Take(), "it has \"Elbow\", \"Hand\""));
}

}  // namespace
}  // namespace butai::test
