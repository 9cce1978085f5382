// Declares types, constants and globals, and puts a module's sections together.

#ifndef SPIRV_DIRECT_TOOLS_FUZZ_EMIT_MODULE_WRITER_H_
#define SPIRV_DIRECT_TOOLS_FUZZ_EMIT_MODULE_WRITER_H_

#include <map>
#include <set>
#include <string>
#include <utility>

#include "tools/fuzz/emit/words.h"
#include "tools/fuzz/generator/program.h"

namespace spvdirect::fuzz {

using vulkan::Words;

// A type as SPIR-V sees it. Layouts make different types of arrays and structs,
// and a uint of a bool.
struct Form {
  const Type* type = nullptr;
  Layout layout = Layout::kPacked;

  Form Part(uint32_t i) const { return {type->Part(i), layout}; }
};

// The words of an integer literal. A narrow signed one is sign-extended.
Words LiteralWords(uint32_t width, bool is_signed, uint64_t bits);

class ModuleWriter {
 public:
  explicit ModuleWriter(const Program& program);

  uint32_t NewId() { return bound_++; }
  void Require(spv::Capability capability) { capabilities_.insert(capability); }
  void Name(uint32_t id, const std::string& name);
  void Decorate(uint32_t id, spv::Decoration decoration, Words operands = {});
  void DecorateMember(uint32_t id, uint32_t member, spv::Decoration decoration,
                      Words operands = {});

  uint32_t String(const std::string& text);
  uint32_t Import(const std::string& instruction_set);

  // Declares a type, a constant or a debug instruction, unless the same one has
  // been.
  uint32_t Unique(spv::Op opcode, uint32_t type, const Words& operands);
  uint32_t TypeId(Form form);
  uint32_t IntType(uint32_t width, bool is_signed);
  uint32_t VoidType() { return TypeId({}); }
  uint32_t UintType() { return IntType(32, false); }
  uint32_t BoolType() { return Unique(spv::Op::OpTypeBool, 0, {}); }
  uint32_t PointerType(spv::StorageClass storage, uint32_t pointee);
  spv::StorageClass ClassOf(Storage storage) const;

  uint32_t Uint(uint32_t value);
  uint32_t Int(uint32_t width, bool is_signed, uint64_t bits);
  uint32_t Constant(const Expr& constant, Layout layout);
  uint32_t SpecConstant();
  uint32_t InvocationVariable();
  // Returns 0 for the addressed buffer, which has no variable.
  uint32_t Global(const Variable& variable);
  uint32_t FileName() { return String("generated"); }

  void AddFunction(const Words& function) { Append(functions_, function); }
  Words Finish(uint32_t entry_point);

 private:
  uint32_t NewArrayType(Form form);
  uint32_t NewStructType(Form form);
  uint32_t AddGlobal(spv::StorageClass storage, uint32_t type,
                     uint32_t initializer);
  void Qualify(uint32_t id, const Variable& buffer);
  Words Preamble(uint32_t entry_point) const;

  const Program& program_;
  uint32_t bound_ = 1;
  uint32_t spec_constant_ = 0;
  uint32_t invocation_ = 0;
  std::set<spv::Capability> capabilities_;
  std::map<Words, uint32_t> unique_;
  std::map<std::pair<const Type*, Layout>, uint32_t> aggregates_;
  std::map<std::string, uint32_t> strings_;
  std::map<std::string, uint32_t> imports_;
  Words interface_;
  Words names_;
  Words decorations_;
  Words declarations_;
  Words functions_;
};

}  // namespace spvdirect::fuzz

#endif  // SPIRV_DIRECT_TOOLS_FUZZ_EMIT_MODULE_WRITER_H_
