// Writes the instructions of one function, and moves values between layouts.

#ifndef SPIRV_DIRECT_TOOLS_FUZZ_EMIT_FUNCTION_WRITER_H_
#define SPIRV_DIRECT_TOOLS_FUZZ_EMIT_FUNCTION_WRITER_H_

#include <functional>
#include <map>
#include <utility>
#include <vector>

#include "tools/fuzz/emit/module_writer.h"

namespace spvdirect::fuzz {

struct Value {
  uint32_t id = 0;
  Form form;
};

struct Pointer {
  uint32_t id = 0;
  Form form;
  spv::StorageClass storage = spv::StorageClass::Function;
  bool non_uniform = false;
};

// The ids of the functions that convert arrays, by the ids of the two types.
using Converters = std::map<std::pair<uint32_t, uint32_t>, uint32_t>;

class FunctionWriter {
 public:
  struct LoopLabels {
    uint32_t merge = 0;
    uint32_t next = 0;  // The continue target.
  };

  // Where a loop tests its condition.
  enum class LoopTest {
    kOwnBlock,     // As glslang does.
    kInHeader,     // As after merging blocks. The condition must not branch.
    kBreakInBody,  // As Tint does. The condition then says when to leave.
    kAtEnd,
  };

  // The parts of a loop. They get the counter's phi, if it has a `start`.
  struct Loop {
    LoopTest test = LoopTest::kOwnBlock;
    uint32_t start = 0;
    uint32_t counter_type = 0;
    std::function<uint32_t(uint32_t)> condition;
    std::function<void(uint32_t, LoopLabels)> body;
    std::function<uint32_t(uint32_t)> next;
  };

  struct Case {
    std::vector<Words> literals;  // None for the default.
    // Gets the merge block. It falls through if it leaves its block open.
    std::function<void(uint32_t)> body;
  };

  FunctionWriter(const Program& program, ModuleWriter& module,
                 Converters& converters);

  uint32_t Parameter(uint32_t type);
  uint32_t Local(uint32_t type, uint32_t initializer = 0);
  Pointer Local(Form form) { return {Local(module_.TypeId(form)), form}; }
  uint32_t id() const { return id_; }
  // Adds the function to the module, and returns its id.
  uint32_t Finish(uint32_t result_type);

  uint32_t Emit(spv::Op opcode, uint32_t type, const Words& operands);
  void Do(spv::Op opcode, const Words& operands);
  // Ends the block, if it is still open.
  void Exit(spv::Op opcode, const Words& operands);
  bool is_open() const { return is_open_; }
  // Starts a block, to which the current one branches if it is still open.
  void Label(uint32_t id);
  // The operands of the DebugScope for the code from here on. Each block
  // repeats it.
  void SetDebugScope(Words operands);

  // If `type` is not 0, returns the phi of what the branches return.
  uint32_t Branch(uint32_t condition, uint32_t type,
                  const std::function<uint32_t()>& if_true,
                  const std::function<uint32_t()>& if_false);
  void Repeat(const Loop& loop);
  void Switch(uint32_t selector, const std::vector<Case>& cases);

  uint32_t PointerType(const Pointer& pointer);
  Pointer Chain(Pointer base, Form form, const Words& indices,
                spv::Op opcode = spv::Op::OpAccessChain);
  Value Load(const Pointer& pointer);
  void Store(const Pointer& pointer, const Value& value, Style style);
  Value Extract(const Value& composite, uint32_t part);
  // Puts a value into a new local, so that it can be indexed.
  Pointer Spill(Value value, Style style);
  Value Convert(const Value& value, Layout layout, Style style);

 private:
  void Write(const vulkan::Instruction& instruction);
  uint32_t Converter(Form from, Form to, Style style);

  const Program& program_;
  ModuleWriter& module_;
  Converters& converters_;
  Words parameter_types_;
  Words parameters_;
  Words locals_;
  Words code_;
  Words debug_scope_;
  bool needs_debug_scope_ = false;
  uint32_t id_;
  uint32_t entry_;
  uint32_t block_;
  bool is_open_ = true;
};

}  // namespace spvdirect::fuzz

#endif  // SPIRV_DIRECT_TOOLS_FUZZ_EMIT_FUNCTION_WRITER_H_
