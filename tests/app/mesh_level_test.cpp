// Reloading and replaying a level that is a mesh.
#include "app/command_line.hpp"
#include "assets/gltf_writer.hpp"
#include "butai/level.hpp"
#include "game.hpp"

namespace butai::test {
namespace {

class MeshLevel : public GameTest {
 protected:
  MeshLevel() {
    Write("level.gltf", Ground(1).Json("level.bin"));
    Write("level.bin", Ground(1).buffer);
    Write("rock.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3");
    game_.scenes = {{"main", [this](Stage& stage) {
                       level::Builder().OnModel("Rock", Path("rock.obj")).Load(stage, Path("level.gltf"));
                     }}};
  }

  static GltfWriter Ground(float side) {
    GltfWriter file;
    file.Add(3, {0, 0, 0, 0, 0, side, side, 0, 0});
    file.rest = "'nodes':[{'mesh':0},{'name':'Rock'}],'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}]";
    return file;
  }

  std::unique_ptr<host::Session> Start(std::vector<std::string> flags = {}) {
    flags.insert(flags.begin(), "mesh");
    return std::make_unique<host::Session>(game_, app::ReadSettings(flags, game_).value());
  }

  void Save(host::Session& session, std::string_view name, std::string_view bytes) {
    // Tests save faster than some file systems tell the time.
    const auto path = platform::ToPath(Write(name, bytes));
    std::filesystem::last_write_time(path, std::filesystem::last_write_time(path) + std::chrono::minutes(++minutes_));
    session.ReloadSavedFiles();
    session.ReloadSavedFiles();
  }

  /// How far the object collides along X, and how far it is drawn.
  static Vec2 Reach(const Stage& stage, std::string_view name) {
    for (const Handle<> handle : stage.Objects()) {
      const GameObject& object = stage.Get(handle);
      if (object.Name() != name) continue;
      return {object.GetComponent<MeshCollider>().mesh->Bounds().high.x,
              LoadModel(object.GetComponent<Model>().file).high.x};
    }
    return {};
  }

 private:
  RunOptions game_;
  int minutes_ = 0;
};

TEST_F(MeshLevel, SavingAnyOfItsFilesReloadsTheCollisionAndThePicture) {
  const auto session = Start();
  EXPECT_EQ(Reach(session->GetStage(), "Level"), Vec2(1));
  EXPECT_EQ(Reach(session->GetStage(), "Rock"), Vec2(1));
  Save(*session, "level.bin", Ground(2).buffer);
  EXPECT_EQ(Reach(session->GetStage(), "Level"), Vec2(2));
  Save(*session, "level.gltf", Ground(3).Gltf());
  EXPECT_EQ(Reach(session->GetStage(), "Level"), Vec2(3));
  Save(*session, "rock.obj", "v 0 0 0\nv 4 0 0\nv 0 1 0\nf 1 2 3");
  EXPECT_EQ(Reach(session->GetStage(), "Rock"), Vec2(4));
}

TEST_F(MeshLevel, ADamagedSaveKeepsTheLastGoodLevel) {
  const auto session = Start();
  Save(*session, "level.bin", Ground(2).buffer.substr(0, 20));
  EXPECT_TRUE(Says(session->ReloadError(), "20 of its 36 bytes"));
  EXPECT_EQ(Reach(session->GetStage(), "Level"), Vec2(1));
}

TEST_F(MeshLevel, AReplayPlaysAndShowsItWithTheFilesDeleted) {
  auto session = Start({"--record", Path("a.replay")});
  session->Step({});
  Save(*session, "level.bin", Ground(2).buffer);
  session->Step({});
  const std::uint64_t hash = session->GetStage().Hash();
  ASSERT_EQ(session->Finish(), 0);
  for (const char* name : {"level.gltf", "level.bin", "rock.obj"})
    ASSERT_TRUE(std::filesystem::remove(platform::ToPath(Path(name))));

  session = Start({"--replay", Path("a.replay")});
  session->Step({});
  EXPECT_EQ(Reach(session->GetStage(), "Level"), Vec2(1));
  session->Step({});
  EXPECT_EQ(Reach(session->GetStage(), "Level"), Vec2(2));
  EXPECT_EQ(Reach(session->GetStage(), "Rock"), Vec2(1));
  EXPECT_EQ(session->GetStage().Hash(), hash);
  EXPECT_EQ(session->Finish(), 0);
}

}  // namespace
}  // namespace butai::test
