// Finds the source of the array that a function returns.

#include <algorithm>
#include <memory>
#include <optional>
#include <vector>

#include "passes/copies/copy_analysis.h"
#include "passes/copies/copy_summary.h"
#include "passes/copies/cost_rules.h"
#include "passes/origins/availability.h"

namespace spvdirect {
namespace {

using spv::Op;

std::optional<uint32_t> ParameterOf(FunctionAnalysis& analysis,
                                    const Origin* origin) {
  const ModuleIndex& module = analysis.module;
  if (!origin->is(Origin::kValue) ||
      module.OpcodeOf(origin->id) != Op::OpFunctionParameter) {
    return {};
  }
  const std::vector<Instruction*> parameters = Parameters(analysis.function);
  return std::find(parameters.begin(), parameters.end(),
                   module.Def(origin->id)) -
         parameters.begin();
}

bool IndexesValue(const Origin& shape) {
  const auto& operands = shape.operands;
  return (shape.is(Origin::kExtract) &&
          std::any_of(operands.begin() + 1, operands.end(),
                      [](const Origin* index) {
                        return !index->is(Origin::kLiteral);
                      })) ||
         std::any_of(
             operands.begin(), operands.end(),
             [](const Origin* operand) { return IndexesValue(*operand); });
}

}  // namespace

std::shared_ptr<ReturnedOrigin> FindReturnedOrigin(
    CopyAnalysis& analysis, bool removable, std::vector<ReturnSite>& sites) {
  const ModuleIndex& module = analysis.module;
  const Id type = analysis.function.type_id();
  OriginAnalysis& origins = analysis.origins(OriginAnalysis::kFarthest);
  auto returned = std::make_shared<ReturnedOrigin>(module);
  ShapeKey key;
  for (const Block& block : analysis.flow.blocks()) {
    Instruction* inst = analysis.flow.At(block.last);
    if (inst->opcode() != Op::OpReturnValue) continue;
    if (!block.reachable) return nullptr;
    const Availability available = FindAvailability(
        analysis, origins, origins.Generalize(origins.Of(In(inst, 0))), type,
        block.last, Availability::kResult);
    if (!available) return nullptr;
    TemplateBuilder builder(module, analysis.aliasing, returned->pool,
                            TemplateBuilder::kResult);
    returned->shape = builder.AddValue(available.origin, type);
    if (!sites.empty() && builder.key() != key) return nullptr;
    key = builder.key();
    // The load of the source, and the local that it goes through, if any.
    const Access* load = analysis.accesses.Of(module.Def(In(inst, 0)));
    const bool through_local = load && analysis.IsCandidate(load->path.root);
    returned->copy_bytes += (1 + through_local) * module.type(type).bytes;
    sites.push_back({inst, builder.slots()});
  }
  if (sites.empty() || sites[0].slots.size() > kMaxReturnedSlots)
    return nullptr;

  returned->transparent = true;
  for (size_t i = 0; i < sites[0].slots.size(); ++i) {
    const Slot& slot = sites[0].slots[i];
    std::optional<uint32_t> parameter = ParameterOf(analysis, slot.origin);
    for (const ReturnSite& site : sites) {
      if (site.slots[i].origin != slot.origin) parameter.reset();
    }
    // A pointer or handle cannot be returned, and returning an array gains
    // nothing.
    const Type& slot_type = module.type(slot.type);
    if (!parameter &&
        (slot_type.is_pointer() || slot_type.holds_array ||
         slot_type.holds_handle || slot_type.depth >= kMaxStructDepth)) {
      return nullptr;
    }
    if (slot.role == Slot::kValue && slot_type.is_pointer()) return nullptr;
    returned->transparent &= parameter.has_value();
    returned->parameter_of.push_back(parameter);
  }
  // If the call stays, the shape is emitted unsimplified, with the arguments as
  // values, and an array value cannot be indexed at run time.
  returned->transparent &= removable;
  if (!returned->transparent && IndexesValue(*returned->shape)) return nullptr;
  return returned;
}

}  // namespace spvdirect
