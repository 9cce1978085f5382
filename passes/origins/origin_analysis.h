// The origin of each value of a function, and of what each local holds at each
// point, found in one sweep in the order of the code.

#ifndef SPIRV_DIRECT_PASSES_ORIGINS_ORIGIN_ANALYSIS_H_
#define SPIRV_DIRECT_PASSES_ORIGINS_ORIGIN_ANALYSIS_H_

#include <functional>
#include <unordered_map>
#include <vector>

#include "passes/origins/origin_algebra.h"
#include "passes/origins/origin_template.h"

namespace spvdirect {

class OriginAnalysis final : public OriginAlgebra {
 public:
  enum Reach {
    kNearest,   // A load from a local has that local as its origin.
    kFarthest,  // It has what was stored there, while that still holds.
    // Also looks into the calls that would have to be changed to tell more.
    kThroughCalls,
  };

  // Gives what a callee returns, or null if that is not known.
  using ReturnedOrigins = std::function<const ReturnedOrigin*(Id callee)>;

  OriginAnalysis(FunctionAnalysis& analysis, Reach reach,
                 ReturnedOrigins returned_by);

  const Origin* Of(Id value);
  // The memory that `path` names, as it is at `at`.
  const Origin* MemoryAt(const AccessPath& path, Point at,
                         const Instruction* load = nullptr);
  // What was put into `path` of a candidate. It may have changed at its source.
  const Origin* Contents(const AccessPath& path, Point at);
  // `contents` where they still hold; else `memory`, member by member.
  const Origin* Repair(const Origin* contents, const Origin* memory, Point at);
  // Restates `origin` in terms of what is there at `limit`, and of `loop`'s
  // counter if there is one. Memory is then as of `limit`.
  const Origin* Hoist(const Origin* origin, Point limit,
                      const CountedLoop* loop = nullptr,
                      const Origin* counter = nullptr);

 private:
  struct History {
    const VersionChain* chain = nullptr;
    OriginList contents;  // For each version so far.
    std::unordered_map<const Version*, const Origin*> after_loop;
  };

  const Origin* Definition(Id value) override;

  void Sweep();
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
  const Origin* ContentsAfterLoop(Id variable, const Version& phi,
                                  const CountedLoop& loop);
  AccessList WritesIn(Id variable, const Block* header) const;
  size_t InvariantSteps(const AccessPath& path, const Block* header);
  Point AfterPhis(const Block* block) const;

  Reach reach_;
  ReturnedOrigins returned_by_;
  Point swept_ = 0;
  std::unordered_map<Id, History> histories_;
  std::unordered_map<Id, const Origin*> origins_;
  std::unordered_map<Id, const Origin*> definitions_;
};

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_ORIGINS_ORIGIN_ANALYSIS_H_
