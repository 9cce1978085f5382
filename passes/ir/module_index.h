// Definitions, uses and types of a module, by id.
//
// SPIRV-Tools' DefUseManager keeps every use in one ordered set, and its
// TypeManager merges structs that only look alike. This index is a few flat
// arrays, takes constant time to update, and compares types by id.

#ifndef SPIRV_DIRECT_PASSES_IR_MODULE_INDEX_H_
#define SPIRV_DIRECT_PASSES_IR_MODULE_INDEX_H_

#include <algorithm>
#include <cassert>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "passes/ir/id_map.h"
#include "passes/ir/name_table.h"
#include "source/opt/ir_context.h"

namespace spvdirect {

using spvtools::opt::BasicBlock;
using spvtools::opt::Function;
using spvtools::opt::Instruction;
using spvtools::opt::IRContext;
using Id = uint32_t;

inline Id In(const Instruction* inst, uint32_t operand) {
  assert(operand < inst->NumInOperands());
  return (inst->end() - inst->NumInOperands())[operand].words[0];
}

// How the name of each version of the debug set starts, and instructions that
// SPIRV-Tools' common list lacks.
constexpr char kDebugSetPrefix[] = "NonSemantic.Shader.DebugInfo.";
constexpr uint32_t kDebugFunctionDefinition = 101;
constexpr uint32_t kDebugLine = 103;

// Calls `visit` with the position and the id of each in-operand that is one.
template <typename Visitor>
void ForEachIdOperand(const Instruction* inst, Visitor visit) {
  const uint32_t count = inst->NumInOperands();
  auto operand = inst->end() - count;
  for (uint32_t i = 0; i < count; ++i, ++operand) {
    if (operand->type == SPV_OPERAND_TYPE_ID || spvIsInIdType(operand->type))
      visit(i, operand->words[0]);
  }
}

inline bool IsUntypedAccessChain(spv::Op opcode) {
  return opcode == spv::Op::OpUntypedAccessChainKHR ||
         opcode == spv::Op::OpUntypedInBoundsAccessChainKHR;
}

std::vector<Instruction*> Parameters(Function& function);

// Either capability, since one implies the other.
inline bool HasVariablePointers(IRContext& context) {
  return context.get_feature_mgr()->HasCapability(
      spv::Capability::VariablePointersStorageBuffer);
}

struct Use {
  Instruction* user;
  uint32_t operand;  // Counts in-operands.
};

// Types that nest deeper are not looked into, which bounds all recursion.
constexpr uint32_t kMaxTypeDepth = 256;

struct Type {
  spv::Op opcode = spv::Op::OpNop;
  // Members, elements, columns or components; 0 where it is not a constant.
  uint32_t length = 0;
  uint32_t depth = 0;
  uint32_t width = 0;  // Bits of a number.
  uint64_t bytes = 0;  // Without padding.
  bool holds_array = false;
  bool holds_vector_id = false;  // A vector whose length is an id.
  bool holds_handle = false;     // Anything but numbers, bools and addresses.

  // A handle or a logical pointer, which may not go through a phi or a select.
  // Cooperative matrices and tensor layouts are opaque too, but may.
  bool holds_resource = false;
  // An 8- or 16-bit number that the module may only load, store and convert.
  bool holds_storage_only = false;

  bool is_vector() const { return opcode == spv::Op::OpTypeVector; }
  bool is_struct() const { return opcode == spv::Op::OpTypeStruct; }
  bool is_array() const { return opcode == spv::Op::OpTypeArray; }
  bool is_pointer() const { return opcode == spv::Op::OpTypePointer; }
  bool is_integer() const { return opcode == spv::Op::OpTypeInt; }
  // Of a specialized length, only that it is at least 1 is known.
  bool surely_has(int64_t part) const {
    return part == 0 || (part > 0 && part < length);
  }
  uint64_t array_bytes() const { return holds_array ? bytes : 0; }
};

class ModuleIndex {
 public:
  explicit ModuleIndex(IRContext* context);

