#include "tools/fuzz/emit/debug_writer.h"

#include <algorithm>

#include "tools/fuzz/emit/glsl_spelling.h"

namespace spvdirect::fuzz {
namespace {

constexpr uint32_t kDwarfVersion = 4;
constexpr uint32_t kWordBits = 32;
constexpr uint32_t kPublic = NonSemanticShaderDebugInfo100FlagIsPublic;

uint32_t EncodingOf(const Type* scalar) {
  if (scalar->IsBool()) return NonSemanticShaderDebugInfo100Boolean;
  if (scalar->IsFloat()) return NonSemanticShaderDebugInfo100Float;
  return scalar->IsSigned() ? NonSemanticShaderDebugInfo100Signed
                            : NonSemanticShaderDebugInfo100Unsigned;
}

}  // namespace

DebugWriter::DebugWriter(const Program& program, const Names& names,
                         ModuleWriter& module)
    : program_(program), names_(names), module_(module) {
  source_ =
      InModule(NonSemanticShaderDebugInfo100DebugSource, {module.FileName()});
  unit_ = InModule(NonSemanticShaderDebugInfo100DebugCompilationUnit,
                   {module.Uint(1), module.Uint(kDwarfVersion), source_,
                    module.Uint(Word(spv::SourceLanguage::GLSL))});
}

Words DebugWriter::WithOpcode(Opcode opcode, const Words& operands) {
  Words words = {module_.Import("NonSemantic.Shader.DebugInfo.100"),
                 Word(opcode)};
  Append(words, operands);
  return words;
}

uint32_t DebugWriter::InModule(Opcode opcode, const Words& operands) {
  const uint32_t type = module_.VoidType();
  return module_.Unique(spv::Op::OpExtInst, type, WithOpcode(opcode, operands));
}

void DebugWriter::InFunction(Opcode opcode, const Words& operands) {
  const uint32_t type = module_.VoidType();
  code_->Emit(spv::Op::OpExtInst, type, WithOpcode(opcode, operands));
}

Words DebugWriter::AtLine(Words before, const Words& after) {
  Append(before, Words{source_, module_.Uint(line_), module_.Uint(1)});
  Append(before, after);
  return before;
}

uint32_t DebugWriter::TypeOf(const Type* type) {
  if (type == nullptr) return module_.VoidType();
  uint32_t& id = types_[type];
  if (id == 0) id = NewType(type);
  return id;
}

uint32_t DebugWriter::NewType(const Type* type) {
  if (type->IsScalar()) {
    return InModule(
        NonSemanticShaderDebugInfo100DebugTypeBasic,
        {module_.String(NumberTypeName(type)), module_.Uint(type->width),
         module_.Uint(EncodingOf(type)), module_.Uint(0)});
  }
  if (type->IsStruct()) return NewStruct(type);
  // A length of 0 stands for one that is not known yet.
  const bool is_fixed = type->form != Type::Form::kRuntime &&
                        type->form != Type::Form::kSpecialized;
  Words operands = {TypeOf(type->Part(0)),
                    module_.Uint(is_fixed ? type->length : 0)};
  if (type->kind == Type::Kind::kMatrix) {
    const uint32_t is_column_major =
        module_.Unique(spv::Op::OpConstantTrue, module_.BoolType(), {});
    operands.push_back(is_column_major);
    return InModule(NonSemanticShaderDebugInfo100DebugTypeMatrix, operands);
  }
  return InModule(type->IsArray()
                      ? NonSemanticShaderDebugInfo100DebugTypeArray
                      : NonSemanticShaderDebugInfo100DebugTypeVector,
                  operands);
}

uint32_t DebugWriter::NewStruct(const Type* type) {
  const uint32_t name = module_.String(names_.types[type->number]);
  const uint32_t flags = module_.Uint(kPublic);
  Words rest = {unit_, name, module_.Uint(type->ScalarCount() * kWordBits),
                flags};
  for (uint32_t i = 0; i < type->length; ++i) {
    const Region member = Region{type}.Part(i);
    const Words named = {module_.String(names_.members[type->number][i]),
                         TypeOf(member.type)};
    rest.push_back(InModule(
        NonSemanticShaderDebugInfo100DebugTypeMember,
        AtLine(named,
               {module_.Uint(member.offset * kWordBits),
                module_.Uint(member.type->ScalarCount() * kWordBits), flags})));
  }
  return InModule(
      NonSemanticShaderDebugInfo100DebugTypeComposite,
      AtLine({name, module_.Uint(NonSemanticShaderDebugInfo100Structure)},
             rest));
}

void DebugWriter::DescribeGlobal(uint32_t variable, uint32_t id) {
  const uint32_t name = module_.String(names_.variables[variable]);
  const uint32_t type = TypeOf(program_.variables[variable].type);
  InModule(
      NonSemanticShaderDebugInfo100DebugGlobalVariable,
      AtLine({name, type},
             {unit_, name, id,
              module_.Uint(NonSemanticShaderDebugInfo100FlagIsDefinition)}));
}

void DebugWriter::BeginFunction(size_t number, FunctionWriter& code) {
  function_ = &program_.functions[number];
  code_ = &code;
  const uint32_t flags = module_.Uint(kPublic);
  Words signature = {
      flags, TypeOf(function_->result ? function_->result->type : nullptr)};
  for (const uint32_t parameter : function_->parameters) {
    signature.push_back(TypeOf(program_.variables[parameter].type));
  }
  const uint32_t name = module_.String(names_.functions[number]);
  const uint32_t type =
      InModule(NonSemanticShaderDebugInfo100DebugTypeFunction, signature);
  scopes_ = {InModule(
      NonSemanticShaderDebugInfo100DebugFunction,
      AtLine({name, type}, {unit_, name, flags, module_.Uint(line_)}))};
  EnterScope(scopes_[0]);
  InFunction(NonSemanticShaderDebugInfo100DebugFunctionDefinition,
             {scopes_[0], code.id()});
}

void DebugWriter::EnterScope(uint32_t scope) {
  code_->SetDebugScope(
      WithOpcode(NonSemanticShaderDebugInfo100DebugScope, {scope}));
}

void DebugWriter::OpenScope() {
  scopes_.push_back(InModule(NonSemanticShaderDebugInfo100DebugLexicalBlock,
                             AtLine({}, {scopes_.back()})));
  EnterScope(scopes_.back());
}

void DebugWriter::CloseScope() {
  scopes_.pop_back();
  EnterScope(scopes_.back());
}

void DebugWriter::Line(uint32_t line) {
  line_ = line;
  // A module has one kind of line instruction.
  if (program_.has_line_information) return;
  const uint32_t number = module_.Uint(line);
  const uint32_t column = module_.Uint(1);
  InFunction(NonSemanticShaderDebugInfo100DebugLine,
             {source_, number, number, column, column});
}

void DebugWriter::Declare(uint32_t variable, uint32_t pointer) {
  Describe(NonSemanticShaderDebugInfo100DebugDeclare, variable, pointer);
}

void DebugWriter::SetValue(uint32_t variable, uint32_t value) {
  Describe(NonSemanticShaderDebugInfo100DebugValue, variable, value);
}

void DebugWriter::Describe(Opcode opcode, uint32_t variable, uint32_t id) {
  uint32_t& local = locals_[variable];
  if (local == 0) {
    const Words named = {module_.String(names_.variables[variable]),
                         TypeOf(program_.variables[variable].type)};
    Words rest = {scopes_.back(),
                  module_.Uint(NonSemanticShaderDebugInfo100FlagIsLocal)};
    const auto& parameters = function_->parameters;
    const auto found =
        std::find(parameters.begin(), parameters.end(), variable);
    if (found != parameters.end()) {
      rest.push_back(module_.Uint(Word(found - parameters.begin() + 1)));
    }
    local = InModule(NonSemanticShaderDebugInfo100DebugLocalVariable,
                     AtLine(named, rest));
  }
  InFunction(
      opcode,
      {local, id, InModule(NonSemanticShaderDebugInfo100DebugExpression, {})});
}

}  // namespace spvdirect::fuzz
