#include "passes/analysis/opcode_effects.h"

#include <algorithm>

#include "passes/ir/access_path.h"
#include "passes/ir/decorations.h"
#include "passes/ir/newer_spirv.h"
#include "source/latest_version_glsl_std_450_header.h"
#include "source/opcode.h"

namespace spvdirect {
namespace {

using spv::Op;

bool Between(Op opcode, Op first, Op last) {
  return opcode >= first && opcode <= last;
}

bool IsInterpolation(uint32_t glsl_opcode) {
  return glsl_opcode >= GLSLstd450InterpolateAtCentroid &&
         glsl_opcode <= GLSLstd450InterpolateAtOffset;
}

bool WritesThroughPointer(uint32_t glsl_opcode) {
  return glsl_opcode == GLSLstd450Modf || glsl_opcode == GLSLstd450Frexp;
}

bool IsUnordered(const ModuleIndex& module, const Instruction* atomic) {
  using Mask = spv::MemorySemanticsMask;
  constexpr auto kOrders = uint32_t(Mask::Acquire) | uint32_t(Mask::Release) |
                           uint32_t(Mask::AcquireRelease) |
                           uint32_t(Mask::SequentiallyConsistent);
  for (uint32_t i = 0; i < atomic->NumInOperands(); ++i) {
    if (atomic->GetInOperand(i).type != SPV_OPERAND_TYPE_MEMORY_SEMANTICS_ID) {
      continue;
    }
    if (module.Integer(In(atomic, i)).value_or(kOrders) & kOrders) return false;
  }
  return true;
}

Behavior ExtendedBehavior(const ModuleIndex& module, const Instruction* inst) {
  if (In(inst, 0) == module.glsl_set()) {
    if (WritesThroughPointer(In(inst, 1))) return Behavior::kPlain;
    return IsInterpolation(In(inst, 1)) ? Behavior::kRemovable
                                        : Behavior::kPure;
  }
  return module.IsNonSemantic(inst) || module.IsDebug(inst)
             ? Behavior::kPlain
             : Behavior::kSynchronizes;
}

using TexelMask = spv::ImageOperandsMask;
constexpr uint32_t kOrderedTexel =
    uint32_t(TexelMask::VolatileTexel) | uint32_t(TexelMask::MakeTexelVisible);

// 0 for an instruction that has none.
uint32_t ImageOperandsOf(const Instruction* inst) {
  for (const spvtools::opt::Operand& operand : *inst) {
    if (operand.type == SPV_OPERAND_TYPE_IMAGE ||
        operand.type == SPV_OPERAND_TYPE_OPTIONAL_IMAGE)
      return operand.words[0];
  }
  return 0;
}

bool IsVolatileImageRead(const ModuleIndex& module, const Instruction* read) {
  if (ImageOperandsOf(read) & kOrderedTexel) return true;
  // The qualifiers are on the variable, which only a load leads back to.
  const Instruction* image = module.Def(In(read, 0));
  if (image->opcode() != Op::OpLoad) return true;
  const Id root = TracePointer(module, In(image, 0)).root;
  if (module.IsUntypedPointer(root)) return module.has_volatile_memory();
  return module.IsVolatileOrCoherent(root) ||
         (!module.IsGlobalVariable(root) && module.has_volatile_image());
}

}  // namespace

Behavior BehaviorOf(const ModuleIndex& module, const Instruction* inst) {
  const Op opcode = inst->opcode();
  switch (opcode) {
    case Op::OpLoad:
      return HasVolatileOperands(inst) ? Behavior::kPlain
                                       : Behavior::kRemovable;
    case Op::OpCopyLogical:
    case Op::OpCompositeConstructReplicateEXT:
    case Op::OpConvertPtrToU:
    case Op::OpConvertUToPtr:
    case Op::OpCooperativeMatrixLengthKHR:
    case Op::OpCooperativeMatrixLengthNV:
      return Behavior::kPure;
    case Op::OpNop:
    case Op::OpUndef:
    case Op::OpVariable:
    case Op::OpPhi:
    case Op::OpAccessChain:
    case Op::OpInBoundsAccessChain:
    case Op::OpPtrAccessChain:
    case Op::OpUntypedAccessChainKHR:
    case Op::OpUntypedInBoundsAccessChainKHR:
    case Op::OpUntypedPtrAccessChainKHR:
    case Op::OpUntypedArrayLengthKHR:
    case Op::OpArrayLength:
    case Op::OpImageTexelPointer:
    case Op::OpSampledImage:
    case Op::OpImageSparseTexelsResident:
    case Op::OpIsHelperInvocationEXT:
    case Op::OpCooperativeMatrixMulAddKHR:
    case Op::OpCooperativeMatrixMulAddNV:
    case Op::OpCooperativeMatrixConvertNV:
    case Op::OpCooperativeMatrixTransposeNV:
      return Behavior::kRemovable;
    case Op::OpStore:
    case Op::OpCopyMemory:
    case Op::OpLoopMerge:
    case Op::OpSelectionMerge:
    case Op::OpDemoteToHelperInvocation:
    case Op::OpEmitVertex:
    case Op::OpEndPrimitive:
    case Op::OpEmitStreamVertex:
    case Op::OpEndStreamPrimitive:
    case Op::OpSetMeshOutputsEXT:
    case Op::OpReadClockKHR:
    case Op::OpFunctionCall:
      return Behavior::kPlain;
    case Op::OpImageWrite:
      return Behavior::kWritesImage;
    case Op::OpImageRead:
    case Op::OpImageSparseRead:
      // Such a read must stay in order, as a write must.
      return IsVolatileImageRead(module, inst) ? Behavior::kWritesImage
                                               : Behavior::kReadsImage;
    case Op::OpExtInst:
    case Op::OpExtInstWithForwardRefsKHR:
      return ExtendedBehavior(module, inst);
    default:
      break;
  }
  if (Between(opcode, Op::OpVectorExtractDynamic, Op::OpTranspose) ||
      Between(opcode, Op::OpConvertFToU, Op::OpQuantizeToF16) ||
      Between(opcode, Op::OpBitcast, Op::OpBitCount) ||
      Between(opcode, Op::OpSDot, Op::OpSUDotAccSat) ||
      Between(opcode, Op::OpCreateTensorLayoutNV,
              Op::OpTensorViewSetStrideNV) ||
      opcode == Op::OpTensorViewSetClipNV ||
      opcode == Op::OpTensorLayoutSetBlockSizeNV ||
      Between(opcode, kOpFDot2MixAcc32VALVE, kOpFDot4MixAcc32VALVE) ||
      opcode == kOpFmaKHR || opcode == kOpBitcastExtractEXT) {
    return Behavior::kPure;
  }
  if (opcode == kOpBufferPointerEXT ||
      opcode == kOpUntypedImageTexelPointerEXT ||
      opcode == kOpTensorQuerySizeARM || opcode == kOpPoisonKHR ||
      opcode == kOpFreezeKHR) {
    return Behavior::kRemovable;
  }
  if (Between(opcode, Op::OpImage, Op::OpImageQuerySamples) ||
      Between(opcode, Op::OpDPdx, Op::OpFwidthCoarse) ||
      spvOpcodeIsNonUniformGroupOperation(opcode)) {
    return Behavior::kRemovable;
  }
  if (Between(opcode, Op::OpImageSampleImplicitLod, Op::OpImageRead) ||
      Between(opcode, Op::OpImageSparseSampleImplicitLod,
              Op::OpImageSparseDrefGather)) {
    return ImageOperandsOf(inst) & kOrderedTexel ? Behavior::kWritesImage
                                                 : Behavior::kReadsImage;
  }
  if (spvOpcodeIsAtomicOp(opcode)) {
    return IsUnordered(module, inst) ? Behavior::kPlain
                                     : Behavior::kSynchronizes;
  }
  if (spvOpcodeIsBlockTerminator(opcode) ||
      Between(opcode, Op::OpRayQueryInitializeKHR,
              Op::OpRayQueryGetIntersectionTypeKHR) ||
      Between(opcode, Op::OpRayQueryGetRayTMinKHR,
              Op::OpRayQueryGetIntersectionWorldToObjectKHR)) {
    return Behavior::kPlain;
  }
  return Behavior::kSynchronizes;
}

Reuse ReuseOf(const ModuleIndex& module, const Instruction* inst) {
  const Op opcode = inst->opcode();
  // Only with these can a sampled image show what a shader wrote meanwhile.
  if (Between(opcode, Op::OpImageSampleImplicitLod, Op::OpImageDrefGather) &&
      (ImageOperandsOf(inst) &
       (kOrderedTexel | uint32_t(TexelMask::NonPrivateTexel)))) {
    return Reuse::kNever;
  }
  switch (opcode) {
    case Op::OpAccessChain:
    case Op::OpInBoundsAccessChain:
    case Op::OpArrayLength:
    case Op::OpImageSampleExplicitLod:
    case Op::OpImageSampleDrefExplicitLod:
    case Op::OpImageSampleProjExplicitLod:
    case Op::OpImageSampleProjDrefExplicitLod:
    case Op::OpImageFetch:
    case Op::OpImageQuerySizeLod:
    case Op::OpImageQuerySize:
    case Op::OpImageQueryLevels:
    case Op::OpImageQuerySamples:
      return Reuse::kWhereDominated;
    case Op::OpPhi:
    case Op::OpUntypedAccessChainKHR:
    case Op::OpSampledImage:
    case Op::OpImage:
    case Op::OpImageSampleImplicitLod:
    case Op::OpImageSampleDrefImplicitLod:
    case Op::OpImageSampleProjImplicitLod:
    case Op::OpImageSampleProjDrefImplicitLod:
    case Op::OpImageGather:
    case Op::OpImageDrefGather:
    case Op::OpImageQueryLod:
      return Reuse::kInBlock;
    default:
      break;
  }
  if (Between(opcode, Op::OpDPdx, Op::OpFwidthCoarse) ||
      opcode == kOpBufferPointerEXT)
    return Reuse::kInBlock;
  if (BehaviorOf(module, inst) != Behavior::kPure) return Reuse::kNever;
  return module.type(inst->type_id()).holds_resource ? Reuse::kInBlock
                                                     : Reuse::kWhereDominated;
}

bool MayPollWorkgroupMemory(const ModuleIndex& module,
                            const Instruction* inst) {
  return inst->opcode() == Op::OpLoad &&
         module.StorageOf(In(inst, 0)) == spv::StorageClass::Workgroup &&
         !module.Has(spv::Capability::VulkanMemoryModel);
}

bool MayTrap(Op opcode) {
  switch (opcode) {
    case Op::OpUDiv:
    case Op::OpSDiv:
    case Op::OpUMod:
    case Op::OpSRem:
    case Op::OpSMod:
    case Op::OpConvertFToU:
    case Op::OpConvertFToS:
    case Op::OpVectorExtractDynamic:
    case Op::OpVectorInsertDynamic:
      return true;
    default:
      return false;
  }
}

bool CanSpeculate(const ModuleIndex& module, const Instruction* inst) {
  return BehaviorOf(module, inst) == Behavior::kPure &&
         !MayTrap(inst->opcode()) &&
         !module.type(inst->type_id()).holds_handle &&
         !HasDecorationWithRole(module, inst->result_id(),
                                DecorationRole::kFact) &&
         !HasDecorationWithRole(module, inst->result_id(),
                                DecorationRole::kUnknown);
}

PointerUse PointerUseOf(const ModuleIndex& module, const Use& use) {
  const Instruction* inst = use.user;
  const bool first = use.operand == 0;
  // The result is a root of its own, and Aliasing knows what it may overlap.
  if ((IsUntypedAccessChain(inst->opcode()) ||
       inst->opcode() == kOpBufferPointerEXT ||
       inst->opcode() == kOpUntypedImageTexelPointerEXT) &&
      module.IsUntypedPointer(In(inst, use.operand))) {
    return PointerUse::kInspects;
  }
  switch (inst->opcode()) {
    case Op::OpAccessChain:
    case Op::OpInBoundsAccessChain:
    case Op::OpCopyObject:
      return PointerUse::kDerives;
    case Op::OpArrayLength:
    case Op::OpUntypedArrayLengthKHR:
      return PointerUse::kInspects;
    case Op::OpLoad:
    case Op::OpAtomicLoad:
      return PointerUse::kReads;
    case Op::OpStore:
      return first ? PointerUse::kWrites : PointerUse::kEscapes;
    case Op::OpCopyMemory:
      if (HasVolatileOperands(inst)) return PointerUse::kEscapes;
      return first ? PointerUse::kWrites : PointerUse::kReads;
    case Op::OpImageTexelPointer:
      return PointerUse::kLocates;
    case Op::OpExtInst:
      if (In(inst, 0) != module.glsl_set()) return PointerUse::kEscapes;
      if (WritesThroughPointer(In(inst, 1))) return PointerUse::kWrites;
      return IsInterpolation(In(inst, 1)) ? PointerUse::kLocates
                                          : PointerUse::kEscapes;
    default:
      return spvOpcodeIsAtomicOp(inst->opcode()) ? PointerUse::kUpdates
                                                 : PointerUse::kEscapes;
  }
}

}  // namespace spvdirect
