// What the page does for a game in a browser. Call these only under `if constexpr (kIsBrowser)`.
#pragma once

#include <functional>
#include <string>

namespace butai::platform {

#ifdef __EMSCRIPTEN__
inline constexpr bool kIsBrowser = true;
#else
inline constexpr bool kIsBrowser = false;
#endif

namespace browser {

void ShowError(const std::string& text);
void ToggleFullScreen();
/// What the key with this USB usage number types; 0 if the page doesn't know.
char32_t CharacterOfKey(int usage);
/// `finish` is called between frames, when the player asks for the replay so far. It writes that to the given file.
void OfferReplay(std::function<void(const std::string& path)> finish);

}  // namespace browser
}  // namespace butai::platform
