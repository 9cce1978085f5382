// The outline of a program that is written straight as SPIR-V, for the sake of
// control flow that no front end emits.
//
// An outline says only how statements nest. Each statement has a seed of its
// own, from which the writer draws the details: operands, branch targets, the
// form of a loop. Every outline gives a valid program that terminates, so the
// shrinker may delete or hoist any statement.

#ifndef SPIRV_DIRECT_TOOLS_FUZZ_CONTROL_FLOW_OUTLINE_H_
#define SPIRV_DIRECT_TOOLS_FUZZ_CONTROL_FLOW_OUTLINE_H_

#include <cstdint>
#include <vector>

namespace spvdirect::fuzz::control_flow {

struct Statement;
using Body = std::vector<Statement>;

struct Statement {
  enum class Kind {
    // Operations, which stay in one block. A row is an array of four words.
    kCopyRow,
    kFillRow,
    kCopyFilledRow,
    kLoadRow,
    kReadElement,
    kWriteElement,
    kUseRowValue,
    kUseScalar,
    kCall,

    kNewBlock,
    // A break, continue or return. What follows it is unreachable.
    kExit,
    // The same by OpBranchConditional, with no merge instruction.
    kConditionalExit,
    // Bodies: the arms, and perhaps code that both run before the merge block.
    kSelection,
    // Body: an arm that is never taken, and ends in OpUnreachable.
    kAssertion,
    // Bodies: the cases.
    kSwitch,
    // Bodies: the loop's own, and its continue construct.
    kLoop,
    // Body: operations.
    kSingleBlockLoop,
  };

  Kind kind = Kind::kNewBlock;
  uint32_t seed = 0;
  std::vector<Body> bodies;
};

struct FunctionOutline {
  uint32_t seed = 0;  // Of its signature, its returns and its order of blocks.
  Body body;
};

struct Outline {
  uint32_t seed = 0;  // Of the version, the decorations and the inputs.
  // Each may call those before it. The last is the entry point.
  std::vector<FunctionOutline> functions;
};

Outline GenerateOutline(uint32_t seed);

}  // namespace spvdirect::fuzz::control_flow

#endif  // SPIRV_DIRECT_TOOLS_FUZZ_CONTROL_FLOW_OUTLINE_H_
