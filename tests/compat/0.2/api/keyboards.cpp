// Labels that follow the player's keyboard.
#include <gtest/gtest.h>

#include <butai/stage.hpp>

namespace compat::keyboards {

using namespace butai;

TEST(Keyboards, LabelKeysByTheirLayout) {
  detail::KeyboardLayout german;
  german.characters[static_cast<std::size_t>(Key::Z)] = u'Y';
  Stage stage;
  stage.Step({.layout = german});
  EXPECT_EQ(Actions(stage).LabelOf(Key::Z), "Y");
}

}  // namespace compat::keyboards
