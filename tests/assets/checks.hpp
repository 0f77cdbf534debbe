#pragma once

#include <gtest/gtest.h>

#include "assets/gltf.hpp"
#include "assets/gltf_writer.hpp"
#include "assets/pose.hpp"

namespace butai::test {

inline testing::AssertionResult IsAt(Vec3 seen, Vec3 wanted, float tolerance = 1e-4f) {
  if (Distance(seen, wanted) <= tolerance) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "it is at " << seen.x << ", " << seen.y << ", " << seen.z;
}

/// Expects no warning.
inline assets::ModelData ReadClean(const std::string& bytes, const std::string& folder = "") {
  std::vector<std::string> warnings;
  assets::ModelData model = assets::ReadGltf(bytes, folder, warnings);
  EXPECT_EQ(warnings, std::vector<std::string>{});
  return model;
}

inline std::vector<assets::Affine> Posed(const assets::ModelData& model, const std::vector<ClipTime>& pose) {
  std::vector<assets::ClipSample> samples;
  std::vector<assets::Affine> transforms;
  assets::FindSamples(model, pose, samples);
  assets::PoseNodes(model, samples, transforms);
  return transforms;
}

/// The corners of every triangle.
inline std::vector<Vec3> Corners(const assets::ModelData& model, const std::vector<ClipTime>& pose = {}) {
  const std::vector<assets::Affine> transforms = Posed(model, pose);
  std::vector<Vec3> corners;
  for (const assets::Part& part : model.parts) {
    for (const std::uint32_t index : part.indices)
      corners.push_back(SkinnedPosition(model, transforms, part.vertices.at(index)));
  }
  return corners;
}

inline testing::AssertionResult IsOneMessageWith(const std::vector<std::string>& messages, std::string_view words) {
  if (messages.size() == 1 && messages[0].find(words) != std::string::npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << testing::PrintToString(messages);
}

}  // namespace butai::test
