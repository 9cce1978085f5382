// Alias analysis: which memory can change, through which roots, and which
// places may overlap.
//
// Throughout the passes, "volatile" means that an access must not be repeated,
// deleted or moved. Besides the Volatile decoration, that covers Coherent, the
// memory operands that synchronize, Output variables, built-ins that change
// while a shader runs, and shared memory whose qualifiers are unknown.

#ifndef SPIRV_DIRECT_PASSES_ANALYSIS_ALIASING_H_
#define SPIRV_DIRECT_PASSES_ANALYSIS_ALIASING_H_

#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "passes/ir/access_path.h"
#include "passes/ir/call_graph.h"

namespace spvdirect {

// Accesses are grouped into alias classes, so that a query scans a few lists
// and not every access. A variable's id names a class, and so does each of
// these.
using AliasClass = uint32_t;
enum : AliasClass {
  kSynchronization = 0xFFFFFFF0,
  kUntraced,         // Through a pointer whose root is unknown.
  kAnyMemory,        // Whatever such a pointer may alias.
  kOverlappingData,  // Bindings and images that may overlap each other.
  kAddressedData,    // Through device addresses, heaps and untyped pointers.
  kAddressableData,  // Bindings and images that such an address could reach.
  kWorkgroupBlocks,  // Explicitly laid out, so they all alias.
};

// Pseudo-roots for effects that have no pointer operand.
enum : Id { kBarrierRoot = 0xFFFFFFF0, kImageRoot, kUnknownRoot };

struct RootInfo {
  spv::StorageClass storage = spv::StorageClass::Max;
  std::vector<AliasClass> joins;    // The classes of its accesses.
  std::vector<AliasClass> watches;  // The classes that may clobber it.
  bool descriptor_array = false;    // The first index chooses a binding.
  // Function or Private memory that no other root in the function aliases.
  bool owned = false;
  bool is_volatile = false;  // As defined above.
  Id binding = 0;            // The first variable with the same binding.

  bool read_only() const { return watches.empty(); }
};

// The type of a variable, without the arrays of descriptors or vertices around
// it.
Id BlockType(const ModuleIndex& module, Id variable);

class Aliasing {
 public:
  Aliasing(const ModuleIndex& module, bool assume_no_alias);

  // Finds the pointer parameters that alias nothing else in their function, and
  // those that some call passes volatile memory. Before this runs, a parameter
  // may point anywhere.
  void AnalyzeParameters(const CallGraph& calls);
  // The same for one function. Its callers must have been analyzed.
  void AnalyzeParameters(Function& function);
  void InheritParameter(Id clone, Id original);

  const RootInfo& Root(Id root) const;
  bool MayOverlap(const Place& read, const Place& write) const;
  // Whether any part of `place` is volatile.
  bool IsVolatile(const Place& place) const;
  // Whether index number `step` of `place` must be a constant: it indexes a
  // built-in or per-vertex array, where some drivers reject run-time indices.
  bool NeedsConstantIndex(const Place& place, size_t step) const;

 private:
  // What is true of a parameter's arguments, over all calls.
  struct Arguments {
    bool all_owned = false;
    bool some_volatile = false;
  };

  Arguments ArgumentsOf(Id parameter) const;
  void SetArguments(Id parameter, Arguments arguments);
  RootInfo Describe(Id root) const;
  void DescribeVariable(Id variable, RootInfo& info) const;
  void DescribeBuffer(RootInfo& info) const;
  bool IsRestrict(Id variable) const;
  bool InRestrictMember(const Place& place) const;
  bool HasVolatileMember(Id type, uint32_t member) const;
  bool HoldsVolatileMember(Id type) const;

  const ModuleIndex& module_;
  bool assume_no_alias_;
  bool has_untraced_local_pointer_ = false;
  std::unordered_map<Id, Id> binding_of_;
  std::unordered_set<Id> unrestricted_bindings_;
  std::unordered_set<Id> aliased_bindings_;
  std::unordered_map<Id, Arguments> arguments_;
  mutable std::unordered_map<Id, RootInfo> roots_;
  mutable std::unordered_map<Id, bool> holds_volatile_member_;
};

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_ANALYSIS_ALIASING_H_
