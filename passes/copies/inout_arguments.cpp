// The copies in and out of a buffer element move into a clone of the callee,
// where ChangeInPlace can remove them.
//
//   t = b[i]; f(&t); b[i] = t;   =>   f_b_X(i);
//                                     void f_b_X(i) { t = b[i]; ...; b[i] = t;
//                                     }

#include <algorithm>
#include <optional>
#include <unordered_set>
#include <utility>
#include <vector>

#include "passes/copies/cost_rules.h"
#include "passes/copies/rewrites.h"
#include "passes/copies/round_trip.h"
#include "passes/ir/layout_conversion.h"

namespace spvdirect {
namespace {

// Another plan may make a call read the source, or write it earlier.
bool HasCall(const ControlFlow& flow, Point from, Point to) {
  for (Point at = from; at < to; ++at) {
    if (flow.At(at)->opcode() == spv::Op::OpFunctionCall) return true;
  }
  return false;
}

// Whether the copy is changed by one run of one call, through one parameter.
bool IsOnlyChange(CopyAnalysis& analysis, const RoundTrip& trip,
                  const Access& argument) {
  const auto [first, last] = analysis.accesses.Between(
      argument.path.root, argument.point, argument.point + 1);
  return !trip.changes.empty() && trip.changes[0]->point == argument.point &&
         !analysis.flow.InLoopWithout(argument.point, trip.copied) &&
         std::all_of(first, last, [&](const Access* access) {
           return access->use.operand == argument.use.operand;
         });
}

bool CloneCanReach(const ModuleIndex& module, const Origin& source) {
  const Id root = source.operands[0]->id;
  return !module.IsUntypedPointer(root) &&
         (module.IsGlobalVariable(root) || !module.IsLogicalPointer(root));
}

std::optional<CallPlan> PlanInOut(CopyAnalysis& analysis, const Web& web) {
  const ModuleIndex& module = analysis.module;
  const size_t count = web.accesses.size();
  // The variable will not get the changes, so only the write-back may follow.
  if (count < 3 || web.accesses.back()->kind != Access::kLoad) return {};
  const Access& argument = *web.accesses[count - 2];
  Instruction* call = argument.use.user;
  const uint32_t parameter = argument.use.operand - 1;
  if (argument.kind != Access::kArgument || !argument.writes ||
      In(call, argument.use.operand) != web.variable ||
      !analysis.copy_facts.SummaryOf(In(call, 0))
           ->parameter_reads[parameter]
           .changes_in_place) {
    return {};
  }
  const std::optional<RoundTrip> trip = FindRoundTrip(analysis, web, {});
  if (!trip || !IsOnlyChange(analysis, *trip, argument) ||
      !CloneCanReach(module, *trip->source)) {
    return {};
  }
  const WriteBack& back = trip->write_backs[0];
  const bool stores_more = back.stores[0]->path.pattern.size() <
                           PlaceOf(*trip->source).pattern.size();
  if (back.load != web.accesses.back() || stores_more ||
      !CanWriteBackEarly(analysis, *trip, argument.point + 1) ||
      HasCall(analysis.flow, argument.point + 1, back.end)) {
    return {};
  }
  // The clone converts the whole array, and that stays if the callee itself
  // gets in the way of changing it in place.
  const uint64_t conversion =
      ConversionCost(module, trip->source->type, module.Pointee(web.variable));
  if (conversion >= kUnaffordable ||
      (conversion > kMaxLastingInstructions &&
       !CanWriteBackEarly(analysis, *trip, argument.point))) {
    return {};
  }
  CallPlan plan{
      call,
      {{parameter, Binding::kInOut, trip->source}},
      {},
      &analysis.flow,
      kRoundTripWeight * module.type(module.Pointee(web.variable)).bytes};
  for (const Access* store : back.stores)
    plan.write_back.push_back(store->use.user);
  return plan;
}

}  // namespace

void PlanInOutArguments(CopyAnalysis& analysis, std::vector<CallPlan>& calls) {
  std::unordered_set<const Instruction*> planned;
  for (const CallPlan& plan : calls) planned.insert(plan.call);
  for (Id variable : analysis.candidates()) {
    for (const Web& web : analysis.LivenessOf(variable).webs()) {
      std::optional<CallPlan> plan = PlanInOut(analysis, web);
      // A call gets one clone at a time.
      if (plan && planned.insert(plan->call).second)
        calls.push_back(std::move(*plan));
    }
  }
}

}  // namespace spvdirect
