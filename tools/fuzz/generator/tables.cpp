#include "tools/fuzz/generator/builder.h"

namespace spvdirect::fuzz {

void Builder::AddTable(Block& block) { AddComputation(block); }

}  // namespace spvdirect::fuzz
