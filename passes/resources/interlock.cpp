#include "passes/resources/interlock.h"

#include <algorithm>
#include <optional>
#include <set>
#include <vector>

#include "passes/analysis/statistics.h"
#include "passes/ir/block_editing.h"
#include "passes/ir/builder.h"
#include "passes/ir/call_graph.h"

namespace spvdirect {
namespace {

using spv::Op;

constexpr Op kBegin = Op::OpBeginInvocationInterlockEXT;
constexpr Op kEnd = Op::OpEndInvocationInterlockEXT;

bool IsInterlock(const Instruction* inst) {
  return inst->opcode() == kBegin || inst->opcode() == kEnd;
}

class InterlockPlacer {
 public:
  explicit InterlockPlacer(Editor& editor)
      : editor_(editor), module_(editor.module()) {
    for (Function* function : CallGraph(module_).bottom_up()) {
      if (!SitesIn(*function).empty()) locking_.insert(function->result_id());
    }
  }

  bool Run() {
    std::set<Id> hosts;
    bool is_misplaced = false;
    for (const Instruction& entry :
         editor_.context()->module()->entry_points()) {
      if (!locking_.count(In(&entry, 1))) continue;
      Function& host = HostOf(*module_.FunctionOf(In(&entry, 1)));
      hosts.insert(host.result_id());
      is_misplaced |= !IsWellPlaced(host);
    }
    if (!is_misplaced) return false;
    Fired(Rewrite::kPlaceInterlock);
    std::vector<Instruction*> old;
    for (const Id id : locking_) {
      if (hosts.count(id))
        RemoveUnreachableBlocks(editor_, *module_.FunctionOf(id));
      for (Instruction* site : SitesIn(*module_.FunctionOf(id))) {
        if (IsInterlock(site)) old.push_back(site);
      }
    }
    for (const Id host : hosts) Enclose(*module_.FunctionOf(host));
    for (Instruction* inst : old) editor_.Kill(inst);
    return true;
  }

 private:
  bool IsSite(const Instruction* inst) const {
    return IsInterlock(inst) || (inst->opcode() == Op::OpFunctionCall &&
                                 locking_.count(In(inst, 0)));
  }

  std::vector<Instruction*> SitesIn(Function& function) const {
    std::vector<Instruction*> sites;
    function.ForEachInst([&](Instruction* inst) {
      if (IsSite(inst)) sites.push_back(inst);
    });
    return sites;
  }

  // The header of the outermost construct around `block`, or else `block`.
  static const Block* Outermost(const Block* block) {
    while (block->parent) block = block->parent;
    return block;
  }

  // The innermost function that runs once and holds all the sites. An HLSL
  // entry point only wraps the user's.
  Function& HostOf(Function& entry) const {
    for (Function* host = &entry;;) {
      const std::vector<Instruction*> sites = SitesIn(*host);
      if (sites.size() > 1 || IsInterlock(sites[0]) ||
          !HasOneCall(module_, In(sites[0], 0)))
        return *host;
      const ControlFlow flow(*host);
      const Block* block = flow.BlockAt(flow.PointOf(sites[0]));
      if (block->parent || block->continue_target) return *host;
      host = module_.FunctionOf(In(sites[0], 0));
    }
  }

  // Whether all paths to each block agree on how far the section has got.
  bool IsWellPlaced(Function& host) const {
    enum Stage { kBefore, kInside, kAfter };
    const ControlFlow flow(host);
    std::vector<std::optional<Stage>> stages(flow.blocks().size());
    stages[0] = kBefore;
    for (const Block& block : flow.blocks()) {
      if (!block.reachable) continue;
      Stage stage = stages[flow.IndexOf(&block)].value_or(kBefore);
      for (const Instruction& inst : *block.code) {
        if (!IsSite(&inst)) continue;
        if (stage == kAfter ||
            inst.opcode() != (stage == kBefore ? kBegin : kEnd))
          return false;
        stage = stage == kBefore ? kInside : kAfter;
      }
      if (stage == kInside && block.terminator()->IsReturn()) return false;
      for (const Block* successor : block.successors) {
        std::optional<Stage>& known = stages[flow.IndexOf(successor)];
        if (known.value_or(stage) != stage) return false;
        known = stage;
      }
    }
    return true;
  }

  void Enclose(Function& host) {
    const ControlFlow flow(host);
    std::vector<Point> sites;
    for (const Instruction* site : SitesIn(host))
      sites.push_back(flow.PointOf(site));
    if (sites.empty()) return;
    Point begin = *std::min_element(sites.begin(), sites.end());
    Point end = *std::max_element(sites.begin(), sites.end()) + 1;

    // A loop's header runs in each iteration, so the section starts before it.
    const Block* first = Outermost(flow.BlockAt(begin));
    if (first != flow.BlockAt(begin)) begin = first->last;
    while (first->continue_target) {
      first = Outermost(first->dominator);
      begin = first->last;
    }
    const Block* last = Outermost(flow.BlockAt(end - 1));
    if (last != flow.BlockAt(end - 1) || last->continue_target) {
      do {
        last = last->merge;
      } while (last->continue_target);
      end = flow.PointOf(AfterPhis(*last->code));
    }

    Builder(editor_, flow.At(begin)).Emit(kBegin, 0, {});
    if (last->reachable) Builder(editor_, flow.At(end)).Emit(kEnd, 0, {});
    for (const Block& block : flow.blocks()) {
      if (begin < block.last && block.last < end &&
          block.terminator()->IsReturn())
        Builder(editor_, block.terminator()).Emit(kEnd, 0, {});
    }
  }

  Editor& editor_;
  const ModuleIndex& module_;
  std::set<Id> locking_;  // The functions with sites.
};

}  // namespace

bool PlaceInterlocks(Editor& editor) {
  const ModuleIndex& module = editor.module();
  const bool may_lock =
      module.Has(spv::Capability::FragmentShaderPixelInterlockEXT) ||
      module.Has(spv::Capability::FragmentShaderSampleInterlockEXT) ||
      module.Has(spv::Capability::FragmentShaderShadingRateInterlockEXT);
  return may_lock && InterlockPlacer(editor).Run();
}

}  // namespace spvdirect
