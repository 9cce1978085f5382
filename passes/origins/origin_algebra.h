// Takes origins apart and puts them together.

#ifndef SPIRV_DIRECT_PASSES_ORIGINS_ORIGIN_ALGEBRA_H_
#define SPIRV_DIRECT_PASSES_ORIGINS_ORIGIN_ALGEBRA_H_

#include <functional>
#include <unordered_map>

#include "passes/analysis/function_analysis.h"
#include "passes/origins/origin.h"

namespace spvdirect {

class OriginAlgebra {
 public:
  explicit OriginAlgebra(FunctionAnalysis& analysis)
      : analysis_(analysis), module_(analysis.module), pool_(module_) {}
  virtual ~OriginAlgebra() = default;

  OriginPool& pool() { return pool_; }

  // Selecting and replacing parts, in origin_algebra_parts.cpp.

  const Origin* Project(const Origin* origin, const Origin* index);
  const Origin* Project(const Origin* origin, const OriginList& indices,
                        size_t first = 0);
  // `origin`, a `type`, with `part` in place of what `indices` select.
  const Origin* Update(const Origin* origin, Id type, const OriginList& indices,
                       const Origin* part, size_t first = 0);
  // Looks into a value until it is known how it is made.
  const Origin* Expand(const Origin* origin);
  // Rebuilds `origin` from the leaves up. Where `replace` returns an origin,
  // that stands in for the whole subtree. Memory that was read later than
  // `latest` counts as read there.
  using Replacer = std::function<const Origin*(const Origin*)>;
  const Origin* Transform(const Origin* origin, const Replacer& replace,
                          Point latest = kNeverRead);
  // `origin` over other operands, folded where they allow it.
  const Origin* Rebuild(const Origin& origin, OriginList operands);

  // Finding what several origins have in common, in
  // origin_algebra_patterns.cpp.

  // Applies patches, and turns parts that add up to one object into it.
  const Origin* Simplify(const Origin* origin);
  // Simplifies, and gives each array whose elements follow a pattern as one.
  const Origin* Generalize(const Origin* origin);
  // What `site` makes of one origin for each input. It is an OpSelect or the
  // label of a block, and each input is as of the matching point.
  const Origin* Merge(const OriginList& inputs, const std::vector<Point>& ends,
                      Id type, Instruction* site, Point at);
  bool Same(const Origin* a, const Origin* b);

  // A write that may change what `memory` stands for before `at`, or null.
  const Access* FindClobber(const Origin& memory, Point at);
  // Whether every part of `origin` is known, and unchanged at `at`.
  bool Holds(const Origin* origin, Point at);

 protected:
  // One level of how `value` is made, or the value itself.
  virtual const Origin* Definition(Id value) = 0;

  FunctionAnalysis& analysis_;
  const ModuleIndex& module_;
  OriginPool pool_;
  Instruction* updating_ = nullptr;  // What a new patch is blamed on.

 private:
  using OriginMap = std::unordered_map<const Origin*, const Origin*>;
  struct Unification;

  const Origin* Transform(const Origin* origin, const Replacer& replace,
                          Point latest, OriginMap& done);
  const Origin* Substitute(const Origin* origin, const Origin* counter,
                           const Origin* index);
  const Origin* Append(const Origin* origin, Origin::Kind kind,
                       const Origin* index);
  const Origin* ProjectValue(const Origin* origin, const Origin* index);
  const Origin* ProjectMemory(const Origin* origin, const Origin* index);
  const Origin* ProjectPatch(const Origin* origin, const Origin* index);
  const Origin* Clamp(const Origin* index, Id array_type);
  const Origin* Flatten(const Origin* patch);
  const Origin* CheckDescriptorIndex(const Origin* memory);
  uint32_t PartAlignment(uint32_t alignment, Id type,
                         const Origin* index) const;

  const Origin* Collapse(const Origin* aggregate);
  const Origin* CollapseMapped(const Origin* mapped);
  const Origin* Parent(const Origin* part, Id type);
  const Origin* AsMapped(const Origin* aggregate);
  const Origin* Unify(const OriginList& elements, Unification& state);
  const Origin* UnifyOperands(const OriginList& elements, Unification& state);
  const Origin* UnifyLiterals(const OriginList& elements, Unification& state);
  const Origin* MergeMemory(const OriginList& inputs,
                            const std::vector<Point>& ends, Instruction* site,
                            Point at);
  bool MayDiverge(const Origin& memory);
  bool SameNode(const Origin& a, const Origin& b) const;
  bool JoinReads(const OriginList& memories, MemoryRead& joined);

  int expanding_ = 0;  // Expand and Project call each other.
  OriginMap flattened_;
  OriginMap simplified_;
  OriginMap mapped_;
  OriginMap generalized_;
};

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_ORIGINS_ORIGIN_ALGEBRA_H_
