#include "butai/math/random.hpp"
#include "butai/math/scalar.hpp"
#include "mesh_files.hpp"

namespace butai::level::mesh_test {
namespace {

using test::GltfWriter;

Level ReadGlb(const GltfWriter& file, const ReadOptions& options = {}) {
  return ReadText("a.glb", file.Glb(), options);
}

TEST(Gltf, EveryContainerGivesTheSameLevel) {
  const GltfWriter file = Cubes("{'mesh':0},{'name':'敵.001','translation':[1,2,3]}");
  const Level binary = ReadGlb(file);
  EXPECT_EQ(binary.format, "glTF mesh");
  EXPECT_EQ(binary.mesh->Triangles().size(), 12U);
  const FileMap external{{"面/城.GLTF", file.Json("data/%E5%9F%8E%20a+b.bin")}, {"面/data/城 a+b.bin", file.buffer}};
  for (const Level& other :
       {ReadText("a.gltf", file.Gltf()), ReadText("a.gltf", "\xEF\xBB\xBF" + Replace(file.Gltf(), ":[", ":\r\n[")),
        ReadText("a.GLB", file.Gltf()), ReadFrom(external, "面/城.GLTF")}) {
    EXPECT_EQ(other.mesh->Hash(), binary.mesh->Hash());
    EXPECT_EQ(ObjectsText(other), "敵 1,1,1 0,0,0 1,2,3");
  }
}

TEST(Gltf, TransformsOfParentsAndInstancesAreBakedIn) {
  const Level level = ReadGlb(Cubes(R"({'mesh':0,'scale':[2,3,-4]},
      {'children':[0],'translation':[10,0,0],'rotation':[0,0.70710678,0,0.70710678]},
      {'mesh':0,'matrix':[1,0,0,0, 1,1,0,0, 0,0,1,0, 0,-5,0,1]})"),
                              {.scale = 2});
  EXPECT_EQ(level.mesh->Triangles().size(), 24U);
  EXPECT_EQ(BoxText(level.mesh->Bounds()), "0,-10,-4 20,6,2");
  EXPECT_NEAR(VolumeOf(*level.mesh), (24 + 1) * 8, 0.01f) << "a mirrored cube still faces outward";
}

TEST(Gltf, OnlyTheDefaultSceneIsRead) {
  const Level level = ReadGlb(Cubes("{'mesh':0},{'name':'Old'},{'mesh':0,'translation':[5,0,0]}",
                                    ",'scene':1,'scenes':[{'nodes':[0,1]},{'nodes':[2]}]"));
  EXPECT_EQ(BoxText(level.mesh->Bounds()), "5,0,0 6,1,1");
  EXPECT_TRUE(level.objects.empty());
}

TEST(Gltf, StripsFansAndListsWithNoIndices) {
  GltfWriter file;
  file.Add(3, {0, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0, 1, 2, 0, 0, 2, 0, 1});
  for (const auto& [mode, count, area] : {std::tuple(4, 2U, 1.0f), {5, 4U, 2.0f}, {6, 4U, 3.0f}, {1, 0U, 0.0f}}) {
    file.rest =
        "'nodes':[{'mesh':0}],'meshes':[{'primitives':[{'attributes':{'POSITION':0},'mode':" + std::to_string(mode) +
        "}]}]";
    const Level level = ReadGlb(file);
    EXPECT_EQ(level.mesh->Triangles().size(), count) << mode;
    EXPECT_EQ(AreaOf(*level.mesh), area) << mode;
    for (const collision::Triangle& t : level.mesh->Triangles())
      EXPECT_TRUE(mode != 5 || Cross(t.b - t.a, t.c - t.a).y > 0);
  }
}

TEST(Gltf, SparseInterleavedAndQuantisedPositions) {
  GltfWriter file = Cubes("{'mesh':0}");
  file.View<std::uint8_t>({7});
  file.View<float>({1, 5, 1});
  file.View<std::int16_t>({0, 0, 0, 99, -32767, 0, 0, 99, 0, 0, 32767, 99}, ",'byteStride':8");
  const std::string sparse =
      "'type':'VEC3','componentType':5126,'count':8,'sparse':{'count':1,"
      "'indices':{'bufferView':2,'componentType':5121},'values':{'bufferView':3}}";
  file.Accessor("'bufferView':0," + sparse);
  file.Accessor(sparse);
  file.Accessor("'bufferView':4,'type':'VEC3','componentType':5122,'normalized':true,'count':3");
  EXPECT_EQ(BoxText(ReadGlb(file.With("'POSITION':0", "'POSITION':2")).mesh->Bounds()), "0,0,0 1,5,1");
  const Level zeros = ReadGlb(file.With("'POSITION':0", "'POSITION':3"));
  EXPECT_EQ(std::ranges::count(zeros.mesh->Triangles(), collision::Triangle{}), 6);
  EXPECT_EQ(BoxText(ReadGlb(file.With("'POSITION':0},'indices':1", "'POSITION':4}")).mesh->Bounds()), "-1,0,0 0,0,1");
}

TEST(Gltf, EmptyNodesAreObjectsInTheWorld) {
  const Level level = ReadGlb(Cubes(R"(
      {'name':'Enemies','children':[1,2],'translation':[10,0,0],'rotation':[0,0.70710678,0,0.70710678],'scale':[2,2,2]},
      {'name':'Enemy.001','translation':[0,1,1],'extras':{'speed':2.5,'boss':true,'code':'007','drop':{'gold':3},'path':[1,2]}},
      {'name':'Gate v1.5','scale':[-3,1,0.5]})"));
  EXPECT_EQ(ObjectsText(level), "Enemy 2,2,2 0,90,0 12,2,0; Gate v1.5 6,2,1 0,90,0 10,0,0");
  const Object& enemy = level.objects[0];
  EXPECT_EQ(enemy.name, "Enemy.001");
  EXPECT_EQ(enemy.GetFloat("Speed"), 2.5f);
  EXPECT_TRUE(enemy.GetBool("boss"));
  EXPECT_EQ(enemy.GetText("code"), "007");
  EXPECT_EQ(enemy.GetInt("drop.gold"), 3);
  EXPECT_INPUT_ERROR(enemy.GetInt("speed"), "a.glb: the property \"speed\" of this \"Enemy\" (named \"Enemy.001\")");
  EXPECT_TRUE(level.mesh->Triangles().empty());
}

TEST(Gltf, AnyRotationOfAnObjectSurvives) {
  Random random(5);
  for (int round = 0; round < 400; ++round) {
    Vec3 radians{};
    for (int axis = 0; axis < 3; ++axis)
      radians[axis] = round % 2 == 0 ? random.Float(-4, 4) : static_cast<float>(random.Int(-2, 2)) * kPi / 2;
    const Quat q = Euler(radians);
    const std::string node =
        "{'name':'A','rotation':[" + VectorText({q.x, q.y, q.z}) + ',' + text::FormatNumber(q.w) + "]}";
    const Quat read = ReadGlb(Cubes(node)).objects.at(0).Rotation();
    for (const Vec3 axis : {kUp, Vec3{1, 0, 0}}) ASSERT_LT(Distance(read * axis, q * axis), 2e-4f) << node;
  }
}

TEST(Gltf, WhatElseABlenderSceneHoldsIsNoObject) {
  const Level level = ReadGlb(Cubes(R"(
      {'name':'Eye','camera':0},{'name':'Torch','extensions':{'KHR_lights_punctual':{'light':0}}},
      {'name':'Rig','children':[3,5]},{'name':'Hip','children':[4]},{'name':'Socket'},{'name':'Flag','mesh':0,'skin':0},
      {'name':'Light'},{'name':'Camera.001'},{'name':'Empty.012'},{'name':'カメラ'},{},{'name':'Target-nocol'},
      {'name':'Key'})",
                                    ",'skins':[{'joints':[3]}],'extensionsRequired':['KHR_lights_punctual']"));
  EXPECT_EQ(ObjectsText(level), "Key 1,1,1 0,0,0 0,0,0");
  EXPECT_TRUE(level.mesh->Triangles().empty()) << "a skinned mesh doesn't collide";
}

TEST(Gltf, DamagedNodesAreNamed) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"{'name':'A','translation':[0,'x',0]}", "node 0 \"A\": this value is \"x\", which is not a number"},
      {"{'name':'A','translation':[0,null,0]}", "node 0 \"A\": this value is \"null\", which is not a number"},
      {"{'name':'A','scale':[1,1]}", "node 0 \"A\": \"scale\" is a list, but must have 3 numbers"},
      {"{'name':'A','scale':2}", "must be a list"},
      {"{'name':'A','scale':[1,1,1e30]}", "past the limit"},
      {"{'name':'A','translation':[0,NaN,0]}", "the JSON is broken"},
      {"{'name':'A','mesh':1}", "node 0 \"A\": it refers to mesh 1, and the file has 1"},
      {"{'name':'A','children':[5]}", "it refers to node 5"},
      {"{'name':'A','children':[0]}", "node 0 \"A\" is its own ancestor"},
      {"{'name':'Tail'},{'name':'B','children':[2]},{'children':[1,0]}", "node 2 is its own ancestor"},
      {"{'children':[2]},{'children':[2]},{}", "node 2, has two parents"},
      {"{'name':'A','mesh':0,'translation':[2e7,0,0]}", "node 0 \"A\" reaches past the limit of 10,000 km"},
      {"{'scale':[1e9,1,1],'children':[1]},{'name':'B','scale':[1e9,1,1]}", "node 1 \"B\" has a size or position past"},
      {"7", "each node must be an object"},
      {"", "its scene is empty"}};
  for (const auto& entry : cases) {
    EXPECT_INPUT_ERROR(ReadGlb(Cubes(entry.first)), "a.glb: ", entry.second);
    EXPECT_INPUT_ERROR(ReadText("a.gltf", Cubes(entry.first).Gltf()), "a.gltf:1:", entry.second);
  }
  EXPECT_INPUT_ERROR(ReadText("a.gltf", Cubes("\n\n  {'mesh':-1}").Gltf()), "a.gltf:3:11: ");
}

