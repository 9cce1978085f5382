// How a shader fills and indexes each of its arrays. That tells a copy from a
// working array, and predicts whether a driver needs scratch memory for it.

#ifndef SPIRV_DIRECT_PASSES_REMARKS_ARRAY_USAGE_H_
#define SPIRV_DIRECT_PASSES_REMARKS_ARRAY_USAGE_H_

#include <cstdint>
#include <unordered_map>

#include "passes/analysis/function_analysis.h"

namespace spvdirect {

// 256 registers, the most that an invocation has on AMD's GPUs.
constexpr uint64_t kMaxRegisterFileBytes = 1024;

// What an index depends on, from best to worst.
enum class Indexing {
  kConstant,
  kUnrolled,    // Counters of loops that a driver unrolls.
  kByLoop,      // Counters of other loops.
  kByArgument,  // A parameter, which the callers may fix.
  kByData,
};

struct ArrayUsage {
  // Adds what a callee does with the array.
  void Merge(const ArrayUsage& other);
  // Whether it holds the shader's own work, and not data that is elsewhere too.
  bool IsWorkingArray() const;
  bool StaysInRegisters(uint64_t bytes) const;

  Indexing indexing = Indexing::kConstant;
  const Instruction* indexed_at = nullptr;  // An access with such an index.

  bool assigned = false;     // An array is copied into it whole.
  bool gathers = false;      // An element is loaded from elsewhere.
  bool computes = false;     // An element is computed.
  bool accumulates = false;  // An element is computed from its old value.
  bool permutes = false;     // An element is moved within the array.
  bool scatters = false;     // The position of a write depends on data.
  // The last block that writes it, and whether there are others.
  const BasicBlock* written_in = nullptr;
  bool written_in_several = false;
};

// By variable or pointer parameter.
using ArrayUsages = std::unordered_map<Id, ArrayUsage>;

// Adds the accesses of one function. Its callees must have been added.
void AddArrayUsages(FunctionAnalysis& analysis, ArrayUsages& usages);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_REMARKS_ARRAY_USAGE_H_
