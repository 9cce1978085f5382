#include "passes/tables/table_rewriter.h"

#include <functional>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "passes/ir/cloner.h"
#include "passes/ir/debug_info.h"
#include "passes/tables/indices.h"

namespace spvdirect {
namespace {

using spv::Op;

class TableRewriter {
 public:
  TableRewriter(Editor& editor, ScalarLayout& layout, const TablePlan& plan)
      : editor_(editor),
        declarations_(editor.declarations()),
        module_(editor.module()),
        layout_(layout),
        plan_(plan),
        family_(*plan.family),
        name_(module_.Name(family_.roots[0])),
        uint_(declarations_.Unsigned()) {}

  void Run() {
    for (const Instruction* pointer : family_.pointers)
      DropDebugUses(editor_, pointer);
    RetypeRoots();
    for (const Rows::NumberedFill& fill : plan_.fills) EmitFill(fill);
    for (const Family::Member& member : family_.members) {
      for (Instruction* load : member.loads)
        ReplaceRead(load, plan_.load_paths.at(load));
    }

    for (const Family::Member& member : family_.members) {
      for (Instruction* store : member.stores) editor_.Kill(store);
    }
    for (Instruction* pointer : family_.pointers) editor_.Kill(pointer);
    // Iterations that wrote different elements now write one variable.
    for (Instruction* loop : plan_.loops) editor_.DropDependencyHints(loop);
  }

 private:
  using ScalarAt = std::function<Id(Id type, uint32_t offset)>;

  bool has_rows() const { return plan_.rows.size() > 1; }
  bool has_slots() const { return !plan_.slot_types.empty(); }
  Id Number(uint64_t value) { return declarations_.Number(uint_, value); }

  Id StateType() {
    std::vector<Id> members{uint_};
    members.insert(members.end(), plan_.slot_types.begin(),
                   plan_.slot_types.end());
    return has_slots() ? declarations_.Struct(members) : uint_;
  }

  Id InitialState(uint32_t row) {
    std::vector<Id> members{Number(row)};
    for (Id type : plan_.slot_types)
      members.push_back(declarations_.Null(type));
    return has_slots() ? declarations_.Composite(StateType(), members)
                       : members[0];
  }

  Id RowPointer(IndexBuilder& builder, Id root) const {
    return has_slots() ? builder.Pointer({{root, {0}}, {0}}) : root;
  }

  static Id SlotPointer(IndexBuilder& builder, Id root, uint32_t slot) {
    return builder.Pointer({{root, {static_cast<int32_t>(slot + 1)}}, {0}});
  }

  void RetypeRoots() {
    std::map<Id, uint32_t> initial_rows;
    for (const Rows::NumberedFill& fill : plan_.fills) {
      if (!fill.position) initial_rows[fill.root] = fill.first_row.value_or(0);
    }
    for (Id root : family_.roots) {
      Instruction* def = module_.Def(root);
      DropDebugUses(editor_, def);
      editor_.RemoveDecoration(root, spv::Decoration::RelaxedPrecision);
      editor_.SetResultType(
          def, declarations_.Pointer(module_.StorageOf(root), StateType()));
      if (def->opcode() != Op::OpVariable) continue;
      // A read of an array that was never filled must stay inside the table.
      editor_.SetInitializer(def,
                             has_rows() ? InitialState(initial_rows[root]) : 0);
      if (module_.IsGlobalVariable(root)) MoveToEndOfGlobals(def);
    }
    for (const Family::Member& member : family_.members) {
      if (module_.OpcodeOf(member.root) == Op::OpFunctionParameter)
        SetSignature(editor_, *member.function, member.function->type_id());
    }
  }

  // Its new type and initializer must be declared before it.
  void MoveToEndOfGlobals(Instruction* variable) {
    Instruction* last = &*--module_.context()->types_values_end();
    if (last == variable) return;
    editor_.MoveBefore(variable, last);
    editor_.MoveBefore(last, variable);
  }

  // Another plan may have replaced the value.
  Id EmitScalar(IndexBuilder& builder, const Scalar& scalar) {
    const Id value = editor_.Current(scalar.value);
    return builder.Extract(
        value, layout_.PathTo(module_.TypeOf(value), scalar.offset));
  }

