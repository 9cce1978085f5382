#include "passes/resources/gradients.h"

#include "passes/analysis/statistics.h"
#include "passes/ir/builder.h"

namespace spvdirect {
namespace {

using spv::Op;

struct ExplicitSample {
  Op opcode = Op::OpNop;
  uint32_t mask_operand = 0;
};

ExplicitSample ExplicitFormOf(Op opcode) {
  switch (opcode) {
    case Op::OpImageSampleImplicitLod:
      return {Op::OpImageSampleExplicitLod, 2};
    case Op::OpImageSampleDrefImplicitLod:
      return {Op::OpImageSampleDrefExplicitLod, 3};
    case Op::OpImageSparseSampleImplicitLod:
      return {Op::OpImageSparseSampleExplicitLod, 2};
    case Op::OpImageSparseSampleDrefImplicitLod:
      return {Op::OpImageSparseSampleDrefExplicitLod, 3};
    default:
      return {};
  }
}

// Without the layer, which has no gradient.
uint32_t CountCoordinates(const ModuleIndex& module, Id sampled_image) {
  const Id image = In(module.Def(module.TypeOf(sampled_image)), 0);
  switch (spv::Dim(In(module.Def(image), 1))) {
    case spv::Dim::Dim1D:
      return 1;
    case spv::Dim::Dim3D:
    case spv::Dim::Cube:
      return 3;
    default:
      return 2;
  }
}

Id ScalarTypeOf(const ModuleIndex& module, Id value) {
  const Id type = module.TypeOf(value);
  return module.type(type).is_vector() ? module.PartType(type, 0) : type;
}

}  // namespace

bool CanTakeGradients(const ModuleIndex& module, const Instruction* sample) {
  const ExplicitSample form = ExplicitFormOf(sample->opcode());
  if (form.opcode == Op::OpNop) return false;
  const bool is_biased =
      form.mask_operand < sample->NumInOperands() &&
      (In(sample, form.mask_operand) & uint32_t(spv::ImageOperandsMask::Bias));
  return !is_biased &&
         module.type(ScalarTypeOf(module, In(sample, 1))).width == 32;
}

void TakeGradients(Editor& editor, Instruction* sample) {
  Fired(Rewrite::kTakeGradients);
  const ModuleIndex& module = editor.module();
  Builder builder(editor, sample);
  Id position = In(sample, 1);
  const uint32_t count = CountCoordinates(module, In(sample, 0));
  if (module.TypeOfValue(position).length > count) {
    Operands shuffle = IdOperands({position, position});
    for (uint32_t i = 0; i < count; ++i) shuffle.push_back(LiteralOperand(i));
    position = count == 1
                   ? builder.Extract(position, {0})
                   : builder.Emit(Op::OpVectorShuffle,
                                  editor.declarations().Vector(
                                      ScalarTypeOf(module, position), count),
                                  shuffle);
  }
  const Id type = module.TypeOf(position);
  const Id dx = builder.Emit(Op::OpDPdx, type, {IdOperand(position)});
  const Id dy = builder.Emit(Op::OpDPdy, type, {IdOperand(position)});

  const auto [opcode, at] = ExplicitFormOf(sample->opcode());
  Operands operands = InOperands(sample);
  const uint32_t mask = at < operands.size() ? In(sample, at) : 0;
  if (at < operands.size()) operands.erase(operands.begin() + at);
  // Of the operands that it may have, none comes before Grad.
  operands.insert(operands.begin() + at,
                  {{SPV_OPERAND_TYPE_IMAGE,
                    {mask | uint32_t(spv::ImageOperandsMask::Grad)}},
                   IdOperand(dx),
                   IdOperand(dy)});
  editor.Morph(sample, opcode, std::move(operands));
}

}  // namespace spvdirect
