// What a game's own flags gained in this release.
#include <gtest/gtest.h>

#include <butai/app.hpp>
#include <butai/core.hpp>

namespace compat::flags {

using namespace butai;

TEST(Flags, GiveAListOfNumbers) {
  EXPECT_EQ(FlagValue("--at", "3,0,-1.5").Floats(3, -9, 9), (std::vector<float>{3, 0, -1.5f}));
  EXPECT_THROW(static_cast<void>(FlagValue("--at", "3,0,10").Floats(3, -9, 9)), InputError);
}

}  // namespace compat::flags
