#include "passes/remarks/find_copies.h"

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
  CopyFinder(IRContext* context, bool assume_no_alias, Provenance& provenance)
      : module_(context),
        facts_(module_, assume_no_alias),
        copy_facts_(facts_),
        provenance_(provenance),
        terms_(module_, provenance) {}

  std::vector<Copy> Run() {
    const CallGraph graph(module_);
    facts_.Refresh(graph);
    for (Function* function : graph.bottom_up()) {
      if (function->IsDeclaration()) continue;
      CopyAnalysis analysis(copy_facts_, *function);
      DescribeArrays(analysis);
      AddArrayUsages(analysis, usages_);
      Visit(analysis);
      if (!graph.IsRecursive(function->result_id())) {
        copy_facts_.Summarize(analysis);
      }
    }
    std::vector<Copy> copies;
    copies.reserve(found_.size());
    for (const Found& found : found_) copies.push_back(Explain(found));
    return copies;
  }

 private:
  struct Found {
    Id id;
    Id type;
    Refusal why;
  };

  bool IsArrayVariable(Id root) const {
    return module_.OpcodeOf(root) == Op::OpVariable &&
           facts_.aliasing.Root(root).owned &&
           module_.type(module_.Pointee(root)).holds_array;
  }

  // Only the first description of an ancestor counts, which is the input's.
  void Describe(Id id, const Function& function, const Instruction* at) {
    const Id ancestor = provenance_.AncestorOf(id).id;
    if (provenance_.SubjectOf(ancestor) == nullptr) {
      provenance_.Describe(ancestor, terms_.SubjectOf(id, function, at));
    }
  }

  // The parameters and results that a rewrite may give a variable.
  void DescribeArrays(CopyAnalysis& analysis) {
    analysis.function.ForEachInst([&](const Instruction* inst) {
      if (inst->opcode() != Op::OpFunctionParameter &&
          inst->opcode() != Op::OpFunctionCall) {
        return;
      }
      const Id id = inst->result_id();
      if (module_.TypeOfValue(id).holds_array ||
          module_.type(module_.Pointee(id)).holds_array) {
        Describe(id, analysis.function, inst);
      }
    });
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
          Describe(root, analysis.function, inst);
          found_.push_back(
              {root, module_.Pointee(root), WhyKept(analysis, plan, access)});
        }
        if (access.kind == Access::kStore) AttributeLoad(In(inst, 1), root);
      } else if (!access.writes && IsUncountedArrayRead(analysis, access)) {
        const Id value = inst->HasResultId() ? inst->result_id() : In(inst, 1);
        const Refusal* why = plan.RefusalOf(value);
        Describe(value, analysis.function, inst);
        found_.push_back({value, module_.Pointee(In(inst, access.use.operand)),
                          analysis.accesses.IsVolatile(access)
                              ? Refusal{Refusal::kVolatile, inst, root}
                          : why ? *why
                                : Refusal{Refusal::kCost, inst}});
      } else if (access.kind == Access::kLoad && counted_.count(root)) {
        AttributeLoad(inst->result_id(), root);
      }
    }
  }

  void AttributeLoad(Id value, Id variable) {
    if (!module_.TypeOfValue(value).holds_array) return;
    const Instruction* source = TraceValue(module_, value).whole;
    if (source->opcode() == Op::OpLoad) {
      provenance_.Attribute(source->result_id(),
                            provenance_.AncestorOf(variable).id);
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

  Copy Explain(const Found& found) {
    Copy copy{provenance_.AncestorOf(found.id), {}};
    const Subject& subject = *provenance_.SubjectOf(copy.ancestor.id);
    Remark& remark = copy.remark;
    remark = {Remark::Kind::kKept, subject.location, subject.function,
              subject.name, module_.type(found.type).bytes};
    remark.passed_to = subject.passed_to;

    ArrayUsage usage;
    if (const auto known = usages_.find(found.id);
        known != usages_.end() && counted_.count(found.id)) {
      usage = known->second;
    } else {
      usage.assigned = true;
    }
    if (usage.assigned) provenance_.NoteAssigned(copy.ancestor.id);
    usage.assigned |= usage.gathers && !usage.computes &&
                      provenance_.WasAssigned(copy.ancestor.id);
    remark.in_registers = usage.StaysInRegisters(remark.bytes);
    const Explainer explainer(facts_, terms_);
    if (!IsCopy(found.why, usage)) {
      explainer.Explain(usage, remark);
    } else {
      explainer.Explain(Refined(found.why, usage), remark);
    }
    return copy;
  }

  // Of an array that is filled by elements, the plan knows whether they all
  // follow one source.
  static bool IsCopy(const Refusal& why, const ArrayUsage& usage) {
    switch (why.reason) {
      case Refusal::kSourceWritten:
      case Refusal::kVolatile:
      case Refusal::kDivergentIndex:
      case Refusal::kConstantIndex:
        return !usage.IsWorkingArray() ||
               !(usage.permutes || usage.accumulates || usage.scatters);
      case Refusal::kComputed:
      case Refusal::kModified:
      case Refusal::kBranches:
      case Refusal::kShared:
        return usage.assigned && !usage.IsWorkingArray();
      default:
        return !usage.IsWorkingArray();
    }
  }

  // A plan gives the first obstacle that it meets, and calls all contents that
  // it cannot trace computed.
  static Refusal Refined(Refusal why, const ArrayUsage& usage) {
    if (why.reason == Refusal::kComputed &&
        (usage.accumulates || usage.scatters)) {
      why.reason = Refusal::kModified;
    }
    return why;
  }

  const ModuleIndex module_;
  ModuleFacts facts_;
  CopyFacts copy_facts_;
  Provenance& provenance_;
  const SourceTerms terms_;
  ArrayUsages usages_;
  std::unordered_set<Id> counted_;
  std::vector<Found> found_;
};

}  // namespace

std::vector<Copy> FindCopies(IRContext* context, bool assume_no_alias,
                             Provenance& provenance) {
  return CopyFinder(context, assume_no_alias, provenance).Run();
}

}  // namespace spvdirect
