#include "tools/vulkan/sampling.h"

#include <cstddef>
#include <map>
#include <vector>

namespace spvdirect::vulkan {
namespace {

using spv::Op;

// From each handle, or pointer to one, to the ids that it is made from.
using Sources = std::multimap<uint32_t, uint32_t>;

Sources FindSources(const Declarations& module) {
  Sources sources;
  for (const Instruction& it : module.code()) {
    switch (it.opcode) {
      case Op::OpSampledImage:
        sources.emplace(it.result, it.operands[1]);
        [[fallthrough]];
      case Op::OpLoad:
      case Op::OpCopyObject:
      case Op::OpImage:
      case Op::OpAccessChain:
      case Op::OpInBoundsAccessChain:
        sources.emplace(it.result, it.operands[0]);
        break;
      case Op::OpFunctionCall: {
        const Instruction* next = &module[it.operands[0]];
        const Instruction* const last = &module.code().back();
        for (size_t i = 1; i < it.operands.size() && next != last;) {
          if ((++next)->opcode != Op::OpFunctionParameter) continue;
          sources.emplace(next->result, it.operands[i++]);
        }
        break;
      }
      default:
        break;
    }
  }
  return sources;
}

void Mark(uint32_t id, const Sources& sources, std::set<uint32_t>& marked) {
  if (!marked.insert(id).second) return;
  const auto [first, end] = sources.equal_range(id);
  for (auto it = first; it != end; ++it) Mark(it->second, sources, marked);
}

bool ComparesDepth(Op opcode) {
  switch (opcode) {
    case Op::OpImageSampleDrefImplicitLod:
    case Op::OpImageSampleDrefExplicitLod:
    case Op::OpImageSampleProjDrefImplicitLod:
    case Op::OpImageSampleProjDrefExplicitLod:
    case Op::OpImageDrefGather:
    case Op::OpImageSparseSampleDrefImplicitLod:
    case Op::OpImageSparseSampleDrefExplicitLod:
    case Op::OpImageSparseDrefGather:
      return true;
    default:
      return false;
  }
}

}  // namespace

Sampling FindSampling(const Declarations& module) {
  const Sources sources = FindSources(module);
  Sampling sampling;
  for (const Instruction& it : module.code()) {
    if (ComparesDepth(it.opcode)) {
      Mark(it.operands[0], sources, sampling.compares_depth);
    } else if (it.opcode == Op::OpSampledImage) {
      const Instruction& image = module[module[it.type].operands.at(0)];
      if (module[image.operands.at(0)].opcode != Op::OpTypeInt) continue;
      Mark(it.result, sources, sampling.samples_integers);
    }
  }
  return sampling;
}

}  // namespace spvdirect::vulkan
