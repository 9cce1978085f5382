#include "passes/resources/resource_types.h"

#include <algorithm>

#include "passes/resources/resource_path.h"

namespace spvdirect {
namespace {

using spv::Op;
using spv::StorageClass;

// Work limit: an array that would have more cells is not told apart by element.
constexpr uint64_t kMaxCellsOfArray = 64;

bool IsAggregate(const Type& type) {
  return (type.is_struct() || type.is_array()) && type.depth <= kMaxTypeDepth;
}

bool IsVariablePointerType(const ModuleIndex& module, Id type) {
  const StorageClass storage = module.StorageOf(type);
  return (storage == StorageClass::StorageBuffer &&
          HasVariablePointers(*module.context())) ||
         (storage == StorageClass::Workgroup &&
          module.Has(spv::Capability::VariablePointers));
}

// The levels of Function or Private pointers in `type`.
uint32_t PointerLevels(const ModuleIndex& module, Id type_id,
                       std::unordered_map<Id, uint32_t>& known) {
  const Type& type = module.type(type_id);
  if (const auto [found, is_new] = known.try_emplace(type_id, 0); !is_new)
    return found->second;
  uint32_t levels = 0;
  if (module.PointsToOwnMemory(type_id)) {
    levels = 1 + PointerLevels(module, module.Pointee(type_id), known);
  } else if (type.holds_resource && IsAggregate(type)) {
    for (uint32_t i = 0; i < (type.is_struct() ? type.length : 1); ++i) {
      levels = std::max(
          levels, PointerLevels(module, module.PartType(type_id, i), known));
    }
  }
  return known[type_id] = levels;
}

// VariablePointersStorageBuffer alone allows a choice only within one buffer.
bool ChoosesBetweenBuffers(const ModuleIndex& module, const Instruction* inst) {
  if (module.Has(spv::Capability::VariablePointers)) return false;
  std::set<Id> roots;
  ForEachIdOperand(inst, [&](uint32_t, Id operand) {
    const Id root = TracePointer(module, operand).root;
    if (module.IsGlobalVariable(root)) roots.insert(root);
  });
  return roots.size() > 1;
}

}  // namespace

bool IsHandleType(const ModuleIndex& module, Id type) {
  const Op opcode = module.type(type).opcode;
  return opcode == Op::OpTypeImage || opcode == Op::OpTypeSampler ||
         opcode == Op::OpTypeSampledImage ||
         opcode == Op::OpTypeAccelerationStructureKHR;
}

bool IsRestrictedType(const ModuleIndex& module, Id type) {
  if (IsHandleType(module, type))
    return !module.Has(spv::Capability::BindlessTextureNV);
  return module.type(type).is_pointer() && module.type(type).holds_resource &&
         !IsVariablePointerType(module, type);
}

ResourceTypes::ResourceTypes(const ModuleIndex& module,
                             const std::set<Id>& whole_arrays)
    : module_(module), whole_arrays_(whole_arrays) {
  ScanModule();
  // What is derived from a code cannot be a variable pointer, so all go or
  // none.
  if (std::any_of(resources_.begin(), resources_.end(), [&](Id type) {
        return IsVariablePointerType(module, type);
      })) {
    includes_variable_pointers_ = true;
    included_.clear();
    ScanModule();
  }
  std::unordered_map<Id, uint32_t> known;
  uint32_t most = 0;
  for (const Id type : resources_)
    most = std::max(most, PointerLevels(module, type, known));
  for (auto type = resources_.begin(); type != resources_.end();)
    type = known[*type] == most ? std::next(type) : resources_.erase(type);
}

void ResourceTypes::ScanModule() {
  for (const Instruction& inst : module_.context()->types_values()) {
    if (inst.opcode() == Op::OpVariable) Scan(&inst);
  }
  for (Function* function : module_.Functions()) {
    Scan(&function->DefInst());
    for (const Instruction* parameter : Parameters(*function)) Scan(parameter);
    for (const BasicBlock& block : *function) {
      for (const Instruction& inst : block) Scan(&inst);
    }
  }
}

void ResourceTypes::Scan(const Instruction* inst) {
  const Id id = inst->result_id();
  switch (inst->opcode()) {
    case Op::OpFunctionParameter:
      if (IsAggregate(module_.type(inst->type_id())))
        Include(inst->type_id(), false);
      [[fallthrough]];
    case Op::OpVariable:
      // A variable for a handle does no harm until it is used.
      if (module_.PointsToOwnMemory(id) &&
          (!IsHandleType(module_, module_.Pointee(id)) || module_.HasUses(id)))
        Include(module_.Pointee(id), false);
      break;
    case Op::OpPhi:
    case Op::OpSelect:
      Include(inst->type_id(),
              IsVariablePointerType(module_, inst->type_id()) &&
                  ChoosesBetweenBuffers(module_, inst));
      break;
    case Op::OpFunction:
      Include(inst->type_id(), false);
      break;
    case Op::OpCompositeConstruct:
    case Op::OpCompositeInsert:
    case Op::OpCompositeExtract:
      Include(inst->type_id(), inst->opcode() != Op::OpCompositeExtract ||
                                   module_.type(inst->type_id()).is_pointer());
      break;
    case Op::OpBitcast:
      // Only the callers know the source of this handle.
      if (ExtendsResourcePath(module_, inst) &&
          module_.OpcodeOf(TraceResource(module_, id).base) ==
              Op::OpFunctionParameter)
        Include(module_.TypeOf(In(inst, 0)), false);
      break;
    case Op::OpArrayLength: {
      const Id root = TracePointer(module_, In(inst, 0)).root;
      const Op source = module_.OpcodeOf(root);
      if (source == Op::OpPhi || source == Op::OpSelect ||
          source == Op::OpLoad || source == Op::OpFunctionCall)
        Include(module_.TypeOf(root), true);
      break;
    }
    default:
      break;
  }
}

void ResourceTypes::Include(Id type_id, bool even_variable_pointers) {
  const Type& type = module_.type(type_id);
  if (!type.holds_resource || type.opcode == Op::OpTypeVoid ||
      !included_.insert({type_id, even_variable_pointers}).second)
    return;
  if (whole_arrays_.count(type_id) || IsRestrictedType(module_, type_id) ||
      ((even_variable_pointers || includes_variable_pointers_) &&
       type.is_pointer())) {
    resources_.insert(type_id);
  } else if (IsAggregate(type)) {
    for (uint32_t i = 0; i < (type.is_struct() ? type.length : 1); ++i)
      Include(module_.PartType(type_id, i), even_variable_pointers);
  }
}

bool ResourceTypes::HoldsWholeArray(Id type_id) const {
  if (whole_arrays_.empty()) return false;
  std::set<Id> seen{type_id};
  for (std::vector<Id> work{type_id}; !work.empty();) {
    const Id id = work.back();
    work.pop_back();
    if (whole_arrays_.count(id)) return true;
    const Type& type = module_.type(id);
    if (!type.holds_resource || !IsAggregate(type)) continue;
    for (uint32_t i = 0; i < (type.is_struct() ? type.length : 1); ++i) {
      if (seen.insert(module_.PartType(id, i)).second)
        work.push_back(module_.PartType(id, i));
    }
  }
  return false;
}

bool ResourceTypes::SharesCells(Id array) const {
  const uint64_t length = module_.type(array).length;
  return length == 0 ||
         length * CountCells(module_.PartType(array, 0)) > kMaxCellsOfArray;
}

uint32_t ResourceTypes::CountCells(Id type_id) const {
  const Type& type = module_.type(type_id);
  if (!type.holds_resource) return 0;
  if (IsResource(type_id)) return 1;
  if (!IsAggregate(type)) return 0;
  if (const auto found = cells_.find(type_id); found != cells_.end())
    return found->second;
  uint32_t count = 0;
  if (type.is_array()) {
    count = CountCells(module_.PartType(type_id, 0)) *
            (SharesCells(type_id) ? 1 : type.length);
  }
  for (uint32_t i = 0; type.is_struct() && i < type.length; ++i)
    count += CountCells(module_.PartType(type_id, i));
  return cells_[type_id] = count = std::min(count, kMaxCells);
}

std::vector<uint32_t> ResourceTypes::CellsAt(Id type,
                                             const Pattern& pattern) const {
  std::vector<uint32_t> cells{0};
  for (const int32_t index : pattern) {
    const Id part = module_.PartType(type, index);
    uint32_t first = 0;
    uint32_t choices = 1;
    if (module_.type(type).is_struct()) {
      for (int32_t i = 0; i < index; ++i)
        first += CountCells(module_.PartType(type, i));
    } else if (!SharesCells(type)) {
      first = std::max(index, 0) * CountCells(part);
      if (index == kAnyIndex) choices = module_.type(type).length;
    }
    std::vector<uint32_t> inner;
    for (const uint32_t cell : cells) {
      for (uint32_t i = 0; i < choices; ++i)
        inner.push_back(cell + first + i * CountCells(part));
    }
    cells = std::move(inner);
    type = part;
  }
  return cells;
}

}  // namespace spvdirect
