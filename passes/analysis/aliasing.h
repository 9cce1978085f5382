// Which memory can change, who can change it, and which places may overlap.

#ifndef SPIRV_DIRECT_PASSES_ANALYSIS_ALIASING_H_
#define SPIRV_DIRECT_PASSES_ANALYSIS_ALIASING_H_

#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "passes/ir/access_path.h"
#include "passes/ir/call_graph.h"

namespace spvdirect {

// Accesses are filed under alias classes, so that a query looks at a few lists
// and not at every access. A variable's id names a class, and so do these.
using AliasClass = uint32_t;
enum : AliasClass {
  kSynchronization = 0xFFFFFFF0,
  kUntraced,         // Through a pointer whose root is unknown.
  kAnyMemory,        // Whatever such a pointer could see.
  kOverlappingData,  // Bindings and images that may overlap each other.
  kAddressedData,    // Through device addresses, heaps and untyped pointers.
  kAddressableData,  // Bindings and images that such an address could reach.
  kWorkgroupBlocks,  // Laid out explicitly, and so on top of each other.
};

// Roots for accesses that have no pointer.
enum : Id { kBarrierRoot = 0xFFFFFFF0, kImageRoot, kUnknownRoot };

struct RootInfo {
  spv::StorageClass storage = spv::StorageClass::Max;
  std::vector<AliasClass> joins;    // Where its accesses are filed.
  std::vector<AliasClass> watches;  // What can change it.
  bool descriptor_array = false;    // The first index chooses a binding.
  // Function or Private memory that no other root of the function names.
  bool owned = false;
  bool is_volatile = false;  // Every access to it must stay as it is.
  Id binding = 0;            // The first variable with the same binding.

  bool read_only() const { return watches.empty(); }
};

// The type of a variable, without the arrays of descriptors or vertices around
// it.
Id BlockType(const ModuleIndex& module, Id variable);

class Aliasing {
 public:
  Aliasing(const ModuleIndex& module, bool assume_no_alias);

  // Finds the pointer parameters that share memory with nothing else in their
  // function, and those that get volatile memory. Until then, each is taken
  // to point anywhere.
  void AnalyzeParameters(const CallGraph& calls);
  // The same for one function, all of whose callers have been looked at.
  void AnalyzeParameters(Function& function);
  void InheritParameter(Id clone, Id original);

  const RootInfo& Root(Id root) const;
  bool MayOverlap(const Place& read, const Place& write) const;
  // Volatile or Coherent: an access may not be repeated, dropped or moved.
  bool IsVolatile(const Place& place) const;
  // Whether `step` of `place` must be a constant: it goes into a built-in or
  // per-vertex array, whose run-time indices some drivers reject.
  bool NeedsConstantIndex(const Place& place, size_t step) const;

 private:
  // What holds for the arguments of a parameter.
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
