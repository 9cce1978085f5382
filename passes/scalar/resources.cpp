#include "passes/scalar/resources.h"

#include <map>
#include <unordered_map>
#include <utility>
#include <vector>

#include "passes/analysis/aliasing.h"
#include "passes/analysis/opcode_effects.h"
#include "passes/ir/access_path.h"
#include "passes/ir/block_editing.h"
#include "passes/ir/builder.h"
#include "passes/ir/code_copier.h"
#include "passes/scalar/simplify.h"

namespace spvdirect {
namespace {

using spv::Op;

// Longer chains of copies are left to the driver.
constexpr int kMaxRebuildDepth = 16;

bool IsHandle(const ModuleIndex& module, Id value) {
  const Type& type = module.TypeOfValue(value);
  return type.holds_resource && type.depth == 0 &&
         module.StorageOf(value) == spv::StorageClass::Max;
}

// Two loads of one global are the same handle.
Id IdentityOf(const ModuleIndex& module, Id value) {
  const Instruction* def = module.Def(value);
  return def->opcode() == Op::OpLoad && CanRebuild(module, def) &&
                 module.IsGlobalVariable(In(def, 0))
             ? In(def, 0)
             : value;
}

// For each phi, the one value that reaches it through any number of phis; or
// the phi itself, if several do; or 0, if none does.
std::unordered_map<Id, Id> FindSources(const ModuleIndex& module,
                                       const ControlFlow& flow,
                                       const std::vector<Instruction*>& phis) {
  std::unordered_map<Id, Id> sources;
  for (const Instruction* phi : phis) sources[phi->result_id()] = 0;
  // A source only moves from none to one to several, so this ends.
  for (std::vector<Instruction*> work(phis.rbegin(), phis.rend());
       !work.empty();) {
    const Instruction* phi = work.back();
    work.pop_back();
    const Id id = phi->result_id();
    Id source = sources[id];
    for (uint32_t i = 0; source != id && i < phi->NumInOperands(); i += 2) {
      const auto inner = sources.find(In(phi, i));
      const Id input = inner == sources.end() ? In(phi, i) : inner->second;
      if (input == 0 || module.IsUndefined(input)) continue;
      const bool differs = source != 0 && IdentityOf(module, source) !=
                                              IdentityOf(module, input);
      source = differs || sources.count(input) ? id : source ? source : input;
    }
    // A value that does not dominate the phi may be from an earlier iteration,
    // and then differs from what the same id stands for further on.
    if (source != 0 && IdentityOf(module, source) == source &&
        !flow.Dominates(flow.PointOf(module.Def(source)), flow.PointOf(phi)))
      source = id;
    if (std::exchange(sources[id], source) == source) continue;
    for (const Use& use : module.Uses(id)) {
      if (sources.count(use.user->result_id())) work.push_back(use.user);
    }
  }
  return sources;
}

bool RemoveResourcePhis(Editor& editor, Function& function,
                        const std::vector<Instruction*>& phis) {
  if (phis.empty()) return false;
  const ModuleIndex& module = editor.module();
  const ControlFlow flow(function);
  const std::unordered_map<Id, Id> sources = FindSources(module, flow, phis);
  for (Instruction* phi : phis) {
    const Point at = flow.PointOf(phi);
    Instruction* start = AfterPhis(*flow.BlockAt(at)->code);
    Id value = sources.at(phi->result_id());
    if (value != 0 && IdentityOf(module, value) != value) {
      value = Repeat(editor, module.Def(value), start)->result_id();
    } else if (value == 0 || value == phi->result_id()) {
      const Id variable = editor.AddLocal(function, phi->type_id());
      for (uint32_t i = 0; i < phi->NumInOperands(); i += 2) {
        if (!module.IsUndefined(In(phi, i)))
          Builder(editor, flow.BlockOf(In(phi, i + 1))->terminator())
              .Store(variable, In(phi, i));
      }
      value = Builder(editor, start).Load(variable);
    }
    if (!ReplaceValue(editor, phi, value)) {
      ReplaceValue(
          editor, phi,
          Builder(editor, start)
              .Emit(Op::OpCopyObject, phi->type_id(), {IdOperand(value)}));
    }
  }
  return true;
}

class HandleLocalizer {
 public:
  explicit HandleLocalizer(Editor& editor)
      : editor_(editor), module_(editor.module()) {}

  bool Run(BasicBlock& block) {
    local_.clear();
    changed_ = false;
    for (Instruction& inst : block) {
      if (inst.opcode() == Op::OpPhi || module_.IsDebug(&inst)) continue;
      LocalizeOperands(&inst, 0);
      if (module_.type(inst.type_id()).holds_resource)
        local_[inst.result_id()] = inst.result_id();
    }
    return changed_;
  }

 private:
  void LocalizeOperands(Instruction* user, int depth) {
    ForEachIdOperand(user, [&](uint32_t operand, Id id) {
      if (!IsHandle(module_, id) || !CanRebuild(module_, module_.Def(id)) ||
          depth == kMaxRebuildDepth)
        return;
      if (!local_.count(id)) {
        Instruction* repeat = Repeat(editor_, module_.Def(id), user);
        LocalizeOperands(repeat, depth + 1);
        local_[id] = repeat->result_id();
      }
      if (local_[id] == id) return;
      editor_.SetOperand(user, operand, local_[id]);
      changed_ = true;
    });
  }

