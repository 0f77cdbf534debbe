// What butai::level gained in this release.
#include <gtest/gtest.h>

#include <butai/level.hpp>

namespace compat::levels {

using namespace butai;

level::Level Open(const std::string& name, const level::ReadOptions& options = {}) {
  return level::Read(COMPAT_FILES "/" + name, options);
}

TEST(Levels, AreReadInTheNamedEncoding) {
  const level::Level western =
      Open("western.csv", {.legend = {}, .costs = false, .layer = "", .name = "", .encoding = "WINDOWS-1252"});
  EXPECT_EQ(western.objects.at(0).kind, "King’s guard");
  EXPECT_TRUE(western.warnings.empty());
  EXPECT_EQ(Open("room-cp932.csv", {.encoding = "CP932"}).grid.value().At(0, 0).text, "壁");
}

TEST(Levels, WarnOfAnAssumedEncoding) {
  EXPECT_TRUE(level::ReadOptions{}.encoding.empty());
  EXPECT_NE(Open("room-cp932.csv").warnings.at(0).text.find("CP932"), std::string::npos);
}

TEST(Levels, RefuseAnUnknownOrWrongEncoding) {
  EXPECT_THROW(Open("western.csv", {.encoding = "no such encoding"}), InputError);
  EXPECT_THROW(Open("western.csv", {.encoding = "UTF-8"}), InputError);
}

}  // namespace compat::levels
