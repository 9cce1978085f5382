// --full-precision: removes every RelaxedPrecision decoration.

#include "source/opt/pass.h"
#include "spirv-direct/plugin.h"

class FullPrecisionPass : public spvtools::opt::Pass {
 public:
  const char* name() const override { return "full-precision"; }

  Status Process() override {
    std::vector<spvtools::opt::Instruction*> relaxed;
    for (auto& inst : get_module()->annotations()) {
      const bool on_member = inst.opcode() == spv::Op::OpMemberDecorate;
      if ((on_member || inst.opcode() == spv::Op::OpDecorate) &&
          spv::Decoration(inst.GetSingleWordInOperand(on_member ? 2 : 1)) ==
              spv::Decoration::RelaxedPrecision) {
        relaxed.push_back(&inst);
      }
    }
    for (auto* inst : relaxed) context()->KillInst(inst);
    return relaxed.empty() ? Status::SuccessWithoutChange
                           : Status::SuccessWithChange;
  }
};

SPIRV_PASS_PLUGIN("precise", registry) {
  registry.AddPass<FullPrecisionPass>("full-precision",
                                      "Compute everything at full precision.");
}