TEST(Gltf, DamagedMeshesAreNamed) {
  const GltfWriter good = Cubes("{'name':'Wall','mesh':0}");
  const auto withBytes = [&](std::size_t at, const std::string& bytes) {
    GltfWriter file = good;
    file.buffer.replace(at, bytes.size(), bytes);
    return file;
  };
  const auto withAccessors = [&](const std::string& from, const std::string& to) {
    GltfWriter file = good;
    file.accessors = Replace(file.accessors, from, to);
    return file;
  };
  const std::string place = "a.glb: node 0 \"Wall\": mesh 0: primitive 0: ";
  for (const std::uint32_t bits : {0x7FC00000U, 0x7F800000U}) {
    EXPECT_INPUT_ERROR(ReadGlb(withBytes(28, test::Word(bits))), place + "accessor 0: ", "not a number, in element 2");
  }
  EXPECT_INPUT_ERROR(ReadGlb(withBytes(96 + 10, "\x08")),
                     place + "accessor 1: element 5 refers to vertex 8, and there are 8");
  EXPECT_INPUT_ERROR(ReadGlb(withAccessors("'count':8", "'count':9")), place + "accessor 0: it runs past the end");
  EXPECT_INPUT_ERROR(ReadGlb(withAccessors("'count':36", "'count':35")), place, "don't make whole triangles");
  EXPECT_INPUT_ERROR(ReadGlb(withAccessors("'bufferView':0,", "")), place + "accessor 0: \"bufferView\" is missing");
  EXPECT_INPUT_ERROR(ReadGlb(withAccessors("VEC3", "VEC2")), place, "must be \"VEC3\"");
  EXPECT_INPUT_ERROR(ReadGlb(withAccessors("5123", "5122")), place, "indices must be unsigned");
  EXPECT_INPUT_ERROR(ReadGlb(good.With("'indices':1", "'indices':2")), place + "it refers to accessor 2");
  EXPECT_INPUT_ERROR(ReadGlb(good.With("POSITION", "NORMAL")), place + "\"POSITION\" is missing");
}

