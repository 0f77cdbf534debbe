#include "butai/stage/detail/agent_progress.hpp"

#include "butai/stage/fields.hpp"

namespace butai::detail {

void AgentProgress::Describe(Fields& fields) const {
  fields.Add("lastProgressAt", lastProgressAt);
  fields.Add("prioritySeconds", prioritySeconds);
  fields.Add("detourSeconds", detourSeconds);
  fields.Add("packedRemaining", packedRemaining);
  fields.Add("detourSide", detourSide);
}

}  // namespace butai::detail
