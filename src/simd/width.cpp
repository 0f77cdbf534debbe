#include "simd/width.hpp"

#include <string>

#include "butai/core/misuse.hpp"
#include "simd/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "width.cpp"
#include <hwy/foreach_target.h>

#include "simd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace butai::simd::HWY_NAMESPACE {
std::size_t CountLanes() { return kLanes; }
}  // namespace butai::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace butai::simd {
namespace {

HWY_EXPORT(CountLanes);

// 0 gives the choice back to Highway.
void UseTarget(std::int64_t target) { hwy::SetSupportedTargetsForTest(target); }

}  // namespace

std::size_t CurrentWidth() { return HWY_DYNAMIC_DISPATCH(CountLanes)(); }

std::vector<std::size_t> AvailableWidths() {
  std::vector<std::size_t> widths;
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    UseTarget(target);
    widths.push_back(CurrentWidth());
  }
  UseTarget(0);
  return widths;
}

ScopedWidth::ScopedWidth(std::size_t lanes) {
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    UseTarget(target);
    if (CurrentWidth() == lanes) return;
  }
  UseTarget(0);
  ReportMisuse("This build has no vectors of " + std::to_string(lanes) + " lanes here. See simd::AvailableWidths.");
}

ScopedWidth::~ScopedWidth() { UseTarget(0); }

}  // namespace butai::simd
#endif
