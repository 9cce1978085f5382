#include "passes/resources/decoding.h"

#include <algorithm>
#include <map>

#include "passes/analysis/statistics.h"
#include "passes/ir/block_editing.h"
#include "passes/ir/code_copier.h"
#include "passes/resources/gradients.h"
#include "passes/utils/redirect.h"

namespace spvdirect {
namespace {

using spv::Op;

class ResourceDecoder {
 public:
  ResourceDecoder(Editor& editor, const ResourceCodes& codes)
      : editor_(editor),
        module_(editor.module()),
        declarations_(editor.declarations()),
        codes_(codes) {
    for (Function* function : module_.Functions()) {
      if (function->IsDeclaration()) continue;
      for (const Instruction& inst : *function->begin()) {
        if (inst.opcode() == Op::OpVariable)
          owners_[inst.result_id()] = function;
      }
    }
  }

  // The uses in one block come last to first. Then each is still in the block
  // that its plan names, and no instruction is moved twice.
  void Decode(const UsePlan& plan) {
    Instruction* user = plan.user;
    function_ = plan.block->GetParent();
    if (std::any_of(
            plan.choices.begin(), plan.choices.end(),
            [](const ResourceChoice& choice) { return choice.arms.empty(); })) {
      return DeleteUndefinedUse(user);
    }
    if (plan.needs_gradients) TakeGradients(editor_, user);
    BasicBlock* block = plan.block;
    if (block->GetLoopMergeInst()) {
      BasicBlock*& body = bodies_[block];
      if (body == nullptr) body = &SplitLoopHeader(editor_, *block);
      block = body;
    }
    chosen_.clear();
    Expand(plan.choices, 0, *block, user);
  }

 private:
  // Its behaviour is undefined, so the program cannot mean it to run.
  void DeleteUndefinedUse(Instruction* user) {
    if (user->HasResultId() && module_.HasUses(user->result_id())) {
      editor_.Replace(user->result_id(),
                      declarations_.Undefined(user->type_id()));
    }
    editor_.Kill(user);
  }

  void Expand(const std::vector<ResourceChoice>& choices, size_t next,
              BasicBlock& block, Instruction* user) {
    if (next == choices.size()) return RebuildOperands(user);
    const ResourceChoice& choice = choices[next];
    std::vector<std::pair<BasicBlock*, Instruction*>> copies{{&block, user}};
    if (choice.arms.size() > 1) copies = Branch(choice, block, user);
    for (size_t i = 0; i < copies.size(); ++i) {
      chosen_[choice.cast] = &choice.arms[i];
      Expand(choices, next + 1, *copies[i].first, copies[i].second);
    }
  }

  // The operands of an OpSwitch, with 0 for each label. An element of a
  // descriptor array that has an arm of its own is told by its index.
  Operands CasesOf(const ResourceChoice& choice, Builder& builder) {
    const Id code = In(module_.Def(choice.cast), 0);
    const Id uint_type = declarations_.Unsigned();
    const auto shape_of = [&](size_t arm) {
      return ShapeOfTarget(module_, choice.arms[arm].target);
    };
    Operands operands = IdOperands({codes_.Selector(builder, code), 0});
    uint32_t unused_key = codes_.count();
    for (size_t first = 0, end = 0; first < choice.arms.size(); first = end) {
      const Place shape = shape_of(first);
      while (end < choice.arms.size() && shape_of(end) == shape) ++end;
      const auto add_case = [&](uint32_t key) {
        operands.push_back({SPV_OPERAND_TYPE_TYPED_LITERAL_NUMBER, {key}});
        operands.push_back(IdOperand(0));
      };
      if (end - first == 1) {
        add_case(codes_.SelectorOf(shape));
        continue;
      }
      const Id index = builder.Convert(builder.Extract(code, {1}), uint_type);
      const Id key = builder.Emit(
          Op::OpIAdd, uint_type,
          IdOperands({index, declarations_.Integer(uint_type, unused_key)}));
      operands[0] = IdOperand(builder.Select(
          codes_.Selects(builder, code, shape), key, operands[0].words[0]));
      for (size_t arm = first; arm < end; ++arm)
        add_case(unused_key + choice.arms[arm].target.pattern[0]);
      unused_key += choice.arms[end - 1].target.pattern[0] + 1;
    }
    return operands;
  }

  // Replaces `user` with a switch that has a copy of it in each arm.
  std::vector<std::pair<BasicBlock*, Instruction*>> Branch(
      const ResourceChoice& choice, BasicBlock& block, Instruction* user) {
    Fired(Rewrite::kBranchOnResource);
    BasicBlock& merge = SplitBlock(editor_, block, user);
    Builder header(editor_, block.terminator());
    Operands cases = CasesOf(choice, header);
    std::vector<std::pair<BasicBlock*, Instruction*>> copies;
    std::vector<Id> results;
    for (size_t i = 0; i < choice.arms.size(); ++i) {
      BasicBlock& arm = editor_.AddBlock(*function_, editor_.NewId());
      CodeCopier copier(editor_);
      if (user->HasResultId()) copier.Map(user->result_id(), editor_.NewId());
      Instruction* copy = editor_.Append(copier.Copy(*user), arm);
      SetBranch(editor_, arm, merge.id());
      copies.emplace_back(&arm, copy);
      results.insert(results.end(), {copy->result_id(), arm.id()});
      cases[3 + 2 * i] = IdOperand(arm.id());
    }
    // The last arm is the default.
    cases[1] = cases.back();
    cases.erase(cases.end() - 2, cases.end());
    header.Emit(
        Op::OpSelectionMerge, 0,
        {IdOperand(merge.id()), {SPV_OPERAND_TYPE_SELECTION_CONTROL, {0}}});
    editor_.Morph(block.terminator(), Op::OpSwitch, std::move(cases));
    if (user->HasResultId() && module_.HasUses(user->result_id())) {
      const Id phi = editor_
                         .InsertAsIs(editor_.New(Op::OpPhi, user->type_id(),
                                                 IdOperands(results)),
                                     user)
                         ->result_id();
      for (const auto decoration :
           {spv::Decoration::RelaxedPrecision, spv::Decoration::NonUniform}) {
        if (module_.Decorated(user->result_id(), decoration))
          editor_.Decorate(phi, decoration);
      }
      editor_.Replace(user->result_id(), phi);
    }
    editor_.Kill(user);
    return copies;
  }

