// The renderer's work before it calls OpenGL.
#include <gtest/gtest.h>

#include <algorithm>
#include <limits>

#include "butai/math/random.hpp"
#include "render/shape_batches.hpp"

namespace butai::render {
namespace {

constexpr Primitive kPrimitives[] = {Primitive::Box, Primitive::Sphere, Primitive::Capsule, Primitive::Cylinder,
                                     Primitive::Cone};

ShapeBatches Batch(const DrawList& list) {
  const Viewpoint view(list.camera, 1280, 720);
  ShapeBatches batches;
  batches.Build(list.Shapes(), view, ShadowView(view, list.environment, 2048));
  return batches;
}

std::size_t CountOf(const InstancesByMesh& batches) {
  std::size_t count = 0;
  for (const auto& instances : batches) count += instances.size();
  return count;
}

TEST(Viewpoint, SeesEverySphereWithAPointInThePictureAndFewOthers) {
  Random random(1);
  int seen = 0, seenInVain = 0;
  for (int i = 0; i < 2000; ++i) {
    const Viewpoint view({.eye = random.InSphere() * 10.0f}, 1280, 720);
    const Vec3 center = random.InSphere() * 30.0f;
    const float radius = random.Float(0.1f, 3);
    bool inPicture = false;
    for (int sample = 0; sample < 100 && !inPicture; ++sample) {
      const Vec3 point = center + Normalize(random.InSphere()) * radius;
      const Vec2 pixel = view.ToPixel(point);
      inPicture = view.Depth(point) > view.nearPlane && pixel.x > 0 && pixel.x < 1280 && pixel.y > 0 && pixel.y < 720;
    }
    ASSERT_TRUE(!inPicture || view.Sees(center, radius));
    seen += view.Sees(center, radius);
    seenInVain += view.Sees(center, radius) && !inPicture;
  }
  EXPECT_GT(seen, 100);
  EXPECT_LT(seenInVain, seen / 10);
}

TEST(Viewpoint, LookingAlongZPutsMinusXOnTheRight) {
  const Viewpoint view({.eye = {0, 0, -5}}, 200, 100);
  const Vec3 offset = Vec3{-1, 1, 0} - view.eye;
  EXPECT_GT(view.ToPixel(offset).x, 100);
  EXPECT_LT(view.ToPixel(offset).y, 50);
  EXPECT_LT(Distance(view.RayThrough(view.ToPixel(offset)), Normalize(offset)), 1e-5f);
}

TEST(Viewpoint, HasAxesWhenLookingStraightDownOrAtItself) {
  for (const Vec3 eye : {Vec3{0, 9, 0}, Vec3{0, 0, 0}}) {
    const Basis axes = Viewpoint({.eye = eye}, 200, 100).axes;
    EXPECT_NEAR(Dot(Cross(axes.forward, axes.up), axes.right), 1, 1e-5f);
  }
}

TEST(ShadowView, AFixedPointKeepsItsPlaceInATexelAsTheCameraMovesAndTurns) {
  const Vec3 point{1.234f, 0, 2.345f};
  Random random(2);
  float first = 0;
  for (int i = 0; i < 100; ++i) {
    const Vec3 target = random.InSphere() * 3.0f;
    const Viewpoint view({target + Yaw(random.Float(0, 7)) * Vec3{0, 3, -6}, target}, 1280, 720);
    const ShadowView sun(view, {}, 2048);
    const float texels = (sun.axes.ToLocal(point - view.eye).x - sun.cascades[0].center.x) / sun.cascades[0].texel;
    if (i == 0) first = texels;
    EXPECT_NEAR(texels - first, std::round(texels - first), 0.01f);
  }
}

TEST(Meshes, FaceOutwardAndEncloseTheirPrimitive) {
  const Meshes meshes;
  const float volumes[] = {1, kPi / 6, kPi / 6, kPi / 4, kPi / 12};
  for (const Primitive primitive : kPrimitives) {
    for (const float pixels : {1.0f, 4.0f, 10.0f, 30.0f, 100.0f}) {
      const Meshes::Range range = meshes.ranges[ChooseMesh(primitive, pixels)];
      float volume = 0;
      for (int i = range.firstIndex; i < range.firstIndex + range.indexCount; i += 3) {
        const auto corner = [&](int n) { return meshes.vertices[meshes.indices[i + n]]; };
        const Vec3 normal = Cross(corner(1).position - corner(0).position, corner(2).position - corner(0).position);
        ASSERT_GE(Dot(normal, corner(0).normal + corner(1).normal + corner(2).normal), -1e-7f);
        volume += Dot(corner(0).position, normal) / 6;
      }
      EXPECT_NEAR(volume / volumes[static_cast<int>(primitive)], 1, pixels < 10 ? 0.65f : 0.09f);
    }
  }
}

TEST(ShapeBatches, DistantShapesGetSimplerMeshes) {
  const Meshes meshes;
  int before = std::numeric_limits<int>::max();
  for (const float distance : {2.0f, 20.0f, 50.0f, 120.0f, 400.0f}) {
    DrawList list;
    list.camera.eye = {0, 0, -distance};
    list.AddShape(Primitive::Sphere, {}, kNoRotation, Vec3(1), {});
    const InstancesByMesh opaque = Batch(list).opaque;
    const auto mesh = std::find_if(opaque.begin(), opaque.end(), [](const auto& some) { return !some.empty(); });
    const int triangles = meshes.ranges.at(mesh - opaque.begin()).indexCount / 3;
    EXPECT_LT(triangles, before);
    before = triangles;
  }
  EXPECT_EQ(before, 8);
}

TEST(ShapeBatches, AShapeOutOfViewStillCastsItsShadowAndTheGroundCastsNone) {
  DrawList list;
  list.AddShape(Primitive::Box, {0, -0.5f, 0}, kNoRotation, {50, 1, 50}, {});
  list.AddShape(Primitive::Sphere, list.environment.sunDirection * -30.0f, kNoRotation, Vec3(1), {});
  EXPECT_EQ(CountOf(Batch(list).opaque), 1u);
  EXPECT_EQ(CountOf(Batch(list).casters[0]), 1u);

  list.AddShape(Primitive::Sphere, {0, -4, 0}, kNoRotation, Vec3(1), {.castsShadow = false});
  EXPECT_EQ(Batch(list).casters[0][kBoxMesh].size(), 1u) << "the floor now shades something";
  EXPECT_EQ(CountOf(Batch(list).casters[0]), 2u);
}

TEST(ShapeBatches, TranslucentShapesGoFromBackToFrontInBoundedRuns) {
  for (const std::size_t count : {30u, 3000u}) {
    Random random(3);
    DrawList list;
    for (std::size_t i = 0; i < count; ++i) {
      list.AddShape(kPrimitives[i % 5], {0, 0, random.Float(0, 5)}, kNoRotation, Vec3(1), {{1, 1, 1, 0.5f}});
    }
    const ShapeBatches batches = Batch(list);
    ASSERT_EQ(batches.translucent.size(), count);
    EXPECT_LE(batches.translucentRuns.size(), ShapeBatches::kMaxTranslucentRuns);
    const std::size_t step = count <= ShapeBatches::kMaxTranslucentRuns ? 1 : count / 3;
    for (std::size_t i = step; i < count; ++i) {
      ASSERT_GE(Length(batches.translucent[i - step].offset), Length(batches.translucent[i].offset));
    }
  }
}

TEST(ShapeBatches, DropsShapesThatAreNotFinite) {
  DrawList list;
  for (const float bad : {std::numeric_limits<float>::quiet_NaN(), std::numeric_limits<float>::infinity()}) {
    list.AddShape(Primitive::Box, {bad, 0, 0}, kNoRotation, Vec3(1), {});
    list.AddShape(Primitive::Sphere, {}, kNoRotation, {1, bad, 1}, {});
  }
  const ShapeBatches batches = Batch(list);
  EXPECT_EQ(batches.inView + CountOf(batches.casters[0]) + CountOf(batches.casters[1]), 0u);
}

TEST(Patterns, RepeatWithNoSeam) {
  // These two have no joints of their own, so any step at the edge would show.
  for (const int pattern : {static_cast<int>(Texture::Grass), kCloudPattern}) {
    const Image image = PaintPattern(pattern);
    int seam = 0, inside = 0;
    for (int i = 0; i < image.width; ++i) {
      seam += std::abs(image.At(0, i).g - image.At(image.width - 1, i).g);
      seam += std::abs(image.At(i, 0).g - image.At(i, image.height - 1).g);
      inside += std::abs(image.At(200, i).g - image.At(201, i).g) + std::abs(image.At(i, 200).g - image.At(i, 201).g);
    }
    EXPECT_LT(seam, inside);
  }
}

}  // namespace
}  // namespace butai::render
