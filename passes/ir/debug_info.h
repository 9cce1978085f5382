// Keeps debug information true while the code that it describes changes. Works
// on instruction numbers, which all versions of the debug sets share, since
// SPIRV-Tools' DebugInfoManager knows only some versions.

#ifndef SPIRV_DIRECT_PASSES_IR_DEBUG_INFO_H_
#define SPIRV_DIRECT_PASSES_IR_DEBUG_INFO_H_

#include <unordered_map>
#include <vector>

#include "passes/ir/editor.h"

namespace spvdirect {

void MoveDebugUses(Editor& editor, Id before, Id after);

// Call this before deleting `dying`. Each DebugValue of it then names the
// memory that it was loaded from, or else says that the value is optimized out.
void DropDebugUses(Editor& editor, const Instruction* dying);

// Call this before deleting a store of a whole variable. It adds a DebugValue,
// so that a debugger still shows the stored value.
void DescribeStoredValue(Editor& editor, Instruction* store);

// Whether `chain` costs nothing, and stays to tell a debugger where a value is.
bool LocatesDebugValue(const ModuleIndex& module, const Instruction* chain);

// The stock inliner crashes on a DebugValue that locates a value by a pointer,
// so only entry points keep those. Returns whether there was another.
bool MakeDebugValuesInlinable(Editor& editor);

// The DebugDeclares of `variable`.
std::vector<Instruction*> DeclaresOf(const ModuleIndex& module, Id variable);

// Says, before `before`, that the part `path` of what `declare` declares is
// `value`.
void DescribeValue(Editor& editor, const Instruction* declare, Id value,
                   const std::vector<uint32_t>& path, Instruction* before);

// Inlining gives the DebugDeclare of a parameter the argument, which need not
// be a variable. Makes it a DebugValue then, and ignores any other instruction.
void MendInlinedDeclare(Editor& editor, Instruction* inst);

// The scopes of the code that replaces one call.
class InlinedScopes {
 public:
  InlinedScopes(Editor& editor, const Instruction* call)
      : editor_(editor), call_(call) {}

  // Adds the call to the inlined-at chain of `copy`, which is code of the
  // callee.
  void Apply(Instruction& copy);

 private:
  Id ChainThroughCall(Id inlined_at);
  Id DescribeCall();

  Editor& editor_;
  const Instruction* call_;
  std::unordered_map<Id, Id>
      chains_;  // The new DebugInlinedAt for each old one.
};

// Gives a clone of `function` a DebugFunction of its own, with its blocks and
// variables, and adds them to `new_ids`.
void CloneDebugScopes(Editor& editor, Function& function,
                      std::unordered_map<Id, Id>& new_ids);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_IR_DEBUG_INFO_H_
