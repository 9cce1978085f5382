#include "passes/remarks/array_usage.h"

#include <algorithm>
#include <vector>

#include "passes/analysis/opcode_effects.h"
#include "passes/analysis/value_parts.h"
#include "source/latest_version_glsl_std_450_header.h"

namespace spvdirect {
namespace {

using spv::Op;

// RADV indexes an array of up to this size in registers, by selects. At this
// very size that takes 64 registers, and large shaders spill.
constexpr uint64_t kMaxSelectedArrayBytes = 256;
// A whole copy wastes the registers that it takes, so it matters sooner.
constexpr uint64_t kMinWastefulCopyBytes = 64;
// Mesa unrolls a loop of up to this many iterations without a hint.
constexpr uint32_t kMaxUnrolledTrips = 32;
// How far back an index, and a stored value, are followed.
constexpr int kMaxIndexDepth = 32;
constexpr size_t kMaxValueOperands = 64;

class IndexClassifier {
 public:
  explicit IndexClassifier(FunctionAnalysis& analysis)
      : analysis_(analysis), module_(analysis.module) {}

  Indexing Of(const AccessPath& path) {
    Indexing worst = Indexing::kConstant;
    for (Id index : path.indices) {
      if (index != 0) worst = std::max(worst, Of(index, 0));
    }
    return worst;
  }

 private:
  // A counter depends on itself, and that dependence counts as a constant.
  Indexing Of(Id id, int depth) {
    const Instruction* def = module_.Def(id);
    if (def == nullptr || depth > kMaxIndexDepth) return Indexing::kByData;
    if (def->opcode() == Op::OpFunctionParameter) return Indexing::kByArgument;
    if (!analysis_.flow.Contains(def)) return Indexing::kConstant;
    if (def->opcode() == Op::OpLoad) return OfVariable(In(def, 0), depth + 1);
    if (const auto [known, is_new] = known_.emplace(id, Indexing::kConstant);
        !is_new) {
      return known->second;
    }
    Indexing worst = Indexing::kByData;
    if (def->opcode() == Op::OpPhi) {
      const Block* block = analysis_.flow.BlockAt(analysis_.PointOf(id));
      if (block->loop == block) known_[id] = worst = OfCounter(block, depth);
    } else if (def->opcode() != Op::OpFunctionCall &&
               ReuseOf(module_, def) == Reuse::kWhereDominated) {
      worst = Indexing::kConstant;
    }
    ForEachIdOperand(def, [&](uint32_t, Id operand) {
      if (worst != Indexing::kByData &&
          module_.OpcodeOf(operand) != Op::OpLabel) {
        worst = std::max(worst, Of(operand, depth + 1));
      }
    });
    return known_[id] = worst;
  }

  // Before promotion, a counter is a local that is set once and then stepped in
  // a continue construct.
  Indexing OfVariable(Id variable, int depth) {
    if (module_.OpcodeOf(variable) == Op::OpFunctionParameter)
      return Indexing::kByArgument;
    if (module_.OpcodeOf(variable) != Op::OpVariable ||
        !analysis_.accesses.IsLocal(variable)) {
      return Indexing::kByData;
    }
    if (const auto [known, is_new] =
            known_.emplace(variable, Indexing::kConstant);
        !is_new) {
      return known->second;
    }
    Indexing worst = Indexing::kConstant;
    int settings = 0;
    for (const Access* access : analysis_.accesses.Of(variable)) {
      if (!access->writes) continue;
      const Block* block = analysis_.flow.BlockAt(access->point);
      const bool steps = block->in_continue && block->loop != nullptr;
      if (access->kind != Access::kStore || (!steps && ++settings > 1)) {
        return known_[variable] = Indexing::kByData;
      }
      if (steps) worst = std::max(worst, OfCounter(block->loop, depth));
      known_[variable] = worst;
      worst = std::max(worst, Of(In(access->use.user, 1), depth));
    }
    return known_[variable] = worst;
  }

