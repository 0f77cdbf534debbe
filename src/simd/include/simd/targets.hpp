// Chooses the instruction sets that Highway compiles for. Include it before any header of Highway's.
#pragma once

// One for each width: 8 lanes, 4, and the scalar path. Each more would add to the time of a build.
#define HWY_DISABLED_TARGETS (~(HWY_AVX2 | HWY_SSE4 | HWY_NEON | HWY_WASM | HWY_SCALAR))
#define HWY_COMPILE_ALL_ATTAINABLE
// Makes the fallback one lane wide, and not an emulation of four.
#define HWY_BROKEN_EMU128 1
