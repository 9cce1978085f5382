// Walks back from the operand, through stores, composites and calls, for as
// long as there is only one way that it can have come.

#include "passes/resources/interpolants.h"

#include <optional>
#include <set>
#include <unordered_map>
#include <vector>

#include "passes/analysis/opcode_effects.h"
#include "passes/analysis/statistics.h"
#include "passes/ir/builder.h"
#include "passes/resources/errors.h"

namespace spvdirect {
namespace {

using spv::Op;

constexpr uint32_t kInterpolant = 2;
// Work limits, for the walk from one operand and for all clones.
constexpr int kMaxTraceSteps = 1024;
constexpr uint64_t kMaxClonedForInterpolants = 200000;

std::vector<Instruction*> FindIllegalInterpolations(const ModuleIndex& module) {
  std::vector<Instruction*> found;
  if (!module.Has(spv::Capability::InterpolationFunction)) return found;
  for (Function* function : module.Functions()) {
    function->ForEachInst([&](Instruction* inst) {
      if (inst->opcode() == Op::OpExtInst &&
          inst->NumInOperands() > kInterpolant &&
          PointerUseOf(module, {inst, kInterpolant}) == PointerUse::kLocates &&
          module.StorageOf(In(inst, kInterpolant)) != spv::StorageClass::Input)
        found.push_back(inst);
    });
  }
  return found;
}

class InterpolantTracer {
 public:
  explicit InterpolantTracer(const ModuleIndex& module) : module_(module) {
    for (Function* function : module.Functions()) {
      uint32_t operand = 0;
      for (const Instruction* parameter : Parameters(*function))
        positions_[parameter->result_id()] = {function, ++operand};
    }
  }

  std::optional<AccessPath> Trace(Id operand) {
    // The root is a pointer or a value, and the rest selects a part of it.
    path_ = {{operand, {}}};
    is_remote_ = false;
    for (int step = 0; step < kMaxTraceSteps; ++step) {
      if (module_.IsGlobalVariable(path_.root) &&
          module_.StorageOf(path_.root) == spv::StorageClass::Input)
        return path_;
      if (!StepBack()) break;
    }
    return std::nullopt;
  }

  // A function whose several calls have stopped a trace.
  Function* shared_callee() const { return shared_callee_; }

 private:
  bool StepBack() {
    const Instruction* def = module_.Def(path_.root);
    switch (def->opcode()) {
      case Op::OpLoad:
      case Op::OpCopyObject:
      case Op::OpCopyLogical:
        return MoveTo(In(def, 0), 0);
      case Op::OpAccessChain:
      case Op::OpInBoundsAccessChain:
        return Prepend(TracePointer(module_, path_.root));
      case Op::OpCompositeExtract:
        return Prepend({{In(def, 0), LiteralIndices(def)},
                        std::vector<Id>(def->NumInOperands() - 1)});
      case Op::OpCompositeConstruct:
        return !KnownPrefix(path_.pattern).empty() &&
               def->NumInOperands() == module_.type(def->type_id()).length &&
               MoveTo(In(def, path_.pattern[0]), 1);
      case Op::OpCompositeInsert: {
        const Pattern inserted = LiteralIndices(def);
        return StartsWith(path_.pattern, inserted)
                   ? MoveTo(In(def, 0), inserted.size())
                   : !PatternsOverlap(path_.pattern, inserted) &&
                         MoveTo(In(def, 1), 0);
      }
      case Op::OpFunctionParameter:
        return StepToArgument();
      case Op::OpVariable:
        return module_.PointsToOwnMemory(path_.root) &&
               def->NumInOperands() == 1 && StepToStore();
      default:
        return false;
    }
  }

  bool MoveTo(Id root, size_t steps_taken) {
    AccessPath next{{root, {}}};
    next.Append(path_, steps_taken);
    path_ = std::move(next);
    return true;
  }

  bool Prepend(AccessPath outer) {
    if (is_remote_) {
      // Its indices may have other values at the interpolation, or none.
      if (KnownPrefix(outer.pattern) != outer.pattern) return false;
      outer.indices.assign(outer.indices.size(), 0);
    }
    outer.Append(path_);
    path_ = std::move(outer);
    return true;
  }

  bool StepToArgument() {
    const auto [function, operand] = positions_.at(path_.root);
    const std::vector<Instruction*> calls =
        CallsTo(module_, function->result_id());
    if (calls.empty() || IsExternal(module_, function->result_id()))
      return false;
    if (calls.size() > 1) {
      shared_callee_ = function;
      return false;
    }
    is_remote_ = true;
    return MoveTo(In(calls[0], operand), 0);
  }

