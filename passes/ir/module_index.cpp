#include "passes/ir/module_index.h"

#include <algorithm>

#include "passes/ir/newer_spirv.h"
#include "passes/ir/universal_limits.h"
#include "source/opcode.h"
#include "source/operand.h"
#include "source/opt/reflect.h"
#include "source/spirv_constant.h"

namespace spvdirect {
namespace {

using spv::Op;

// Sizes saturate here, so that sums and small multiples cannot overflow.
constexpr uint64_t kMaxBytes = uint64_t{1} << 32;
// Stands in for a length that only specialization gives.
constexpr uint64_t kAssumedLength = 8;

bool IsCopy(const Instruction* inst) {
  return inst->opcode() == Op::OpCopyLogical ||
         inst->opcode() == Op::OpCopyMemory;
}

}  // namespace

std::vector<Instruction*> Parameters(Function& function) {
  std::vector<Instruction*> parameters;
  function.ForEachParam(
      [&](Instruction* parameter) { parameters.push_back(parameter); });
  return parameters;
}

ModuleIndex::ModuleIndex(IRContext* context) : context_(context) {
  spvtools::opt::Module& module = *context->module();
  for (Instruction& import : module.ext_inst_imports()) {
    const std::string name = import.GetInOperand(0).AsString();
    if (name == "GLSL.std.450") glsl_set_ = import.result_id();
    if (name.rfind("NonSemantic.", 0) == 0) {
      non_semantic_sets_.push_back(import.result_id());
    }
    if (name.rfind(kDebugSetPrefix, 0) == 0 || name == "OpenCL.DebugInfo.100") {
      debug_sets_.push_back(import.result_id());
    }
  }
  for (Instruction& inst : module.debugs1()) Add(&inst);
  for (Instruction& inst : module.types_values()) Add(&inst);
  for (Instruction& inst : module.ext_inst_debuginfo()) Add(&inst);
  for (Function& function : module) Add(function);
  IndexMemberDecorations();
  for (const Instruction& inst : module.annotations()) {
    IndexAnnotation(inst);
  }
}

void ModuleIndex::IndexAnnotation(const Instruction& annotation) {
  annotation.ForEachInId([this](const Id* id) { AddDecorated(*id); });
  const bool on_member = annotation.opcode() == Op::OpMemberDecorate;
  if (!on_member && annotation.opcode() != Op::OpDecorate) return;
  const auto decoration = spv::Decoration(In(&annotation, on_member ? 2 : 1));
  if (decoration != spv::Decoration::Volatile &&
      decoration != spv::Decoration::Coherent) {
    return;
  }
  has_volatile_memory_ = true;
  // A decoration group is not indexed, and may stand for an image.
  const Id target = In(&annotation, 0);
  has_volatile_image_ |=
      Def(target) == nullptr ||
      StorageOf(target) == spv::StorageClass::UniformConstant;
}

void ModuleIndex::IndexMemberDecorations() {
  // `first` is where the decoration stands among the operands of `inst`.
  const auto add = [this](Id type_id, uint32_t member, const Instruction* inst,
                          uint32_t first) {
    const bool has_word = inst->NumInOperands() > first + 1 &&
                          inst->GetInOperand(first + 1).words.size() == 1;
    member_decorations_[{type_id, member, spv::Decoration(In(inst, first))}] =
        has_word ? In(inst, first + 1) : 0;
  };
  for (const Instruction& inst : context_->annotations()) {
    if (inst.opcode() == Op::OpMemberDecorate ||
        inst.opcode() == kOpMemberDecorateIdEXT) {
      add(In(&inst, 0), In(&inst, 1), &inst, 2);
    } else if (inst.opcode() == Op::OpGroupMemberDecorate) {
      for (const Instruction* decoration :
           context_->get_decoration_mgr()->GetDecorationsFor(In(&inst, 0),
                                                             false)) {
        for (uint32_t i = 1; i + 1 < inst.NumInOperands(); i += 2) {
          add(In(&inst, i), In(&inst, i + 1), decoration, 1);
        }
      }
    }
  }
}

bool ModuleIndex::VersionAtLeast(uint32_t major, uint32_t minor) const {
  return context_->module()->version() >= SPV_SPIRV_VERSION_WORD(major, minor);
}

ModuleIndex::Entry& ModuleIndex::EntryOf(Id id) {
  if (id >= entries_.size()) entries_.resize(id + id / 2 + 1);
  return entries_[id];
}

void ModuleIndex::Add(Instruction* inst) {
  if (inst->HasResultId()) EntryOf(inst->result_id()).def = inst;
  if (inst->HasResultId() && spvtools::opt::IsTypeInst(inst->opcode())) {
    AddType(inst);
    return;
  }
  if (IsCopy(inst)) copies_.push_back(inst);
  if (IsUntypedAccessChain(inst->opcode())) AddUntypedChain(inst);
  ForEachIdOperand(inst, [&](uint32_t i, Id) { AddUse(inst, i); });
}

void ModuleIndex::AddUntypedChain(const Instruction* chain) {
  const spv::StorageClass storage = StorageOf(chain->type_id());
  if (storage != spv::StorageClass::StorageBuffer &&
      storage != spv::StorageClass::Uniform &&
      storage != spv::StorageClass::UniformConstant) {
    return;
  }
  Id selected = In(chain, 0);
  // A longer chain from the same base must still fit in one instruction.
  if (type(selected).depth > kMaxIndices) return;
  for (uint32_t i = 2; i < chain->NumInOperands(); ++i) {
    selected = PartType(selected, Integer(In(chain, i)).value_or(-1));
  }
  if (!type(selected).holds_handle)
    untyped_pointees_[chain->result_id()] = selected;
}

bool ModuleIndex::IsOnlyAccessedAs(Id pointer, Id type_id) const {
  return AllUses(pointer, [&](const Use& use) {
    const Instruction* user = use.user;
    return user->opcode() == Op::OpLoad
               ? user->type_id() == type_id
               : user->opcode() == Op::OpStore && use.operand == 0 &&
                     TypeOf(In(user, 1)) == type_id;
  });
}

void ModuleIndex::AddUse(Instruction* user, uint32_t operand) {
  Entry& entry = EntryOf(In(user, operand));
  uses_.push_back({{user, operand}, entry.first_use});
  entry.first_use = static_cast<uint32_t>(uses_.size() - 1);
}

template <typename Visitor>
void ModuleIndex::WalkUses(Id id, Visitor visit) const {
  if (id >= entries_.size()) return;
  uint32_t* link = &entries_[id].first_use;
  while (*link != 0) {
    UseNode& node = uses_[*link];
    const Use& use = node.use;
    if (!use.user->IsInAList() || use.operand >= use.user->NumInOperands() ||
        In(use.user, use.operand) != id) {
      *link = node.next;
    } else if (visit(use)) {
      link = &node.next;
    } else {
      return;
    }
  }
}

void ModuleIndex::MoveUses(Id before, Id after) {
  // Not during the walk, which an addition would disturb.
  spvtools::utils::SmallVector<Use, 8> moved;
  WalkUses(before, [&](const Use& use) {
    if (!IsDebug(use.user)) moved.push_back(use);
    return true;
  });
  for (const Use& use : moved) {
    use.user->GetInOperand(use.operand).words[0] = after;
    AddUse(use.user, use.operand);
  }
}

std::vector<Use> ModuleIndex::CollectUses(Id id, bool debug) const {
  std::vector<Use> uses;
  WalkUses(id, [&](const Use& use) {
    if (IsDebug(use.user) == debug) uses.push_back(use);
    return true;
  });
  // An operand that was set twice is listed twice.
  const auto key = [](const Use& use) {
    return std::make_pair(use.user->unique_id(), use.operand);
  };
  std::sort(uses.begin(), uses.end(),
            [&](const Use& a, const Use& b) { return key(a) < key(b); });
  uses.erase(
      std::unique(uses.begin(), uses.end(),
                  [&](const Use& a, const Use& b) { return key(a) == key(b); }),
      uses.end());
  return uses;
}

bool ModuleIndex::AllUses(Id id,
                          const std::function<bool(const Use&)>& holds) const {
  bool all = true;
  WalkUses(id, [&](const Use& use) {
    all = IsDebug(use.user) || holds(use);
    return all;
  });
  return all;
}

bool ModuleIndex::HasUses(Id id) const {
  return !AllUses(id, [](const Use&) { return false; });
}

std::vector<Function*> ModuleIndex::Functions() const {
  std::vector<Function*> live;
  for (Function& function : *context_->module()) {
    if (FunctionOf(function.result_id())) live.push_back(&function);
  }
  return live;
}

std::vector<Instruction*> ModuleIndex::Copies() const {
  std::vector<Instruction*> live;
  std::copy_if(copies_.begin(), copies_.end(), std::back_inserter(live),
               [](const Instruction* inst) {
                 return inst->IsInAList() && IsCopy(inst);
               });
  return live;
}

Function* ModuleIndex::FunctionOf(Id id) const {
  const auto found = functions_.find(id);
  return found == functions_.end() ? nullptr : found->second;
}

void ModuleIndex::Add(Function& function) {
  functions_[function.result_id()] = &function;
  function.ForEachInst([this](Instruction* inst) { Add(inst); }, false, true);
  if (untyped_pointees_.empty()) return;
  function.ForEachInst([this](const Instruction* inst) {
    const auto found = untyped_pointees_.find(inst->result_id());
    if (found != untyped_pointees_.end() &&
        !IsOnlyAccessedAs(found->first, found->second)) {
      untyped_pointees_.erase(found);
    }
  });
}

void ModuleIndex::AddType(const Instruction* inst) {
  Type result;
  result.opcode = inst->opcode();
  const auto include = [&](Id part_id, uint64_t count) {
    const Type& part = type(part_id);
    count = std::min(count, kMaxBytes - 1);
    result.bytes = std::min(result.bytes + part.bytes * count, kMaxBytes);
    result.depth = std::max(result.depth, part.depth + 1);
    result.holds_array |= part.holds_array;
    result.holds_vector_id |= part.holds_vector_id;
    result.holds_handle |= part.holds_handle;
    result.holds_resource |= part.holds_resource;
    result.holds_storage_only |= part.holds_storage_only;
  };
  switch (inst->opcode()) {
    case Op::OpTypeBool:
      result.bytes = 4;
      break;
    case Op::OpTypeInt:
    case Op::OpTypeFloat:
      result.width = In(inst, 0);
      result.bytes = (result.width + 7) / 8;
      result.holds_storage_only =
          result.width < 32 &&
          !Has(!result.is_integer() ? spv::Capability::Float16
               : result.width == 8  ? spv::Capability::Int8
                                    : spv::Capability::Int16);
      break;
    case Op::OpTypeVector:
    case Op::OpTypeMatrix:
      result.length = In(inst, 1);
      include(In(inst, 0), result.length);
      break;
    case kOpTypeVectorIdEXT:
    case Op::OpTypeArray: {
      const Instruction* length = Def(In(inst, 1));
      const int64_t constant = Integer(In(inst, 1)).value_or(0);
      if (constant > 0 && constant <= INT32_MAX) {
        result.length = static_cast<uint32_t>(constant);
      }
      const bool has_words = length->opcode() == Op::OpConstant ||
                             length->opcode() == Op::OpSpecConstant;
      const uint32_t stated = has_words ? length->GetInOperand(0).words[0] : 0;
      include(In(inst, 0), stated != 0 ? stated : kAssumedLength);
      (result.is_array() ? result.holds_array : result.holds_vector_id) = true;
      break;
    }
    case Op::OpTypeRuntimeArray:
      include(In(inst, 0), 0);
      break;
    case Op::OpTypeStruct:
      result.length = inst->NumInOperands();
      for (uint32_t i = 0; i < result.length; ++i) include(In(inst, i), 1);
      break;
    case Op::OpTypePointer:
      result.bytes = 8;
      result.holds_handle = result.holds_resource =
          spv::StorageClass(In(inst, 0)) !=
          spv::StorageClass::PhysicalStorageBuffer;
      break;
    default:
      result.holds_resource = true;
      [[fallthrough]];
    case Op::OpTypeCooperativeMatrixKHR:
    case Op::OpTypeCooperativeMatrixNV:
    case Op::OpTypeTensorLayoutNV:
    case Op::OpTypeTensorViewNV:
      result.bytes = 8;
      result.holds_handle = true;
  }
  if (result.depth > kMaxTypeDepth) result.holds_array = false;
  entries_[inst->result_id()].type = static_cast<uint32_t>(types_.size());
  types_.push_back(result);
}

Id ModuleIndex::PartType(Id type_id, int64_t part) const {
  const Type& whole = type(type_id);
  if (whole.is_struct()) {
    return part >= 0 && part < whole.length
               ? In(Def(type_id), static_cast<uint32_t>(part))
               : 0;
  }
  const bool has_elements = whole.depth > 0 ||
                            whole.opcode == Op::OpTypeCooperativeMatrixKHR ||
                            whole.opcode == Op::OpTypeCooperativeMatrixNV;
  return has_elements ? In(Def(type_id), 0) : 0;
}

Id ModuleIndex::Pointee(Id pointer) const {
  const Id type_id = TypeOf(pointer) ? TypeOf(pointer) : pointer;
  if (type(type_id).is_pointer()) return In(Def(type_id), 1);
  const auto found = untyped_pointees_.find(pointer);
  return found == untyped_pointees_.end() ? 0 : found->second;
}

spv::StorageClass ModuleIndex::StorageOf(Id pointer) const {
  const Id type_id = TypeOf(pointer) ? TypeOf(pointer) : pointer;
  const Op opcode = type(type_id).opcode;
  return opcode == Op::OpTypePointer || opcode == Op::OpTypeUntypedPointerKHR
             ? spv::StorageClass(In(Def(type_id), 0))
             : spv::StorageClass::Max;
}

bool ModuleIndex::IsLogicalPointer(Id value) const {
  return TypeOfValue(value).is_pointer() && OpcodeOf(value) != Op::OpFunction &&
         StorageOf(value) != spv::StorageClass::PhysicalStorageBuffer;
}

bool ModuleIndex::SameLength(Id array_a, Id array_b) const {
  return In(Def(array_a), 1) == In(Def(array_b), 1) ||
         (type(array_a).length != 0 &&
          type(array_a).length == type(array_b).length);
}

bool ModuleIndex::LogicallyMatch(Id a, Id b) const {
  if (a == b) return true;
  const Type& first = type(a);
  const Type& second = type(b);
  if (first.opcode != second.opcode || first.length != second.length ||
      first.depth > kMaxTypeDepth) {
    return false;
  }
  if (first.is_array()) {
    return SameLength(a, b) && LogicallyMatch(PartType(a, 0), PartType(b, 0));
  }
  if (!first.is_struct()) return false;
  const auto known = matches_.find({a, b});
  if (known != matches_.end()) return known->second;
  bool match = true;
  for (uint32_t i = 0; match && i < first.length; ++i) {
    match = LogicallyMatch(PartType(a, i), PartType(b, i));
  }
  return matches_[{a, b}] = match;
}

std::optional<int64_t> ModuleIndex::Integer(Id id) const {
  const Op opcode = OpcodeOf(id);
  if (opcode != Op::OpConstant && opcode != Op::OpConstantNull) return {};
  const Type& integer = TypeOfValue(id);
  if (!integer.is_integer() || integer.width > 64) return {};
  if (opcode == Op::OpConstantNull) return 0;
  const uint32_t unused = 64 - integer.width;
  const uint64_t bits = Def(id)->GetInOperand(0).AsLiteralUint64() << unused;
  return static_cast<int64_t>(bits) >> unused;
}

bool ModuleIndex::IsConstant(Id id) const {
  return spvOpcodeIsConstant(OpcodeOf(id));
}

bool ModuleIndex::IsGlobalVariable(Id id) const {
  return OpcodeOf(id) == Op::OpVariable &&
         StorageOf(id) != spv::StorageClass::Function;
}

std::vector<Instruction*> ModuleIndex::DecorationsOf(Id id) const {
  if (id >= entries_.size() || !entries_[id].decorated) return {};
  return context_->get_decoration_mgr()->GetDecorationsFor(id, false);
}

bool ModuleIndex::Decorated(Id id, spv::Decoration decoration) const {
  return Decoration(id, decoration).has_value();
}

bool ModuleIndex::HasQualifiersOf(Id id, Id other) const {
  const auto has = [&](spv::Decoration qualifier) {
    return !Decorated(other, qualifier) || Decorated(id, qualifier);
  };
  return has(spv::Decoration::Volatile) && has(spv::Decoration::Coherent);
}

std::optional<uint32_t> ModuleIndex::Decoration(
    Id id, spv::Decoration decoration) const {
  if (id >= entries_.size() || !entries_[id].decorated) return {};
  for (const Instruction* inst :
       context_->get_decoration_mgr()->GetDecorationsFor(id, true)) {
    if ((inst->opcode() == Op::OpDecorate ||
         inst->opcode() == Op::OpDecorateId) &&
        spv::Decoration(In(inst, 1)) == decoration) {
      return inst->NumInOperands() > 2 ? inst->GetInOperand(2).words[0] : 0;
    }
  }
  return {};
}

std::optional<uint32_t> ModuleIndex::MemberDecoration(
    Id type_id, uint32_t member, spv::Decoration decoration) const {
  const auto found = member_decorations_.find({type_id, member, decoration});
  if (found == member_decorations_.end()) return {};
  return found->second;
}

const NameTable& ModuleIndex::names() const {
  if (!names_) names_.emplace(context_);
  return *names_;
}

}  // namespace spvdirect
