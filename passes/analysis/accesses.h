// Every access to memory in one function, those of its callees included.

#ifndef SPIRV_DIRECT_PASSES_ANALYSIS_ACCESSES_H_
#define SPIRV_DIRECT_PASSES_ANALYSIS_ACCESSES_H_

#include <deque>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "passes/analysis/module_facts.h"
#include "passes/ir/control_flow.h"
#include "passes/ir/memory_operands.h"

namespace spvdirect {

struct Access {
  enum Kind {
    kLoad,
    kStore,
    kLocate,    // An interpolation or a texel pointer.
    kArgument,  // What a callee does through a pointer parameter.
    kOther,
  };

  Kind kind = kOther;
  bool writes = false;   // An atomic update is a read and then a write.
  bool certain = false;  // A must-write: it overwrites all of `path`.
  Point point = 0;
  Use use{};
  AccessPath path;
};

using AccessList = std::vector<const Access*>;  // In order of their points.

class Accesses {
 public:
  Accesses(const ModuleFacts& facts, const ControlFlow& flow, Id function);

  const std::deque<Access>& all() const { return all_; }
  const AccessList& Of(AliasClass alias_class) const;
  // The access of an OpLoad or OpStore.
  const Access* Of(const Instruction* inst) const;
  const Access* At(Point point) const { return at_[point]; }
  // The accesses to `alias_class` at points in [from, to).
  std::pair<AccessList::const_iterator, AccessList::const_iterator> Between(
      AliasClass alias_class, Point from, Point to) const;

  // Whether the access is volatile (see aliasing.h), by its memory or by its
  // memory operands.
  bool IsVolatile(const Access& access) const {
    return HasVolatileOperands(access.use.user) ||
           facts_.aliasing.IsVolatile(access.path);
  }

  // Whether `root` is used in a way that the accesses do not describe.
  bool Escapes(Id root) const { return escaped_.count(root); }
  // Whether `root` is a local: no other name or invocation can reach it, so
  // Of(root) lists every access to it.
  bool IsLocal(Id root) const;
  // Whether the invocation may end or be demoted in [from, to).
  bool MayStop(Point from, Point to) const;

  // The classes whose writes may change `root`.
  const std::vector<AliasClass>& Watches(Id root) const;

 private:
  void Scan(Instruction* inst, Point point);
  void ScanPointer(const Use& use, Point point);
  void ScanCall(Instruction* call, Point point);
  void AddCalleeEffects(Instruction* call, Point point,
                        const FunctionSummary* callee);
  void ScanArgument(const Use& use, Point point,
                    const ParameterEffects& effects);
  void Escape(const Use& use, Point point, const AccessPath& path);
  void Add(Access::Kind kind, bool writes, const Use& use, Point point,
           AccessPath path, bool certain = false);
  void AddEffect(bool writes, Instruction* inst, Point point, Place place);

  const ModuleFacts& facts_;
  const ControlFlow& flow_;
  Id function_;
  std::deque<Access> all_;
  std::vector<const Access*> at_;
  std::unordered_map<AliasClass, AccessList> by_class_;
  std::unordered_set<Id> escaped_;
  std::vector<Point> stops_;
};

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_ANALYSIS_ACCESSES_H_
