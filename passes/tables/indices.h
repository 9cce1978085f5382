// Run-time indices: which of them a driver may yet make constant, and the
// arithmetic that replaces them.

#ifndef SPIRV_DIRECT_PASSES_TABLES_INDICES_H_
#define SPIRV_DIRECT_PASSES_TABLES_INDICES_H_

#include <cstdint>
#include <vector>

#include "passes/ir/builder.h"

namespace spvdirect {

// The parts that an access may reach, over all values of its run-time indices.
struct Reach {
  std::vector<uint32_t> extents;  // The range of each such index.
  std::vector<Pattern> parts;     // The last index is the fastest.
};

Reach ReachOf(const ModuleIndex& module, Id type, const Pattern& pattern);

// Whether `values` depend only on constants and loop counters. A driver that
// specializes and unrolls may then know them. This is a guess for cost rules,
// and proves nothing.
bool MayBecomeConstant(const ModuleIndex& module, std::vector<Id> values);

// Emits arithmetic on 32-bit unsigned integers.
class IndexBuilder : public Builder {
 public:
  IndexBuilder(Editor& editor, Instruction* before)
      : Builder(editor, before),
        declarations_(editor.declarations()),
        uint_(declarations_.Unsigned()) {}

  Id Number(uint64_t value) { return declarations_.Number(uint_, value); }
  Id Unsigned(Id index) { return Convert(index, uint_); }
  Id Compute(spv::Op opcode, Id left, Id right);
  Id Compare(spv::Op opcode, Id left, Id right);
  // Whether `word` has any bit of `mask`.
  Id Test(Id word, uint32_t mask);
  // outer * length + inner
  Id Nest(Id outer, uint32_t length, Id inner);
  // The run-time indices of `path` as one number. `extents` are their ranges.
  Id Position(const AccessPath& path, const std::vector<uint32_t>& extents);
  // The one of `values` whose number has these binary digits, the lowest first.
  Id Choose(const std::vector<Id>& values, const std::vector<Id>& digits);

 private:
  Id Choose(const std::vector<Id>& values, const std::vector<Id>& digits,
            size_t first, size_t digit_count);

  Declarations& declarations_;
  Id uint_;
};

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_TABLES_INDICES_H_
