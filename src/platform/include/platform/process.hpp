// The running program: its arguments, its display and its main loop.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace butai::platform {

enum class System { Linux, Windows, MacOs };
#if defined(_WIN32)
inline constexpr System kSystem = System::Windows;
#elif defined(__APPLE__)
inline constexpr System kSystem = System::MacOs;
#else
inline constexpr System kSystem = System::Linux;
#endif

/// The arguments of `main` in UTF-8, the program's name first. Windows' own `argv` is in a legacy code page.
/// There it also makes the console show UTF-8 until the program ends, and gives a desktop program its parent's console.
std::vector<std::string> Arguments(int argc, const char* const* argv);
/// In UTF-8; empty if it is not set.
std::string EnvironmentVariable(const char* name);

/// False where the system certainly has no display.
bool MayHaveDisplay();
/// True if it was built for players, who start it with a click and see no console.
bool IsDesktopProgram();
/// False if nobody can read what it logs.
bool HasErrorStream();
/// Not in a browser.
bool IsErrorStreamATerminal();

/// Does one frame, and gives the exit status after the last. It must not throw.
using FrameFunction = std::function<std::optional<int>()>;
/// Calls `frame` until it gives a status. In a browser, the page does that: this never returns, and the locals of all
/// its callers live on.
int RunMainLoop(const FrameFunction& frame);

}  // namespace butai::platform
