// Operations on origins: extract, insert, substitute, simplify and merge.

#ifndef SPIRV_DIRECT_PASSES_ORIGINS_ORIGIN_ALGEBRA_H_
#define SPIRV_DIRECT_PASSES_ORIGINS_ORIGIN_ALGEBRA_H_

#include <functional>
#include <unordered_map>
#include <vector>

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

  // The part of `origin` at an index, or at indices[first...].
  const Origin* Project(const Origin* origin, const Origin* index);
  const Origin* Project(const Origin* origin, const OriginList& indices,
                        size_t first = 0);
  // `origin`, of type `type`, with the part at indices[first...] replaced by
  // `part`.
  const Origin* Update(const Origin* origin, Id type, const OriginList& indices,
                       const Origin* part, size_t first = 0);
  // Replaces a kValue, or a part of one, with the origin of its definition.
  const Origin* Expand(const Origin* origin);
  // Rebuilds `origin` bottom-up. Where `replace` returns an origin, that
  // replaces the whole subtree. Read points later than `latest` become
  // `latest`; the caller must check that the memory is unchanged in between.
  using Replacer = std::function<const Origin*(const Origin*)>;
  const Origin* Transform(const Origin* origin, const Replacer& replace,
                          Point latest = kNeverRead);
  // `origin` with new operands, folded if possible.
  const Origin* Rebuild(const Origin& origin, OriginList operands);
  // Whether `index` is known to select a part of `type`.
  bool IsInBounds(const Origin* index, Id type) const;
  // `index`, or 0 where it is out of bounds.
  const Origin* Clamp(const Origin* index, Id array_type);
  // The alignment of a part of memory of `type`, given that of the whole.
  uint32_t PartAlignment(uint32_t alignment, Id type,
                         const Origin* index) const;

  // Finding what several origins have in common, in
  // origin_algebra_patterns.cpp.

  // Applies patches, and folds all the parts of one object into that object:
  //
  //   Aggregate(m[0], m[1], m[2])   =>   m
  const Origin* Simplify(const Origin* origin);
  // Simplifies, and turns each array whose elements follow a pattern into a
  // kMapped:
  //
  //   Aggregate(m[1], m[3], m[5])   =>   Mapped(k, m[2 * k + 1])
  const Origin* Generalize(const Origin* origin);
  // The origin after a join. `site` is an OpSelect or a block's label,
  // inputs[i] is the origin at ends[i], and `at` is the first point after the
  // join.
  const Origin* Merge(const OriginList& inputs, const std::vector<Point>& ends,
                      Id type, Instruction* site, Point at);
  // Whether `a` and `b` are provably equal.
  bool Same(const Origin* a, const Origin* b);

  // A write that may change `memory` between its read point and `at`, or null.
  const Access* FindClobber(const Origin& memory, Point at);
  // Whether every part of `origin` is known, and unchanged at `at`.
  bool IsValidAt(const Origin* origin, Point at);

 protected:
  // The origin of the instruction that defines `value`, one level deep, or else
  // the kValue itself.
  virtual const Origin* Definition(Id value) = 0;

  FunctionAnalysis& analysis_;
  const ModuleIndex& module_;
  OriginPool pool_;
  Instruction* updating_ = nullptr;  // The blocker that a new patch reports.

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
  const Origin* Flatten(const Origin* patch);
  const Origin* CheckDescriptorIndex(const Origin* memory);

  const Origin* Collapse(const Origin* aggregate);
  const Origin* CollapseMapped(const Origin* mapped);
  const Origin* Parent(const Origin* part, Id type);
  const Origin* AsMapped(const Origin* aggregate);
  const Origin* Unify(const OriginList& elements, Unification& state);
  void RestoreZeroOffset(const OriginList& elements, OriginList& expanded);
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
