#include "passes/size/pass_by_value.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "passes/analysis/statistics.h"
#include "passes/ir/builder.h"
#include "passes/ir/call_graph.h"
#include "passes/ir/cloner.h"
#include "passes/ir/debug_info.h"
#include "passes/ir/lineage.h"

namespace spvdirect {
namespace {

using spv::Decoration;
using spv::Op;

// Cost rule: a larger value is cheaper to reach through its pointer.
constexpr uint64_t kMaxValueBytes = 256;
// Work limit: how far before a call the store of an argument is looked for.
constexpr int kMaxStoreDistance = 256;

// An array may be indexed at run time, and would then be copied.
bool IsSmallValue(const Type& type) {
  return !type.holds_array && !type.holds_handle && !type.holds_storage_only &&
         type.bytes <= kMaxValueBytes && type.depth < kMaxTypeDepth - 1;
}

bool HasOnlyKnownDecorations(const ModuleIndex& module, Id parameter) {
  const std::vector<Instruction*> all = module.DecorationsOf(parameter);
  return std::all_of(all.begin(), all.end(), [](const Instruction* inst) {
    const auto decoration = Decoration(In(inst, 1));
    return decoration == Decoration::RelaxedPrecision ||
           decoration == Decoration::AliasedPointer ||
           decoration == Decoration::RestrictPointer;
  });
}

enum class Usage { kRead, kWritten, kNeedsPointer };

Usage UsageOf(const ModuleIndex& module, Id parameter) {
  Usage usage = Usage::kRead;
  for (std::vector<Id> pointers{parameter}; !pointers.empty();) {
    const Id pointer = pointers.back();
    pointers.pop_back();
    const bool is_plain = module.AllUses(pointer, [&](const Use& use) {
      const Op opcode = use.user->opcode();
      if (use.operand != 0) return false;
      if (IsAccessChain(opcode)) {
        pointers.push_back(use.user->result_id());
        return true;
      }
      if (opcode == Op::OpStore) usage = Usage::kWritten;
      return (opcode == Op::OpLoad || opcode == Op::OpStore) &&
             !HasVolatileOperands(use.user);
    });
    if (!is_plain) return Usage::kNeedsPointer;
  }
  return usage;
}

// Whether that operand of `call` is a variable that is set just before the
// call, and has no other use. Nothing can then see what the callee leaves in
// it.
bool IsTemporary(const ModuleIndex& module, const Instruction* call,
                 uint32_t operand) {
  const Id variable = In(call, operand);
  const Instruction* store = nullptr;
  if (module.OpcodeOf(variable) != Op::OpVariable ||
      !module.AllUses(variable, [&](const Use& use) {
        if (use.user == call || use.user == store) return true;
        return use.user->opcode() == Op::OpStore && use.operand == 0 &&
               !std::exchange(store, use.user);
      })) {
    return false;
  }
  int distance = 0;
  for (const Instruction* inst = call; inst && distance < kMaxStoreDistance;
       inst = inst->PreviousNode()) {
    if (inst == store) return true;
    distance += !module.IsDebug(inst);
  }
  return false;
}

class ValuePasser {
 public:
  ValuePasser(Editor& editor, Function& function)
      : editor_(editor),
        module_(editor.module()),
        function_(function),
        calls_(CallsTo(module_, function.result_id())),
        has_result_(module_.type(function.type_id()).opcode != Op::OpTypeVoid) {
  }

  bool Run(const Aliasing& aliasing) {
    uint32_t operand = 0;
    for (Instruction* parameter : Parameters(function_))
      Plan(aliasing, parameter, ++operand);
    if (values_.empty()) return false;
    std::vector<Id> results;
    if (has_result_) results.push_back(function_.type_id());
    for (Value& value : values_) {
      MakeLocal(value);
      if (value.is_returned) results.push_back(value.parameter->type_id());
    }
    is_struct_ = results.size() > 1;
    const bool returns_more = results.size() > size_t{has_result_};
    SetSignature(editor_, function_,
                 !returns_more ? function_.type_id()
                 : is_struct_  ? editor_.declarations().Struct(results)
                               : results[0]);
    for (Instruction* call : calls_) LoadArguments(call);
    if (!returns_more) return true;
    for (BasicBlock& block : function_) {
      if (block.terminator()->IsReturn()) ReturnValues(block.terminator());
    }
    for (Instruction* call : calls_) StoreResults(call);
    return true;
  }

