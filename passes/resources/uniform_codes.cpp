#include "passes/resources/uniform_codes.h"

#include <algorithm>
#include <vector>

namespace spvdirect {
namespace {

using spv::Op;

// Work limit: a value that comes through more calls counts as divergent.
constexpr int kMaxCallsInProof = 64;

}  // namespace

bool UniformCodes::IsUniform(Id value, const Instruction* at) {
  if (!facts_) AnalyzeModule();
  return AreMet(OfValue(value, at), 0);
}

void UniformCodes::AnalyzeModule() {
  ModuleFacts& facts = facts_.emplace(module_, /*assume_no_alias=*/false);
  const CallGraph graph(module_);
  facts.Refresh(graph);
  for (Function* function : graph.bottom_up()) {
    function->ForEachInst(
        [&](const Instruction* inst) { owners_[inst] = function; });
    uint32_t operand = 0;
    for (const Instruction* parameter : Parameters(*function))
      operands_[parameter->result_id()] = ++operand;
    // Without a summary, each local that is passed to the function escapes.
    const Id id = function->result_id();
    if (!function->IsDeclaration() && module_.HasUses(id) &&
        !graph.IsRecursive(id))
      facts.summaries.emplace(id, Summarize(AnalysisOf(&function->DefInst())));
  }
}

FunctionAnalysis& UniformCodes::AnalysisOf(const Instruction* inst) {
  Function& function = *owners_.at(inst);
  return analyses_.try_emplace(function.result_id(), *facts_, function)
      .first->second;
}

UniformCodes::Requirements UniformCodes::OfValue(Id value,
                                                 const Instruction* at) {
  FunctionAnalysis& analysis = AnalysisOf(at);
  return analysis.uniformity.OpenRequirements(value, analysis.flow.PointOf(at));
}

UniformCodes::Requirements UniformCodes::ToReach(const Instruction* inst) {
  FunctionAnalysis& analysis = AnalysisOf(inst);
  return analysis.uniformity.OpenRequirementsToReach(
      analysis.flow.PointOf(inst));
}

// A call needs only its own arguments to be uniform, not those of other calls.
UniformCodes::Requirements UniformCodes::WithoutCalls(
    const Requirements& requirements, int depth) {
  if (!requirements) return {};
  std::set<Id> left;
  std::set<Id> calls;
  for (std::vector<Id> work(requirements->begin(), requirements->end());
       !work.empty();) {
    const Instruction* def = module_.Def(work.back());
    work.pop_back();
    if (def->opcode() != Op::OpFunctionCall) {
      left.insert(def->result_id());
      continue;
    }
    if (!calls.insert(def->result_id()).second) continue;
    const Requirements of_result =
        OfResult(*module_.FunctionOf(In(def, 0)), depth + 1);
    if (!of_result) return {};
    for (const Id id : *of_result) {
      const Requirements here = operands_.count(id)
                                    ? OfValue(In(def, operands_.at(id)), def)
                                    : std::set<Id>{id};
      if (!here) return {};
      work.insert(work.end(), here->begin(), here->end());
    }
  }
  return left;
}

UniformCodes::Requirements UniformCodes::OfResult(Function& callee, int depth) {
  if (depth >= kMaxCallsInProof || callee.IsDeclaration() ||
      module_.type(callee.type_id()).holds_resource)
    return {};
  if (const auto [known, is_new] = results_.try_emplace(callee.result_id());
      !is_new)
    return known->second;
  std::set<Id> all;
  for (BasicBlock& block : callee) {
    const Instruction* end = block.terminator();
    if (end->opcode() != Op::OpReturnValue) continue;
    for (const Requirements& part : {OfValue(In(end, 0), end), ToReach(end)}) {
      if (!part) return {};
      all.insert(part->begin(), part->end());
    }
  }
  return results_[callee.result_id()] = WithoutCalls(all, depth);
}

bool UniformCodes::AreMet(const Requirements& requirements, int depth) {
  const Requirements left = WithoutCalls(requirements, depth);
  return left && std::all_of(left->begin(), left->end(),
                             [&](Id id) { return IsAlwaysUniform(id, depth); });
}

// Of a parameter, of a Private variable, or of the control flow into a
// function.
bool UniformCodes::IsAlwaysUniform(Id id, int depth) {
  if (depth >= kMaxCallsInProof) return false;
  if (const auto [known, is_new] = known_.try_emplace(id, false); !is_new)
    return known->second;
  return known_[id] = operands_.count(id) ? GetsUniformArguments(id, depth + 1)
                      : module_.FunctionOf(id)
                          ? IsCalledUniformly(id, depth + 1)
                          : IsWrittenUniformly(id, depth + 1);
}

bool UniformCodes::GetsUniformArguments(Id parameter, int depth) {
  const Id function = owners_.at(module_.Def(parameter))->result_id();
  return !IsExternal(module_, function) &&
         module_.AllUses(function, [&](const Use& call) {
           return AreMet(
               OfValue(In(call.user, operands_.at(parameter)), call.user),
               depth);
         });
}

// If all invocations run the same stores with the same values, they agree on
// the contents wherever they meet.
bool UniformCodes::IsWrittenUniformly(Id variable, int depth) {
  if (module_.Decorated(variable, spv::Decoration::LinkageAttributes))
    return false;
  for (std::vector<Id> work{variable}; !work.empty();) {
    const Id pointer = work.back();
    work.pop_back();
    for (const Use& use : module_.Uses(pointer)) {
      const Instruction* user = use.user;
      if (use.operand != 0 || !owners_.count(user)) return false;
      if (IsAccessChain(user->opcode())) {
        work.push_back(user->result_id());
      } else if (user->opcode() == Op::OpStore) {
        std::vector<Id> inputs = TracePointer(module_, pointer).indices;
        inputs.push_back(In(user, 1));
        if (!RunsUniformly(user, depth) ||
            !std::all_of(inputs.begin(), inputs.end(), [&](Id input) {
              return AreMet(OfValue(input, user), depth);
            }))
          return false;
      } else if (user->opcode() != Op::OpLoad) {
        return false;
      }
    }
  }
  return true;
}

bool UniformCodes::IsCalledUniformly(Id function, int depth) {
  return !module_.Decorated(function, spv::Decoration::LinkageAttributes) &&
         module_.AllUses(function, [&](const Use& use) {
           return use.user->opcode() == Op::OpFunctionCall &&
                  RunsUniformly(use.user, depth);
         });
}

bool UniformCodes::RunsUniformly(const Instruction* inst, int depth) {
  return AreMet(ToReach(inst), depth) &&
         IsAlwaysUniform(owners_.at(inst)->result_id(), depth);
}

}  // namespace spvdirect
