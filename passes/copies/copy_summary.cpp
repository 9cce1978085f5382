#include "passes/copies/copy_summary.h"

#include "passes/copies/copy_analysis.h"

namespace spvdirect {
namespace {

// The bytes of the arrays that `inst` declares, loads or stores whole.
uint64_t CopyBytesOf(const ModuleIndex& module, const Instruction* inst) {
  switch (inst->opcode()) {
    case spv::Op::OpVariable:
      return module.type(module.Pointee(inst->type_id())).array_bytes();
    case spv::Op::OpStore:
    case spv::Op::OpCopyMemory:
      return module.type(module.Pointee(In(inst, 0))).array_bytes();
    case spv::Op::OpLoad:
      return module.type(inst->type_id()).array_bytes();
    default:
      return 0;
  }
}

}  // namespace

CopySummary SummarizeCopies(CopyAnalysis& analysis,
                            const FunctionSummary& general) {
  const ModuleIndex& module = analysis.module;
  CopySummary summary{general.instructions};
  for (Point point = 0; point < analysis.flow.end(); ++point) {
    summary.copy_bytes += CopyBytesOf(module, analysis.flow.At(point));
  }
  for (const Instruction* parameter : Parameters(analysis.function)) {
    const Id id = parameter->result_id();
    const Id type =
        module.IsLogicalPointer(id) ? module.Pointee(id) : parameter->type_id();
    summary.parameter_reads.push_back(module.type(type).holds_array
                                          ? FindParameterReads(analysis, id)
                                          : ParameterReads{});
  }
  if (module.type(analysis.function.type_id()).holds_array) {
    std::vector<ReturnSite> sites;
    summary.returned = FindReturnedOrigin(analysis, general.removable, sites);
  }
  return summary;
}

}  // namespace spvdirect
