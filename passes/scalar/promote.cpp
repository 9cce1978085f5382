#include "passes/scalar/promote.h"

#include <algorithm>
#include <deque>
#include <optional>
#include <set>
#include <unordered_map>
#include <vector>

#include "passes/analysis/reaching_definitions.h"
#include "passes/analysis/statistics.h"
#include "passes/ir/block_editing.h"
#include "passes/ir/builder.h"
#include "passes/ir/debug_info.h"
#include "passes/ir/lineage.h"
#include "passes/scalar/folding.h"
#include "passes/scalar/partition.h"
#include "passes/scalar/simplify.h"
#include "passes/utils/redirect.h"

namespace spvdirect {
namespace {

using spv::Op;
using Path = std::vector<uint32_t>;

// What stands for one part: an SSA value, or a variable if the part is in
// memory. For a split part, the value gives only the children that have no
// piece of their own.
struct Piece {
  Id memory = 0;
  std::vector<const PartAccess*> stores;
  std::optional<ReachingDefinitions> definitions;
  std::vector<Id> values;  // For each definition; 0 until it is needed.
};

class VariablePromoter {
 public:
  VariablePromoter(Editor& editor, Function& function, const ControlFlow& flow,
                   const Partition& partition,
                   std::vector<Instruction*>& last_phis)
      : editor_(editor),
        module_(editor.module()),
        function_(function),
        flow_(flow),
        partition_(partition),
        last_phis_(last_phis),
        variable_(partition.variable->result_id()),
        declares_(DeclaresOf(module_, variable_)) {
    Fired(partition.whole->is_split ? Rewrite::kSplitVariable
                                    : Rewrite::kPromoteVariable);
    for (const PartAccess& access : partition.accesses) {
      if (access.inst->opcode() != Op::OpStore) continue;
      ForEachPiece(*access.part->Holder(), [&](const VariablePart& part) {
        pieces_[&part].stores.push_back(&access);
      });
    }
    std::sort(declares_.begin(), declares_.end(),
              [&](const Instruction* a, const Instruction* b) {
                return flow.PointOf(a) < flow.PointOf(b);
              });
  }

  // Called for the accesses of all variables in the order of the code, so that
  // a stored value is final when it is looked at.
  void RewriteAccess(const PartAccess& access) {
    VariablePart& holder = *access.part->Holder();
    Instruction* inst = access.inst;
    if (holder.in_memory) {
      AccessPath path{{MemoryOf(holder), {}}};
      path.Append(TracePointer(module_, In(inst, 0)), holder.PathFrom().size());
      return Redirect(editor_, {inst, 0}, path);
    }
    if (inst->opcode() == Op::OpLoad) {
      const Id value = Extract(Assemble(holder, access),
                               access.part->PathFrom(&holder), inst);
      if (!ReplaceValue(editor_, inst, value))
        editor_.Morph(inst, Op::OpCopyObject, {IdOperand(value)});
      return;
    }
    ForEachPiece(holder, [&](const VariablePart& part) {
      if (part.in_memory) {
        Builder(editor_, inst)
            .Store(MemoryOf(part),
                   Extract(In(inst, 1), part.PathFrom(access.part), inst));
      } else if (access.part != &holder) {
        // Not on demand, which would recurse along a chain of such stores.
        ValueOf(part, PieceOf(part).definitions->At(access.at + 1));
      }
    });
    DescribeStore(access);
    stores_.push_back(inst);
  }

  // When all loads are rewritten. This may ask for further phis.
  void FillPhis() {
    for (Instruction* declare : declares_) DescribeAtDeclare(declare);
    while (!empty_phis_.empty()) {
      const auto [phi, part, block] = empty_phis_.back();
      empty_phis_.pop_back();
      std::vector<Id> operands;
      for (const Block* from : block->predecessors)
        operands.insert(operands.end(),
                        {ValueAt(*part, from->last), from->id()});
      for (const Block* from : block->dead_predecessors) {
        operands.insert(
            operands.end(),
            {editor_.declarations().Undefined(part->type), from->id()});
      }
      editor_.SetOperands(phi, IdOperands(operands));
    }
  }

  void DeleteVariable() {
    for (Instruction* store : stores_) editor_.Kill(store);
    for (Instruction* declare : described_) editor_.Kill(declare);
    for (auto pointer = partition_.pointers.rbegin();
         pointer != partition_.pointers.rend(); ++pointer)
      editor_.Kill(*pointer);
    // Another entry point may still use a Private variable.
    if (!module_.IsGlobalVariable(variable_)) editor_.Kill(partition_.variable);
  }