 private:
  // A parameter that becomes a value.
  struct Value {
    Instruction* parameter;
    uint32_t operand;  // Of the calls.
    bool is_returned;
    Id local = 0;
  };

  void Plan(const Aliasing& aliasing, Instruction* parameter,
            uint32_t operand) {
    const Id id = parameter->result_id();
    if (!module_.IsLogicalPointer(id)) return;
    const Type& type = module_.type(module_.Pointee(id));
    // Nothing else may access the memory while the callee works on a copy.
    const RootInfo& root = aliasing.Root(id);
    if (!root.owned || root.is_volatile || !IsSmallValue(type) ||
        !HasOnlyKnownDecorations(module_, id))
      return;
    const Usage usage = UsageOf(module_, id);
    if (usage == Usage::kNeedsPointer) return;
    const bool is_returned =
        Refuses(Check::kPointeeWritten,
                usage == Usage::kWritten &&
                    !std::all_of(calls_.begin(), calls_.end(),
                                 [&](const Instruction* call) {
                                   return IsTemporary(module_, call, operand);
                                 }));
    // A struct would be taken apart and put together again around each call.
    if (is_returned &&
        (type.is_struct() ||
         (has_result_ && !IsSmallValue(module_.type(function_.type_id())))))
      return;
    values_.push_back({parameter, operand, is_returned});
  }

  void MakeLocal(Value& value) {
    Fired(Rewrite::kPassByValue);
    const Id id = value.parameter->result_id();
    const Id type = module_.Pointee(id);
    value.local = editor_.AddLocal(function_, type);
    NoteDerived(module_, {id, {}}, value.local);
    if (module_.Decorated(id, Decoration::RelaxedPrecision))
      editor_.Decorate(value.local, Decoration::RelaxedPrecision);
    // Not Editor::Replace, since the parameter lives on.
    for (const Use& use : module_.Uses(id))
      editor_.SetOperand(use.user, use.operand, value.local);
    MoveDebugUses(editor_, id, value.local);
    editor_.SetResultType(value.parameter, type);
    editor_.RemoveDecoration(id, Decoration::AliasedPointer);
    editor_.RemoveDecoration(id, Decoration::RestrictPointer);
    editor_.DecorateIfAddress(id);
    Builder(editor_, AfterVariables(function_)).Store(value.local, id);
  }

  void ReturnValues(Instruction* exit) {
    Builder builder(editor_, exit);
    std::vector<Id> results;
    if (has_result_) results.push_back(In(exit, 0));
    for (const Value& value : values_) {
      if (value.is_returned) results.push_back(builder.Load(value.local));
    }
    editor_.Morph(
        exit, Op::OpReturnValue,
        {IdOperand(is_struct_ ? builder.Construct(function_.type_id(), results)
                              : results[0])});
  }

  void LoadArguments(Instruction* call) {
    for (const Value& value : values_) {
      const Id pointer = In(call, value.operand);
      editor_.SetOperand(call, value.operand,
                         Builder(editor_, call).Load(pointer));
    }
  }

  // The id of the old call, with its decorations, stays that of the old result.
  void StoreResults(Instruction* call) {
    Builder builder(editor_, call);
    const Id results =
        builder.Emit(Op::OpFunctionCall, function_.type_id(), InOperands(call));
    int32_t member = has_result_;
    for (const Value& value : values_) {
      if (!value.is_returned) continue;
      const Id pointer = In(module_.Def(In(call, value.operand)), 0);
      builder.Store(
          pointer, is_struct_ ? builder.Extract(results, {member++}) : results);
    }
    if (has_result_) {
      editor_.Morph(call, Op::OpCompositeExtract,
                    {IdOperand(results), LiteralOperand(0)});
    } else {
      editor_.Kill(call);
    }
  }

  Editor& editor_;
  const ModuleIndex& module_;
  Function& function_;
  const std::vector<Instruction*> calls_;
  const bool has_result_;   // Before the rewrite.
  bool is_struct_ = false;  // The results, afterwards.
  std::vector<Value> values_;
};

}  // namespace

bool PassByValue(Editor& editor, Aliasing& aliasing, Function& function) {
  if (!ValuePasser(editor, function).Run(aliasing)) return false;
  // A parameter that pointed to a device address is now one itself.
  aliasing.AnalyzeParameters(function);
  return true;
}

}  // namespace spvdirect
