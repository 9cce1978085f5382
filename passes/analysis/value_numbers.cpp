#include "passes/analysis/value_numbers.h"

#include <algorithm>
#include <cassert>
#include <utility>

#include "passes/analysis/opcode_effects.h"
#include "source/operand.h"

namespace spvdirect {
namespace {

// Work limit: a deeper expression is equal only to itself.
constexpr uint32_t kMaxDepth = 16;

// Keys of instructions start with an opcode, which is less than these.
enum : uintptr_t { kUnique = 1 << 16, kVersion, kInteger, kDecorated };

Id WholeStoredValue(const Version* version) {
  const Access* write = version->write;
  return write && write->kind == Access::kStore && write->path.pattern.empty()
             ? In(write->use.user, 1)
             : 0;
}

}  // namespace

const ValueNumber* ValueNumbers::Intern(Key key, const ValueNumber& number) {
  return &numbers_.try_emplace(std::move(key), number).first->second;
}

const ValueNumber* ValueNumbers::Of(Id id, uint32_t depth) {
  const auto known = number_of_.find(id);
  if (known != number_of_.end()) return known->second;
  const Instruction* def = facts_.module.Def(id);
  const ValueNumber* number = depth < kMaxDepth ? Compute(def, depth) : nullptr;
  return number_of_[id] =
             number ? WithDecorations(def, number)
                    : Intern({kUnique, id}, {id, {}, 0, flow_.PointOf(def)});
}

// Precision, contraction and rounding are part of a value's identity. A load or
// copy of an integer keeps the number of its source, so that a mediump counter
// is still recognized.
const ValueNumber* ValueNumbers::WithDecorations(const Instruction* def,
                                                 const ValueNumber* number) {
  const ModuleIndex& module = facts_.module;
  const Access* load = accesses_.Of(def);
  if ((load || def->opcode() == spv::Op::OpCopyObject ||
       !flow_.Contains(def)) &&
      module.type(def->type_id()).is_integer()) {
    return number;
  }
  Key key;
  if (load && IsRelaxed(module, load->path)) {
    key.push_back(static_cast<uintptr_t>(spv::Decoration::RelaxedPrecision));
  }
  for (const Instruction* decoration : module.DecorationsOf(def->result_id())) {
    if (spv::Decoration(In(decoration, 1)) == spv::Decoration::NonUniform)
      continue;
    for (uint32_t i = 1; i < decoration->NumInOperands(); ++i) {
      const auto& words = decoration->GetInOperand(i).words;
      key.insert(key.end(), words.begin(), words.end());
    }
  }
  if (key.empty()) return number;
  key.insert(key.begin(), {kDecorated, reinterpret_cast<uintptr_t>(number)});
  return Intern(std::move(key), {def->result_id(), {}, 0, number->born});
}

const ValueNumber* ValueNumbers::Of(Id variable, const Version* version,
                                    uint32_t depth) {
  assert(accesses_.IsLocal(variable));
  if (const Id stored = WholeStoredValue(version)) return Of(stored, depth + 1);
  const Instruction* def = facts_.module.Def(variable);
  if (version->index == 0 && def->NumInOperands() > 1) {
    return Of(In(def, 1), depth + 1);
  }
  return Intern(
      {kVersion, variable, version->index},
      {0, version->is_phi() ? version : nullptr, variable, version->point()});
}

const ValueNumber* ValueNumbers::Compute(const Instruction* def,
                                         uint32_t depth) {
  const ModuleIndex& module = facts_.module;
  const Id id = def->result_id();
  if (const auto value = module.Integer(id)) {
    const auto bits = static_cast<uint64_t>(*value);
    return Intern({kInteger, def->type_id(), bits >> 32, bits & UINT32_MAX},
                  {id});
  }
  if (!flow_.Contains(def)) return nullptr;
  if (def->opcode() == spv::Op::OpCopyObject) return Of(In(def, 0), depth + 1);
  if (const Access* load = accesses_.Of(def)) return OfLoad(*load, depth);
  if (BehaviorOf(module, def) != Behavior::kPure) return nullptr;

  Key key{static_cast<uintptr_t>(def->opcode()), def->type_id()};
  ValueNumber number{id};
  for (uint32_t i = 0; i < def->NumInOperands(); ++i) {
    if (!spvIsInIdType(def->GetInOperand(i).type) ||
        module.TypeOf(In(def, i)) == 0) {
      key.push_back(In(def, i));
      continue;
    }
    const ValueNumber* operand = Of(In(def, i), depth + 1);
    key.push_back(reinterpret_cast<uintptr_t>(operand));
    number.born = std::max(number.born, operand->born);
  }
  return Intern(std::move(key), number);
}

const ValueNumber* ValueNumbers::OfLoad(const Access& load, uint32_t depth) {
  const AccessPath& path = load.path;
  Key key{static_cast<uintptr_t>(spv::Op::OpLoad), path.root};
  ValueNumber number{load.use.user->result_id()};
  if (accesses_.IsLocal(path.root)) {
    const Version* version = versions_.Of(path.root).At(load.point);
    if (path.pattern.empty()) return Of(path.root, version, depth);
    key.push_back(version->index);
    number.born = version->point();
  } else if (!facts_.aliasing.Root(path.root).read_only() ||
             !facts_.module.IsGlobalVariable(path.root) ||
             accesses_.IsVolatile(load)) {
    return nullptr;
  }
  for (Id index : path.indices) {
    const ValueNumber* step = Of(index, depth + 1);
    key.push_back(reinterpret_cast<uintptr_t>(step));
    number.born = std::max(number.born, step->born);
  }
  return Intern(std::move(key), number);
}

Id ValueNumbers::StoredValue(const Instruction* load) {
  const Access* access = accesses_.Of(load);
  if (!access || !access->path.pattern.empty() ||
      !accesses_.IsLocal(access->path.root)) {
    return 0;
  }
  return WholeStoredValue(versions_.Of(access->path.root).At(access->point));
}

}  // namespace spvdirect
