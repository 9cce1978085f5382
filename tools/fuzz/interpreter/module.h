// A module, decoded and specialized for the interpreter.

#ifndef SPIRV_DIRECT_TOOLS_FUZZ_INTERPRETER_MODULE_H_
#define SPIRV_DIRECT_TOOLS_FUZZ_INTERPRETER_MODULE_H_

#include <cstdint>
#include <map>
#include <vector>

#include "tools/vulkan/instructions.h"
#include "tools/vulkan/job.h"

namespace spvdirect::fuzz {

// One scalar. Values are flat runs of cells.
struct Cell {
  uint64_t bits = 0;
  bool defined = false;
};

// Of an id or of a struct's member. Offsets and strides are in words.
struct Decorations {
  uint32_t set = 0;
  uint32_t binding = 0;
  uint32_t offset = 0;
  uint32_t stride = 0;  // Of an array or a matrix.
  bool row_major = false;
  bool is_volatile = false;  // Or Coherent.
  bool non_uniform = false;
  spv::BuiltIn built_in = spv::BuiltIn::Max;
};

struct Definition {
  spv::Op opcode = spv::Op::OpNop;
  uint32_t type = 0;
  uint32_t position = 0;    // Of its instruction.
  uint32_t first_cell = 0;  // Of its value among an invocation's registers.
  Decorations decorations;

  // For types. A pointer's one part is its pointee.
  std::vector<uint32_t> parts;
  std::vector<Decorations> members;
  uint32_t length = 0;
  uint32_t cells = 0;
  uint32_t width = 32;  // Of a scalar, or of a vector's components.

  uint32_t Part(uint64_t i) const {
    return parts[opcode == spv::Op::OpTypeStruct ? i : 0];
  }
};

class Module {
 public:
  // The module must be valid, though its pointers may be illegal.
  Module(const vulkan::Words& words,
         const std::map<uint32_t, uint32_t>& spec_constants);

  const std::vector<vulkan::Instruction>& code() const { return code_; }
  const Definition& operator[](uint32_t id) const { return definitions_[id]; }
  const Definition& TypeOf(uint32_t id) const {
    return definitions_[definitions_[id].type];
  }
  // What an invocation's registers start as: all undefined but the constants.
  const std::vector<Cell>& registers() const { return registers_; }
  const std::vector<uint32_t>& globals() const { return globals_; }
  uint32_t entry_point() const { return entry_point_; }
  uint32_t invocations() const { return invocations_; }

  // Where part `i` starts within a value of `type`.
  uint32_t CellOffset(const Definition& type, uint32_t i) const;

  // Whether the indices of every extract and insert are in bounds, as SPIR-V
  // demands even of those that do not run.
  bool LiteralIndicesAreInBounds() const;

  // False if an integer division or remainder has a divisor of 0, or overflows.
  // SPIR-V makes that undefined behaviour, even if the result is not used.
  bool DivisionIsDefined(const vulkan::Instruction& division,
                         const std::vector<Cell>& registers) const;

  // Whether `instruction` is a line, or debug information.
  bool IsDebug(const vulkan::Instruction& instruction) const;

  // Runs an instruction that depends on its operands alone. Returns false if it
  // is not one of those.
  bool Compute(const vulkan::Instruction& instruction,
               std::vector<Cell>& registers) const;

 private:
  void Decorate(const vulkan::Instruction& instruction);
  void DefineType(const vulkan::Instruction& instruction);
  void DefineConstant(vulkan::Instruction instruction);
  bool ComputeComposite(const vulkan::Instruction& instruction,
                        std::vector<Cell>& registers) const;
  Cell Reduce(const vulkan::Instruction& instruction,
              const std::vector<Cell>& registers) const;

  std::vector<vulkan::Instruction> code_;
  std::vector<Definition> definitions_;
  std::vector<Cell> registers_;
  std::vector<uint32_t> globals_;
  std::map<uint32_t, uint32_t> spec_constants_;  // By SpecId.
  std::map<uint32_t, uint32_t> specialized_;     // By id.
  uint32_t entry_point_ = 0;
  uint32_t invocations_ = 1;
};

uint64_t Truncate(uint64_t bits, uint32_t width);
int64_t SignExtend(uint64_t bits, uint32_t width);

}  // namespace spvdirect::fuzz

#endif  // SPIRV_DIRECT_TOOLS_FUZZ_INTERPRETER_MODULE_H_
