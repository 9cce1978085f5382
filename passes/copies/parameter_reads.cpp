// Follows an array parameter through the values and locals that carry it, to
// tell a caller whether the callee could read the argument's source instead.
// This only predicts a gain. The copy that moves into a clone is still checked
// there like any other.

#include <algorithm>
#include <set>
#include <unordered_set>
#include <vector>

#include "passes/copies/change_plan.h"
#include "passes/copies/copy_summary.h"

namespace spvdirect {
namespace {

using spv::Op;

class ParameterWalk {
 public:
  explicit ParameterWalk(CopyAnalysis& analysis)
      : analysis_(analysis),
        module_(analysis.module),
        parameters_(Parameters(analysis.function)) {}

  ParameterReads Run(Id parameter) {
    by_pointer_ = module_.IsLogicalPointer(parameter);
    result_.changes_in_place =
        by_pointer_ && CanChangeArgumentInPlace(analysis_, parameter);
    Carry(parameter);
    while (!work_.empty()) {
      const Id carrier = work_.back();
      work_.pop_back();
      if (module_.IsLogicalPointer(carrier)) {
        VisitVariable(carrier);
      } else {
        for (const Use& use : module_.Uses(carrier)) VisitValueUse(use);
      }
    }
    for (const Access& access : analysis_.accesses.all()) {
      if (access.point >= last_read_) break;
      if (access.writes && !IsOwnLocal(access.path.root)) {
        result_.written_meanwhile.Insert(OutsideView(module_, access.path));
      }
    }
    return result_;
  }

 private:
  bool IsOwnLocal(Id root) const {
    return analysis_.aliasing.Root(root).storage == spv::StorageClass::Function;
  }

  void Carry(Id id) {
    if (carriers_.insert(id).second) work_.push_back(id);
  }

  void NoteRead(Point point) {
    // In a loop, what comes after a read also comes before the next one.
    for (const Block* loop = analysis_.flow.BlockAt(point)->loop; loop;
         loop = loop->outer_loop) {
      point = loop->merge->begin;
    }
    last_read_ = std::max(last_read_, point);
  }

  void NeedUniform(Id value, Point at) {
    if (!result_.uniform_indices) return;
    const auto needed = analysis_.uniformity.Requirements(value, at);
    result_.uniform_indices = needed.has_value();
    for (uint32_t i = 0; needed && i < parameters_.size(); ++i) {
      if (needed->count(parameters_[i]->result_id())) {
        result_.uniform_parameters.insert(i);
      }
    }
  }

  void VisitVariable(Id variable) {
    if (!analysis_.accesses.IsLocal(variable)) result_.unknown_use = true;
    std::set<Pattern> written;
    for (const Access* access : analysis_.accesses.Of(variable)) {
      if (!access->writes) {
        VisitRead(*access);
      } else if (access->kind != Access::kStore ||
                 !carriers_.count(In(access->use.user, 1))) {
        written.insert(KnownPrefix(access->path.pattern));
      }
    }
    for (const Pattern& part : written) {
      // Writing one element keeps the whole outermost array as a copy.
      Id type = module_.Pointee(variable);
      for (size_t i = 0; i < part.size() && module_.type(type).is_struct();
           ++i) {
        type = module_.PartType(type, part[i]);
      }
      result_.written_bytes += module_.type(type).array_bytes();
    }
  }

  void VisitRead(const Access& read) {
    NoteRead(read.point);
    Id type = module_.Pointee(read.path.root);
    for (size_t i = 0; i < read.path.pattern.size(); ++i) {
      if (read.path.pattern[i] == kAnyIndex && module_.type(type).is_array()) {
        result_.run_time_index = true;
        // A read at a constant past the end is never forwarded.
        if (module_.Integer(read.path.indices[i])) result_.unknown_use = true;
        if (analysis_.copy_facts.has_push_constant_arrays) {
          NeedUniform(read.path.indices[i], read.point);
        }
      }
      type = module_.PartType(type, read.path.pattern[i]);
    }
    if (read.kind == Access::kArgument) {
      VisitArgument(read.use);
    } else if (read.kind == Access::kOther) {
      result_.unknown_use = true;
    } else if (read.kind == Access::kLoad && module_.type(type).holds_array) {
      Carry(read.use.user->result_id());
    }
  }

  void VisitValueUse(const Use& use) {
    Instruction* user = use.user;
    switch (user->opcode()) {
      case Op::OpCompositeExtract:
      case Op::OpCompositeConstruct:
      case Op::OpCompositeInsert:
      case Op::OpCopyObject:
      case Op::OpCopyLogical:
        if (module_.type(user->type_id()).holds_array) Carry(user->result_id());
        return;
      case Op::OpFunctionCall:
        return VisitArgument(use);
      case Op::OpStore:
        if (const Access* store = analysis_.accesses.Of(user);
            store && analysis_.IsCandidate(store->path.root)) {
          result_.spilled = result_.spilled_here = true;
          // Copies of a pointer parameter that could be removed already have
          // been, so this one stays and its reads do not count.
          if (!by_pointer_) Carry(store->path.root);
          return;
        }
        break;
      default:
        break;
    }
    result_.needed_whole = true;
  }

  void VisitArgument(const Use& use) {
    const Instruction* call = use.user;
    const CopySummary* callee = analysis_.copy_facts.SummaryOf(In(call, 0));
    if (callee == nullptr) {
      result_.unknown_use = true;
      return;
    }
    const Point at = analysis_.flow.PointOf(call);
    NoteRead(at);
    if (callee->returned && callee->returned->transparent) {
      Carry(call->result_id());
      if (!module_.IsLogicalPointer(In(call, use.operand))) return;
    }
    const ParameterReads& inner = callee->parameter_reads[use.operand - 1];
    result_.spilled |= inner.spilled;
    result_.needed_whole |= inner.needed_whole;
    result_.unknown_use |= inner.unknown_use;
    result_.written_bytes =
        std::max(result_.written_bytes, inner.written_bytes);
    result_.run_time_index |= inner.run_time_index;
    result_.uniform_indices &= inner.uniform_indices;
    for (uint32_t parameter : inner.uniform_parameters) {
      NeedUniform(In(call, parameter + 1), at);
    }
    for (const Place& place : inner.written_meanwhile.places()) {
      result_.written_meanwhile.Insert(place);
    }
  }

  CopyAnalysis& analysis_;
  const ModuleIndex& module_;
  const std::vector<Instruction*> parameters_;
  bool by_pointer_ = false;
  ParameterReads result_;
  std::unordered_set<Id> carriers_;
  std::vector<Id> work_;
  Point last_read_ = 0;
};

}  // namespace

ParameterReads FindParameterReads(CopyAnalysis& analysis, Id parameter) {
  return ParameterWalk(analysis).Run(parameter);
}

}  // namespace spvdirect
