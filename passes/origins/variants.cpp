#include "passes/origins/variants.h"

#include <algorithm>
#include <map>
#include <utility>

namespace spvdirect {
namespace {

std::vector<Binding> AddShapes(const ModuleIndex& module, OriginPool& pool,
                               const CallPlan& plan, TemplateBuilder& builder) {
  const std::vector<Instruction*> parameters =
      Parameters(*module.FunctionOf(In(plan.call, 0)));
  std::vector<Binding> shapes;
  std::vector<bool> bound(parameters.size());
  const auto add = [&](const Binding& binding) {
    const Id parameter = parameters[binding.parameter]->result_id();
    const Id type = module.IsLogicalPointer(parameter)
                        ? module.Pointee(parameter)
                        : module.TypeOf(parameter);
    builder.AddMark(binding.parameter);
    builder.AddMark(binding.kind);
    bound[binding.parameter] = true;
    shapes.push_back({binding.parameter, binding.kind,
                      binding.kind == Binding::kContents
                          ? builder.AddValue(binding.origin, type)
                          : builder.AddPointer(binding.origin)});
  };
  for (const Binding& binding : plan.bindings) add(binding);

  // Consumers may assume that parameters do not alias, so other arguments with
  // the root of a base slot must share that slot.
  for (uint32_t i = 0; i < parameters.size(); ++i) {
    const Id argument = In(plan.call, i + 1);
    if (bound[i] || !module.IsLogicalPointer(argument)) continue;
    const AccessPath path = TracePointer(module, argument);
    if (std::any_of(builder.slots().begin(), builder.slots().end(),
                    [&](const Slot& slot) {
                      return slot.role == Slot::kBase &&
                             slot.origin->id == path.root;
                    })) {
      add({i, Binding::kPointer, pool.Memory(path)});
    }
  }
  for (uint32_t parameter : plan.uniform_parameters) {
    builder.AddMark(-1 - static_cast<int64_t>(parameter));
  }
  return shapes;
}

}  // namespace

size_t Variant::CountParameters() const {
  const std::vector<Slot>& slots = sites[0].slots;
  const size_t indices =
      std::count_if(slots.begin(), slots.end(),
                    [](const Slot& slot) { return slot.role == Slot::kIndex; });
  const size_t kept = sites[0].plan->call->NumInOperands() - 1 - shapes.size();
  // The indices share one array.
  return kept + slots.size() - indices + (indices != 0);
}

std::vector<Variant> GroupCalls(const ModuleIndex& module,
                                const Aliasing& aliasing, OriginPool& pool,
                                const std::vector<CallPlan>& plans) {
  std::vector<Variant> variants;
  std::map<ShapeKey, size_t> variant_of;
  for (const CallPlan& plan : plans) {
    TemplateBuilder builder(module, aliasing, pool,
                            TemplateBuilder::kArguments);
    std::vector<Binding> shapes = AddShapes(module, pool, plan, builder);
    const auto [entry, added] =
        variant_of.try_emplace(builder.key(), variants.size());
    if (added) {
      variants.push_back({std::move(shapes)});
      for (const std::string& name : builder.names()) {
        variants.back().suffix += "_" + name;
      }
    }
    Variant& variant = variants[entry->second];
    variant.sites.push_back({&plan, builder.slots()});
    variant.bytes_saved += plan.bytes_saved;
  }
  return variants;
}

}  // namespace spvdirect