 private:
  struct EmptyPhi {
    Instruction* phi;
    const VariablePart* part;
    const Block* block;
  };

  bool HasPiece(const VariablePart& part) const {
    return !part.is_split ||
           part.children.size() < module_.type(part.type).length;
  }

  template <typename Visitor>
  void ForEachPiece(const VariablePart& part, const Visitor& visit) {
    if (HasPiece(part)) visit(part);
    for (const auto& child : part.children) {
      if (part.is_split) ForEachPiece(*child.second, visit);
    }
  }

  Piece& PieceOf(const VariablePart& part) {
    Piece& piece = pieces_[&part];
    if (!piece.definitions) {
      std::vector<Point> writes;
      writes.reserve(piece.stores.size());
      for (const PartAccess* store : piece.stores) writes.push_back(store->at);
      piece.values.resize(
          piece.definitions.emplace(flow_, writes).all().size());
    }
    return piece;
  }

  void CopyPrecision(const VariablePart& part, Id to) {
    const Path path = part.PathFrom();
    if (!module_.type(part.type).is_struct() &&
        IsRelaxed(module_, {variable_, {path.begin(), path.end()}})) {
      editor_.Decorate(to, spv::Decoration::RelaxedPrecision);
    }
  }

  Id MemoryOf(const VariablePart& part) {
    Id& memory = pieces_[&part].memory;
    if (memory == 0) {
      memory = editor_.AddLocal(function_, part.type);
      CopyPrecision(part, memory);
      const Path path = part.PathFrom();
      NoteDerived(module_, {variable_, {path.begin(), path.end()}}, memory);
    }
    return memory;
  }

  Id Extract(Id value, Path path, Instruction* before) {
    const ValuePart found = FindPart(editor_, {value, std::move(path)});
    return Builder(editor_, before)
        .Extract(found.whole, {found.path.begin(), found.path.end()});
  }

  Id Insert(Id whole, const Path& path, Id value, Instruction* before) {
    Operands operands = IdOperands({value, whole});
    for (uint32_t index : path) operands.push_back(LiteralOperand(index));
    return Builder(editor_, before)
        .Emit(Op::OpCompositeInsert, module_.TypeOf(whole), operands);
  }

  // The value of all of `part`, which is split or a holder, at a load.
  Id Assemble(const VariablePart& part, const PartAccess& load) {
    if (part.in_memory) return Builder(editor_, load.inst).Load(MemoryOf(part));
    if (!part.is_split) return ValueAt(part, load.at);
    std::vector<Id> children;
    for (const auto& child : part.children)
      children.push_back(Assemble(*child.second, load));
    if (!HasPiece(part))
      return Builder(editor_, load.inst).Construct(part.type, children);
    Id whole = ValueAt(part, load.at);
    auto value = children.begin();
    for (const auto& child : part.children)
      whole = Insert(whole, {child.first}, *value++, load.inst);
    return whole;
  }

  Id ValueAt(const VariablePart& part, Point at) {
    return ValueOf(part, PieceOf(part).definitions->At(at));
  }

  Id ValueOf(const VariablePart& part, size_t index) {
    Piece& piece = PieceOf(part);
    if (piece.values[index] != 0)
      return piece.values[index] = editor_.Current(piece.values[index]);
    const ReachingDefinitions::Definition& definition =
        piece.definitions->all()[index];
    return piece.values[index] =
               definition.write == ReachingDefinitions::kPhi
                   ? AddPhi(part, *definition.block)
               : definition.write == ReachingDefinitions::kEntry
                   ? InitialValue(part)
                   : StoredValue(part, *piece.stores[definition.write]);
  }

  Id InitialValue(const VariablePart& part) {
    if (partition_.variable->NumInOperands() == 1)
      return editor_.declarations().Undefined(part.type);
    return Extract(In(partition_.variable, 1), part.PathFrom(),
                   AfterVariables(function_));
  }

  Id StoredValue(const VariablePart& part, const PartAccess& store) {
    const Id value = In(store.inst, 1);
    if (store.part->Holder() == store.part)
      return Extract(value, part.PathFrom(store.part), store.inst);
    const Id whole = Insert(ValueAt(part, store.at),
                            store.part->PathFrom(&part), value, store.inst);
    CopyPrecision(part, whole);
    return whole;
  }

