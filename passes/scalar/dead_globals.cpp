#include "passes/scalar/dead_globals.h"

#include <algorithm>
#include <map>
#include <unordered_set>
#include <vector>

#include "passes/analysis/aliasing.h"
#include "passes/analysis/statistics.h"
#include "passes/ir/call_graph.h"
#include "passes/ir/newer_spirv.h"
#include "source/opt/reflect.h"

namespace spvdirect {
namespace {

using spv::Decoration;
using spv::Op;
using spv::StorageClass;

// To declare such an input makes the shader run once for each sample.
bool EnablesSampleShading(const ModuleIndex& module, Id variable) {
  const auto built_in = module.Decoration(variable, Decoration::BuiltIn);
  bool enables = module.Decorated(variable, Decoration::Sample) ||
                 built_in == uint32_t(spv::BuiltIn::SampleId) ||
                 built_in == uint32_t(spv::BuiltIn::SamplePosition);
  const Id block = BlockType(module, variable);
  for (uint32_t i = 0;
       module.type(block).is_struct() && i < module.type(block).length; ++i) {
    enables |=
        module.MemberDecoration(block, i, Decoration::Sample).has_value();
  }
  return Refuses(Check::kSampleShading, enables);
}

bool StaysIfUnused(const ModuleIndex& module, Id variable) {
  if (module.Decorated(variable, Decoration::LinkageAttributes)) return true;
  switch (module.StorageOf(variable)) {
    case StorageClass::Private:
    case StorageClass::Workgroup:
    case StorageClass::PushConstant:
      return false;
    case StorageClass::Input:
      return EnablesSampleShading(module, variable) ||
             module.Decorated(variable, Decoration::PassthroughNV);
    case StorageClass::UniformConstant:
      // A graph may use it, and graphs are not indexed.
      if (module.Has(kCapabilityGraphARM)) return true;
      [[fallthrough]];
    case StorageClass::Uniform:
    case StorageClass::StorageBuffer:
      return module.context()->preserve_bindings();
    default:  // Outputs, and payloads that are named by their location.
      return true;
  }
}

bool IsVariable(const Instruction& inst) {
  return inst.opcode() == Op::OpVariable ||
         inst.opcode() == Op::OpUntypedVariableKHR;
}

bool DeleteDeadVariables(Editor& editor, bool preserve_interface) {
  const ModuleIndex& module = editor.module();
  std::unordered_set<Id> named;
  spvtools::opt::Module& code = *module.context()->module();
  const auto add = [&](const Instruction& user, uint32_t first) {
    ForEachIdOperand(&user, [&](uint32_t operand, Id id) {
      if (operand >= first) named.insert(id);
    });
  };
  // The index has no uses by these.
  for (const Instruction& entry : code.entry_points()) {
    if (preserve_interface) add(entry, 0);
  }
  for (const Instruction& annotation : code.annotations()) {
    if (annotation.opcode() == Op::OpDecorateId) add(annotation, 1);
  }
  std::vector<Instruction*> variables;
  for (Instruction& inst : code.types_values()) {
    if (IsVariable(inst)) variables.push_back(&inst);
  }
  bool changed = false;
  // Backwards, since one may be the initializer of a later one.
  for (auto variable = variables.rbegin(); variable != variables.rend();
       ++variable) {
    const Id id = (*variable)->result_id();
    if (module.HasUses(id) || named.count(id) || StaysIfUnused(module, id))
      continue;
    editor.Kill(*variable);
    changed = true;
  }
  return changed;
}

// The index has no uses by types, decorations or lines, so these are found by
// marking.
class DeclarationSweeper {
 public:
  explicit DeclarationSweeper(Editor& editor)
      : editor_(editor),
        module_(editor.module()),
        code_(*editor.context()->module()),
        is_live_(code_.id_bound()) {}

  bool Run() {
    code_.ForEachInst([this](const Instruction* inst) { MarkIfRoot(*inst); });
    // An OpUndef in a function stays, used or not, and so must its type.
    for (const Function& function : code_) {
      function.ForEachInst([this](const Instruction* inst) {
        if (inst->opcode() == Op::OpUndef) Mark(inst->result_id());
      });
    }
    while (!work_.empty()) {
      const Id id = work_.back();
      work_.pop_back();
      if (const Instruction* def = module_.Def(id); def && MayBeDeleted(*def))
        MarkOperands(*def);
      for (auto [at, end] = decorations_.equal_range(id); at != end; ++at)
        MarkOperands(*at->second);
    }
    std::vector<Instruction*> dead;
    for (Instruction& inst : code_.types_values()) {
      const Id id = inst.opcode() == Op::OpTypeForwardPointer
                        ? In(&inst, 0)
                        : inst.result_id();
      if (MayBeDeleted(inst) && !is_live_[id]) dead.push_back(&inst);
    }
    for (Instruction* inst : dead) editor_.Kill(inst);
    return !dead.empty();
  }

 private:
  static bool MayBeDeleted(const Instruction& inst) {
    return spvtools::opt::IsTypeInst(inst.opcode()) ||
           spvOpcodeIsConstant(inst.opcode()) || inst.opcode() == Op::OpUndef;
  }

  void MarkIfRoot(const Instruction& inst) {
    const Op opcode = inst.opcode();
    if (opcode == Op::OpDecorateId || opcode == kOpMemberDecorateIdEXT) {
      decorations_.emplace(In(&inst, 0), &inst);
    } else if (opcode == Op::OpDecorate) {
      const auto decoration = Decoration(In(&inst, 1));
      if (decoration == Decoration::BuiltIn ||
          (decoration == Decoration::SpecId &&
           module_.context()->preserve_spec_constants())) {
        if (module_.IsConstant(In(&inst, 0))) Mark(In(&inst, 0));
      }
    } else if (!spvtools::opt::IsAnnotationInst(opcode) &&
               !spvtools::opt::IsDebug2Inst(opcode) &&
               opcode != Op::OpEntryPoint && !MayBeDeleted(inst)) {
      if (inst.HasResultId()) Mark(inst.result_id());
      MarkOperands(inst);
    }
  }

  void MarkOperands(const Instruction& inst) {
    if (inst.type_id()) Mark(inst.type_id());
    ForEachIdOperand(&inst, [this](uint32_t, Id id) { Mark(id); });
    for (const Instruction& line : inst.dbg_line_insts()) MarkOperands(line);
  }

  void Mark(Id id) {
    if (is_live_[id]) return;
    is_live_[id] = true;
    work_.push_back(id);
  }

  Editor& editor_;
  const ModuleIndex& module_;
  spvtools::opt::Module& code_;
  std::vector<bool> is_live_;
  std::vector<Id> work_;
  std::multimap<Id, const Instruction*>
      decorations_;  // Those that name other ids, by target.
};

}  // namespace

bool DeleteDeadFunctions(Editor& editor) {
  const ModuleIndex& module = editor.module();
  bool changed = false;
  const CallGraph graph(module);
  for (Function* function : graph.top_down()) {
    const Id id = function->result_id();
    if (module.HasUses(id) || IsExternal(module, id)) continue;
    editor.Kill(*function);
    changed = true;
  }
  return changed;
}

bool DeleteDeadGlobals(Editor& editor, bool preserve_interface) {
  bool changed = DeleteDeadFunctions(editor);
  editor.EraseKilledFunctions();
  changed |= DeleteDeadVariables(editor, preserve_interface);
  return DeclarationSweeper(editor).Run() || changed;
}

}  // namespace spvdirect
