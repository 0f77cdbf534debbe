#include <limits>
#include <vector>

#include "shapes.hpp"
#include "support/misuse.hpp"

namespace butai::collision::test {
namespace {

// Sizes from a centimetre to a hundred metres.
std::vector<Aabb> RandomBoxes(Random& random, int count, float spread) {
  std::vector<Aabb> boxes;
  for (int i = 0; i < count; ++i) {
    const Vec3 low = RandomVector(random, -spread, spread);
    const Vec3 size = RandomVector(random, 0.01f, 1);
    boxes.push_back({low, low + size * (random.Chance(0.01f) ? 100.0f : 4.0f)});
  }
  return boxes;
}

Shape ShapeOf(const Aabb& box) { return Shape::Box((box.low + box.high) / 2.0f, box.high - box.low); }

std::vector<std::uint32_t> Found(const AabbTree& tree, const Aabb& box) {
  std::vector<std::uint32_t> found;
  tree.Query(box, [&](std::uint32_t index) { found.push_back(index); });
  return found;
}

TEST(AabbTree, FindsWhatTestingEveryBoxFinds) {
  Random random(1);
  for (const int count : {0, 1, 2, 3, 17, 3000}) {
    const std::vector<Aabb> boxes = RandomBoxes(random, count, count < 100 ? 3 : 30);
    const AabbTree tree(boxes);
    EXPECT_EQ(tree.size(), boxes.size());
    for (const Aabb& query : RandomBoxes(random, 100, count < 100 ? 3 : 30)) {
      std::vector<std::uint32_t> expected;
      for (std::uint32_t i = 0; i < boxes.size(); ++i) {
        if (Overlaps(boxes[i], query)) expected.push_back(i);
      }
      std::vector<std::uint32_t> found = Found(tree, query);
      std::sort(found.begin(), found.end());
      ASSERT_EQ(found, expected);
    }
  }
}

TEST(AabbTree, ASweepReachesTheNearestHitAndFewOtherBoxes) {
  Random random(2);
  const std::vector<Aabb> boxes = RandomBoxes(random, 500, 20);
  const AabbTree tree(boxes);
  int visits = 0;
  int hits = 0;
  for (int i = 0; i < 200; ++i) {
    const Vec3 start = RandomVector(random, -20, 20);
    const Shape ball = Shape::Sphere(start, i % 2 == 0 ? 0 : 0.5f);
    Vec3 motion = RandomVector(random, -30, 30);
    if (i % 3 == 0) motion[random.Int(0, 2)] = 0;
    const auto fractionTo = [&](const Aabb& box) {
      return Sweep(ball, motion, ShapeOf(box)).value_or(Hit{1}).fraction;
    };
    float expected = 1;
    for (const Aabb& box : boxes) expected = std::min(expected, fractionTo(box));
    float nearest = 1;
    tree.Sweep(Bounds(ball), motion, [&](std::uint32_t index) {
      ++visits;
      return nearest = std::min(nearest, fractionTo(boxes[index]));
    });
    ASSERT_EQ(nearest, expected);
    hits += nearest < 1 ? 1 : 0;
  }
  EXPECT_GT(hits, 50);
  EXPECT_LT(visits, 200 * 5);
}

TEST(AabbTree, EqualBoxesAreVisitedInOrderAndAVisitorMayStop) {
  const Aabb box{Vec3{0}, Vec3{1}};
  const AabbTree tree(std::vector<Aabb>(5, box));
  EXPECT_EQ(Found(tree, box), (std::vector<std::uint32_t>{0, 1, 2, 3, 4}));
  int visits = 0;
  tree.Query(box, [&](std::uint32_t) { return ++visits < 2; });
  EXPECT_EQ(visits, 2);
  tree.Raycast({-1, 0.5f, 0.5f}, {4, 0.5f, 0.5f}, [&](std::uint32_t) { return ++visits < 5 ? 1.0f : -1.0f; });
  EXPECT_EQ(visits, 5);
}

TEST(AabbTree, HoldsBoxesOfEveryMagnitude) {
  std::vector<Aabb> boxes;
  for (int power = -140; power < 126; ++power) {
    boxes.push_back({Vec3{std::ldexp(1.0f, power)}, Vec3{std::ldexp(1.5f, power)}});
  }
  const AabbTree tree(boxes);
  for (std::uint32_t i = 0; i < boxes.size(); ++i) ASSERT_EQ(Found(tree, boxes[i]), std::vector<std::uint32_t>{i});
}

TEST(AabbTree, NamesABadBox) {
  std::vector<Aabb> boxes(3);
  boxes[2].low.x = 1;
  EXPECT_MISUSE(AabbTree(boxes), "box 2");
  boxes[1].high.y = std::numeric_limits<float>::quiet_NaN();
  EXPECT_MISUSE(AabbTree(boxes), "box 1");
}

}  // namespace
}  // namespace butai::collision::test
