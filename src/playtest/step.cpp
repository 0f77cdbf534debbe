#include "step.hpp"

#include "world/hasher.hpp"

namespace butai::playtest {

std::uint64_t ExtendPathKey(std::uint64_t key, const Step& step) {
  detail::Hasher hasher;
  hasher.Mix(key);
  hasher.Mix(std::hash<ControlSet>()(step.controls));
  hasher.Mix(step.player.name);
  for (const int number : {static_cast<int>(step.kind), step.ticks, step.holdTicks, step.period,
                           static_cast<int>(step.player.scheme), static_cast<int>(step.player.isCameraRelative)})
    hasher.Mix(number);
  for (const Vec2 pair : {step.stick, step.pointer, step.player.right, step.player.up}) hasher.Add("", pair);
  hasher.Add("", step.goal);
  return hasher.Result();
}

std::uint64_t HashOfText(std::string_view text) {
  detail::Hasher hasher;
  hasher.Add("", text);
  return hasher.Result();
}

}  // namespace butai::playtest
