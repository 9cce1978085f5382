// Replaces calls with the code of their callees.

#ifndef SPIRV_DIRECT_PASSES_SCALAR_INLINE_H_
#define SPIRV_DIRECT_PASSES_SCALAR_INLINE_H_

#include <functional>
#include <unordered_set>

#include "passes/ir/editor.h"

namespace spvdirect {

// Inlines every call, but for those that are recursive, marked DontInline, past
// the size limit or cannot be inlined legally, and deletes the callees that are
// left unused. `prepare` gets each function that is about to be copied more
// than once, after its own calls are inlined. No function has unreachable code,
// before or after. Returns whether it changed anything. `may_store_resources`
// is for a caller that legalizes resources afterwards: a function that returns
// one from several places is then inlined too.
bool InlineCalls(Editor& editor, bool may_store_resources,
                 const std::function<void(Function&)>& prepare);

// The same, but only for the calls of `callees`, and with nothing prepared.
bool InlineCallsOf(Editor& editor, const std::unordered_set<Id>& callees);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_SCALAR_INLINE_H_