  void EmitFill(const Rows::NumberedFill& fill) {
    if (!fill.position) return;
    IndexBuilder builder(editor_, fill.position);
    for (const auto& [slot, scalar] : fill.slot_values) {
      const Id pointer = SlotPointer(builder, fill.root, slot);
      builder.Store(pointer, EmitScalar(builder, scalar));
    }
    if (!has_rows()) return;
    // Storing a row that no read needs still ends the life of the one before.
    const Id row = fill.first_row
                       ? EmitRow(builder, fill.choice, *fill.first_row)
                       : Number(0);
    builder.Store(RowPointer(builder, fill.root), row);
  }

  Id EmitRow(IndexBuilder& builder, const PatchChoice& choice,
             uint32_t first_row) {
    if (choice.kind == PatchChoice::kFixed)
      return Number(first_row + choice.number);
    if (choice.kind == PatchChoice::kKey) {
      const Id key = builder.Unsigned(EmitScalar(builder, choice.operand));
      const Id last = Number(choice.number);
      const Id row = builder.Select(builder.Compare(Op::OpULessThan, key, last),
                                    key, last);
      return first_row == 0
                 ? row
                 : builder.Compute(Op::OpIAdd, row, Number(first_row));
    }
    std::vector<Id> rows;
    for (const PatchChoice& input : choice.inputs)
      rows.push_back(EmitRow(builder, input, first_row));
    IndexBuilder at_join(editor_, choice.inst);
    if (choice.kind == PatchChoice::kSelect) {
      return at_join.Select(EmitScalar(at_join, choice.operand), rows[0],
                            rows[1]);
    }
    Operands operands = InOperands(choice.inst);
    for (size_t i = 0; i < rows.size(); ++i)
      operands[2 * i] = IdOperand(rows[i]);
    return at_join.Emit(Op::OpPhi, uint_, operands);
  }

  // Makes a value of `type` from its scalars. Without a builder they must be
  // constants, and so is the result.
  Id Assemble(IndexBuilder* builder, Id type, uint32_t first,
              const ScalarAt& scalar_at) {
    const uint32_t length = module_.type(type).length;
    if (length == 0) return scalar_at(type, first);
    std::vector<Id> parts;
    for (uint32_t i = 0; i < length; ++i) {
      const Id part = module_.PartType(type, i);
      parts.push_back(Assemble(builder, part, first, scalar_at));
      first += layout_.Count(part);
    }
    return builder ? builder->Construct(type, parts)
                   : declarations_.Composite(type, parts);
  }

  // Zero for a cell that is no constant.
  Id ConstantOf(const Cell& cell, Id type) {
    if (cell.kind == Cell::kConstant && cell.id != 0) return cell.id;
    return module_.type(type).opcode == Op::OpTypeBool
               ? declarations_.Boolean(false)
               : declarations_.Number(type, 0);
  }

  Id TableOfRows() {
    if (table_ != 0) return table_;
    const Id type = declarations_.WithoutLayout(family_.type);
    std::vector<Id> rows;
    for (const Row& row : plan_.rows) {
      rows.push_back(Assemble(nullptr, type, 0, [&](Id scalar, uint32_t i) {
        return ConstantOf(row[i], scalar);
      }));
    }
    Id constant = rows[0];
    if (JoinsRows()) {
      std::vector<Id> elements;
      for (Id row : rows) {
        ForEachIdOperand(module_.Def(row),
                         [&](uint32_t, Id part) { elements.push_back(part); });
      }
      constant = ArrayOf(elements);
    } else if (has_rows()) {
      constant = ArrayOf(rows);
    }
    return table_ = declarations_.Table(constant, NameWith("_table"));
  }

  // Whether the rows lie end to end in one array. Drivers take the length of an
  // array that a counter indexes for the loop's trip count, and would unroll a
  // loop over a short row that they leave alone with a run-time count.
  bool JoinsRows() const {
    return has_rows() && module_.type(family_.type).is_array() &&
           !plan_.reads.count({});
  }

  // `path` starts with the row, if there are several.
  Id LoadConstants(IndexBuilder& builder, const AccessPath& path) {
    AccessPath in_table{{TableOfRows(), {}}};
    if (JoinsRows()) {
      in_table.pattern = {kAnyIndex};
      in_table.indices = {builder.Nest(
          path.indices[0], module_.type(family_.type).length, path.indices[1])};
    }
    in_table.Append(path, JoinsRows() ? 2 : 0);
    in_table.non_uniform = false;
    return builder.Load(builder.Pointer(in_table));
  }

  Id ArrayOf(const std::vector<Id>& constants) {
    return declarations_.Composite(
        declarations_.Array(module_.TypeOf(constants[0]),
                            static_cast<uint32_t>(constants.size())),
        constants);
  }

