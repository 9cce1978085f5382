#include "passes/analysis/value_parts.h"

#include <algorithm>
#include <cassert>
#include <utility>
#include <vector>

#include "passes/analysis/statistics.h"

namespace spvdirect {

namespace {

// Work limit: the values that FindStoresOfPart visits.
constexpr size_t kMaxFollowedValues = 1 << 16;

// Moves `piece` from the operand of `use` to its result. Returns false if that
// is not known to hold it.
bool FollowInto(const ModuleIndex& module, const Use& use, StoredPiece& piece) {
  const Instruction* user = use.user;
  Pattern indices;
  if (user->opcode() == spv::Op::OpCompositeInsert) {
    for (uint32_t i = 2; i < user->NumInOperands(); ++i)
      indices.push_back(static_cast<int32_t>(In(user, i)));
    if (use.operand == 1) return !PatternsOverlap(indices, piece.position);
  } else if (user->opcode() == spv::Op::OpCompositeConstruct &&
             user->NumInOperands() == module.type(user->type_id()).length) {
    indices.push_back(static_cast<int32_t>(use.operand));
  } else {
    return false;
  }
  piece.position.insert(piece.position.begin(), indices.begin(), indices.end());
  return true;
}

}  // namespace

bool TakesPart(const Instruction* inst) {
  return inst->opcode() == spv::Op::OpCompositeExtract ||
         inst->opcode() == spv::Op::OpCopyObject ||
         inst->opcode() == spv::Op::OpCopyLogical;
}

bool MayExtractPastEnd(const ModuleIndex& module, const Instruction* inst) {
  return inst->opcode() == spv::Op::OpCompositeExtract &&
         Refuses(Check::kPastTheEnd,
                 MayBePastEnd(module, module.TypeOf(In(inst, 0)),
                              Extended({}, inst)));
}

Pattern Extended(Pattern path, const Instruction* inst) {
  assert(TakesPart(inst));
  for (uint32_t i = 1; i < inst->NumInOperands(); ++i) {
    path.push_back(static_cast<int32_t>(In(inst, i)));
  }
  return path;
}

ValuePath TraceValue(const ModuleIndex& module, Id value) {
  ValuePath traced{module.Def(value), {}};
  // Unreachable code may define a value in terms of itself.
  for (uint32_t step = 0; step < kMaxTypeDepth && TakesPart(traced.whole);
       ++step) {
    for (uint32_t i = traced.whole->NumInOperands() - 1; i > 0; --i) {
      traced.path.push_back(static_cast<int32_t>(In(traced.whole, i)));
    }
    traced.whole = module.Def(In(traced.whole, 0));
  }
  std::reverse(traced.path.begin(), traced.path.end());
  return traced;
}

bool AllUsesOfParts(
    const ModuleIndex& module, Id value,
    const std::function<bool(const Use&, const Pattern&)>& holds) {
  for (std::vector<std::pair<Id, Pattern>> work{{value, {}}}; !work.empty();) {
    const auto [part, path] = std::move(work.back());
    work.pop_back();
    for (const Use& use : module.Uses(part)) {
      if (TakesPart(use.user)) {
        work.emplace_back(use.user->result_id(), Extended(path, use.user));
      } else if (!holds(use, path)) {
        return false;
      }
    }
  }
  return true;
}

bool IsLargeStruct(const ModuleIndex& module, Id type_id) {
  constexpr uint64_t kMinBytes = 32;
  const Type& type = module.type(type_id);
  return type.is_struct() && type.bytes >= kMinBytes && !type.holds_array &&
         !type.holds_handle && type.depth <= kMaxTypeDepth;
}

bool IsSelectable(const ModuleIndex& module, Id type_id) {
  const Type& type = module.type(type_id);
  return !type.holds_array && !type.holds_handle && !type.holds_vector_id &&
         !type.is_pointer();
}

std::optional<std::vector<StoredPiece>> FindStoresOfPart(
    const ModuleIndex& module, Id value, const Pattern& position) {
  std::vector<StoredPiece> stored;
  std::vector<std::pair<Id, StoredPiece>> work{
      {value, {nullptr, {}, position}}};
  for (size_t visited = 0; !work.empty(); ++visited) {
    if (visited == kMaxFollowedValues) return {};
    const auto [holder, held] = std::move(work.back());
    work.pop_back();
    for (const Use& use : module.Uses(holder)) {
      StoredPiece piece = held;
      if (use.user->opcode() == spv::Op::OpStore && use.operand == 1) {
        piece.store = use.user;
        stored.push_back(std::move(piece));
        continue;
      }
      if (TakesPart(use.user)) {
        const Pattern taken = Extended({}, use.user);
        if (!PatternsOverlap(taken, piece.position)) continue;
        const size_t shared = std::min(taken.size(), piece.position.size());
        const Pattern inner = Suffix(taken, shared);
        piece.part.insert(piece.part.end(), inner.begin(), inner.end());
        piece.position = Suffix(piece.position, shared);
      } else if (!FollowInto(module, use, piece)) {
        return {};
      }
      work.emplace_back(use.user->result_id(), std::move(piece));
    }
  }
  return stored;
}

}  // namespace spvdirect