  Indexing OfCounter(const Block* header, int depth) {
    constexpr uint32_t kControl = 2;
    const CountedLoop* loop = analysis_.loops.Of(header);
    // A bound that is an outer counter becomes constant as that loop is
    // unrolled.
    const Instruction* test = loop ? loop->run_time_test : nullptr;
    if (test && Of(test->result_id(), depth + 1) > Indexing::kUnrolled)
      return Indexing::kByLoop;
    const Instruction* merge = header->code->GetLoopMergeInst();
    const auto has = [&](spv::LoopControlMask hint) {
      return merge && (In(merge, kControl) & uint32_t(hint)) != 0;
    };
    const bool is_short = loop && !test && loop->trips <= kMaxUnrolledTrips &&
                          !has(spv::LoopControlMask::DontUnroll);
    return is_short || has(spv::LoopControlMask::Unroll) ? Indexing::kUnrolled
                                                         : Indexing::kByLoop;
  }

  FunctionAnalysis& analysis_;
  const ModuleIndex& module_;
  std::unordered_map<Id, Indexing> known_;
};

// The elements of `root` that `value` is computed from, as far as a short
// search finds them.
std::vector<AccessPath> ElementsBehind(const ModuleIndex& module, Id value,
                                       Id root) {
  std::vector<AccessPath> elements;
  std::vector<Id> operands = {value};
  for (size_t i = 0; i < std::min(operands.size(), kMaxValueOperands); ++i) {
    const Instruction* def = module.Def(operands[i]);
    if (def == nullptr || def->opcode() == Op::OpPhi) continue;
    if (def->opcode() != Op::OpLoad) {
      def->WhileEachInId([&](const Id* operand) {
        if (!module.IsConstant(*operand)) operands.push_back(*operand);
        return operands.size() < kMaxValueOperands;
      });
    } else if (AccessPath path = TracePointer(module, In(def, 0));
               path.root == root) {
      elements.push_back(std::move(path));
    }
  }
  return elements;
}

// Or one is inside the other.
bool IsSameElement(ValueNumbers& numbers, const AccessPath& a,
                   const AccessPath& b) {
  for (size_t i = 0; i < std::min(a.pattern.size(), b.pattern.size()); ++i) {
    if (a.pattern[i] != b.pattern[i] ||
        (a.pattern[i] == kAnyIndex &&
         numbers.Of(a.indices[i]) != numbers.Of(b.indices[i]))) {
      return false;
    }
  }
  return true;
}

// Whether `inst` gives one of its operands, as the swaps of a sort do.
bool Chooses(const ModuleIndex& module, const Instruction* inst) {
  return inst->opcode() == Op::OpLoad || inst->opcode() == Op::OpSelect ||
         (inst->opcode() == Op::OpExtInst && In(inst, 0) == module.glsl_set() &&
          In(inst, 1) >= GLSLstd450FMin && In(inst, 1) <= GLSLstd450SMax);
}

// Whether `value` is an array that exists elsewhere, and is not put together
// here.
bool IsCopiedArray(const ModuleIndex& module, Id value) {
  const Instruction* def = TraceValue(module, value).whole;
  return module.TypeOfValue(value).holds_array &&
         !module.IsConstant(def->result_id()) &&
         !module.IsUndefined(def->result_id()) &&
         def->opcode() != Op::OpCompositeInsert &&
         def->opcode() != Op::OpCompositeConstruct;
}

// The same, or it is constructed from such an array.
bool HoldsCopiedArray(const ModuleIndex& module, Id value) {
  return IsCopiedArray(module, value) ||
         (module.OpcodeOf(value) == Op::OpCompositeConstruct &&
          !module.Def(value)->WhileEachInId(
              [&](const Id* part) { return !IsCopiedArray(module, *part); }));
}

// Before promotion, a computed value may pass through such a variable.
bool IsScalarLocal(const ModuleIndex& module, Id pointer) {
  const Id root = TracePointer(module, pointer).root;
  return module.PointsToOwnMemory(root) &&
         !module.type(module.Pointee(root)).holds_array;
}

void AddStore(FunctionAnalysis& analysis, const Access& store,
              ArrayUsage& usage) {
  const Indexing indexing = usage.indexing;
  const ModuleIndex& module = analysis.module;
  const Id value = In(store.use.user, 1);
  const Instruction* source = TraceValue(module, value).whole;
  usage.scatters |= indexing == Indexing::kByData;
  if (module.IsConstant(source->result_id())) return;
  bool reads_itself = false;
  bool reads_another = false;
  if (indexing != Indexing::kConstant) {
    for (const AccessPath& read :
         ElementsBehind(module, value, store.path.root)) {
      (IsSameElement(analysis.numbers, read, store.path) ? reads_itself
                                                         : reads_another) =
          true;
    }
  }
  const bool is_load = source->opcode() == Op::OpLoad;
  if (reads_another && Chooses(module, source)) {
    usage.permutes = true;
  } else if (reads_itself) {
    usage.accumulates = true;
  } else if (HoldsCopiedArray(module, value) ||
             (is_load && module.type(source->type_id()).holds_array)) {
    // Before SPIR-V 1.4, a change of layout stores a loaded array in parts.
    usage.assigned = true;
  } else if (is_load && !IsScalarLocal(module, In(source, 0))) {
    usage.gathers = true;
  } else {
    usage.computes = true;
  }
}

}  // namespace

void ArrayUsage::Merge(const ArrayUsage& other) {
  if (other.indexing > indexing) {
    indexing = other.indexing;
    indexed_at = other.indexed_at;
  }
  assigned |= other.assigned;
  gathers |= other.gathers;
  computes |= other.computes;
  accumulates |= other.accumulates;
  permutes |= other.permutes;
  scatters |= other.scatters;
  if (other.written_in == nullptr) return;
  written_in_several |= other.written_in_several ||
                        (written_in && written_in != other.written_in);
  written_in = other.written_in;
}

bool ArrayUsage::IsWorkingArray() const {
  return permutes ||
         (!assigned && (!gathers || computes || accumulates || scatters));
}

bool ArrayUsage::StaysInRegisters(uint64_t bytes) const {
  if (assigned && !IsWorkingArray()) {
    return bytes < kMinWastefulCopyBytes ||
           (indexing == Indexing::kConstant && bytes <= kMaxSelectedArrayBytes);
  }
  // A driver reads a table that one block fills from constant memory.
  const bool is_table = !assigned && !gathers && !computes && !accumulates &&
                        !permutes && !scatters && !written_in_several;
  return is_table || bytes < kMaxSelectedArrayBytes ||
         (indexing <= Indexing::kUnrolled && bytes <= kMaxRegisterFileBytes);
}

void AddArrayUsages(FunctionAnalysis& analysis, ArrayUsages& usages) {
  const ModuleIndex& module = analysis.module;
  IndexClassifier classifier(analysis);
  for (const Access& access : analysis.accesses.all()) {
    const Id root = access.path.root;
    const Instruction* inst = access.use.user;
    const bool is_call = inst->opcode() == Op::OpFunctionCall;
    // A callee has added its own accesses to globals.
    if (!module.IsDeclaration(root) || !module.PointsToOwnMemory(root) ||
        !module.type(module.Pointee(root)).holds_array ||
        (is_call && access.kind != Access::kArgument &&
         module.IsGlobalVariable(root)) ||
        (access.kind == Access::kStore && module.IsUndefined(In(inst, 1)))) {
      continue;
    }
    ArrayUsage use{classifier.Of(access.path), inst};
    if (access.kind == Access::kArgument) {
      Function& callee = *module.FunctionOf(In(inst, 0));
      use.Merge(
          usages[Parameters(callee)[access.use.operand - 1]->result_id()]);
    } else if (access.writes) {
      use.written_in = analysis.flow.BlockAt(access.point)->code;
      if (access.kind == Access::kStore) {
        AddStore(analysis, access, use);
      } else {
        (inst->opcode() == Op::OpCopyMemory ? use.assigned : use.computes) =
            true;
      }
    }
    usages[root].Merge(use);
  }
}

}  // namespace spvdirect
