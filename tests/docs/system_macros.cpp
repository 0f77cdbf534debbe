// A game may include its system's headers first, macros and all.
#if defined(_WIN32)
#include <windows.h>
#elif __has_include(<X11/Xlib.h>)
#include <X11/Xlib.h>
#endif

#include <butai/butai.hpp>
#include <butai/playtest.hpp>
#include <butai/tactics.hpp>
#include <butai/tuning.hpp>
