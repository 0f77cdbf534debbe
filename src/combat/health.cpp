#include "butai/combat/health.hpp"

#include "hits.hpp"

namespace butai {

void Health::OnEvent(const Event& event) {
  const auto* blow = event.As<combat::Blow>();
  if (blow == nullptr || IsDead()) return;
  const bool isKilled = Hurt(blow->damage);
  detail::ReportHit(*this, {event.Sender(), Owner(), combat::Outcome::Landed, *blow}, isKilled);
}

}  // namespace butai
