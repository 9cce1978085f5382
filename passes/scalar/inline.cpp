#include "passes/scalar/inline.h"

#include <algorithm>
#include <memory>
#include <unordered_map>
#include <vector>

#include "passes/analysis/statistics.h"
#include "passes/ir/access_path.h"
#include "passes/ir/block_editing.h"
#include "passes/ir/builder.h"
#include "passes/ir/code_copier.h"
#include "passes/ir/debug_info.h"
#include "passes/ir/universal_limits.h"
#include "passes/scalar/inline_plan.h"
#include "passes/scalar/single_return.h"

namespace spvdirect {
namespace {

using spv::Op;

// Where a call stands.
struct Site {
  Instruction* call;
  BasicBlock* block;
  uint32_t depth;  // Of constructs.
  bool in_loop;
  bool in_continue;
};

// What a function holds, as far as inlining cares.
struct Body {
  Body(const ModuleIndex& module, Function& function) {
    const ControlFlow flow(function);
    instructions = flow.end();
    for (const Block& block : flow.blocks()) {
      const uint32_t nesting = block.depth + (block.continue_target != nullptr);
      depth = std::max(depth, block.depth + 1);
      returns |= block.terminator()->IsReturn();
      stops |=
          block.reachable && spvOpcodeIsAbort(block.terminator()->opcode());
      for (Point at = block.begin; at < block.last; ++at) {
        has_array |=
            flow.At(at)->opcode() == Op::OpVariable &&
            module.type(module.Pointee(flow.At(at)->result_id())).holds_array;
        if (flow.At(at)->opcode() != Op::OpFunctionCall) continue;
        calls.push_back({flow.At(at), block.code, nesting,
                         block.loop != nullptr,
                         block.in_continue || block.continue_target == &block});
      }
    }
  }

  std::vector<Site> calls;
  size_t instructions = 0;
  uint32_t depth = 0;
  bool has_array = false;  // In a local variable.
  bool returns = false;
  bool stops = false;  // It may end the invocation.
};

// Copies one callee to one call.
class CallInliner {
 public:
  CallInliner(Editor& editor, Function& caller, Function& callee,
              const Body& body, const Site& site)
      : editor_(editor),
        module_(editor.module()),
        caller_(caller),
        callee_(callee),
        body_(body),
        site_(site),
        copier_(editor, body.instructions),
        scopes_(editor, site.call) {}

  // Appends the calls in the copy to `sites`, in the order of the code.
  void Run(std::vector<Site>& sites) {
    Fired(Rewrite::kInlineCall);
    MapParameters();
    for (const BasicBlock& block : callee_) copier_.MapNewIds(block);
    const bool is_straight =
        callee_.end() - callee_.begin() == 1 && body_.returns;
    BasicBlock* rest =
        is_straight ? nullptr : &SplitBlock(editor_, *site_.block, site_.call);
    start_ = rest ? site_.block->terminator() : site_.call;
    auto inner = body_.calls.begin();
    std::vector<Instruction*> debug_instructions;
    Id result = 0;
    for (BasicBlock& block : callee_) {
      BasicBlock& copy = is_straight
                             ? *site_.block
                             : editor_.AddBlock(caller_, copier_[block.id()]);
      for (const Instruction& inst : block) {
        if (inst.IsReturn()) {
          result = inst.NumInOperands() ? copier_[In(&inst, 0)] : 0;
          if (rest) SetBranch(editor_, copy, rest->id());
        } else if (inst.opcode() == Op::OpVariable) {
          CopyVariable(inst);
        } else if (!module_.IsDebug(&inst, kDebugFunctionDefinition)) {
          Instruction* added = rest
                                   ? editor_.Append(Copy(inst), copy)
                                   : editor_.InsertAsIs(Copy(inst), site_.call);
          if (module_.IsDebug(added)) debug_instructions.push_back(added);
          if (inner == body_.calls.end() || inner->call != &inst) continue;
          sites.push_back({added, &copy, site_.depth + inner->depth,
                           site_.in_loop || inner->in_loop,
                           site_.in_continue || inner->in_continue});
          ++inner;
        }
      }
    }
    if (rest) SetBranch(editor_, *site_.block, copier_[callee_.begin()->id()]);
    for (Instruction* inst : debug_instructions)
      MendInlinedDeclare(editor_, inst);
    ReplaceCall(result);
  }