  IRContext* context() const { return context_; }
  bool VersionAtLeast(uint32_t major, uint32_t minor) const;

  // Until the pass ends, this also returns an instruction that was deleted.
  Instruction* Def(Id id) const {
    return id < entries_.size() ? entries_[id].def : nullptr;
  }
  spv::Op OpcodeOf(Id id) const {
    return Def(id) ? Def(id)->opcode() : spv::Op::OpNop;
  }
  Id TypeOf(Id id) const { return Def(id) ? Def(id)->type_id() : 0; }

  // Without those that were removed.
  std::vector<Function*> Functions() const;
  Function* FunctionOf(Id id) const;

  // Each OpCopyLogical and OpCopyMemory.
  std::vector<Instruction*> Copies() const;

  // Debug information, names and decorations are not uses.
  std::vector<Use> Uses(Id id) const { return CollectUses(id, false); }
  std::vector<Use> DebugUses(Id id) const {
    return has_debug_set() ? CollectUses(id, true) : std::vector<Use>{};
  }
  bool HasUses(Id id) const;
  bool AllUses(Id id, const std::function<bool(const Use&)>& holds) const;
  bool IsDebug(const Instruction* inst) const {
    return FromSet(inst, debug_sets_);
  }
  // Whether `inst` is that instruction of a debug information set.
  bool IsDebug(const Instruction* inst, uint32_t number) const {
    return IsDebug(inst) && In(inst, 1) == number;
  }
  bool has_debug_set() const { return !debug_sets_.empty(); }
  Id glsl_set() const { return glsl_set_; }
  bool IsNonSemantic(const Instruction* inst) const {
    return FromSet(inst, non_semantic_sets_);
  }
  bool Has(spv::Capability capability) const {
    return context_->get_feature_mgr()->HasCapability(capability);
  }

  const Type& type(Id type_id) const {
    return types_[type_id < entries_.size() ? entries_[type_id].type : 0];
  }
  const Type& TypeOfValue(Id id) const { return type(TypeOf(id)); }
  // The type of a part. Only a struct needs to know which.
  Id PartType(Id type_id, int64_t part) const;
  // What a pointer type, or a pointer value, points to; else 0. An untyped
  // access chain to plain data in a buffer or a heap points to the type that it
  // selects, if it is only loaded and stored as that type.
  Id Pointee(Id pointer) const;
  spv::StorageClass StorageOf(Id pointer) const;
  bool IsUntypedPointer(Id value) const {
    return TypeOfValue(value).opcode == spv::Op::OpTypeUntypedPointerKHR;
  }
  // A typed pointer that has no address, and so cannot be treated as a value.
  bool IsLogicalPointer(Id value) const;
  // Function or Private memory, which no other invocation sees.
  bool PointsToOwnMemory(Id pointer) const {
    return StorageOf(pointer) == spv::StorageClass::Function ||
           StorageOf(pointer) == spv::StorageClass::Private;
  }
  // Whether OpCopyLogical could turn one into the other.
  bool LogicallyMatch(Id a, Id b) const;
  bool SameLength(Id array_a, Id array_b) const;

  // An integer constant, sign-extended as indices are. Never a specialization
  // constant, whose default says nothing about its value at run time.
  std::optional<int64_t> Integer(Id id) const;
  bool IsConstant(Id id) const;
  bool IsUndefined(Id id) const { return OpcodeOf(id) == spv::Op::OpUndef; }
  bool IsGlobalVariable(Id id) const;
  // A variable or a parameter.
  bool IsDeclaration(Id id) const {
    return OpcodeOf(id) == spv::Op::OpVariable ||
           OpcodeOf(id) == spv::Op::OpFunctionParameter;
  }

