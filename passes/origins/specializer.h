// Makes the clone for one variant of a function, and retargets the variant's
// calls to it.
//
//   f(&S.rows[i].cells[j], x)   =>   f_S_rows_X_cells_X(x, uint[2](i, j))
//
// The clone starts by rebuilding each removed parameter: a pointer as an access
// chain, and an array as a copy from its source.

#ifndef SPIRV_DIRECT_PASSES_ORIGINS_SPECIALIZER_H_
#define SPIRV_DIRECT_PASSES_ORIGINS_SPECIALIZER_H_

#include "passes/analysis/module_facts.h"
#include "passes/ir/cloner.h"
#include "passes/origins/variants.h"

namespace spvdirect {

Function& Specialize(Editor& editor, ModuleFacts& facts, Cloner& cloner,
                     Function& original, const Variant& variant);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_ORIGINS_SPECIALIZER_H_
