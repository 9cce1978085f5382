#include "passes/tables/families.h"

#include <map>
#include <set>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "passes/analysis/opcode_effects.h"
#include "passes/analysis/statistics.h"

namespace spvdirect {
namespace {

using spv::Op;

// Work limit: the calls that lead to the accesses of one Private variable.
constexpr size_t kMaxCallsToPrivate = 1024;

bool IsPlainAccess(const Use& use) {
  const Op opcode = use.user->opcode();
  return (opcode == Op::OpLoad || opcode == Op::OpStore) && use.operand == 0 &&
         !HasVolatileOperands(use.user);
}

// An array that is loaded or returned is a copy, which other rewrites forward.
bool MayBeBuiltHere(const ModuleIndex& module, Id value) {
  const Op opcode = module.OpcodeOf(value);
  return !module.TypeOfValue(value).holds_array ||
         (opcode != Op::OpLoad && opcode != Op::OpFunctionCall &&
          opcode != Op::OpFunctionParameter);
}

class FamilyFinder {
 public:
  FamilyFinder(const ModuleFacts& facts, ScalarLayout& layout)
      : facts_(facts), module_(facts.module), layout_(layout) {}

  std::vector<Family> Run() {
    for (const Instruction& inst : module_.context()->types_values()) {
      if (IsPrivateArray(facts_, inst.result_id()))
        Explore(inst.result_id(), nullptr);
    }
    for (Function* function : module_.Functions()) {
      if (function->IsDeclaration()) continue;
      for (const Instruction& inst : *function->begin()) {
        if (inst.opcode() == Op::OpVariable)
          Explore(inst.result_id(), function);
      }
    }
    return std::move(families_);
  }

 private:
  // `function` is null for a Private variable.
  void Explore(Id variable, Function* function) {
    const Id type = module_.Pointee(variable);
    if (!module_.type(type).holds_array || layout_.Count(type) == 0 ||
        !seen_.insert(variable).second) {
      return;
    }
    family_ = {type, {variable}};
    members_.clear();
    linked_.clear();
    has_store_ = false;
    if (function ? ExploreLocals(variable, function) : ExplorePrivate(variable))
      families_.push_back(std::move(family_));
  }

  bool ExploreLocals(Id variable, Function* function) {
    MemberFor(variable, function);
    // Each call that passes a member may add more.
    for (size_t next = 0; next < family_.members.size(); ++next) {
      const Id root = family_.members[next].root;
      if (facts_.aliasing.Root(root).is_volatile || !AddAccesses(root, next) ||
          (module_.OpcodeOf(root) == Op::OpFunctionParameter &&
           !AddArguments(next))) {
        return false;
      }
    }
    return has_store_;
  }

  bool ExplorePrivate(Id variable) {
    if (!AddAccesses(variable, std::nullopt) || !has_store_) return false;
    for (size_t next = 0; next < family_.members.size(); ++next) {
      const Id function = family_.members[next].function->result_id();
      if (IsExternal(module_, function) && !IsEntryPoint(module_, function))
        return false;
      for (Instruction* call : CallsTo(module_, function)) {
        family_.calls.push_back(
            {call, MemberFor(variable, OwnerOf(call)), next});
      }
      if (family_.calls.size() > kMaxCallsToPrivate) return false;
    }
    return true;
  }

  // `member` is empty for a Private variable.
  bool AddAccesses(Id root, std::optional<size_t> member) {
    for (std::vector<Id> work{root}; !work.empty();) {
      const Id pointer = work.back();
      work.pop_back();
      const AccessPath path = TracePointer(module_, pointer);
      if (path.root != root) return false;
      for (const Use& use : module_.Uses(pointer)) {
        const Op opcode = use.user->opcode();
        if (PointerUseOf(module_, use) == PointerUse::kDerives) {
          family_.pointers.push_back(use.user);
          work.push_back(use.user->result_id());
        } else if (opcode == Op::OpFunctionCall && member && pointer == root) {
          if (!AddParameter(use)) return false;
        } else if (IsPlainAccess(use)) {
          if (!AddAccess(use.user, path, member)) return false;
        } else if (Refuse(Check::kTableEscapes)) {
          return false;
        }
      }
    }
    return true;
  }

