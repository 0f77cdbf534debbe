#include "butai/core.hpp"

#include <vector>

#include "support/misuse.hpp"

namespace butai {
namespace {

struct Goblin {};
template <class T>
struct Pack {};
namespace other {
struct Goblin {};
}  // namespace other

TEST(Core, VersionMatchesTheBuild) { EXPECT_EQ(kVersion, PROJECT_VERSION); }

TEST(Core, TypeNamesDropScopesAndArguments) {
  EXPECT_EQ(TypeIdOf<Goblin>()->name, "Goblin");
  EXPECT_EQ(TypeIdOf<Pack<std::vector<Goblin>>>()->name, "Pack");
  EXPECT_EQ(TypeIdOf<const Goblin&>(), TypeIdOf<Goblin>());
  EXPECT_NE(TypeIdOf<other::Goblin>(), TypeIdOf<Goblin>());
}

TEST(Core, MisuseCarriesItsMessage) { EXPECT_MISUSE(ReportMisuse("add a body first"), "add a body first"); }

TEST(Core, AHandlerHearsOfMisuseFirst) {
  const MisuseHandler before =
      SetMisuseHandler([](std::string_view message) { std::_Exit(static_cast<int>(message.size())); });
  EXPECT_EXIT(ReportMisuse("seven.."), testing::ExitedWithCode(7), "");
  SetMisuseHandler(before);
}

}  // namespace
}  // namespace butai