  void RebuildOperands(Instruction* user) {
    ForEachIdOperand(user, [&](uint32_t operand, Id id) {
      if (const Id rebuilt = Rebuild(id, user); rebuilt != id)
        editor_.SetOperand(user, operand, rebuilt);
    });
    // The variable may have another layout than the pointer claimed.
    const Op opcode = user->opcode();
    const Id accessed = opcode == Op::OpLoad    ? user->type_id()
                        : opcode == Op::OpStore ? module_.TypeOf(In(user, 1))
                        : opcode == Op::OpCopyMemory
                            ? module_.Pointee(In(user, 1))
                            : 0;
    if (accessed != 0 && accessed != module_.Pointee(In(user, 0)))
      Redirect(editor_, {user, 0}, TracePointer(module_, In(user, 0)));
  }

  // Returns `value` if it does not depend on a code.
  Id Rebuild(Id value, Instruction* before) {
    if (!module_.TypeOfValue(value).holds_resource) return value;
    const ResourcePath rest = TraceResource(module_, value);
    if (WrapsResources(module_.Def(rest.base))) {
      const Id wrapper = RebuildWrapper(module_.Def(rest.base), before);
      return wrapper == rest.base ? value : wrapper;
    }
    const auto found = chosen_.find(rest.base);
    if (found == chosen_.end()) return value;

    const ResourceArm& arm = *found->second;
    Builder builder(editor_, before);
    AccessPath path =
        codes_.PathTo(builder, arm.target, In(module_.Def(rest.base), 0));
    path.root = VisibleRoot(path.root);
    for (const Id index : rest.indices) {
      path.indices.push_back(index);
      path.pattern.push_back(
          static_cast<int32_t>(module_.Integer(index).value_or(kAnyIndex)));
    }
    path.non_uniform = (arm.non_uniform || rest.non_uniform) &&
                       KnownPrefix(path.pattern).size() <
                           std::min(DescriptorDimensions(module_, path.root),
                                    path.pattern.size());
    const Id pointer = builder.Pointer(path);
    if (module_.IsLogicalPointer(value)) return pointer;
    const Id handle = builder.Load(pointer);
    if (path.non_uniform) editor_.Decorate(handle, spv::Decoration::NonUniform);
    return handle;
  }

  Id RebuildWrapper(const Instruction* wrapper, Instruction* before) {
    Operands operands = InOperands(wrapper);
    bool non_uniform = false;
    ForEachIdOperand(wrapper, [&](uint32_t operand, Id id) {
      const Id rebuilt = operands[operand].words[0] = Rebuild(id, before);
      non_uniform |= rebuilt != id &&
                     module_.Decorated(rebuilt, spv::Decoration::NonUniform);
    });
    if (operands == InOperands(wrapper)) return wrapper->result_id();
    Instruction* repeat = Repeat(editor_, wrapper, before);
    editor_.SetOperands(repeat, std::move(operands));
    if (non_uniform)
      editor_.Decorate(repeat->result_id(), spv::Decoration::NonUniform);
    return repeat->result_id();
  }

  // A local that another function uses becomes Private. Shaders have no
  // recursion, so only one call at a time needs it.
  Id VisibleRoot(Id root) {
    root = editor_.Current(root);
    const auto owner = owners_.find(root);
    if (owner == owners_.end() || owner->second == function_) return root;
    Instruction* local = module_.Def(root);
    const Id global =
        declarations_.Private(module_.Pointee(root), module_.Name(root));
    editor_.CopyDecorations(root, global);
    if (local->NumInOperands() > 1) {
      Builder(editor_, AfterVariables(*owner->second))
          .Store(global, In(local, 1));
    }
    editor_.Replace(root, global);
    editor_.Kill(local);
    return global;
  }

  Editor& editor_;
  const ModuleIndex& module_;
  Declarations& declarations_;
  const ResourceCodes& codes_;
  std::unordered_map<Id, Function*> owners_;   // Of the Function variables.
  std::map<BasicBlock*, BasicBlock*> bodies_;  // Split off loop headers.
  Function* function_ = nullptr;
  std::map<Id, const ResourceArm*> chosen_;  // For each cast, in this branch.
};

// Dead-code removal would keep a load that may be volatile.
void KillWithUsers(Editor& editor, Id value) {
  const ModuleIndex& module = editor.module();
  for (std::vector<Id> stack{value}; !stack.empty();) {
    const std::vector<Use> uses = module.Uses(stack.back());
    for (const Use& use : uses) stack.push_back(use.user->result_id());
    if (!uses.empty()) continue;
    Instruction* inst = module.Def(stack.back());
    stack.pop_back();
    if (inst->IsInAList()) editor.Kill(inst);
  }
}

}  // namespace

void DecodeResources(Editor& editor, const ResourceCodes& codes,
                     const EncodedResources& encoded,
                     const std::vector<UsePlan>& plans) {
  ResourceDecoder decoder(editor, codes);
  for (auto plan = plans.rbegin(); plan != plans.rend(); ++plan)
    decoder.Decode(*plan);
  for (const auto& entry : encoded) KillWithUsers(editor, entry.first);
}

}  // namespace spvdirect