  // Those of its groups too, but not those of its members, and not its linkage.
  std::vector<Instruction*> DecorationsOf(Id id) const;
  bool Decorated(Id id, spv::Decoration decoration) const;
  bool IsVolatileOrCoherent(Id id) const {
    return Decorated(id, spv::Decoration::Volatile) ||
           Decorated(id, spv::Decoration::Coherent);
  }
  // Whether `id` is Volatile if `other` is, and Coherent likewise.
  bool HasQualifiersOf(Id id, Id other) const;
  // A variable or a parameter for an image is Volatile or Coherent.
  bool has_volatile_image() const { return has_volatile_image_; }
  // Whether anything in the module is Volatile or Coherent. For an access
  // through an untyped pointer, that is all that can be known.
  bool has_volatile_memory() const { return has_volatile_memory_; }
  std::optional<uint32_t> Decoration(Id id, spv::Decoration decoration) const;
  // The operand of a member's decoration, or 0 if it takes none.
  std::optional<uint32_t> MemberDecoration(Id type_id, uint32_t member,
                                           spv::Decoration decoration) const;
  const NameTable& names() const;
  const std::string& Name(Id id) const { return names().Of(id); }
  const std::string& MemberName(Id type_id, uint32_t member) const {
    return names().Of(MemberTarget(type_id, member));
  }

  // For the editor: `inst` is new, or one of its operands is.
  void Add(Instruction* inst);
  void Add(Function& function);
  void Remove(const Function& function) {
    functions_.erase(function.result_id());
  }
  void AddUse(Instruction* user, uint32_t operand);
  // Points all uses but those of debug information at `after`.
  void MoveUses(Id before, Id after);
  void ReplaceTypes(const IdMap<Id>& replacements) {
    for (auto& [pointer, pointee] : untyped_pointees_)
      pointee = replacements.Get(pointee, pointee);
  }
  void SetName(NameTarget target, const std::string& name) {
    if (names_) names_->Set(target, name);
  }
  void AddDecorated(Id id) { EntryOf(id).decorated = true; }

 private:
  struct Entry {
    Instruction* def = nullptr;
    uint32_t first_use = 0;  // Into uses_; 0 ends a list.
    uint32_t type = 0;       // Into types_.
    bool decorated = false;  // Or it once was.
  };
  struct UseNode {
    Use use;
    uint32_t next;
  };
  using MemberKey = std::tuple<Id, uint32_t, spv::Decoration>;

  static bool FromSet(const Instruction* inst, const std::vector<Id>& sets) {
    return (inst->opcode() == spv::Op::OpExtInst ||
            inst->opcode() == spv::Op::OpExtInstWithForwardRefsKHR) &&
           std::find(sets.begin(), sets.end(), In(inst, 0)) != sets.end();
  }
  Entry& EntryOf(Id id);
  void AddType(const Instruction* inst);
  void IndexMemberDecorations();
  void IndexAnnotation(const Instruction& annotation);
  void AddUntypedChain(const Instruction* chain);
  bool IsOnlyAccessedAs(Id pointer, Id type) const;
  template <typename Visitor>
  void WalkUses(Id id, Visitor visit) const;
  std::vector<Use> CollectUses(Id id, bool debug) const;

  IRContext* context_;
  // Outdated uses are unlinked when a walk meets them.
  mutable std::vector<Entry> entries_;
  mutable std::vector<UseNode> uses_{1};
  std::deque<Type> types_{1};
  mutable std::map<std::pair<Id, Id>, bool> matches_;
  std::map<MemberKey, uint32_t> member_decorations_;
  mutable std::optional<NameTable> names_;  // Most passes need none.
  std::unordered_map<Id, Function*> functions_;
  std::vector<Instruction*> copies_;
  std::unordered_map<Id, Id> untyped_pointees_;
  std::vector<Id> debug_sets_;
  std::vector<Id> non_semantic_sets_;
  Id glsl_set_ = 0;
  bool has_volatile_image_ = false;
  bool has_volatile_memory_ = false;
};

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_IR_MODULE_INDEX_H_