  Id AddPhi(const VariablePart& part, const Block& block) {
    // In the order of the code that needs them. A driver assigns their
    // registers in this order, and otherwise needs more copies.
    Instruction*& last = last_phis_[flow_.IndexOf(&block)];
    Instruction* phi = last =
        editor_.InsertAsIs(editor_.New(Op::OpPhi, part.type, {}),
                           last ? last->NextNode() : &*block.code->begin());
    CopyPrecision(part, phi->result_id());
    empty_phis_.push_back({phi, &part, &block});
    if (!part.is_split)
      Describe(block.begin, phi->result_id(), part,
               [&] { return AfterPhis(*block.code); });
    return phi->result_id();
  }

  // Inlining adds a declare for each parameter that the variable was passed to.
  // Of those only the latest can still be in scope.
  template <typename Position>
  void Describe(Point at, Id value, const VariablePart& part,
                const Position& position) {
    const auto after = std::partition_point(
        declares_.begin(), declares_.end(), [&](const Instruction* declare) {
          return flow_.PointOf(declare) < at;
        });
    if (after == declares_.begin() || module_.IsLogicalPointer(value)) return;
    const auto describe = [&](Instruction* declare) {
      if (flow_.Dominates(flow_.PointOf(declare), at))
        DescribeAs(declare, value, part, position());
    };
    describe(declares_.front());
    if (std::prev(after) != declares_.begin()) describe(*std::prev(after));
  }

  void DescribeAs(Instruction* declare, Id value, const VariablePart& part,
                  Instruction* before) {
    DescribeValue(editor_, declare, value, part.PathFrom(), before);
    described_.insert(declare);
  }

  void DescribeStore(const PartAccess& store) {
    Describe(store.at, In(store.inst, 1), *store.part,
             [&] { return store.inst; });
  }

  // The stores that reach a declare, as an argument reaches its parameter.
  void DescribeAtDeclare(Instruction* declare) {
    std::set<const PartAccess*> stores;
    ForEachPiece(*partition_.whole, [&](const VariablePart& part) {
      if (part.in_memory) return;
      const Piece& piece = PieceOf(part);
      const int write =
          piece.definitions
              ->all()[piece.definitions->At(flow_.PointOf(declare))]
              .write;
      if (write >= 0) stores.insert(piece.stores[write]);
    });
    for (const PartAccess* store : stores) {
      const Id value = In(store->inst, 1);
      if (!module_.IsLogicalPointer(value) && !module_.IsUndefined(value))
        DescribeAs(declare, value, *store->part, declare);
    }
  }

  Editor& editor_;
  const ModuleIndex& module_;
  Function& function_;
  const ControlFlow& flow_;
  const Partition& partition_;
  // For each block, the phi that any variable has added last.
  std::vector<Instruction*>& last_phis_;
  Id variable_;
  std::vector<Instruction*> declares_;
  std::set<Instruction*> described_;  // The declares that have DebugValues now.
  std::unordered_map<const VariablePart*, Piece> pieces_;
  std::vector<Instruction*> stores_;
  std::vector<EmptyPhi> empty_phis_;
};

}  // namespace

bool PromoteVariables(Editor& editor, Function& function,
                      const std::function<bool(Id)>& is_candidate) {
  const ControlFlow flow(function);
  const Partitions partitions(editor.module(), flow, is_candidate);
  std::vector<Instruction*> last_phis(flow.blocks().size());
  std::deque<VariablePromoter> promoters;
  std::vector<std::pair<VariablePromoter*, const PartAccess*>> access_at(
      partitions.promotable().empty() ? 0 : flow.end());
  for (const Partition* partition : partitions.promotable()) {
    VariablePromoter& promoter =
        promoters.emplace_back(editor, function, flow, *partition, last_phis);
    for (const PartAccess& access : partition->accesses)
      access_at[access.at] = {&promoter, &access};
  }
  for (const auto& [promoter, access] : access_at) {
    if (promoter) promoter->RewriteAccess(*access);
  }
  for (VariablePromoter& promoter : promoters) promoter.FillPhis();
  for (VariablePromoter& promoter : promoters) promoter.DeleteVariable();
  return !promoters.empty();
}

}  // namespace spvdirect
