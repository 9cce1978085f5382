#include "passes/copies/copy_analysis.h"

#include <utility>

namespace spvdirect {

CopyFacts::CopyFacts(ModuleFacts& module_facts) : general(module_facts) {
  const ModuleIndex& module = general.module;
  for (const Instruction& inst : module.context()->types_values()) {
    has_push_constant_arrays |=
        inst.opcode() == spv::Op::OpVariable &&
        module.StorageOf(inst.result_id()) == spv::StorageClass::PushConstant &&
        module.type(module.Pointee(inst.result_id())).holds_array;
  }
}

const CopySummary* CopyFacts::SummaryOf(Id function) const {
  const auto found = summaries.find(function);
  return found == summaries.end() ? nullptr : &found->second;
}

void CopyFacts::Summarize(CopyAnalysis& analysis) {
  const Id id = analysis.function.result_id();
  FunctionSummary summary = spvdirect::Summarize(analysis);
  summaries[id] = SummarizeCopies(analysis, summary);
  general.summaries[id] = std::move(summary);
}

OriginAnalysis& CopyAnalysis::origins(OriginAnalysis::Reach reach) {
  std::unique_ptr<OriginAnalysis>& found = origins_[reach];
  if (!found) {
    found = std::make_unique<OriginAnalysis>(*this, reach, [this](Id callee) {
      const CopySummary* summary = copy_facts.SummaryOf(callee);
      return summary ? summary->returned.get() : nullptr;
    });
  }
  return *found;
}

}  // namespace spvdirect