  // Before the one store the part is undefined, so the order does not matter.
  bool StepToStore() {
    std::vector<std::pair<Id, size_t>> stores;  // The value, and its depth.
    std::vector<std::pair<Id, Pattern>> work{{path_.root, {}}};
    for (int step = 0; !work.empty(); ++step) {
      if (step == kMaxTraceSteps) return false;
      const auto [pointer, pattern] = work.back();
      work.pop_back();
      if (!PatternsOverlap(pattern, path_.pattern)) continue;
      for (const Use& use : module_.Uses(pointer)) {
        const PointerUse how = PointerUseOf(module_, use);
        if (how == PointerUse::kDerives) {
          work.emplace_back(use.user->result_id(), pattern);
          for (uint32_t i = 1; i < use.user->NumInOperands(); ++i) {
            work.back().second.push_back(static_cast<int32_t>(
                module_.Integer(In(use.user, i)).value_or(kAnyIndex)));
          }
        } else if (use.user->opcode() == Op::OpFunctionCall) {
          Function& callee = *module_.FunctionOf(In(use.user, 0));
          if (callee.IsDeclaration()) return false;
          work.emplace_back(Parameters(callee)[use.operand - 1]->result_id(),
                            pattern);
        } else if (how == PointerUse::kWrites &&
                   use.user->opcode() != Op::OpExtInst &&
                   StartsWith(KnownPrefix(path_.pattern), pattern)) {
          stores.emplace_back(In(use.user, 1), pattern.size());
        } else if (how != PointerUse::kReads && how != PointerUse::kLocates) {
          return false;
        }
      }
    }
    is_remote_ = true;
    return !Refuses(Check::kInterpolantChanged, stores.size() > 1) &&
           !stores.empty() && MoveTo(stores[0].first, stores[0].second);
  }

  const ModuleIndex& module_;
  std::unordered_map<Id, std::pair<Function*, uint32_t>> positions_;
  AccessPath path_;
  bool is_remote_ = false;  // The walk has passed a store or a call.
  Function* shared_callee_ = nullptr;
};

// The inputs that `value` is made from, as far as its function shows. An error
// names them in place of a local that optimization has removed.
std::vector<Id> InputsBehind(const ModuleIndex& module, Id value) {
  std::set<Id> seen;
  for (std::vector<Id> work{value}; !work.empty();) {
    const Id id = work.back();
    work.pop_back();
    if (module.TypeOf(id) == 0 || !seen.insert(id).second) continue;
    const Instruction* def = module.Def(id);
    // The condition of a select and the indices of a chain are no sources.
    ForEachIdOperand(def, [&](uint32_t operand, Id input) {
      if (def->opcode() == Op::OpSelect
              ? operand != 0
              : operand == 0 || !IsAccessChain(def->opcode()))
        work.push_back(input);
    });
    if (!module.PointsToOwnMemory(id)) continue;
    for (const Use& use : module.Uses(id)) {
      if (use.user->opcode() == Op::OpStore) work.push_back(In(use.user, 1));
      if (IsAccessChain(use.user->opcode()))
        work.push_back(use.user->result_id());
    }
  }
  std::vector<Id> sources;
  for (const Id id : seen) {
    if (module.IsGlobalVariable(id) &&
        module.StorageOf(id) == spv::StorageClass::Input)
      sources.push_back(id);
  }
  return sources;
}

}  // namespace

bool TraceInterpolants(Workspace& workspace) {
  Editor& editor = workspace.editor;
  const ModuleIndex& module = editor.module();
  bool changed = false;
  for (uint64_t cloned = 0;;) {
    const std::vector<Instruction*> illegal = FindIllegalInterpolations(module);
    if (illegal.empty()) break;
    InterpolantTracer tracer(module);
    for (Instruction* inst : illegal) {
      const auto input = tracer.Trace(In(inst, kInterpolant));
      if (!input || TypeAt(module, module.Pointee(input->root),
                           input->pattern) != inst->type_id())
        continue;
      Fired(Rewrite::kTraceInterpolant);
      editor.SetOperand(inst, kInterpolant,
                        Builder(editor, inst).Pointer(*input));
      changed = true;
    }
    Function* shared = tracer.shared_callee();
    if (shared == nullptr) break;
    const std::vector<Instruction*> calls =
        CallsTo(module, shared->result_id());
    cloned += calls.size() * InstructionCount(module, *shared);
    if (cloned > kMaxClonedForInterpolants) break;
    for (size_t i = 1; i < calls.size(); ++i) {
      editor.SetOperand(
          calls[i], 0,
          workspace.cloner.Copy(*shared, "").function->result_id());
    }
    changed = true;
  }
  if (changed) workspace.RemoveDeadCode();
  return changed;
}

void CheckInterpolants(Editor& editor) {
  const ModuleIndex& module = editor.module();
  const std::vector<Instruction*> illegal = FindIllegalInterpolations(module);
  if (illegal.empty()) return;
  const Instruction* operand = module.Def(In(illegal[0], kInterpolant));
  const Id pointer =
      operand->opcode() == Op::OpLoad ? In(operand, 0) : operand->result_id();
  std::vector<Id> subjects{TracePointer(module, pointer).root};
  if (module.Name(subjects[0]).empty()) {
    for (const Id input : InputsBehind(module, pointer))
      subjects.push_back(input);
  }
  Report(editor, {illegal[0], subjects,
                  "it is interpolated, but is not an unchanged copy of one "
                  "input"});
}

}  // namespace spvdirect
