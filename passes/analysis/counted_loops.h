// Recognizes loops whose counter takes each value in [first, N) once:
//
//   for (i = first; i < N; ++i)        for (i = N - 1; i >= 0; --i)
//   i = first; do ... while (++i < N);
//
// The counter may be a phi or a variable, and the test may be in the header, in
// the body or on the back edge. In the first form N may be a run-time value, if
// `first` is 0.

#ifndef SPIRV_DIRECT_PASSES_ANALYSIS_COUNTED_LOOPS_H_
#define SPIRV_DIRECT_PASSES_ANALYSIS_COUNTED_LOOPS_H_

#include <optional>
#include <unordered_map>

#include "passes/analysis/value_numbers.h"

namespace spvdirect {

struct CountedLoop {
  const Block* header = nullptr;
  const Block* preheader = nullptr;
  const Block* body = nullptr;  // Entered only with the counter in range.
  const Block* exit = nullptr;  // Entered only after the last iteration.
  const ValueNumber* counter = nullptr;
  // N, as a constant or specialization constant; 0 if only `trips` is known.
  Id bound = 0;
  uint32_t first = 0;  // The least value of the counter.
  uint32_t trips = 0;  // 0 unless N is a plain constant.
  // `counter < N`, if N is only known at run time.
  const Instruction* run_time_test = nullptr;
  bool descends = false;
  bool single_exit = false;

  bool tests_at_end() const { return body == header; }
};

// The elements that one write covers, over all iterations of the loops around
// it. `for (i...) s.a[i] = x` sweeps s.a[kAnyIndex].
struct Sweep {
  Pattern pattern;  // kAnyIndex stands for every element, once each.
  // The outermost loop whose counter is an index; null if all are constants.
  const Block* outermost = nullptr;
  bool every_iteration = true;  // No branch or early exit skips the write.
};

class CountedLoops {
 public:
  CountedLoops(const ModuleIndex& module, const ControlFlow& flow,
               ValueNumbers& numbers)
      : module_(module), flow_(flow), numbers_(numbers) {}

  // Null unless `header` is the header of a counted loop.
  const CountedLoop* Of(const Block* header);
  bool IsCounter(const CountedLoop& loop, Id index);
  // Whether `loop` runs once for each part of `type`.
  bool Spans(const CountedLoop& loop, Id type) const;
  // Whether `index` selects another element of the array `type` in each
  // iteration, and is in bounds: it is `i`, or `(i + invariant) & mask`.
  bool SelectsAnotherElement(const CountedLoop& loop, Id index, Id type);
  // Whether `index` is known to pass the loop's run-time test at `at`: a branch
  // has compared it with the same bound, or it is a remainder of that.
  bool IsBelowBound(const Instruction& test, Id index, Point at);
  // Empty unless the run-time indices of `write` are the counters of the loops
  // directly around it, and each spans its array.
  std::optional<Sweep> SweepOf(const Access& write);

 private:
  std::optional<CountedLoop> Recognize(const Block* header);
  bool MatchTest(const Block* test, CountedLoop& loop);
  bool MatchCounter(CountedLoop& loop);
  bool MatchRange(CountedLoop& loop, int64_t start, bool tests_next);
  // If `value` is `x + c` or `x - c`, returns `x` and sets `step`.
  const ValueNumber* WithoutStep(const ValueNumber* value, int64_t& step);
  const Instruction* DefinitionOf(Id id);
  Id WithoutCasts(Id id);

  const ModuleIndex& module_;
  const ControlFlow& flow_;
  ValueNumbers& numbers_;
  std::unordered_map<const Block*, std::optional<CountedLoop>> loops_;
};

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_ANALYSIS_COUNTED_LOOPS_H_
