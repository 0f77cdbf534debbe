#include "navigation/agent_progress.hpp"

#include "butai/stage/fields.hpp"

namespace butai::detail {

void AgentProgress::Describe(Fields& fields) const {
  fields.Add("lastPosition", lastPosition);
  fields.Add("lastGoalKey", lastGoalKey);
  fields.Add("advance", advance);
  fields.Add("lostGround", lostGround);
  fields.Add("stalledSeconds", stalledSeconds);
  fields.Add("urgency", urgency);
  fields.Add("inheritedUrgency", inheritedUrgency);
  fields.Add("lastProgressAt", lastProgressAt);
  fields.Add("prioritySeconds", prioritySeconds);
  fields.Add("detourSeconds", detourSeconds);
  fields.Add("packedRemaining", packedRemaining);
  fields.Add("packedLookAhead", packedLookAhead);
  fields.Add("detourSide", detourSide);
  fields.Add("blockedSeconds", blockedSeconds);
  fields.Add("isPacked", isPacked);
  fields.Add("isStuck", isStuck);
  fields.Add("bypassSide", bypassSide);
}

void AgentRareState::Describe(Fields& fields) const {
  fields.Add("linkFailures", linkFailures.count);
  fields.Add("bypassDirection", bypass.direction);
  fields.Add("bypassDistance", bypass.distance);
  fields.Add("bypassFailedRemaining", bypass.failedRemaining);
  fields.Add("bypassIsTurned", bypass.isTurned);
  fields.Add("bypassHasTurnedBack", bypass.hasTurnedBack);
  fields.Add("lastSteerPoint", lastSteerPoint);
  fields.Add("drift", drift);
}

}  // namespace butai::detail
