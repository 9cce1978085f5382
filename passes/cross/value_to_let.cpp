// --value-to-let. SPIRV-Cross prints a value inside the expression that uses
// it, a load as often as it is used, and shows a name only where it chose to
// make a temporary anyway. It always makes one for an OpCopyObject, so this
// pass puts one behind each value that should be a variable:
//
//   %a = OpLoad %float %p                   %a = OpLoad %float %p
//   %b = OpFMul %float %a %a    =>    %weight = OpCopyObject %float %a
//                                          %b = OpFMul %float %weight %weight

#include <memory>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "passes/cross/cross_faults.h"
#include "passes/cross/name_rules.h"
#include "passes/cross/name_table.h"
#include "passes/cross/scopes.h"
#include "passes/cross/statements.h"
#include "passes/cross/value_names.h"
#include "passes/ir/debug_lines.h"
#include "passes/utils/editing_pass.h"
#include "source/opt/log.h"
#include "source/opt/pass.h"
#include "source/util/string_utils.h"
#include "spirv-direct/source_passes.h"

namespace spvdirect {
namespace {

struct Binding {
  Instruction* value;
  std::string name;  // Empty if the value's OpName moves over.
  std::vector<spv::Decoration> decorations;
};

struct BindingPlan {
  std::vector<Binding> bindings;
  // Phis and copies are variables already, and may only lack their names.
  std::vector<std::pair<uint32_t, std::string>> debug_names;

  bool empty() const { return bindings.empty() && debug_names.empty(); }
};

class ValueToLetPass : public spvtools::opt::Pass {
 public:
  const char* name() const override { return "value-to-let"; }

  Status Process() override {
    const Status avoided = AvoidFaults();
    const Status bound = avoided == Status::Failure ? avoided : BindValues();
    if (bound == Status::Failure) {
      spvtools::Error(consumer(), nullptr, {},
                      "ID overflow. Try running compact-ids.");
    }
    return EndLinesLegally(
        *context(), bound == Status::SuccessWithoutChange ? avoided : bound);
  }

 private:
  using CopyIds = std::unordered_map<uint32_t, uint32_t>;

  // These two fail only for lack of ids.
  Status AvoidFaults() {
    if (!IsLogicalShader(*context())) return Status::SuccessWithoutChange;
    Editor editor(context());
    const bool changed = AvoidSpirvCrossFaults(editor);
    if (!editor.Finish(changed)) return Status::Failure;
    return changed ? Status::SuccessWithChange : Status::SuccessWithoutChange;
  }

  Status BindValues() {
    const ModuleIndex module(context());
    const NameTable names(context());
    const VariableTypes types(module);
    // Invented names must do in any language, with no renaming afterwards.
    const NameRules rules(AllSourceLanguages());
    NameSupply supply(rules, NamesIn(ModuleScope(module, names, rules)));

    BindingPlan plan;
    for (Function& function : *get_module()) {
      ValueNames value_names(module, function, names, supply);
      PlanBindings(module, function, names, types, value_names, plan);
      PlanDebugNames(function, names, types, value_names, plan);
    }
    if (plan.empty()) return Status::SuccessWithoutChange;
    if (!HasIdsFor(plan)) return Status::Failure;
    Apply(plan);
    return Status::SuccessWithChange;
  }

  static void PlanBindings(const ModuleIndex& module, Function& function,
                           const NameTable& names, const VariableTypes& types,
                           ValueNames& value_names, BindingPlan& plan) {
    for (Instruction* value :
         FindValuesToBind(module, function, types, value_names)) {
      const uint32_t id = value->result_id();
      Binding binding = {value};
      if (names.Of(id).empty()) {
        const std::string& debug_name = value_names.AuthorsName(id);
        binding.name =
            debug_name.empty() ? value_names.Invent(*value) : debug_name;
      }
      for (const spv::Decoration decoration :
           {spv::Decoration::RelaxedPrecision, spv::Decoration::NonUniform}) {
        if (module.Decorated(id, decoration)) {
          binding.decorations.push_back(decoration);
        }
      }
      plan.bindings.push_back(std::move(binding));
    }
  }

  static void PlanDebugNames(const Function& function, const NameTable& names,
                             const VariableTypes& types,
                             const ValueNames& value_names, BindingPlan& plan) {
    function.ForEachInst([&](const Instruction* inst) {
      const uint32_t id = inst->result_id();
      if (!types.IsBinding(*inst) || !names.Of(id).empty()) return;
      if (const std::string& name = value_names.AuthorsName(id);
          !name.empty()) {
        plan.debug_names.emplace_back(id, name);
      }
    });
  }

  bool HasIdsFor(const BindingPlan& plan) const {
    uint64_t bound = get_module()->id_bound();
    for (const Binding& binding : plan.bindings) {
      // The copy repeats the value's line, and a DebugLine takes an id too.
      const auto& lines = binding.value->dbg_line_insts();
      bound += !lines.empty() && lines.back().HasResultId() ? 2 : 1;
    }
    return bound <= context()->max_id_bound();
  }

  void Apply(const BindingPlan& plan) {
    // One sweep over the module is cheaper than keeping these up to date.
    context()->InvalidateAnalysesExceptFor(IRContext::kAnalysisNone);
    CopyIds copies;
    for (const Binding& binding : plan.bindings) {
      copies[binding.value->result_id()] = TakeNextId();
    }
    RedirectUses(copies);
    for (const Binding& binding : plan.bindings) {
      Bind(binding, copies.at(binding.value->result_id()));
    }
    for (const auto& [id, name] : plan.debug_names) AddName(id, name);
  }

  // Decorations stay on the operation; names go to the copy.
  void RedirectUses(const CopyIds& copies) {
    const auto redirect = [&](Instruction* user) {
      user->ForEachInId([&](uint32_t* id) {
        const auto copy = copies.find(*id);
        if (copy != copies.end()) *id = copy->second;
      });
    };
    for (Instruction& name : context()->debugs2()) redirect(&name);
    for (Function& function : *get_module()) {
      function.ForEachInst(redirect);
    }
  }

  void Bind(const Binding& binding, uint32_t id) {
    Instruction* value = binding.value;
    Instruction* copy =
        value->NextNode()->InsertBefore(std::make_unique<Instruction>(
            context(), spv::Op::OpCopyObject, value->type_id(), id,
            Instruction::OperandList{
                {SPV_OPERAND_TYPE_ID, {value->result_id()}}}));
    copy->UpdateDebugInfoFrom(value);
    if (!binding.name.empty()) AddName(id, binding.name);
    for (const spv::Decoration decoration : binding.decorations) {
      get_module()->AddAnnotationInst(std::make_unique<Instruction>(
          context(), spv::Op::OpDecorate, 0, 0,
          Instruction::OperandList{{SPV_OPERAND_TYPE_ID, {id}},
                                   {SPV_OPERAND_TYPE_DECORATION,
                                    {static_cast<uint32_t>(decoration)}}}));
    }
  }

  void AddName(uint32_t id, const std::string& name) {
    get_module()->AddDebug2Inst(std::make_unique<Instruction>(
        context(), spv::Op::OpName, 0, 0,
        Instruction::OperandList{{SPV_OPERAND_TYPE_ID, {id}},
                                 {SPV_OPERAND_TYPE_LITERAL_STRING,
                                  spvtools::utils::MakeVector(name)}}));
  }
};

}  // namespace

spvtools::Optimizer::PassToken CreateValueToLetPass() {
  return spvtools::Optimizer::PassToken(std::make_unique<ValueToLetPass>());
}

}  // namespace spvdirect
