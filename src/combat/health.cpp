#include "butai/combat/health.hpp"

#include "butai/combat/fight.hpp"

namespace butai {

void Health::OnEvent(const Event& event) {
  const auto* blow = event.As<combat::Blow>();
  if (blow != nullptr && Hurt(blow->damage)) Send(event.Sender(), combat::Kill{Owner()});
}

}  // namespace butai
