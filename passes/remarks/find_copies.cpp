#include "passes/remarks/find_copies.h"

#include <algorithm>
#include <string>
#include <tuple>
#include <unordered_set>
#include <utility>

#include "passes/analysis/value_parts.h"
#include "passes/copies/forwarding_plan.h"
#include "passes/remarks/explain.h"

namespace spvdirect {
namespace {

using spv::Op;

class CopyFinder {
 public:
  CopyFinder(IRContext* context, bool assume_no_alias)
      : module_(context),
        facts_(module_, assume_no_alias),
        copy_facts_(facts_),
        explainer_(facts_) {}

  std::vector<Copy> Run() {
    const CallGraph graph(module_);
    facts_.Refresh(graph);
    for (Function* function : graph.bottom_up()) {
      if (function->IsDeclaration()) continue;
      CopyAnalysis analysis(copy_facts_, *function);
      Visit(analysis);
      if (!graph.IsRecursive(function->result_id())) {
        copy_facts_.Summarize(analysis);
      }
    }
    std::stable_sort(
        copies_.begin(), copies_.end(), [](const Copy& a, const Copy& b) {
          return std::tie(a.remark.location.file, a.remark.location.line) <
                 std::tie(b.remark.location.file, b.remark.location.line);
        });
    return std::move(copies_);
  }

 private:
  bool IsArrayVariable(Id root) const {
    return module_.OpcodeOf(root) == Op::OpVariable &&
           facts_.aliasing.Root(root).owned &&
           module_.type(module_.Pointee(root)).holds_array;
  }

  void Visit(CopyAnalysis& analysis) {
    const ForwardingPlan plan(analysis, ReadScope::kAll);
    for (const Access& access : analysis.accesses.all()) {
      const Id root = access.path.root;
      Instruction* inst = access.use.user;
      if (access.writes && IsArrayVariable(root)) {
        const bool by_callee = access.kind == Access::kOther &&
                               inst->opcode() == Op::OpFunctionCall;
        if (!by_callee && counted_.insert(root).second) {
          Add(analysis, root, module_.Pointee(root),
              SourceName(module_.Name(root), inst), inst,
              WhyKept(analysis, plan, access));
        }
      } else if (!access.writes && IsUncountedArrayRead(analysis, access)) {
        const Id value = inst->HasResultId() ? inst->result_id() : In(inst, 1);
        const Refusal* why = plan.RefusalOf(value);
        Add(analysis, value, module_.Pointee(In(inst, access.use.operand)),
            explainer_.PlaceName(access.path), inst,
            analysis.accesses.IsVolatile(access)
                ? Refusal{Refusal::kVolatile, inst, root}
            : why ? *why
                  : Refusal{Refusal::kCost, inst});
      }
    }
  }

  // Whether `read` reads a whole array, and is not part of a copy that is
  // already counted by its variable.
  bool IsUncountedArrayRead(CopyAnalysis& analysis, const Access& read) const {
    const Instruction* inst = read.use.user;
    if ((read.kind != Access::kLoad && inst->opcode() != Op::OpCopyMemory) ||
        !module_.type(module_.Pointee(In(inst, read.use.operand)))
             .holds_array ||
        counted_.count(read.path.root)) {
      return false;
    }
    if (read.kind != Access::kLoad) {
      return !IsArrayVariable(TracePointer(module_, In(inst, 0)).root);
    }
    return AllUsesOfParts(
        module_, inst->result_id(), [&](const Use& use, const Pattern&) {
          const Access* store = analysis.accesses.Of(use.user);
          return !store || !IsArrayVariable(store->path.root);
        });
  }

  Refusal WhyKept(CopyAnalysis& analysis, const ForwardingPlan& plan,
                  const Access& write) const {
    const Id root = write.path.root;
    if (const Refusal* why = plan.RefusalOf(root)) return *why;
    if (facts_.aliasing.Root(root).is_volatile) {
      return {Refusal::kVolatile, write.use.user, root};
    }
    if (analysis.IsCandidate(root)) {
      // The plan would remove this copy, so it stays only because a clone was
      // too costly.
      for (const Access* access : analysis.accesses.Of(root)) {
        if (!access->writes) return {Refusal::kCost, access->use.user};
      }
    }
    return {analysis.accesses.Escapes(root) ? Refusal::kUnknownUse
                                            : Refusal::kShared,
            write.use.user};
  }

  // Names an unnamed or front-end temporary after the source that it copies.
  std::string SourceName(const std::string& name,
                         const Instruction* write) const {
    if ((!name.empty() && name != "param" && name != "indexable") ||
        write->opcode() != Op::OpStore) {
      return name;
    }
    const auto [value, part] = TraceValue(module_, In(write, 1));
    if (value->opcode() != Op::OpLoad ||
        TracePointer(module_, In(write, 0)).pattern.size() > part.size()) {
      return name;
    }
    const std::string source =
        explainer_.PlaceName(TracePointer(module_, In(value, 0)));
    return source.empty() ? name : source;
  }

  void Add(CopyAnalysis& analysis, Id id, Id type, const std::string& name,
           const Instruction* at, const Refusal& why) {
    Remark remark{Remark::Kind::kKept, explainer_.Locate(at),
                  explainer_.FunctionName(analysis.function.result_id()), name,
                  module_.type(type).bytes};
    explainer_.Explain(why, remark);
    copies_.push_back({id, std::move(remark)});
  }

  const ModuleIndex module_;
  ModuleFacts facts_;
  CopyFacts copy_facts_;
  Explainer explainer_;
  std::unordered_set<Id> counted_;
  std::vector<Copy> copies_;
};

}  // namespace

std::vector<Copy> FindCopies(IRContext* context, bool assume_no_alias) {
  return CopyFinder(context, assume_no_alias).Run();
}

}  // namespace spvdirect