  std::string NameWith(const char* suffix) const {
    return name_.empty() ? "" : name_ + suffix;
  }

  void ReplaceRead(Instruction* load, const AccessPath& path) {
    const ReadPlan& read = plan_.reads.at(path.pattern);
    IndexBuilder builder(editor_, load);
    // The indices of the same part in an array of the rows.
    AccessPath in_table;
    if (has_rows() && (read.loads_constants || !read.bits.empty())) {
      in_table = {{0, {kAnyIndex}},
                  {builder.Load(RowPointer(builder, path.root))}};
    }
    in_table.Append(path);
    for (Id& index : in_table.indices) index = editor_.Current(index);

    Id value = read.loads_constants ? LoadConstants(builder, in_table) : 0;
    if (read.reads_slots) {
      value = EmitSelects(builder, read, path.root, load->type_id(), value,
                          EmitBits(builder, read, in_table));
    } else if (!read.loads_constants) {
      value = Assemble(nullptr, load->type_id(), 0, [&](Id type, uint32_t i) {
        return ConstantOf(read.components[i].options[0], type);
      });
    }
    value = builder.Convert(value, load->type_id());
    if (!module_.IsConstant(value))
      editor_.CopyDecorations(load->result_id(), value);
    editor_.Replace(load->result_id(), value);
    editor_.Kill(load);
  }

  // Each bit is a word and a mask that have a one in common, or do not. With
  // few positions the word marks the position, and the mask has the bit for
  // each. Otherwise a table of choices has a word with all bits for each.
  std::vector<Id> EmitBits(IndexBuilder& builder, const ReadPlan& read,
                           const AccessPath& path) {
    if (read.bits.empty()) return {};
    const Id position = builder.Position(path, read.extents);
    std::vector<uint32_t> masks(read.bits.size());
    Id word = 0;
    if (read.positions <= kMaskBits) {
      for (size_t i = 0; i < masks.size(); ++i) {
        for (size_t at = 0; at < read.positions; ++at)
          masks[i] |= uint32_t{read.bits[i][at]} << at;
      }
      word = builder.Compute(Op::OpShiftLeftLogical, Number(1), position);
    } else {
      for (size_t i = 0; i < masks.size(); ++i) masks[i] = 1U << i;
      word = builder.Load(
          builder.Pointer({{TableOfChoices(read), {kAnyIndex}}, {position}}));
    }
    std::vector<Id> bits;
    for (uint32_t mask : masks) bits.push_back(builder.Test(word, mask));
    return bits;
  }

  Id TableOfChoices(const ReadPlan& read) {
    Id& table = choice_tables_[&read];
    if (table != 0) return table;
    std::vector<Id> words;
    for (size_t at = 0; at < read.positions; ++at) {
      uint32_t word = 0;
      for (size_t i = 0; i < read.bits.size(); ++i)
        word |= uint32_t{read.bits[i][at]} << i;
      words.push_back(Number(word));
    }
    return table = declarations_.Table(ArrayOf(words), NameWith("_choices"));
  }

  // `constants` is what the table of rows has at the read's position.
  Id EmitSelects(IndexBuilder& builder, const ReadPlan& read, Id root, Id type,
                 Id constants, const std::vector<Id>& bits) {
    std::map<uint32_t, Id> slots;
    return Assemble(&builder, type, 0, [&](Id scalar, uint32_t offset) {
      const ReadPlan::Component& component = read.components[offset];
      std::vector<Id> values;
      for (const Cell& option : component.options) {
        if (option.kind == Cell::kSlot) {
          Id& slot = slots[option.id];
          if (!slot) slot = builder.Load(SlotPointer(builder, root, option.id));
          values.push_back(slot);
        } else {
          values.push_back(option.kind == Cell::kVaries
                               ? EmitScalar(builder, {constants, offset})
                               : ConstantOf(option, scalar));
        }
      }
      std::vector<Id> digits;
      for (size_t digit : component.digits) digits.push_back(bits[digit]);
      return builder.Choose(values, digits);
    });
  }

  Editor& editor_;
  Declarations& declarations_;
  const ModuleIndex& module_;
  ScalarLayout& layout_;
  const TablePlan& plan_;
  const Family& family_;
  const std::string name_;
  const Id uint_;
  Id table_ = 0;
  std::map<const ReadPlan*, Id> choice_tables_;
};

}  // namespace

void ApplyTablePlan(Editor& editor, ScalarLayout& layout,
                    const TablePlan& plan) {
  TableRewriter(editor, layout, plan).Run();
}

}  // namespace spvdirect
