#include "passes/resources/uniform_codes.h"

#include <algorithm>

namespace spvdirect {
namespace {

// Work limit: a value that comes through more calls counts as divergent.
constexpr int kMaxCallsInProof = 64;

}  // namespace

bool UniformCodes::IsUniform(Function& function, Id value,
                             const Instruction* at, int depth) {
  if (!facts_) {
    facts_.emplace(module_, /*assume_no_alias=*/false);
    facts_->Refresh(CallGraph(module_));
    for (Function* caller : module_.Functions()) {
      for (const Instruction* call : CallsIn(*caller)) callers_[call] = caller;
    }
  }
  FunctionAnalysis& analysis =
      analyses_.try_emplace(function.result_id(), *facts_, function)
          .first->second;
  const std::optional<std::set<Id>> parameters =
      analysis.uniformity.Requirements(value, analysis.flow.PointOf(at));
  return parameters &&
         std::all_of(parameters->begin(), parameters->end(), [&](Id id) {
           return IsAlwaysUniform(function, id, depth);
         });
}

bool UniformCodes::IsAlwaysUniform(Function& function, Id parameter,
                                   int depth) {
  if (depth == kMaxCallsInProof || IsExternal(module_, function.result_id()))
    return false;
  if (const auto [known, is_new] = parameters_.try_emplace(parameter, false);
      !is_new)
    return known->second;
  const std::vector<Instruction*> parameters = Parameters(function);
  const auto operand = static_cast<uint32_t>(
      std::find(parameters.begin(), parameters.end(), module_.Def(parameter)) -
      parameters.begin() + 1);
  const std::vector<Instruction*> calls =
      CallsTo(module_, function.result_id());
  const bool is_uniform =
      std::all_of(calls.begin(), calls.end(), [&](const Instruction* call) {
        return IsUniform(*callers_.at(call), In(call, operand), call,
                         depth + 1);
      });
  return parameters_[parameter] = is_uniform;
}

}  // namespace spvdirect