 private:
  std::unique_ptr<Instruction> Copy(const Instruction& inst) {
    std::unique_ptr<Instruction> copy = copier_.Copy(inst);
    if (module_.has_debug_set()) scopes_.Apply(*copy);
    return copy;
  }

  void MapParameters() {
    uint32_t operand = 1;
    callee_.ForEachParam([&](const Instruction* parameter) {
      Id argument = In(site_.call, operand++);
      const bool is_non_uniform =
          module_.Decorated(parameter->result_id(),
                            spv::Decoration::NonUniform) &&
          !module_.PointsToOwnMemory(argument);
      // No access may name an undefined or null pointer directly.
      if (is_non_uniform ||
          (module_.IsLogicalPointer(argument) &&
           (module_.IsUndefined(argument) || module_.IsConstant(argument)))) {
        argument = Builder(editor_, site_.call)
                       .Emit(Op::OpCopyObject, parameter->type_id(),
                             {IdOperand(argument)});
        if (is_non_uniform)
          editor_.Decorate(argument, spv::Decoration::NonUniform);
      }
      copier_.Map(parameter->result_id(), argument);
    });
  }

  // A local starts anew at each call. To say that it is undefined then keeps it
  // from being carried around the caller's loops.
  void CopyVariable(const Instruction& variable) {
    Instruction* copy =
        editor_.InsertAsIs(Copy(variable), &*caller_.begin()->begin());
    const Id id = copy->result_id();
    const Id type = module_.Pointee(id);
    if (module_.type(type).holds_array)
      editor_.SetName(id, module_.Name(variable.result_id()));
    if (!site_.in_loop) return;
    const Id initial = copy->NumInOperands() > 1 ? In(copy, 1) : 0;
    if (initial == 0 && (module_.type(type).holds_resource ||
                         module_.type(type).holds_storage_only))
      return;
    if (initial != 0) {
      editor_.SetInitializer(copy, 0);
      editor_.RemoveDecoration(id, spv::Decoration::NonWritable);
    } else if (module_.Decorated(id, spv::Decoration::NonWritable) ||
               module_.IsVolatileOrCoherent(id)) {
      return;
    }
    Builder(editor_, start_)
        .Store(id, initial ? initial : editor_.declarations().Undefined(type));
  }

  // A copy keeps the id, and so the decorations, of the result.
  void ReplaceCall(Id result) {
    Instruction* call = site_.call;
    if (module_.type(call->type_id()).opcode == Op::OpTypeVoid)
      return editor_.Kill(call);
    editor_.Morph(call, Op::OpCopyObject,
                  {IdOperand(result ? result
                                    : editor_.declarations().Undefined(
                                          call->type_id()))});
  }

  Editor& editor_;
  const ModuleIndex& module_;
  Function& caller_;
  Function& callee_;
  const Body& body_;
  const Site& site_;
  CodeCopier copier_;
  InlinedScopes scopes_;
  Instruction* start_ = nullptr;  // The copy begins just before this.
};

class Inliner {
 public:
  explicit Inliner(Editor& editor)
      : editor_(editor),
        module_(editor.module()),
        graph_(module_),
        callees_(ChooseCalleesToInline(module_, graph_)) {}

  void RestrictTo(const std::unordered_set<Id>& wanted) {
    for (auto callee = callees_.begin(); callee != callees_.end();)
      callee =
          wanted.count(*callee) ? std::next(callee) : callees_.erase(callee);
  }

