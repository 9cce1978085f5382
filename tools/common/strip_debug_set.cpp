#include "tools/common/strip_debug_set.h"

#include <memory>
#include <string>
#include <unordered_set>
#include <vector>

#include "source/opt/pass.h"
#include "source/util/string_utils.h"

namespace spvdirect::tools {
namespace {

using spvtools::opt::Instruction;

class StripDebugSetPass : public spvtools::opt::Pass {
 public:
  const char* name() const override { return "strip-debug-set"; }

 private:
  Status Process() override {
    std::unordered_set<uint32_t> sets;
    std::vector<Instruction*> doomed;
    for (Instruction& import : get_module()->ext_inst_imports()) {
      const std::string set = import.GetInOperand(0).AsString();
      if (spvtools::utils::starts_with(set, "NonSemantic.Shader.DebugInfo.") ||
          set == "OpenCL.DebugInfo.100") {
        sets.insert(import.result_id());
        doomed.push_back(&import);
      }
    }
    if (sets.empty()) return Status::SuccessWithoutChange;
    // Deleting need not keep them up to date.
    context()->InvalidateAnalysesExceptFor(
        spvtools::opt::IRContext::kAnalysisNone);
    get_module()->ForEachInst([&](Instruction* inst) {
      inst->dbg_line_insts().clear();
      inst->SetDebugScope({kNoDebugScope, kNoInlinedAt});
      if (spvIsExtendedInstruction(inst->opcode()) &&
          sets.count(inst->GetSingleWordInOperand(0)))
        doomed.push_back(inst);
    });
    for (auto inst = doomed.rbegin(); inst != doomed.rend(); ++inst)
      context()->KillInst(*inst);
    context()->ResetFeatureManager();
    return Status::SuccessWithChange;
  }
};

}  // namespace

spvtools::Optimizer::PassToken CreateStripDebugSetPass() {
  return {std::make_unique<StripDebugSetPass>()};
}

}  // namespace spvdirect::tools
