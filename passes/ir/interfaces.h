// Updates the entry points' interface lists and the Const function control,
// after a pass has changed which globals a function uses.

#ifndef SPIRV_DIRECT_PASSES_IR_INTERFACES_H_
#define SPIRV_DIRECT_PASSES_IR_INTERFACES_H_

#include <set>

#include "passes/ir/module_index.h"

namespace spvdirect {

// Drops the variables that are gone. From SPIR-V 1.4, also lists each of
// `tables` for the entry points that use it.
void UpdateEntryPointInterfaces(const ModuleIndex& module,
                                const std::set<Id>& tables);

// A Const function promises to read no global. Takes that back from those that
// now read one of `tables`, or whose callees do.
void DropConstFromTableReaders(const ModuleIndex& module,
                               const std::set<Id>& tables);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_IR_INTERFACES_H_
