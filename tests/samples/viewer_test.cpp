#include "viewer/viewer.hpp"

#include "assets/gltf_writer.hpp"
#include "samples/game.hpp"

namespace butai::test {
namespace {

TEST(Viewer, StepsRoundTheClipsBothWays) {
  const ScratchFolder folder;
  Game game([&](Stage& stage) { viewer::Build(stage, {.file = Arm().Save(folder), .clip = "Slide"}); });
  const auto& animator = game.Nth<viewer::Exhibit>().GetComponent<Animator>();
  EXPECT_EQ(animator.Clip(), "Slide");
  game.Tap(Button::A);
  EXPECT_EQ(animator.Clip(), "Bend");
  game.Tap(Button::B);
  EXPECT_EQ(animator.Clip(), "Slide");
  game.ExpectSnapshotAgrees(10);
}

TEST(Viewer, StandsAModelOfAnySizeAndPlaceOnTheFloor) {
  const ScratchFolder folder;
  const GltfWriter huge = Square().With("'mesh':0", "'mesh':0,'scale':[50,100,1],'translation':[300,700,0]");
  Game game([&](Stage& stage) { viewer::Build(stage, {.file = huge.Save(folder)}); });
  game.Tap(Button::A);
  DrawList list;
  game.stage.Draw(list);
  const DrawList::PlacedModel& shown = list.Models()[0];
  EXPECT_LT(Length(shown.position + Vec3{300, 600, 0} * shown.scale), 1e-4f);
  EXPECT_FLOAT_EQ(200 * shown.scale, viewer::kShownSize);
}

}  // namespace
}  // namespace butai::test
