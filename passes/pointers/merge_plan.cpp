// An optimistic data-flow analysis. Each merge starts with no path and takes
// the meet of its inputs: an index that differs becomes kAnyIndex, and a root
// or member that differs makes the merge fail.

#include "passes/pointers/merge_plan.h"

#include <algorithm>
#include <optional>
#include <set>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "passes/analysis/function_analysis.h"
#include "passes/analysis/statistics.h"

namespace spvdirect {
namespace {

using spv::Op;

bool HoldsLogicalPointer(const ModuleIndex& module, Id variable) {
  const Type& held = module.type(module.Pointee(variable));
  return held.is_pointer() && held.holds_handle;
}

std::optional<PointerMerge> Describe(const ModuleIndex& module,
                                     Instruction* inst) {
  PointerMerge merge{inst};
  if (inst->opcode() == Op::OpVariable) {
    if (!HoldsLogicalPointer(module, inst->result_id())) return {};
    if (inst->NumInOperands() > 1) merge.inputs.push_back({inst, 1});
    for (const Use& use : module.Uses(inst->result_id())) {
      if (use.user->opcode() == Op::OpLoad) {
        merge.loads.push_back(use.user);
      } else if (use.user->opcode() == Op::OpStore && use.operand == 0) {
        merge.inputs.push_back({use.user, 1});
      } else {
        return {};
      }
    }
    return merge;
  }
  const bool is_phi = inst->opcode() == Op::OpPhi;
  if ((!is_phi && inst->opcode() != Op::OpSelect) ||
      !module.IsLogicalPointer(inst->result_id())) {
    return {};
  }
  for (uint32_t i = is_phi ? 0 : 1; i < inst->NumInOperands();
       i += is_phi ? 2 : 1) {
    merge.inputs.push_back({inst, i});
  }
  return merge;
}

class MergePlanner {
 public:
  MergePlanner(const ModuleFacts& facts, Function& function,
               std::vector<PointerMerge> merges)
      : analysis_(facts, function),
        module_(facts.module),
        merges_(std::move(merges)),
        failed_(merges_.size()),
        users_(merges_.size()) {
    for (size_t i = 0; i < merges_.size(); ++i) {
      if (merges_[i].inst->opcode() != Op::OpVariable) {
        merge_of_[merges_[i].inst->result_id()] = i;
      }
      for (const Instruction* load : merges_[i].loads) {
        merge_of_[load->result_id()] = i;
      }
    }
    for (size_t i = 0; i < merges_.size(); ++i) {
      for (const Use& input : merges_[i].inputs) {
        const auto from = merge_of_.find(Trace(input).root);
        if (from != merge_of_.end()) users_[from->second].push_back(i);
      }
      work_.insert(i);
    }
  }

  std::vector<PointerMerge> Run() {
    Settle();
    // A merge that still has no path has no input from a variable or parameter.
    for (size_t i = 0; i < merges_.size(); ++i) {
      if (merges_[i].path.root == 0 || !KeepsIndicesUniform(merges_[i])) {
        Fail(i);
      }
    }
    Settle();
    std::vector<PointerMerge> planned;
    for (size_t i = 0; i < merges_.size(); ++i) {
      if (!failed_[i]) planned.push_back(std::move(merges_[i]));
    }
    return planned;
  }

 private:
  AccessPath Trace(const Use& input) const {
    return TracePointer(module_, In(input.user, input.operand));
  }

  void Fail(size_t merge) {
    failed_[merge] = true;
    work_.insert(users_[merge].begin(), users_[merge].end());
  }

  void Settle() {
    while (!work_.empty()) {
      const size_t i = work_.extract(work_.begin()).value();
      if (failed_[i]) continue;
      PointerMerge& merge = merges_[i];
      const auto state = [&] {
        return std::make_tuple(merge.path.root, merge.path.indices,
                               merge.path.non_uniform, merge.wide);
      };
      const auto before = state();
      if (!std::all_of(merge.inputs.begin(), merge.inputs.end(),
                       [&](const Use& input) { return Meet(merge, input); })) {
        Fail(i);
      } else if (state() != before) {
        work_.insert(users_[i].begin(), users_[i].end());
      }
    }
  }

  bool Meet(PointerMerge& merge, const Use& use) {
    AccessPath input = Trace(use);
    if (const auto from = merge_of_.find(input.root); from != merge_of_.end()) {
      const PointerMerge& source = merges_[from->second];
      if (failed_[from->second]) return false;
      if (source.path.root == 0) return true;
      const AccessPath tail = std::exchange(input, source.path);
      input.Append(tail);
      merge.wide |= source.wide;
    }
    if (!module_.IsDeclaration(input.root)) return false;
    AccessPath& path = merge.path;
    if (path.root == 0) path = input;
    if (path.root != input.root ||
        path.pattern.size() != input.pattern.size()) {
      return false;
    }
    path.non_uniform |= input.non_uniform;
    Id type = module_.Pointee(path.root);
    for (size_t i = 0; i < path.pattern.size(); ++i) {
      merge.wide |= module_.TypeOfValue(input.indices[i]).width > 32;
      const bool same = path.pattern[i] == input.pattern[i] &&
                        (path.pattern[i] != kAnyIndex ||
                         (path.indices[i] == input.indices[i] &&
                          IndexOutlivesStore(merge, i, type)));
      if (!same) {
        if (module_.type(type).is_struct()) return false;
        path.pattern[i] = kAnyIndex;
        path.indices[i] = 0;
      }
      type = module_.PartType(type, path.pattern[i]);
    }
    return type != 0;
  }

