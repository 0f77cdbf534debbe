// Moves that take their hit shapes and their motion from a model.
#include "assets/gltf_writer.hpp"
#include "combat/dojo.hpp"

namespace butai::test::dojo {
namespace {

// A Hand on a Shoulder that points ahead. The clip Cut waits, turns it from right to left between 0.6 and 0.7 s, and
// waits again. Step takes the Root 2 m ahead.
GltfWriter Swordsman() {
  constexpr float kHalf = 0.70710678f;
  GltfWriter file = Square();
  file.Add(1, {0, 0.6f, 0.65f, 0.7f, 1});
  file.Add(4, {0, -kHalf, 0, kHalf, 0, -kHalf, 0, kHalf, 0, 0, 0, 1, 0, kHalf, 0, kHalf, 0, kHalf, 0, kHalf});
  file.Add(1, {0, 1});
  file.Add(3, {0, 0, 0, 0, 0, 2});
  file.rest += R"(,'animations':[
    {'name':'Cut','samplers':[{'input':3,'output':4}],'channels':[{'sampler':0,'target':{'node':2,'path':'rotation'}}]},
    {'name':'Step','samplers':[{'input':5,'output':6}],'channels':[{'sampler':0,'target':{'node':1,'path':'translation'}}]}])";
  return file.With("'mesh':0}",
                   "'mesh':0},{'name':'Root','children':[2]},{'name':'Shoulder','children':[3]},"
                   "{'name':'Hand','translation':[0,0,0.5],'rotation':[0.70710678,0,0,0.70710678]}");
}

class JointMoves : public testing::TestWithParam<int>, public Dojo {
 protected:
  JointMoves() : Dojo(GetParam()) {}
  Pupil& AddSwordsman(const combat::MoveSet& moves) {
    Pupil& pupil = stage.AddGameObject<Pupil>();
    pupil.SetPosition({0, 0.8f, 0});
    pupil.AddComponent(Collider::Capsule(0.3f, 1.6f));
    pupil.AddComponent(Body{});
    pupil.AddComponent(Model{.file = file});
    pupil.AddComponent(Animator());
    pupil.AddComponent(Fighter({.moves = &moves}));
    Wait(0.1f);
    return pupil;
  }

  ScratchFolder folder;
  std::string file = Swordsman().Save(folder);
};

TEST_P(JointMoves, TheStrokeOfTheClipIsFoundAndHitsOverItsWholeArcWhereItIsDrawn) {
  const combat::MoveSet moves(
      {{.name = "Cut", .clip = "Cut", .active = 0.2f, .hits = {HitShape::OnJoint("Hand", 1, 0.05f)}}});
  Pupil& pupil = AddSwordsman(moves);
  std::vector<GameObject*> posts;
  for (int degrees = -85; degrees <= 115; degrees += 10) {
    posts.push_back(&AddBox(
        stage, {.size = {0.02f, 2, 0.02f}, .position = Yaw(Radians(static_cast<float>(degrees))) * Vec3(0, 1, 1.4f)}));
    posts.back()->AddComponent(Health());
  }
  pupil.Fights().Attack();
  Wait(4, [&] {
    const float blade = HeadingOf(pupil.GetComponent<Animator>().JointTransform("Hand").position);
    for (const GameObject* post : posts) {
      const float past = blade - HeadingOf(post->Position());
      if (pupil.StatePath() != "Cut/Active" || std::abs(past) < 0.06f) continue;
      EXPECT_EQ(post->GetComponent<Health>().Hp(), past > 0 ? 90 : 100);
    }
  });
  for (const GameObject* post : posts)
    EXPECT_EQ(post->GetComponent<Health>().Hp(), HeadingOf(post->Position()) < kPi / 2 ? 90 : 100);
}

TEST_P(JointMoves, RootMotionCarriesTheFighterAndItsBladeOnce) {
  const combat::MoveSet moves({{.name = "Step",
                                .clip = "Step",
                                .stroke = {0.1f, 1},
                                .hits = {HitShape::OnJoint("Hand", 1)},
                                .rootMotion = true}});
  Pupil& pupil = AddSwordsman(moves);
  const Pupil& inReach = Add({0, 0, 3.7f});
  const Pupil& beyond = Add({0, 0, 4.4f});
  EXPECT_TRUE(pupil.Fights().WouldReach("Step", inReach));
  EXPECT_FALSE(pupil.Fights().WouldReach("Step", beyond));
  pupil.Fights().Attack();
  Wait(2);
  EXPECT_NEAR(pupil.Position().z, 2, 0.01f);
  EXPECT_NEAR(pupil.GetComponent<Animator>().JointTransform("Root").position.z, 2, 0.01f);
  EXPECT_EQ(std::pair(inReach.Damage(), beyond.Damage()), std::pair(10, 0));
}

TEST_P(JointMoves, AnUnknownClipOrJointIsRefusedButClipsAloneNeedNoArt) {
  const combat::MoveSet badClip({{.name = "Slash", .clip = "cut"}});
  const combat::MoveSet badJoint({{.name = "Slash", .clip = "Cut", .hits = {HitShape::OnJoint("Hnd", 1)}}});
  EXPECT_MISUSE(AddSwordsman(badClip), R"("Slash" names the clip "cut")");
  EXPECT_MISUSE(AddSwordsman(badJoint), R"(did you mean "Hand")");
  file += ".missing";
  EXPECT_THROW(AddSwordsman(badJoint), InputError);
  Pupil& pupil = AddSwordsman(badClip);
  pupil.Fights().Attack();
  Wait(0.4f);
  EXPECT_EQ(pupil.moves, "Slash ");
  stage.ForEachObject<Pupil>([](Pupil& each) { each.Destroy(); });
  stage.Step();
}

INSTANTIATE_TEST_SUITE_P(, JointMoves, testing::Values(30, 60, 240));

}  // namespace
}  // namespace butai::test::dojo
