#include "passes/scalar/large_loops.h"

#include <algorithm>
#include <optional>

#include "passes/analysis/statistics.h"
#include "passes/ir/access_path.h"
#include "passes/scalar/trip_count.h"

namespace spvdirect {
namespace {

using spv::Op;

// Cost rules. At two or three machine instructions for each of SPIR-V, this
// fills an instruction cache of 32 KiB.
constexpr size_t kMaxUnrolledInstructions = 2500;
// The body must outweigh the selects, which are one for each word of an array.
constexpr size_t kMinBodyInstructions = 512;
constexpr uint64_t kMaxArrayBytes = 128;
constexpr uint32_t kMaxArrayLength = kMaxArrayBytes / 4;

// Whether the loop indexes local arrays at run time, and only short ones.
bool IndexesShortArrays(const ModuleIndex& module, const ControlFlow& flow,
                        const Block& header) {
  bool indexes = false;
  for (Point at = header.begin; at < header.merge->begin; ++at) {
    const Instruction* chain = flow.At(at);
    if (!IsAccessChain(chain->opcode()) ||
        !module.PointsToOwnMemory(chain->result_id()))
      continue;
    const AccessPath path = TracePointer(module, chain->result_id());
    if (std::count(path.pattern.begin(), path.pattern.end(), kAnyIndex) == 0)
      continue;
    if (module.type(module.Pointee(path.root)).bytes > kMaxArrayBytes)
      return false;
    indexes = true;
  }
  return indexes;
}

bool IsTooLargeToUnroll(const ModuleIndex& module, const ControlFlow& flow,
                        const Block& header) {
  size_t size = 0;
  for (Point at = header.begin; at < header.merge->begin; ++at)
    size += !module.IsDebug(flow.At(at));
  if (size < kMinBodyInstructions) return false;
  const std::optional<TripCount> trips =
      FindTripCount(module, flow, header, kMaxArrayLength);
  return trips && size * trips->repeats > kMaxUnrolledInstructions &&
         IndexesShortArrays(module, flow, header);
}

}  // namespace

bool KeepLargeLoopsRolled(Editor& editor, Function& function) {
  const auto has_no_hint = [](const BasicBlock& block) {
    return block.IsLoopHeader() && In(block.GetLoopMergeInst(), 2) == 0;
  };
  if (std::none_of(function.begin(), function.end(), has_no_hint)) return false;
  const ControlFlow flow(function);
  bool changed = false;
  for (const Block& header : flow.blocks()) {
    if (!header.latch || !has_no_hint(*header.code) ||
        !IsTooLargeToUnroll(editor.module(), flow, header))
      continue;
    Instruction* merge = header.code->GetLoopMergeInst();
    Operands operands = InOperands(merge);
    operands[2].words[0] = uint32_t(spv::LoopControlMask::DontUnroll);
    editor.SetOperands(merge, std::move(operands));
    changed = true;
  }
  return changed;
}

}  // namespace spvdirect