TEST(Gltf, DamagedContainersAreNamed) {
  const GltfWriter file = Cubes("{'mesh':0}");
  for (std::size_t size = 0; size < file.Glb().size(); ++size)
    EXPECT_INPUT_ERROR(ReadText("a.glb", file.Glb().substr(0, size)), "a.glb");
  EXPECT_INPUT_ERROR(ReadText("a.glb", "version https://git-lfs"), "a.glb", "not a glTF file");
  EXPECT_INPUT_ERROR(ReadText("a.gltf", Replace(file.Gltf(), "\"2.0\"", "\"1.0\"")), "only version 2");
  EXPECT_INPUT_ERROR(ReadText("a.gltf", file.Json("a.bin")), "a.gltf:1:", "buffer 0: the file \"a.bin\" is needed");
  EXPECT_INPUT_ERROR(ReadFrom({{"a.gltf", file.Json("a.bin")}, {"a.bin", "short"}}, "a.gltf"), "5 of its 168 bytes");
  EXPECT_INPUT_ERROR(ReadText("a.gltf", file.Json("C:/a.bin")), "not a path from the level's folder");
  EXPECT_INPUT_ERROR(ReadText("a.gltf", Replace(file.Gltf(), "base64,AAAAAAAA", "base64,AAAA*AAA")), "buffer 0",
                     "damaged");
  EXPECT_INPUT_ERROR(ReadGlb(Cubes("{'mesh':0}", ",'extensionsRequired':['KHR_draco_mesh_compression']")),
                     "a.glb: ", "\"KHR_draco_mesh_compression\"; export it without that");
  EXPECT_INPUT_ERROR(ReadGlb(Cubes("{'mesh':0}", ",'extensionsUsed':['EXT_mesh_gpu_instancing']")),
                     "EXT_mesh_gpu_instancing");
}

