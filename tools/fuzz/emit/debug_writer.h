// Describes a generated program in NonSemantic.Shader.DebugInfo.100: its types,
// functions, scopes, lines and variables.

#ifndef SPIRV_DIRECT_TOOLS_FUZZ_EMIT_DEBUG_WRITER_H_
#define SPIRV_DIRECT_TOOLS_FUZZ_EMIT_DEBUG_WRITER_H_

#include <map>
#include <string>
#include <vector>

#include "spirv/unified1/NonSemanticShaderDebugInfo100.h"
#include "tools/fuzz/emit/function_writer.h"
#include "tools/fuzz/emit/names.h"

namespace spvdirect::fuzz {

class DebugWriter {
 public:
  DebugWriter(const Program& program, const Names& names, ModuleWriter& module);

  void DescribeGlobal(uint32_t variable, uint32_t id);
  // The calls below then write to `code`.
  void BeginFunction(size_t number, FunctionWriter& code);

  void OpenScope();
  void CloseScope();
  void Line(uint32_t line);
  // From here on, the variable lives in `pointer`, or equals `value`.
  void Declare(uint32_t variable, uint32_t pointer);
  void SetValue(uint32_t variable, uint32_t value);

 private:
  using Opcode = NonSemanticShaderDebugInfo100Instructions;

  Words WithOpcode(Opcode opcode, const Words& operands);
  uint32_t InModule(Opcode opcode, const Words& operands);
  void InFunction(Opcode opcode, const Words& operands);
  // `before`, the source, line and column, then `after`.
  Words AtLine(Words before, const Words& after);
  void EnterScope(uint32_t scope);
  uint32_t TypeOf(const Type* type);
  uint32_t NewType(const Type* type);
  uint32_t NewStruct(const Type* type);
  void Describe(Opcode opcode, uint32_t variable, uint32_t id);

  const Program& program_;
  const Names& names_;
  ModuleWriter& module_;
  uint32_t source_ = 0;
  uint32_t unit_ = 0;
  uint32_t line_ = 1;
  std::map<const Type*, uint32_t> types_;
  std::map<uint32_t, uint32_t> locals_;  // By variable.

  // Of the function that is being written.
  const Function* function_ = nullptr;
  FunctionWriter* code_ = nullptr;
  std::vector<uint32_t> scopes_;
};

}  // namespace spvdirect::fuzz

#endif  // SPIRV_DIRECT_TOOLS_FUZZ_EMIT_DEBUG_WRITER_H_
