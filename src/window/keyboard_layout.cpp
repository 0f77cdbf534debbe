#include "keyboard_layout.hpp"

#include <SDL.h>

#include <string_view>

#include "platform/browser.hpp"

namespace butai::window {
namespace {

// What a US keyboard types, from Key::A on. A space stands for a key that has one label everywhere. The digits are
// among those, since even a French keyboard shows them.
constexpr std::u32string_view kUsKeys = U"abcdefghijklmnopqrstuvwxyz               -=[]\\ ;'`,./";

char32_t CharacterOfKey(int usage) {
  if constexpr (platform::kIsBrowser) {
    return platform::browser::CharacterOfKey(usage);
  } else {
    return static_cast<char32_t>(SDL_GetKeyFromScancode(static_cast<SDL_Scancode>(usage)));
  }
}

// Keys show capitals. In Latin-1, Greek and Russian, each is this far before its small letter.
char32_t Capital(char32_t letter) {
  constexpr char32_t kDistance = 0x20;
  const auto isIn = [&](char32_t first, char32_t last) { return letter >= first && letter <= last; };
  const bool isSmall = isIn(U'a', U'z') || (isIn(U'à', U'þ') && letter != U'÷') ||
                       (isIn(U'α', U'ω') && letter != U'ς') || isIn(U'а', U'я');
  return isSmall ? letter - kDistance : letter;
}

}  // namespace

detail::KeyboardLayout CurrentKeyboardLayout() {
  detail::KeyboardLayout layout;
  auto usage = static_cast<std::size_t>(Key::A);
  for (const char32_t usual : kUsKeys) {
    const char32_t typed = CharacterOfKey(static_cast<int>(usage));
    // SDL gives a large number for a key that types nothing.
    if (usual != U' ' && typed != usual && typed > U' ' && typed < 0xD800)
      layout.characters.at(usage) = static_cast<char16_t>(Capital(typed));
    ++usage;
  }
  return layout;
}

}  // namespace butai::window
