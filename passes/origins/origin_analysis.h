// Finds the origin of each value of a function, and of each local's contents at
// each point, in one forward pass.

#ifndef SPIRV_DIRECT_PASSES_ORIGINS_ORIGIN_ANALYSIS_H_
#define SPIRV_DIRECT_PASSES_ORIGINS_ORIGIN_ANALYSIS_H_

#include <functional>
#include <unordered_map>

#include "passes/origins/origin_algebra.h"
#include "passes/origins/origin_template.h"

namespace spvdirect {

class OriginAnalysis final : public OriginAlgebra {
 public:
  enum Reach {
    kNearest,   // A load from a local has that local as its origin.
    kFarthest,  // It has the stored value's origin, while that is valid.
    // Also looks through calls whose callee would need a clone that returns
    // indices.
    kThroughCalls,
  };

  // Gives what a callee returns, or null if that is not known.
  using ReturnedOrigins = std::function<const ReturnedOrigin*(Id callee)>;

  // Contents also answers for `parameter`, which must be a local if given.
  OriginAnalysis(FunctionAnalysis& analysis, Reach reach,
                 ReturnedOrigins returned_by, Id parameter = 0);

  const Origin* Of(Id value);
  // The memory that `path` names, as it is at `at`.
  const Origin* MemoryAt(const AccessPath& path, Point at,
                         const Instruction* load = nullptr);
  // The origin of what was stored to `path`, whose root must be a candidate.
  // Its source may have been overwritten since.
  const Origin* Contents(const AccessPath& path, Point at);
  // `contents` if it is still valid at `at`, else `memory`, which is the copy
  // itself. A struct is decided member by member.
  const Origin* Repair(const Origin* contents, const Origin* memory, Point at);
  // Rewrites `origin` to use only values defined before `limit`, and `counter`
  // for the counter of `loop`, if given. Its memory is then read at `limit`.
  const Origin* Hoist(const Origin* origin, Point limit,
                      const CountedLoop* loop = nullptr,
                      const Origin* counter = nullptr);

 private:
  struct History {
    const VersionChain* chain = nullptr;
    OriginList contents;  // For each version so far.
    std::unordered_map<const Block*, const Origin*> after_loop;
  };

  const Origin* Definition(Id value) override;

  void VisitInOrder();
  void Track(Id variable);
  const Origin* Describe(Instruction* def);
  const Origin* DescribeLoad(const Instruction* load);
  const Origin* DescribeCall(Instruction* call);
  const Origin* DescribeChoice(Instruction* def);
  const Origin* Operation(Instruction* def);
  OriginList IndicesOf(const AccessPath& path, size_t count);
  OriginList LiteralsOf(const Instruction* inst, uint32_t first);

  // In origin_analysis_locals.cpp.
  const Origin* ContentsAt(Id variable, Point at);
  const Origin* ContentsOf(Id variable, const Version& version);
  const Origin* ContentsAfterWrite(Id variable, const Version& version);
  const Origin* ContentsInLoop(Id variable, const Block* header);
  OriginList IndicesAtHeader(const Origin* contents, const AccessPath& path,
                             const Block* header);
  const CountedLoop* FinishedLoop(const Version& version, Point at);
  const Origin* ContentsAfterLoop(Id variable, const Origin* contents,
                                  const CountedLoop& loop);
  bool FillsRange(const CountedLoop& loop, const Place& array,
                  const AccessList& writes);
  const Origin* WithRest(const Origin* filled, const Place& array,
                         const CountedLoop& loop);
  bool IsOnlyWrittenIn(const Place& array, const Block* header) const;
  AccessList WritesIn(Id variable, const Block* header) const;
  size_t InvariantSteps(const AccessPath& path, const Block* header);
  Point AfterPhis(const Block* block) const;

  Reach reach_;
  ReturnedOrigins returned_by_;
  Point current_ = 0;
  std::unordered_map<Id, History> histories_;
  std::unordered_map<Id, const Origin*> origins_;
  std::unordered_map<Id, const Origin*> definitions_;
};

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_ORIGINS_ORIGIN_ANALYSIS_H_
