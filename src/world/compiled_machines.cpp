#include "butai/stage/detail/compiled_machines.hpp"

namespace butai::fsm {
BUTAI_MACHINE_FUNCTIONS()
}
