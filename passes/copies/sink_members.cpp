// The members of a large struct that only a branch needs are loaded there, so
// that they do not all hold registers at once. Drivers do that themselves only
// for memory that nothing writes.
//
//   m = b[i]; if (c) m.x; else m.y;   =>   if (c) b[i].x; else b[i].y;

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "passes/analysis/statistics.h"
#include "passes/analysis/value_parts.h"
#include "passes/copies/cost_rules.h"
#include "passes/copies/rewrites.h"
#include "passes/origins/availability.h"
#include "passes/origins/materializer.h"

namespace spvdirect {
namespace {

using spv::Op;

struct Member {
  // The uses of the member and of its parts, and the memory that each gets.
  std::vector<std::pair<Use, const Origin*>> uses;
  Point target = 0;  // The latest point that dominates them all.
};

struct LoadedStruct {
  bool is_needed_whole = false;
  std::map<int64_t, Member> members;
};

class MemberFinder {
 public:
  explicit MemberFinder(CopyAnalysis& analysis)
      : analysis_(analysis), module_(analysis.module), flow_(analysis.flow) {}

  // By the point of the load.
  std::map<Point, LoadedStruct> Run() {
    for (const Access& access : analysis_.accesses.all()) {
      if (access.kind == Access::kLoad &&
          MayHaveMembersToSink(module_, *access.use.user) &&
          !analysis_.aliasing.Root(access.path.root).read_only()) {
        structs_[access.point];
      }
    }
    if (structs_.empty()) return {};
    for (Point at = structs_.begin()->first; at < flow_.end(); ++at) {
      const Instruction* inst = flow_.At(at);
      if ((TakesPart(inst) || inst->opcode() == Op::OpLoad) &&
          flow_.BlockAt(at)->reachable) {
        AddValue(inst, at);
      }
    }
    return std::move(structs_);
  }

 private:
  // Whether the value only goes on to parts or loads that are visited later.
  bool PassesOn(const Use& use) const {
    const Access* store = analysis_.accesses.Of(use.user);
    if (!store) return TakesPart(use.user);
    const Id root = store->path.root;
    if (!analysis_.accesses.IsLocal(root) ||
        module_.OpcodeOf(root) != Op::OpVariable ||
        !module_.type(module_.Pointee(root)).is_struct()) {
      return false;
    }
    return module_.AllUses(root, [](const Use& other) {
      return other.user->opcode() != Op::OpFunctionCall;
    });
  }

  void AddValue(const Instruction* inst, Point at) {
    OriginAnalysis& origins = analysis_.origins(OriginAnalysis::kFarthest);
    const Origin* memory = origins.Expand(origins.Of(inst->result_id()));
    if (!memory->is(Origin::kMemory) || !memory->read.loaded) return;
    const auto loaded = structs_.find(memory->read.at);
    if (loaded == structs_.end()) return;
    const size_t step =
        1 + analysis_.accesses.At(loaded->first)->path.pattern.size();
    for (const Use& use : module_.Uses(inst->result_id())) {
      if (PassesOn(use)) continue;
      if (memory->operands.size() <= step) {
        loaded->second.is_needed_whole = true;
        continue;
      }
      const Point user = flow_.PointOf(use.user);
      const bool stays =
          use.user->opcode() == Op::OpPhi || !flow_.BlockAt(user)->reachable;
      const Point point = stays ? at : user;
      Member& member = loaded->second.members[memory->operands[step]->number];
      member.target =
          member.uses.empty() ? point : CommonDominator(member.target, point);
      member.uses.emplace_back(use, memory);
    }
  }

  Point CommonDominator(Point a, Point b) const {
    if (a > b) std::swap(a, b);
    while (!flow_.Dominates(a, b)) a = flow_.BlockAt(a)->dominator->last;
    return a;
  }

  CopyAnalysis& analysis_;
  const ModuleIndex& module_;
  const ControlFlow& flow_;
  std::map<Point, LoadedStruct> structs_;
};

bool CanSink(CopyAnalysis& analysis, const Member& member, Point load) {
  const ControlFlow& flow = analysis.flow;
  const Block* from = flow.BlockAt(load);
  const Block* to = flow.BlockAt(member.target);
  OriginAnalysis& origins = analysis.origins(OriginAnalysis::kFarthest);
  return to->loop == from->loop && to->region != from->region &&
         std::all_of(
             member.uses.begin(), member.uses.end(), [&](const auto& entry) {
               const Origin* memory = entry.second;
               return FindAvailability(analysis, origins, memory, 0,
                                       member.target, Availability::kValue)
                          .origin == memory;
             });
}

}  // namespace

bool MayHaveMembersToSink(const ModuleIndex& module, const Instruction& load) {
  return IsLargeStruct(module, load.type_id()) &&
         module.type(load.type_id()).bytes >= kMinSunkBytes &&
         !module.PointsToOwnMemory(In(&load, 0));
}

bool SinkMembers(CopyWorkspace& workspace, CopyAnalysis& analysis) {
  const ModuleIndex& module = analysis.module;
  std::vector<Member> sunk;
  for (auto& [point, loaded] : MemberFinder(analysis).Run()) {
    if (loaded.is_needed_whole) continue;
    const size_t before = sunk.size();
    uint64_t bytes = 0;
    for (auto& [number, member] : loaded.members) {
      if (!CanSink(analysis, member, point)) continue;
      const Id type = analysis.flow.At(point)->type_id();
      bytes += module.type(module.PartType(type, number)).bytes;
      sunk.push_back(std::move(member));
    }
    if (bytes < kMinSunkBytes) sunk.resize(before);
  }
  Materializer materializer(workspace.editor, &analysis.flow);
  for (const Member& member : sunk) {
    Fired(Rewrite::kSinkMember);
    for (const auto& [use, memory] : member.uses) {
      const Id type = module.TypeOf(In(use.user, use.operand));
      workspace.editor.SetOperand(
          use.user, use.operand,
          materializer.Value(memory, type, analysis.flow.At(member.target)));
    }
  }
  return !sunk.empty();
}

}  // namespace spvdirect
