#include "passes/tables/tables.h"

namespace spvdirect {

bool MakeTables(Workspace& /*workspace*/) { return false; }

}  // namespace spvdirect