  Editor& editor_;
  const ModuleIndex& module_;
  std::map<Id, Id> local_;  // What stands for each handle in this block.
  bool changed_ = false;
};

bool IsUnchangedIn(const ModuleIndex& module, const ControlFlow& flow,
                   const Block& loop, Id root) {
  if (module.OpcodeOf(root) != Op::OpVariable) return false;
  switch (module.StorageOf(root)) {
    case spv::StorageClass::PushConstant:
      return true;
    case spv::StorageClass::Uniform:
      return module.Decorated(BlockType(module, root), spv::Decoration::Block);
    case spv::StorageClass::Function:
      return module.AllUses(root, [&](const Use& use) {
        return use.user->opcode() == Op::OpLoad ||
               (use.user->opcode() == Op::OpStore && use.operand == 0 &&
                !loop.Encloses(flow.PointOf(use.user)));
      });
    default:
      return false;
  }
}

// Whether `index` is the same in each iteration of `loop`.
bool IsInvariant(const ModuleIndex& module, const ControlFlow& flow,
                 const Block& loop, Id index) {
  std::vector<Id> work{index};
  for (int step = 0; !work.empty();) {
    const Instruction* def = module.Def(work.back());
    work.pop_back();
    if (!loop.Encloses(flow.PointOf(def))) continue;
    if (++step > kMaxRebuildDepth || def->opcode() == Op::OpPhi) return false;
    if (def->opcode() == Op::OpLoad) {
      const AccessPath path = TracePointer(module, In(def, 0));
      if (!IsUnchangedIn(module, flow, loop, path.root)) return false;
      work.insert(work.end(), path.indices.begin(), path.indices.end());
    } else if (BehaviorOf(module, def) == Behavior::kPure) {
      ForEachIdOperand(def, [&](uint32_t, Id id) { work.push_back(id); });
    } else {
      return false;
    }
  }
  return true;
}

}  // namespace

bool CanRebuild(const ModuleIndex& module, const Instruction* def) {
  const Op opcode = def->opcode();
  return IsAccessChain(opcode) || IsUntypedAccessChain(opcode) ||
         opcode == Op::OpCopyObject || opcode == Op::OpSampledImage ||
         opcode == Op::OpImage || opcode == Op::OpImageTexelPointer ||
         (opcode == Op::OpLoad &&
          module.StorageOf(In(def, 0)) == spv::StorageClass::UniformConstant);
}

bool DescriptorVariesIn(const ModuleIndex& module, const ControlFlow& flow,
                        const Block& loop, Id resource) {
  const auto is_in_loop = [&](Id id) {
    return loop.Encloses(flow.PointOf(module.Def(id)));
  };
  std::vector<Id> work{resource};
  for (int step = 0; !work.empty(); ++step) {
    const Id value = work.back();
    work.pop_back();
    if (!is_in_loop(value) ||
        (IsHandle(module, value) &&
         module.Decorated(value, spv::Decoration::NonUniform)))
      continue;
    if (step >= kMaxRebuildDepth || !CanRebuild(module, module.Def(value)))
      return true;
    if (!module.IsLogicalPointer(value)) {
      ForEachIdOperand(module.Def(value),
                       [&](uint32_t, Id operand) { work.push_back(operand); });
      continue;
    }
    const AccessPath path = TracePointer(module, value);
    if (is_in_loop(path.root)) return true;
    for (size_t i = 0; i < path.indices.size(); ++i) {
      const bool needs_uniform =
          module.OpcodeOf(path.root) != Op::OpVariable ||
          module.StorageOf(path.root) == spv::StorageClass::PushConstant ||
          i < DescriptorDimensions(module, path.root);
      if (needs_uniform && !IsInvariant(module, flow, loop, path.indices[i]))
        return true;
    }
  }
  return false;
}

bool LocalizeResources(Editor& editor, Function& function) {
  const ModuleIndex& module = editor.module();
  // With these capabilities, a phi may choose a pointer or a handle.
  const bool pointers_may_vary = HasVariablePointers(*module.context());
  const bool handles_may_vary = module.Has(spv::Capability::BindlessTextureNV);
  std::vector<Instruction*> phis;
  for (BasicBlock& block : function) {
    for (Instruction* phi = &*block.begin(); phi->opcode() == Op::OpPhi;
         phi = phi->NextNode()) {
      const Id id = phi->result_id();
      if (module.IsLogicalPointer(id)
              ? !pointers_may_vary
              : IsHandle(module, id) && !handles_may_vary)
        phis.push_back(phi);
    }
  }
  bool changed = RemoveResourcePhis(editor, function, phis);
  HandleLocalizer localizer(editor);
  for (BasicBlock& block : function) changed |= localizer.Run(block);
  return changed;
}

}  // namespace spvdirect