  // Whether the index of a stored pointer can be used as it is at each load of
  // the variable: there is one store, and it dominates them. An index that
  // must be uniform may not leave its loop either. It selects from `type`.
  bool IndexOutlivesStore(const PointerMerge& merge, size_t position, Id type) {
    const ControlFlow& flow = analysis_.flow;
    const Id index = merge.path.indices[position];
    const auto leaves_loop = [&](const Instruction* load) {
      return index != 0 && NeedsUniformIndex(merge.path, position, type) &&
             flow.InLoopWithout(flow.PointOf(module_.Def(index)),
                                flow.PointOf(load));
    };
    return std::all_of(
        merge.loads.begin(), merge.loads.end(), [&](const Instruction* load) {
          return merge.inputs.size() == 1 &&
                 flow.Dominates(flow.PointOf(merge.inputs[0].user),
                                flow.PointOf(load)) &&
                 !Refuses(Check::kDivergentIndex, leaves_loop(load));
        });
  }

  // Of the index at `position` of the path, which selects from `type`.
  bool NeedsUniformIndex(const AccessPath& path, size_t position, Id type) {
    const RootInfo& root = analysis_.aliasing.Root(path.root);
    if (root.storage == spv::StorageClass::PushConstant)
      return module_.type(type).is_array();
    const bool selects_descriptor =
        position == 0 || position < DescriptorDimensions(module_, path.root);
    return root.descriptor_array && selects_descriptor &&
           !MayIndexNonUniformly(path, root);
  }

  bool KeepsIndicesUniform(const PointerMerge& merge) {
    const AccessPath& path = merge.path;
    Id type = module_.Pointee(path.root);
    for (size_t i = 0; i < path.pattern.size(); ++i) {
      if (NeedsUniformIndex(path, i, type) && path.indices[i] == 0 &&
          !ChoosesUniformly(merge, i)) {
        return false;
      }
      type = module_.PartType(type, path.pattern[i]);
    }
    return true;
  }

  // For a buffer, NonUniform may refer to an index other than the descriptor's,
  // so the capability must be there too.
  bool MayIndexNonUniformly(const AccessPath& path,
                            const RootInfo& root) const {
    return path.non_uniform &&
           (root.storage == spv::StorageClass::UniformConstant ||
            module_.context()->get_feature_mgr()->HasCapability(
                root.read_only()
                    ? spv::Capability::UniformBufferArrayNonUniformIndexing
                    : spv::Capability::StorageBufferArrayNonUniformIndexing));
  }

  // Whether the merged index at `position` of the path is uniform.
  bool ChoosesUniformly(const PointerMerge& merge, size_t position) {
    const Point at = analysis_.flow.PointOf(merge.inst);
    const Block* block = analysis_.flow.BlockAt(at);
    Uniformity& uniformity = analysis_.uniformity;
    // In a loop or a variable, invocations may end up with the pointers of
    // different iterations or stores.
    if (merge.inst->opcode() == Op::OpVariable || block->loop ||
        !block->reachable) {
      return !Refuse(Check::kDivergentIndex);
    }
    bool all_equal = true;
    const AccessPath first = Trace(merge.inputs[0]);
    for (const Use& input : merge.inputs) {
      const AccessPath path = Trace(input);
      all_equal = all_equal && path.root == merge.path.root &&
                  analysis_.numbers.Of(path.indices[position]) ==
                      analysis_.numbers.Of(first.indices[position]);
      for (size_t i = 0; i < path.indices.size(); ++i) {
        // The positions differ in a path that starts at another merge.
        const bool may_be_it = i == position || path.root != merge.path.root;
        if (may_be_it && !uniformity.IsUniform(path.indices[i], at))
          return false;
      }
    }
    if (all_equal) return true;
    return merge.inst->opcode() == Op::OpPhi
               ? uniformity.ArriveTogether(block)
               : uniformity.IsUniform(In(merge.inst, 0), at);
  }

  FunctionAnalysis analysis_;
  const ModuleIndex& module_;
  std::vector<PointerMerge> merges_;
  std::vector<bool> failed_;
  std::vector<std::vector<size_t>> users_;
  std::unordered_map<Id, size_t> merge_of_;
  std::set<size_t> work_;
};

}  // namespace

std::vector<PointerMerge> PlanPointerMerges(const ModuleFacts& facts,
                                            Function& function) {
  std::vector<PointerMerge> merges;
  for (BasicBlock& block : function) {
    for (Instruction& inst : block) {
      if (auto merge = Describe(facts.module, &inst)) {
        merges.push_back(std::move(*merge));
      }
    }
  }
  if (merges.empty()) return {};
  return MergePlanner(facts, function, std::move(merges)).Run();
}

}  // namespace spvdirect