TEST(Gltf, TooManyTrianglesAreRefusedBeforeAnyBufferIsRead) {
  GltfWriter file = Cubes(Repeat("{'mesh':0},", 4) + "{'name':'Last','mesh':0}");
  file.accessors = Replace(file.accessors, "'count':36", "'count':3000000");
  EXPECT_INPUT_ERROR(ReadText("a.gltf", file.Json("missing.bin")), "with node 4 \"Last\"",
                     "limit of 4,000,000 triangles");
  file = Cubes("{'mesh':0}");
  file.accessors = Replace(file.accessors, "'count':8", "'count':4000000000");
  EXPECT_INPUT_ERROR(ReadGlb(file), "limit of 12,000,000 vertices");
}

TEST(Gltf, NodesNest64DeepAndBonesDeeper) {
  const auto chain = [](int depth, const std::string& more = "") {
    std::string nodes;
    for (int i = 1; i < depth; ++i) nodes += "{'translation':[1,0,0],'children':[" + std::to_string(i) + "]},";
    return Cubes(nodes + "{'mesh':0}", more);
  };
  EXPECT_EQ(ReadGlb(chain(64)).mesh->Bounds().low.x, 63);
  EXPECT_INPUT_ERROR(ReadGlb(chain(65)), "node 64 is nested deeper than the limit of 64");
  EXPECT_EQ(ReadGlb(chain(20000, ",'skins':[{'joints':[1]}]")).mesh->Bounds().low.x, 19999);
}

}  // namespace
}  // namespace butai::level::mesh_test
