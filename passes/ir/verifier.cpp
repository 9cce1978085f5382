#include "passes/ir/verifier.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <set>
#include <unordered_set>
#include <utility>
#include <vector>

#include "passes/ir/control_flow.h"

namespace spvdirect {
namespace {

using spv::Op;
using Fault = std::optional<std::string>;

#ifdef NDEBUG
constexpr bool kVerifies = false;
#else
constexpr bool kVerifies = true;
#endif

Fault At(const Instruction& inst, const std::string& what) {
  const std::string id =
      inst.HasResultId() ? " %" + std::to_string(inst.result_id()) : "";
  return std::string("Op") + spvOpcodeString(inst.opcode()) + id + ": " + what;
}

// What ControlFlow takes for granted.
Fault CheckBlocks(Function& function) {
  std::unordered_set<Id> labels;
  for (const BasicBlock& block : function) labels.insert(block.id());
  for (BasicBlock& block : function) {
    if (block.begin() == block.end() || !block.tail()->IsBlockTerminator()) {
      return At(*block.GetLabelInst(), "the block has no terminator");
    }
    bool is_past_phis = false;
    for (const Instruction& inst : block) {
      const Op opcode = inst.opcode();
      if (inst.IsBlockTerminator() && &inst != block.terminator())
        return At(inst, "it is not last");
      if ((opcode == Op::OpLoopMerge || opcode == Op::OpSelectionMerge) &&
          inst.NextNode() != block.terminator()) {
        return At(inst, "it is not just before the branch");
      }
      if (opcode == Op::OpPhi && is_past_phis)
        return At(inst, "it follows an instruction that is no phi");
      is_past_phis |= opcode != Op::OpPhi && opcode != Op::OpExtInst;
    }
    bool has_targets = true;
    const auto check = [&](Id label) {
      has_targets &= labels.count(label) != 0;
    };
    std::as_const(block).ForEachSuccessorLabel(check);
    block.ForMergeAndContinueLabel(check);
    if (!has_targets)
      return At(*block.terminator(),
                "it names a block that is not in the function");
  }
  return std::nullopt;
}

class FunctionVerifier {
 public:
  FunctionVerifier(const ModuleIndex& module, Function& function)
      : module_(module), flow_(function), parameters_(Parameters(function)) {}

  Fault Run() {
    for (Point at = 0; at < flow_.end(); ++at) {
      const Instruction& inst = *flow_.At(at);
      if (inst.HasResultId() && module_.Def(inst.result_id()) != &inst) {
        return At(inst, "the index has another definition");
      }
      if (Fault fault = inst.opcode() == Op::OpPhi
                            ? CheckPhi(inst, *flow_.BlockAt(at))
                            : std::nullopt)
        return fault;
      for (uint32_t i = 0; i < inst.NumInOperands(); ++i) {
        if (!spvIsInIdType(inst.GetInOperand(i).type)) continue;
        if (Fault fault = CheckOperand(inst, i, at)) return fault;
      }
    }
    return std::nullopt;
  }

 private:
  static Fault CheckPhi(const Instruction& phi, const Block& block) {
    std::multiset<Id> parents;
    for (uint32_t i = 1; i < phi.NumInOperands(); i += 2)
      parents.insert(In(&phi, i));
    std::multiset<Id> predecessors;
    for (const auto& sources : {block.predecessors, block.dead_predecessors}) {
      for (const Block* from : sources) predecessors.insert(from->code->id());
    }
    return parents == predecessors
               ? std::nullopt
               : At(phi, "its parents are not the predecessors of its block");
  }

  Fault CheckOperand(const Instruction& user, uint32_t operand, Point at) {
    const Id id = In(&user, operand);
    const Instruction* def = module_.Def(id);
    // The index leaves out instruction sets, and debug information may name
    // anything.
    if (module_.IsDebug(&user) ||
        (user.opcode() == Op::OpExtInst && operand == 0))
      return std::nullopt;
    const std::string name = "its operand %" + std::to_string(id);
    if (def == nullptr) return At(user, name + " has no definition");
    const bool is_listed = def->opcode() != Op::OpLabel &&
                           def->opcode() != Op::OpFunction &&
                           def->opcode() != Op::OpFunctionParameter;
    if ((is_listed && !def->IsInAList()) ||
        (def->opcode() == Op::OpFunction && !module_.FunctionOf(id))) {
      return At(user, name + " was deleted");
    }
    if (!IsInScope(*def)) return At(user, name + " is in another function");
    if (!IsIndexed(user, operand)) return At(user, "the index lacks " + name);
    if (user.opcode() == Op::OpPhi)
      at = flow_.BlockOf(In(&user, operand | 1))->last;
    if (flow_.Contains(def) && flow_.BlockAt(at)->reachable &&
        (!flow_.Dominates(flow_.PointOf(def), at) ||
         (def == &user && user.opcode() != Op::OpPhi))) {
      return At(user, name + " does not dominate it");
    }
    return std::nullopt;
  }

  bool IsInScope(const Instruction& def) const {
    if (flow_.Contains(&def) || def.type_id() == 0 ||
        def.opcode() == Op::OpFunction || module_.IsConstant(def.result_id()) ||
        module_.IsGlobalVariable(def.result_id()) ||
        std::count(parameters_.begin(), parameters_.end(), &def)) {
      return true;
    }
    // The rarer globals, such as OpUndef, have opcodes that a block may hold
    // too.
    const auto globals = module_.context()->types_values();
    return std::any_of(
        globals.begin(), globals.end(),
        [&](const Instruction& global) { return &global == &def; });
  }

  bool IsIndexed(const Instruction& user, uint32_t operand) {
    if (listed_.insert(In(&user, operand)).second) {
      for (const Use& use : module_.Uses(In(&user, operand)))
        uses_.emplace(use.user, use.operand);
    }
    return uses_.count({&user, operand});
  }

  const ModuleIndex& module_;
  const ControlFlow flow_;
  const std::vector<Instruction*> parameters_;
  std::unordered_set<Id> listed_;
  std::set<std::pair<const Instruction*, uint32_t>> uses_;
};

}  // namespace

std::optional<std::string> FindBrokenInvariant(const ModuleIndex& module,
                                               Function& function) {
  if (function.IsDeclaration()) return std::nullopt;
  if (Fault fault = CheckBlocks(function)) return fault;
  return FunctionVerifier(module, function).Run();
}

void VerifyIfDebugging(const ModuleIndex& module, Function& function,
                       const char* step) {
  if (!kVerifies) return;
  if (const Fault fault = FindBrokenInvariant(module, function)) {
    std::fprintf(stderr, "after %s, in function %%%u: %s\n", step,
                 function.result_id(), fault->c_str());
    std::abort();
  }
}

void VerifyIfDebugging(const ModuleIndex& module, const char* step) {
  if (!kVerifies) return;
  for (Function* function : module.Functions())
    VerifyIfDebugging(module, *function, step);
}

}  // namespace spvdirect