  bool AddAccess(Instruction* access, const AccessPath& path,
                 std::optional<size_t> member) {
    const bool is_store = access->opcode() == Op::OpStore;
    if (is_store && (KnownPrefix(path.pattern) != path.pattern ||
                     !MayBeBuiltHere(module_, In(access, 1)))) {
      return false;
    }
    has_store_ |= is_store;
    if (!member) member = MemberFor(path.root, OwnerOf(access));
    Family::Member& owner = family_.members[*member];
    (is_store ? owner.stores : owner.loads).push_back(access);
    return true;
  }

  bool AddParameter(const Use& argument) {
    const Id id = In(argument.user, 0);
    Function* callee = module_.FunctionOf(id);
    return callee && !callee->IsDeclaration() &&
           Join(Parameters(*callee)[argument.operand - 1]->result_id(), callee);
  }

  bool AddArguments(size_t parameter) {
    Function& function = *family_.members[parameter].function;
    if (IsExternal(module_, function.result_id())) return false;
    const std::vector<Instruction*> parameters = Parameters(function);
    uint32_t position = 0;
    while (parameters[position]->result_id() != family_.members[parameter].root)
      ++position;
    for (Instruction* call : CallsTo(module_, function.result_id())) {
      const Id argument = In(call, 1 + position);
      Function* caller = OwnerOf(call);
      // Two parameters that are one variable would see each other's stores.
      if (!Join(argument, caller) || !linked_.emplace(call, argument).second)
        return false;
      family_.calls.push_back({call, MemberFor(argument, caller), parameter});
    }
    return true;
  }

  // Adds a Function variable or a parameter to the family, if it can be in it.
  bool Join(Id root, Function* function) {
    if (members_.count({root, function->result_id()})) return true;
    // One that was seen before is in a family that was given up.
    if (!module_.IsDeclaration(root) ||
        module_.TypeOf(root) != module_.TypeOf(family_.roots[0]) ||
        !seen_.insert(root).second) {
      return false;
    }
    family_.roots.push_back(root);
    MemberFor(root, function);
    return true;
  }

  size_t MemberFor(Id root, Function* function) {
    const auto [member, added] = members_.try_emplace(
        {root, function->result_id()}, family_.members.size());
    if (added) family_.members.push_back({root, function});
    return member->second;
  }

  // Of a call, or of an access to a Private array.
  Function* OwnerOf(const Instruction* inst) {
    if (owners_.empty()) {
      for (Function* function : module_.Functions()) {
        function->ForEachInst([&](const Instruction* other) {
          const Op opcode = other->opcode();
          if (opcode == Op::OpFunctionCall ||
              ((opcode == Op::OpLoad || opcode == Op::OpStore) &&
               module_.StorageOf(In(other, 0)) == spv::StorageClass::Private)) {
            owners_[other] = function;
          }
        });
      }
    }
    return owners_.at(inst);
  }

  const ModuleFacts& facts_;
  const ModuleIndex& module_;
  ScalarLayout& layout_;
  std::vector<Family> families_;
  std::unordered_set<Id> seen_;
  std::unordered_map<const Instruction*, Function*> owners_;

  // The family that is being explored.
  Family family_;
  std::map<std::pair<Id, Id>, size_t> members_;  // By root and function.
  std::set<std::pair<const Instruction*, Id>> linked_;
  bool has_store_ = false;
};

}  // namespace

std::vector<Instruction*> LoadsAndStores(const ModuleIndex& module,
                                         Id variable) {
  std::vector<Instruction*> accesses;
  for (std::vector<Id> work{variable}; !work.empty();) {
    const Id pointer = work.back();
    work.pop_back();
    if (TracePointer(module, pointer).root != variable) return {};
    for (const Use& use : module.Uses(pointer)) {
      if (PointerUseOf(module, use) == PointerUse::kDerives) {
        work.push_back(use.user->result_id());
      } else if (IsPlainAccess(use)) {
        accesses.push_back(use.user);
      } else {
        return {};
      }
    }
  }
  return accesses;
}

std::vector<Family> FindFamilies(const ModuleFacts& facts,
                                 ScalarLayout& layout) {
  return FamilyFinder(facts, layout).Run();
}

}  // namespace spvdirect
