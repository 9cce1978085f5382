// --constants-right: turns `1 + x` into `x + 1`. It is WRONG on purpose, as an
// example for spirv-direct-fuzz: it takes subtraction for commutative too.

#include "source/opt/ir_context.h"
#include "source/opt/pass.h"
#include "spirv-direct/plugin.h"

class ConstantsRightPass : public spvtools::opt::Pass {
 public:
  const char* name() const override { return "constants-right"; }

  Status Process() override {
    Status status = Status::SuccessWithoutChange;
    get_module()->ForEachInst([&](spvtools::opt::Instruction* inst) {
      if (!IsCommutative(inst->opcode())) return;
      const uint32_t left = inst->GetSingleWordInOperand(0);
      if (!get_def_use_mgr()->GetDef(left)->IsConstant()) return;
      inst->SetInOperand(0, {inst->GetSingleWordInOperand(1)});
      inst->SetInOperand(1, {left});
      status = Status::SuccessWithChange;
    });
    return status;
  }

 private:
  static bool IsCommutative(spv::Op opcode) {
    return opcode == spv::Op::OpIAdd || opcode == spv::Op::OpIMul ||
           opcode == spv::Op::OpISub;  // The fault.
  }
};

SPIRV_PASS_PLUGIN("wrong", registry) {
  registry.AddPass<ConstantsRightPass>("constants-right",
                                       "Move constant operands to the right.");
}
