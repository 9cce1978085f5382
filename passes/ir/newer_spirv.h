// Opcodes and decorations that the headers of the oldest supported SPIRV-Tools
// lack. A build against that release never meets them.

#ifndef SPIRV_DIRECT_PASSES_IR_NEWER_SPIRV_H_
#define SPIRV_DIRECT_PASSES_IR_NEWER_SPIRV_H_

#include "source/latest_version_spirv_header.h"

namespace spvdirect {

constexpr auto kOpTensorQuerySizeARM = spv::Op(4166);
constexpr auto kOpBitcastExtractEXT = spv::Op(4195);
constexpr auto kOpFmaKHR = spv::Op(4427);
constexpr auto kOpBufferPointerEXT = spv::Op(5119);
constexpr auto kOpUntypedImageTexelPointerEXT = spv::Op(5126);
constexpr auto kOpMemberDecorateIdEXT = spv::Op(5127);
constexpr auto kOpPoisonKHR = spv::Op(5158);
constexpr auto kOpFreezeKHR = spv::Op(5159);
// SPV_EXT_long_vector gave the cooperative vector type this second name.
constexpr auto kOpTypeVectorIdEXT = spv::Op::OpTypeCooperativeVectorNV;
constexpr auto kOpFDot2MixAcc32VALVE = spv::Op(6916);
constexpr auto kOpFDot4MixAcc32VALVE = spv::Op(6918);

constexpr auto kCapabilityGraphARM = spv::Capability(4191);

constexpr auto kSaturatedToLargestFloat8EXT = spv::Decoration(4216);
constexpr auto kArrayStrideIdEXT = spv::Decoration(5124);
constexpr auto kOffsetIdEXT = spv::Decoration(5125);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_IR_NEWER_SPIRV_H_