  bool Run(bool may_store_resources,
           const std::function<void(Function&)>& prepare) {
    std::unordered_set<const Function*> expanded_later;
    for (Function* function : graph_.bottom_up()) {
      const Id id = function->result_id();
      if (function->IsDeclaration() ||
          (!module_.HasUses(id) && !IsExternal(module_, id)))
        continue;
      if (callees_.count(id) &&
          (CallsTo(module_, id).empty() ||
           !MakeSingleReturn(editor_, *function, may_store_resources)))
        callees_.erase(id);
      changed_ |= callees_.count(id);
      // Its calls are inlined where it is, so that a long chain is copied only
      // once.
      if (callees_.count(id) && HasOneCall(module_, id)) {
        expanded_later.insert(function);
        continue;
      }
      Expand(*function);
      if (callees_.count(id)) prepare(*function);
    }
    for (Function* function : graph_.top_down()) {
      const Id id = function->result_id();
      if (!module_.HasUses(id) && !IsExternal(module_, id)) {
        editor_.Kill(*function);
        changed_ = true;
      } else if (expanded_later.count(function)) {
        Expand(*function);
      }
    }
    return changed_;
  }

 private:
  const Body& BodyOf(Function& function) {
    return bodies_.try_emplace(function.result_id(), module_, function)
        .first->second;
  }

  bool CanInline(Function& callee, const Site& site) {
    const Body& body = BodyOf(callee);
    const std::vector<Instruction*> parameters = Parameters(callee);
    for (uint32_t i = 0; i < parameters.size(); ++i) {
      const Id parameter = parameters[i]->result_id();
      const Id argument = In(site.call, i + 1);
      if (module_.TypeOf(argument) != parameters[i]->type_id()) return false;
      // The accesses would lose a qualifier that only the parameter has.
      if (Refuses(Check::kParameterQualifier,
                  module_.IsVolatileOrCoherent(parameter) &&
                      !module_.HasQualifiersOf(
                          TracePointer(module_, argument).root, parameter))) {
        return false;
      }
    }
    // Every path through a continue construct must reach its back edge.
    return site.depth + body.depth < kMaxConstructDepth &&
           !Refuses(Check::kContinueConstruct,
                    site.in_continue && (body.stops || !body.returns));
  }

  // From the last call to the first, so that splitting a block moves each
  // instruction once.
  void Expand(Function& caller) {
    const std::vector<Id>& called = graph_.Callees(caller.result_id());
    if (std::none_of(called.begin(), called.end(),
                     [&](Id callee) { return callees_.count(callee); }))
      return;
    bool inlined = false;
    bool loop_shares_array = false;
    std::unordered_map<const BasicBlock*, BasicBlock*> body_of_header;
    for (std::vector<Site> sites = Body(module_, caller).calls;
         !sites.empty();) {
      Site site = sites.back();
      sites.pop_back();
      const Id id = In(site.call, 0);
      if (!callees_.count(id) || !CanInline(*module_.FunctionOf(id), site))
        continue;
      Function& callee = *module_.FunctionOf(id);
      if (site.block->IsLoopHeader()) {
        BasicBlock*& body = body_of_header[site.block];
        if (body == nullptr) body = &SplitLoopHeader(editor_, *site.block);
        site.block = body;
      }
      CallInliner(editor_, caller, callee, BodyOf(callee), site).Run(sites);
      inlined = true;
      loop_shares_array |= site.in_loop && BodyOf(callee).has_array;
    }
    // Each call had an array of its own; now all iterations use one.
    for (BasicBlock& block : caller) {
      if (loop_shares_array && block.IsLoopHeader())
        editor_.DropDependencyHints(block.GetLoopMergeInst());
    }
    if (inlined) RemoveUnreachableBlocks(editor_, caller);
    bodies_.erase(caller.result_id());
    changed_ |= inlined;
  }

  Editor& editor_;
  const ModuleIndex& module_;
  const CallGraph graph_;
  std::unordered_set<Id> callees_;
  std::unordered_map<Id, Body> bodies_;
  bool changed_ = false;
};

}  // namespace

bool InlineCalls(Editor& editor, bool may_store_resources,
                 const std::function<void(Function&)>& prepare) {
  return Inliner(editor).Run(may_store_resources, prepare);
}

bool InlineCallsOf(Editor& editor, const std::unordered_set<Id>& callees) {
  Inliner inliner(editor);
  inliner.RestrictTo(callees);
  return inliner.Run(/*may_store_resources=*/false, [](Function&) {});
}

}  // namespace spvdirect
