#include "tools/fuzz/generator/builder.h"

namespace spvdirect::fuzz {

void Builder::AddReducibleCall(Block& block) { AddComputation(block); }

}  // namespace spvdirect::fuzz
