#include "tools/common/limits.h"

#include <algorithm>
#include <string>
#include <unordered_map>

#include "tools/common/module_check.h"

namespace spvdirect::tools {
namespace {

// Measures types as they are declared. Operands come before their users, except
// through forward pointers, which SPIRV-Tools does not follow for long either.
class TypeLimits {
 public:
  // Adds the type `id`, which is made of the types in [begin, end).
  MaybeError Add(uint32_t id, const uint32_t* begin, const uint32_t* end) {
    Size size;
    for (const uint32_t* part = begin; part < end; ++part) {
      const auto found = sizes_.find(*part);
      const Size inner = found == sizes_.end() ? Size() : found->second;
      size.depth = std::max(size.depth, inner.depth + 1);
      size.parts += inner.parts;
    }
    sizes_[id] = size;
    if (size.depth > kMaxTypeDepth) {
      return "type %" + std::to_string(id) +
             " is nested deeper than the limit of " +
             std::to_string(kMaxTypeDepth) + " levels";
    }
    if (size.parts > kMaxTypeParts) {
      return "type %" + std::to_string(id) +
             " has more nested members than the limit of " +
             std::to_string(kMaxTypeParts);
    }
    return std::nullopt;
  }

 private:
  struct Size {
    uint32_t depth = 0;
    uint64_t parts = 1;
  };
  std::unordered_map<uint32_t, Size> sizes_;
};

// Finds the longest chain of calls. A call that closes a cycle adds nothing.
class CallLimits {
 public:
  void AddFunction(uint32_t id) { functions_[id].chain = 1; }

  void AddCall(uint32_t caller, uint32_t callee) {
    if (callers_.empty() || callers_.back() != caller) {
      callers_.push_back(caller);
    }
    functions_[caller].callees.push_back(callee);
  }

  MaybeError Check() {
    for (const uint32_t root : callers_) {
      if (LongestChainFrom(&functions_[root]) > kMaxCallChain) {
        return "calls from function %" + std::to_string(root) +
               " are nested deeper than the limit of " +
               std::to_string(kMaxCallChain);
      }
    }
    return std::nullopt;
  }

 private:
  struct Function {
    std::vector<uint32_t> callees;  // Those not measured yet.
    uint32_t chain = 0;             // 0 for an id that is no function.
    bool visited = false;
  };

  uint32_t LongestChainFrom(Function* root) {
    root->visited = true;
    std::vector<Function*> path = {root};
    while (!path.empty()) {
      Function* caller = path.back();
      if (caller->callees.empty()) {
        path.pop_back();
        continue;
      }
      Function* callee = &functions_[caller->callees.back()];
      if (!callee->visited) {
        callee->visited = true;
        path.push_back(callee);
        continue;
      }
      if (callee->callees.empty()) {
        caller->chain = std::max(caller->chain, callee->chain + 1);
      }
      caller->callees.pop_back();
    }
    return root->chain;
  }

  std::vector<uint32_t> callers_;
  std::unordered_map<uint32_t, Function> functions_;
};

// A block is nested as deeply as the first one that names it, which dominance
// puts before it.
class NestingLimits {
 public:
  void Enter(uint32_t label) { depth_ = depth_of_[label]; }
  void Reach(uint32_t label) { depth_of_.emplace(label, depth_); }

  MaybeError Open(uint32_t merge, bool is_loop) {
    Reach(merge);
    depth_.loops += is_loop ? 1 : 0;
    if (++depth_.constructs > kMaxConstructDepth) {
      return "branches and loops are nested deeper than the limit of " +
             std::to_string(kMaxConstructDepth);
    }
    if (depth_.loops > kMaxLoopDepth) {
      return "loops are nested deeper than the limit of " +
             std::to_string(kMaxLoopDepth);
    }
    return std::nullopt;
  }

 private:
  struct Depth {
    uint32_t constructs = 0;
    uint32_t loops = 0;
  };
  Depth depth_;
  std::unordered_map<uint32_t, Depth> depth_of_;
};

class Limits {
 public:
  MaybeError Add(const uint32_t* inst, uint32_t size) {
    using spv::Op;
    const auto opcode = static_cast<Op>(inst[0] & spv::OpCodeMask);
    if (size == 2 && opcode == Op::OpLabel) nesting_.Enter(inst[1]);
    if (size == 2 && opcode == Op::OpBranch) nesting_.Reach(inst[1]);
    if (size < 3) return std::nullopt;
    switch (opcode) {
      case Op::OpTypeArray:
      case Op::OpTypeRuntimeArray:
        return types_.Add(inst[1], inst + 2, inst + 3);
      case Op::OpTypePointer:
        return types_.Add(inst[1], inst + 3, inst + size);
      case Op::OpTypeStruct:
        return types_.Add(inst[1], inst + 2, inst + size);
      case Op::OpFunction:
        function_ = inst[2];
        calls_.AddFunction(function_);
        break;
      // These take callbacks. Their other operands name no function.
      case Op::OpCooperativeMatrixPerElementOpNV:
      case Op::OpCooperativeMatrixReduceNV:
      case Op::OpCooperativeMatrixLoadTensorNV:
        for (uint32_t i = 4; i < size; ++i) calls_.AddCall(function_, inst[i]);
        break;
      case Op::OpFunctionCall:
        if (size > 3) calls_.AddCall(function_, inst[3]);
        break;
      case Op::OpSelectionMerge:
      case Op::OpLoopMerge:
        return nesting_.Open(inst[1], opcode == Op::OpLoopMerge);
      case Op::OpBranchConditional:
        for (uint32_t i = 2; i < std::min(size, 4U); ++i)
          nesting_.Reach(inst[i]);
        break;
      case Op::OpSwitch:
        // With a 64-bit selector this misses cases, which then count from 0.
        for (uint32_t i = 2; i < size; i += 2) nesting_.Reach(inst[i]);
        break;
      default:
        break;
    }
    return std::nullopt;
  }

  MaybeError Finish() { return calls_.Check(); }

 private:
  TypeLimits types_;
  CallLimits calls_;
  NestingLimits nesting_;
  uint32_t function_ = 0;
};

}  // namespace

MaybeError CheckLimits(const std::vector<uint32_t>& module) {
  Limits limits;
  for (size_t at = kHeaderWords; at < module.size();) {
    const uint32_t size = module[at] >> spv::WordCountShift;
    if (auto error = limits.Add(&module[at], size)) return error;
    at += size;
  }
  return limits.Finish();
}

}  // namespace spvdirect::tools
