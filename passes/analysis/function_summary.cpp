#include "passes/analysis/function_summary.h"

#include <algorithm>
#include <utility>

#include "passes/analysis/function_analysis.h"
#include "passes/analysis/opcode_effects.h"
#include "passes/ir/decorations.h"

namespace spvdirect {
namespace {

// Work limit: a call counts as one access for each place in its summary.
constexpr size_t kMaxPlaces = 64;

using spv::Op;
using spv::StorageClass;

// Whether a read gives the same value wherever it runs, and is legal with a
// non-uniform index.
bool IsMovableRead(const FunctionAnalysis& analysis, const Access& read) {
  const RootInfo& root = analysis.aliasing.Root(read.path.root);
  const bool restricts_indices =
      root.descriptor_array || root.storage == StorageClass::PushConstant;
  return root.read_only() && read.kind == Access::kLoad &&
         !analysis.aliasing.IsVolatile(read.path) &&
         !(restricts_indices &&
           KnownPrefix(read.path.pattern) != read.path.pattern);
}

// Accesses records a pointer argument as one read of the whole pointee. This
// narrows it to the parts that the callee reads.
std::vector<Place> PlacesReached(const FunctionAnalysis& analysis,
                                 const Access& access) {
  if (access.kind != Access::kArgument || access.writes) return {access.path};
  const FunctionSummary& callee =
      *analysis.facts.SummaryOf(In(access.use.user, 0));
  std::vector<Place> places;
  for (const Place& part :
       callee.effects[access.use.operand - 1].read.places()) {
    Pattern& pattern = places.emplace_back(access.path).pattern;
    pattern.insert(pattern.end(), part.pattern.begin(), part.pattern.end());
  }
  return places;
}

void AddAccess(FunctionAnalysis& analysis, const Access& access,
               const std::vector<Instruction*>& parameters,
               FunctionSummary& summary) {
  const ModuleIndex& module = analysis.module;
  const Id root = access.path.root;
  const RootInfo& info = analysis.aliasing.Root(root);
  if (module.OpcodeOf(root) == Op::OpVariable &&
      info.storage == StorageClass::Function) {
    if (info.is_volatile) summary.removable = summary.movable = false;
    return;
  }
  if (access.writes || (access.kind != Access::kArgument &&
                        analysis.aliasing.IsVolatile(access.path))) {
    summary.removable = false;
  }
  if (access.writes || !IsMovableRead(analysis, access)) {
    summary.movable = false;
  }
  if (module.OpcodeOf(root) == Op::OpFunctionParameter &&
      module.IsLogicalPointer(root)) {
    const auto parameter =
        std::find(parameters.begin(), parameters.end(), module.Def(root));
    ParameterEffects& effects = summary.effects[parameter - parameters.begin()];
    for (const Place& place : PlacesReached(analysis, access)) {
      (access.writes ? effects.written : effects.read).Insert(place);
    }
  } else if (access.writes || !info.read_only()) {
    (access.writes ? summary.writes : summary.reads)
        .Insert(OutsideView(module, access.path));
  }
}

// A decoration such as Uniform is true for the calls that the program makes,
// but may be false for a call that we move or repeat.
bool HasFactDecorations(const ModuleIndex& module, const Function& function) {
  return !function.WhileEachInst([&](const Instruction* inst) {
    return !HasDecorationWithRole(module, inst->result_id(),
                                  DecorationRole::kFact);
  });
}

void AddInstruction(FunctionAnalysis& analysis, const Instruction* inst,
                    FunctionSummary& summary) {
  const ModuleIndex& module = analysis.module;
  if (module.IsDebug(inst)) return;
  ++summary.instructions;
  switch (inst->opcode()) {
    case Op::OpLoad:
    case Op::OpStore:
    case Op::OpCopyMemory:
      if (!HasVolatileOperands(inst)) return;
      break;
    case Op::OpFunctionCall:
      if (const FunctionSummary* callee =
              analysis.facts.SummaryOf(In(inst, 0))) {
        summary.removable &= callee->removable;
        summary.movable &= callee->movable;
        return;
      }
      break;
    case Op::OpVariable:
    case Op::OpAccessChain:
    case Op::OpInBoundsAccessChain:
    case Op::OpPhi:
    case Op::OpUndef:
    case Op::OpSelectionMerge:
    case Op::OpBranch:
    case Op::OpBranchConditional:
    case Op::OpSwitch:
    case Op::OpReturn:
    case Op::OpReturnValue:
    case Op::OpUnreachable:
      return;
    case Op::OpLoopMerge:
      // A speculated call might not terminate.
      summary.movable = false;
      return;
    default:
      break;
  }
  const Behavior behavior = BehaviorOf(module, inst);
  summary.movable &= behavior == Behavior::kPure;
  summary.removable &= behavior <= Behavior::kReadsImage;
}

}  // namespace

Place OutsideView(const ModuleIndex& module, const Place& place) {
  if (module.IsGlobalVariable(place.root)) return place;
  const Id type = module.TypeOf(place.root);
  return {type ? type : place.root, {}};
}

void PlaceSet::Insert(const Place& place) {
  if (place.root != kBarrierRoot && places_.count({kUnknownRoot, {}})) return;
  if (places_.count({place.root, {}})) return;
  places_.insert({place.root, KnownPrefix(place.pattern)});
  if (places_.size() <= kMaxPlaces) return;
  std::set<Place> roots;
  for (const Place& member : places_) roots.insert({member.root, {}});
  if (roots.size() > kMaxPlaces) {
    roots = {{kUnknownRoot, {}}, {kBarrierRoot, {}}};
  }
  places_ = std::move(roots);
}

FunctionSummary Summarize(FunctionAnalysis& analysis) {
  const ModuleIndex& module = analysis.module;
  const std::vector<Instruction*> parameters = Parameters(analysis.function);
  FunctionSummary summary;
  summary.effects.resize(parameters.size());
  summary.may_stop = analysis.accesses.MayStop(0, analysis.flow.end());
  for (const Access& access : analysis.accesses.all()) {
    AddAccess(analysis, access, parameters, summary);
  }
  for (Point point = 0; point < analysis.flow.end(); ++point) {
    AddInstruction(analysis, analysis.flow.At(point), summary);
  }
  summary.movable =
      summary.movable && !HasFactDecorations(module, analysis.function);
  for (size_t i = 0; i < parameters.size(); ++i) {
    const Id id = parameters[i]->result_id();
    const bool pointer = module.IsLogicalPointer(id);
    ParameterEffects& effects = summary.effects[i];
    effects.escapes =
        analysis.accesses.Escapes(id) ||
        (pointer && module.StorageOf(id) != StorageClass::UniformConstant &&
         module.IsVolatileOrCoherent(id));
    if (pointer && analysis.accesses.IsLocal(id) &&
        !effects.written.places().empty()) {
      effects.overwritten = !analysis.LivenessOf(id).entry_is_live();
    }
  }
  return summary;
}

}  // namespace spvdirect
