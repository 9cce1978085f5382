#include "passes/ir/declarations.h"

#include <algorithm>

#include "passes/ir/editor.h"
#include "passes/ir/newer_spirv.h"
#include "source/opcode.h"
#include "source/util/string_utils.h"

namespace spvdirect {

using spv::Op;

Declarations::Key Declarations::KeyOf(Op opcode, Id type,
                                      const Operands& operands) {
  Key key{uint32_t(opcode), type};
  for (const auto& operand : operands) {
    key.insert(key.end(), operand.words.begin(), operand.words.end());
  }
  return key;
}

void Declarations::IndexModule() {
  if (indexed_) return;
  indexed_ = true;
  for (const Instruction& inst : editor_.context()->annotations()) {
    inst.ForEachInId([this](const Id* target) { decorated_.insert(*target); });
  }
  for (const Instruction& inst : editor_.context()->types_values()) {
    const Op opcode = inst.opcode();
    // These may not be declared twice, whatever decorates them.
    const bool unique = opcode == Op::OpTypeInt || opcode == Op::OpTypeBool ||
                        opcode == Op::OpTypeVoid ||
                        opcode == Op::OpTypeFunction;
    if (!inst.HasResultId() || opcode == Op::OpVariable ||
        opcode == Op::OpExtInst ||
        (!unique && decorated_.count(inst.result_id()))) {
      continue;
    }
    Key key{uint32_t(opcode), inst.type_id()};
    for (uint32_t i = 0; i < inst.NumInOperands(); ++i) {
      const auto& words = inst.GetInOperand(i).words;
      key.insert(key.end(), words.begin(), words.end());
    }
    declared_.emplace(std::move(key), inst.result_id());
  }
}

void Declarations::Reindex() {
  indexed_ = false;
  declared_.clear();
  without_layout_.clear();
  converted_.clear();
  first_with_value_.clear();
  first_equal_.clear();
  tables_.clear();
}

Id Declarations::Declare(Op opcode, Id type, const Operands& operands) {
  IndexModule();
  Id& id = declared_[KeyOf(opcode, type, operands)];
  if (id == 0 || !editor_.module().Def(id)->IsInAList())
    id = Add(opcode, type, operands);
  return id;
}

Id Declarations::Add(Op opcode, Id type, const Operands& operands) {
  has_declared_ = true;
  const Id id = editor_.NewId();
  auto inst = std::make_unique<Instruction>(editor_.context(), opcode, type, id,
                                            operands);
  editor_.Register(inst.get());
  spvtools::opt::Module& module = *editor_.context()->module();
  // A debug set that SPIRV-Tools does not know stands among the globals.
  if (opcode == Op::OpExtInst && !module.ext_inst_debuginfo().empty()) {
    module.AddExtInstDebugInfo(std::move(inst));
  } else {
    module.AddGlobalValue(std::move(inst));
  }
  return id;
}

Id Declarations::Void() { return Declare(Op::OpTypeVoid, 0, {}); }

Id Declarations::Bool() { return Declare(Op::OpTypeBool, 0, {}); }

Id Declarations::Unsigned(uint32_t width) {
  return Declare(Op::OpTypeInt, 0, {LiteralOperand(width), LiteralOperand(0)});
}

Id Declarations::Vector(Id component, uint32_t count) {
  return Declare(Op::OpTypeVector, 0,
                 {IdOperand(component), LiteralOperand(count)});
}

Id Declarations::Array(Id element, uint32_t length) {
  return Declare(Op::OpTypeArray, 0,
                 IdOperands({element, Integer(Unsigned(), length)}));
}

Id Declarations::Struct(const std::vector<Id>& members) {
  return Declare(Op::OpTypeStruct, 0, IdOperands(members));
}

Id Declarations::Pointer(spv::StorageClass storage, Id pointee) {
  return Declare(Op::OpTypePointer, 0,
                 {{SPV_OPERAND_TYPE_STORAGE_CLASS, {uint32_t(storage)}},
                  IdOperand(pointee)});
}

Id Declarations::FunctionType(Id result, const std::vector<Id>& parameters) {
  Operands operands = IdOperands(parameters);
  operands.insert(operands.begin(), IdOperand(result));
  return Declare(Op::OpTypeFunction, 0, operands);
}

Id Declarations::WithoutLayout(Id type_id) {
  const ModuleIndex& module = editor_.module();
  const Type& type = module.type(type_id);
  if (!type.is_array() && !type.is_struct()) return type_id;
  if (without_layout_.count(type_id)) return without_layout_[type_id];
  const Instruction* def = module.Def(type_id);
  bool laid_out =
      module.Decorated(type_id, spv::Decoration::ArrayStride) ||
      module.Decorated(type_id, kArrayStrideIdEXT) ||
      module.MemberDecoration(type_id, 0, spv::Decoration::Offset) ||
      module.MemberDecoration(type_id, 0, kOffsetIdEXT);
  Operands operands;
  def->ForEachInId([&](const Id* part) {
    operands.push_back(IdOperand(WithoutLayout(*part)));
    laid_out |= operands.back().words[0] != *part;
  });
  return without_layout_[type_id] =
             laid_out ? Declare(def->opcode(), 0, operands) : type_id;
}

Id Declarations::WithParts(Id type, const std::vector<Id>& parts) {
  const ModuleIndex& module = editor_.module();
  const Instruction* def = module.Def(type);
  if (def->opcode() != Op::OpTypeStruct) {
    Operands operands = InOperands(def);
    operands[0] = IdOperand(parts[0]);
    return Declare(def->opcode(), 0, operands);
  }
  const Id id = Add(Op::OpTypeStruct, 0, IdOperands(parts));
  editor_.SetName(id, module.Name(type));
  for (uint32_t i = 0; i < parts.size(); ++i) {
    const std::string& name = module.MemberName(type, i);
    if (!name.empty()) {
      editor_.context()->AddDebug2Inst(
          editor_.New(Op::OpMemberName, 0,
                      {IdOperand(id),
                       LiteralOperand(i),
                       {SPV_OPERAND_TYPE_LITERAL_STRING,
                        spvtools::utils::MakeVector(name)}}));
    }
    constexpr auto kRelaxed = spv::Decoration::RelaxedPrecision;
    if (parts[i] == In(def, i) && module.MemberDecoration(type, i, kRelaxed)) {
      editor_.context()->AddAnnotationInst(
          editor_.New(Op::OpMemberDecorate, 0,
                      {IdOperand(id),
                       LiteralOperand(i),
                       {SPV_OPERAND_TYPE_DECORATION, {uint32_t(kRelaxed)}}}));
    }
  }
  return id;
}

Id Declarations::Integer(Id type_id, int64_t value) {
  const ModuleIndex& module = editor_.module();
  const uint32_t width = module.type(type_id).width;
  const uint32_t unused = 64 - width;
  // The bits above a narrow type repeat its sign, or are 0 if it has none.
  const uint64_t top = static_cast<uint64_t>(value) << unused;
  const uint64_t bits =
      In(module.Def(type_id), 1)
          ? static_cast<uint64_t>(static_cast<int64_t>(top) >> unused)
          : top >> unused;
  return Number(type_id, bits);
}

Id Declarations::Boolean(bool value) {
  return Declare(value ? Op::OpConstantTrue : Op::OpConstantFalse, Bool(), {});
}

Id Declarations::Number(Id type_id, uint64_t bits) {
  spvtools::opt::Operand::OperandData words{static_cast<uint32_t>(bits)};
  if (editor_.module().type(type_id).width > 32)
    words.push_back(static_cast<uint32_t>(bits >> 32));
  return Declare(Op::OpConstant, type_id,
                 {{SPV_OPERAND_TYPE_TYPED_LITERAL_NUMBER, std::move(words)}});
}

Id Declarations::Null(Id type) { return Declare(Op::OpConstantNull, type, {}); }

Id Declarations::Undefined(Id type) { return Declare(Op::OpUndef, type, {}); }

Id Declarations::Composite(Id type, const std::vector<Id>& parts) {
  const bool specialized =
      std::any_of(parts.begin(), parts.end(), [&](Id part) {
        return spvOpcodeIsSpecConstant(editor_.module().OpcodeOf(part));
      });
  return Declare(
      specialized ? Op::OpSpecConstantComposite : Op::OpConstantComposite, type,
      IdOperands(parts));
}

Id Declarations::ConstantAs(Id constant, Id type) {
  const ModuleIndex& module = editor_.module();
  const Instruction* def = module.Def(constant);
  switch (def->opcode()) {
    case Op::OpConstantNull:
      return Null(type);
    case Op::OpUndef:
      return Undefined(type);
    case Op::OpConstant:
      return Declare(Op::OpConstant, type, {def->GetInOperand(0)});
    case Op::OpConstantComposite:
    case Op::OpSpecConstantComposite:
      if (!module.Decorated(constant, spv::Decoration::BuiltIn)) break;
      [[fallthrough]];
    default:
      return def->type_id() == type ? constant : 0;
  }
  if (converted_.count({constant, type})) return converted_[{constant, type}];
  std::vector<Id> parts;
  for (uint32_t i = 0; i < def->NumInOperands(); ++i) {
    parts.push_back(ConstantAs(In(def, i), module.PartType(type, i)));
    if (parts.back() == 0) return 0;
  }
  return converted_[{constant, type}] = Composite(type, parts);
}

// It declares nothing, so that a pass can still find that it has nothing to do.
Id Declarations::FirstEqualTo(Id constant) {
  if (first_equal_.count(constant)) return first_equal_[constant];
  const ModuleIndex& module = editor_.module();
  const Instruction* def = module.Def(constant);
  Key key{uint32_t(def->opcode()), def->type_id()};
  switch (def->opcode()) {
    case Op::OpConstant:
      key.insert(key.end(), def->GetInOperand(0).words.begin(),
                 def->GetInOperand(0).words.end());
      break;
    case Op::OpConstantTrue:
    case Op::OpConstantFalse:
    case Op::OpConstantNull:
    case Op::OpConstantComposite:
    case Op::OpConstantCompositeReplicateEXT:
    case Op::OpSpecConstantComposite:
      def->ForEachInId(
          [&](const Id* part) { key.push_back(FirstEqualTo(*part)); });
      break;
    default:
      key.push_back(constant);
  }
  return first_equal_[constant] =
             first_with_value_.try_emplace(std::move(key), constant)
                 .first->second;
}

Id& Declarations::TableOf(Id constant) {
  Id& table = tables_[FirstEqualTo(constant)];
  if (table != 0 && !editor_.module().Def(table)->IsInAList()) table = 0;
  return table;
}

Id Declarations::Private(Id type, const std::string& name, Id initializer) {
  constexpr auto kStorage = spv::StorageClass::Private;
  Operands operands{{SPV_OPERAND_TYPE_STORAGE_CLASS, {uint32_t(kStorage)}}};
  if (initializer) operands.push_back(IdOperand(initializer));
  auto variable =
      editor_.New(Op::OpVariable, Pointer(kStorage, type), operands);
  const Id id = editor_.Register(variable.get())->result_id();
  editor_.context()->module()->AddGlobalValue(std::move(variable));
  editor_.SetName(id, name);
  editor_.DecorateIfAddress(id);
  used_tables_.insert(id);
  return id;
}

Id Declarations::Table(Id constant, const std::string& name) {
  const ModuleIndex& module = editor_.module();
  if (const Id plain =
          ConstantAs(constant, WithoutLayout(module.TypeOf(constant)))) {
    constant = plain;
  }
  Id& table = TableOf(constant);
  if (table == 0) table = Private(module.TypeOf(constant), name, constant);
  used_tables_.insert(table);
  return table;
}

Id Declarations::AdoptTable(Id variable) {
  Id& table = TableOf(In(editor_.module().Def(variable), 1));
  if (table == 0) table = variable;
  if (table != variable) used_tables_.insert(table);
  return table;
}

Id Declarations::Debug(Id set, uint32_t number, const Operands& operands,
                       bool is_distinct) {
  Operands all{IdOperand(set),
               {SPV_OPERAND_TYPE_EXTENSION_INSTRUCTION_NUMBER, {number}}};
  all.insert(all.end(), operands.begin(), operands.end());
  return is_distinct ? Add(Op::OpExtInst, Void(), all)
                     : Declare(Op::OpExtInst, Void(), all);
}

}  // namespace spvdirect
