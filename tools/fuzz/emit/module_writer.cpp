#include "tools/fuzz/emit/module_writer.h"

#include <algorithm>

namespace spvdirect::fuzz {
namespace {

using spv::Decoration;
using spv::Op;

constexpr uint32_t kWordBytes = 4;

Words WithString(Words words, const std::string& text) {
  AppendString(words, text);
  return words;
}

bool IsZero(const Expr& constant) {
  return constant.value == 0 && std::all_of(constant.operands.begin(),
                                            constant.operands.end(), IsZero);
}

}  // namespace

Words LiteralWords(uint32_t width, bool is_signed, uint64_t bits) {
  if (width == 64) return {Word(bits), Word(bits >> 32)};
  const bool is_negative = is_signed && bits >> (width - 1) != 0;
  return {Word(is_negative ? bits | ~uint64_t{0} << width : bits)};
}

ModuleWriter::ModuleWriter(const Program& program) : program_(program) {
  Require(spv::Capability::Shader);
  if (program.has_variable_pointers) Require(spv::Capability::VariablePointers);
}

uint32_t ModuleWriter::String(const std::string& text) {
  uint32_t& id = strings_[text];
  if (id == 0) id = NewId();
  return id;
}

uint32_t ModuleWriter::Import(const std::string& instruction_set) {
  uint32_t& id = imports_[instruction_set];
  if (id == 0) id = NewId();
  return id;
}

void ModuleWriter::Name(uint32_t id, const std::string& name) {
  Append(names_, {Op::OpName, 0, 0, WithString({id}, name)});
}

void ModuleWriter::Decorate(uint32_t id, Decoration decoration,
                            Words operands) {
  operands.insert(operands.begin(), {id, Word(decoration)});
  Append(decorations_, {Op::OpDecorate, 0, 0, operands});
}

void ModuleWriter::DecorateMember(uint32_t id, uint32_t member,
                                  Decoration decoration, Words operands) {
  operands.insert(operands.begin(), {id, member, Word(decoration)});
  Append(decorations_, {Op::OpMemberDecorate, 0, 0, operands});
}

uint32_t ModuleWriter::Unique(Op opcode, uint32_t type, const Words& operands) {
  Words key = {Word(opcode), type};
  Append(key, operands);
  uint32_t& id = unique_[key];
  if (id == 0) {
    id = NewId();
    Append(declarations_, {opcode, type, id, operands});
  }
  return id;
}

uint32_t ModuleWriter::IntType(uint32_t width, bool is_signed) {
  if (width == 8) Require(spv::Capability::Int8);
  if (width == 16) Require(spv::Capability::Int16);
  if (width == 64) Require(spv::Capability::Int64);
  return Unique(Op::OpTypeInt, 0, {width, is_signed ? 1U : 0U});
}

uint32_t ModuleWriter::TypeId(Form form) {
  const Type* type = form.type;
  if (type == nullptr) return Unique(Op::OpTypeVoid, 0, {});
  switch (type->kind) {
    case Type::Kind::kUint:
    case Type::Kind::kInt:
      return IntType(type->width, type->IsSigned());
    case Type::Kind::kBool:
      return form.layout == Layout::kPacked ? BoolType() : UintType();
    case Type::Kind::kFloat:
      if (type->width == 16) Require(spv::Capability::Float16);
      return Unique(Op::OpTypeFloat, 0, {type->width});
    case Type::Kind::kVector:
      return Unique(Op::OpTypeVector, 0, {TypeId(form.Part(0)), type->length});
    case Type::Kind::kMatrix:
      return Unique(Op::OpTypeMatrix, 0, {TypeId(form.Part(0)), type->length});
    default:
      uint32_t& id = aggregates_[{type, form.layout}];
      if (id == 0) {
        id = type->IsArray() ? NewArrayType(form) : NewStructType(form);
      }
      return id;
  }
}

uint32_t ModuleWriter::NewArrayType(Form form) {
  const Type* type = form.type;
  vulkan::Instruction array{
      Op::OpTypeArray, 0, NewId(), {TypeId(form.Part(0))}};
  if (type->form == Type::Form::kRuntime) {
    array.opcode = Op::OpTypeRuntimeArray;
  } else {
    array.operands.push_back(type->form == Type::Form::kSpecialized
                                 ? SpecConstant()
                                 : Uint(type->length));
  }
  Append(declarations_, array);
  if (form.layout != Layout::kPacked &&
      type->form != Type::Form::kDescriptors) {
    Decorate(array.result, Decoration::ArrayStride,
             {ArrayStride(type, form.layout) * kWordBytes});
  }
  return array.result;
}

uint32_t ModuleWriter::NewStructType(Form form) {
  const uint32_t id = NewId();
  Words members;
  for (uint32_t i = 0; i < form.type->length; ++i) {
    members.push_back(TypeId(form.Part(i)));
    if (form.layout == Layout::kPacked) continue;
    DecorateMember(id, i, Decoration::Offset,
                   {MemberOffset(form.type, i, form.layout) * kWordBytes});
    const Type* inner = form.type->Part(i);
    while (inner->IsArray()) inner = inner->Part(0);
    if (inner->kind != Type::Kind::kMatrix) continue;
    DecorateMember(
        id, i,
        IsRowMajor(form.layout) ? Decoration::RowMajor : Decoration::ColMajor);
    DecorateMember(id, i, Decoration::MatrixStride,
                   {MatrixStride(inner, form.layout) * kWordBytes});
  }
  Append(declarations_, {Op::OpTypeStruct, 0, id, members});
  return id;
}

uint32_t ModuleWriter::PointerType(spv::StorageClass storage,
                                   uint32_t pointee) {
  return Unique(Op::OpTypePointer, 0, {Word(storage), pointee});
}

spv::StorageClass ModuleWriter::ClassOf(Storage storage) const {
  switch (storage) {
    case Storage::kFunction:
      return spv::StorageClass::Function;
    case Storage::kPrivate:
      return spv::StorageClass::Private;
    case Storage::kWorkgroup:
      return spv::StorageClass::Workgroup;
    case Storage::kPushConstant:
      return spv::StorageClass::PushConstant;
    case Storage::kAddressed:
      return spv::StorageClass::PhysicalStorageBuffer;
    default:
      return storage == Storage::kUniform || program_.has_buffer_blocks
                 ? spv::StorageClass::Uniform
                 : spv::StorageClass::StorageBuffer;
  }
}

uint32_t ModuleWriter::Uint(uint32_t value) { return Int(32, false, value); }

uint32_t ModuleWriter::Int(uint32_t width, bool is_signed, uint64_t bits) {
  return Unique(Op::OpConstant, IntType(width, is_signed),
                LiteralWords(width, is_signed, bits));
}

uint32_t ModuleWriter::Constant(const Expr& constant, Layout layout) {
  const uint32_t type = TypeId({constant.type, layout});
  if (constant.type->IsScalar()) {
    if (constant.value == 0 && Style(constant.style).OneIn(6)) {
      return Unique(Op::OpConstantNull, type, {});
    }
    if (constant.type->kind == Type::Kind::kBool && layout == Layout::kPacked) {
      return Unique(
          constant.value != 0 ? Op::OpConstantTrue : Op::OpConstantFalse, type,
          {});
    }
    return Unique(Op::OpConstant, type,
                  LiteralWords(constant.type->width, constant.type->IsSigned(),
                               constant.value));
  }
  if (IsZero(constant)) return Unique(Op::OpConstantNull, type, {});
  Words parts;
  for (const Expr& part : constant.operands) {
    parts.push_back(Constant(part, layout));
  }
  return Unique(Op::OpConstantComposite, type, parts);
}

uint32_t ModuleWriter::SpecConstant() {
  if (spec_constant_ == 0) {
    spec_constant_ =
        Unique(Op::OpSpecConstant, UintType(), {program_.spec_default});
    Decorate(spec_constant_, Decoration::SpecId, {0});
  }
  return spec_constant_;
}

uint32_t ModuleWriter::InvocationVariable() {
  if (invocation_ == 0) {
    invocation_ = AddGlobal(spv::StorageClass::Input, UintType(), 0);
    Decorate(invocation_, Decoration::BuiltIn,
             {Word(spv::BuiltIn::LocalInvocationIndex)});
  }
  return invocation_;
}

uint32_t ModuleWriter::AddGlobal(spv::StorageClass storage, uint32_t type,
                                 uint32_t initializer) {
  vulkan::Instruction variable{
      Op::OpVariable, PointerType(storage, type), NewId(), {Word(storage)}};
  if (initializer != 0) variable.operands.push_back(initializer);
  Append(declarations_, variable);
  if (program_.minor_version >= 4 || storage == spv::StorageClass::Input) {
    interface_.push_back(variable.result);
  }
  return variable.result;
}

uint32_t ModuleWriter::Global(const Variable& variable) {
  const uint32_t type = TypeId({variable.type, variable.layout});
  if (variable.storage == Storage::kAddressed) {
    Require(spv::Capability::PhysicalStorageBufferAddresses);
    Decorate(type, Decoration::Block);
    return 0;
  }
  const uint32_t id = AddGlobal(
      ClassOf(variable.storage), type,
      variable.initializer ? Constant(*variable.initializer, variable.layout)
                           : 0);
  const bool is_buffer = variable.storage == Storage::kBuffer;
  if (variable.BlockType()->form == Type::Form::kBlock) {
    Decorate(TypeId({variable.BlockType(), variable.layout}),
             is_buffer && program_.has_buffer_blocks ? Decoration::BufferBlock
                                                     : Decoration::Block);
  }
  if (variable.IsBound()) {
    Decorate(id, Decoration::DescriptorSet, {0});
    Decorate(id, Decoration::Binding, {variable.binding});
  }
  if (is_buffer) Qualify(id, variable);
  return id;
}

// Qualifiers sit on the variable or on each member.
void ModuleWriter::Qualify(uint32_t id, const Variable& buffer) {
  Style style = buffer.style;
  const auto qualify = [&](Decoration decoration) {
    if (!style.OneIn(2)) return Decorate(id, decoration);
    const uint32_t block = TypeId({buffer.BlockType(), buffer.layout});
    for (uint32_t i = 0; i < buffer.BlockType()->length; ++i) {
      DecorateMember(block, i, decoration);
    }
  };
  if (!buffer.writable) qualify(Decoration::NonWritable);
  switch (buffer.qualifier) {
    case Variable::Qualifier::kRestrict:
      return qualify(Decoration::Restrict);
    case Variable::Qualifier::kCoherent:
      return qualify(Decoration::Coherent);
    case Variable::Qualifier::kVolatile:
      return qualify(Decoration::Volatile);
    case Variable::Qualifier::kNone:
      if (style.OneIn(4)) Decorate(id, Decoration::Aliased);
  }
}

Words ModuleWriter::Preamble(uint32_t entry_point) const {
  const uint32_t minor = program_.minor_version;
  Words words = {spv::MagicNumber, 0x10000 | minor << 8, 0, bound_, 0};
  for (const spv::Capability capability : capabilities_) {
    Append(words, {Op::OpCapability, 0, 0, {Word(capability)}});
  }
  const auto extend = [&](bool needed, const char* name) {
    if (needed) Append(words, {Op::OpExtension, 0, 0, WithString({}, name)});
  };
  extend(minor < 3 && !program_.has_buffer_blocks,
         "SPV_KHR_storage_buffer_storage_class");
  extend(minor < 3 && program_.has_variable_pointers,
         "SPV_KHR_variable_pointers");
  extend(
      minor < 5 && capabilities_.count(spv::Capability::ShaderNonUniform) != 0,
      "SPV_EXT_descriptor_indexing");
  extend(minor < 6 && program_.has_debug_information,
         "SPV_KHR_non_semantic_info");
  for (const auto& [name, id] : imports_) {
    Append(words, {Op::OpExtInstImport, 0, id, WithString({}, name)});
  }
  const auto addressing =
      capabilities_.count(spv::Capability::PhysicalStorageBufferAddresses) != 0
          ? spv::AddressingModel::PhysicalStorageBuffer64
          : spv::AddressingModel::Logical;
  Append(words, {Op::OpMemoryModel,
                 0,
                 0,
                 {Word(addressing), Word(spv::MemoryModel::GLSL450)}});
  Words entry =
      WithString({Word(spv::ExecutionModel::GLCompute), entry_point}, "main");
  Append(entry, interface_);
  Append(words, {Op::OpEntryPoint, 0, 0, entry});
  Append(words, {Op::OpExecutionMode,
                 0,
                 0,
                 {entry_point, Word(spv::ExecutionMode::LocalSize),
                  program_.invocations, 1, 1}});
  for (const auto& [text, id] : strings_) {
    Append(words, {Op::OpString, 0, id, WithString({}, text)});
  }
  return words;
}

Words ModuleWriter::Finish(uint32_t entry_point) {
  Words module = Preamble(entry_point);
  for (const Words* section :
       {&names_, &decorations_, &declarations_, &functions_}) {
    Append(module, *section);
  }
  return module;
}

}  // namespace spvdirect::fuzz
