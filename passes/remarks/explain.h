// Describes places, lines and refusals in source-level terms.

#ifndef SPIRV_DIRECT_PASSES_REMARKS_EXPLAIN_H_
#define SPIRV_DIRECT_PASSES_REMARKS_EXPLAIN_H_

#include <string>
#include <unordered_map>

#include "passes/analysis/module_facts.h"
#include "passes/origins/refusal.h"
#include "spirv-direct/remark.h"

namespace spvdirect {

class Explainer {
 public:
  explicit Explainer(const ModuleFacts& facts);

  SourceLocation Locate(const Instruction* inst) const;
  std::string FunctionName(Id function) const;
  std::string PlaceName(const Place& place) const;
  // Fills in the reason, the blocker and the hint.
  void Explain(const Refusal& refusal, Remark& remark) const;

 private:
  void ExplainWrite(const Refusal& refusal, Remark& remark) const;
  std::string Quoted(Id root) const;
  std::string Disassemble(const Instruction& inst) const;
  SourceLocation ReadLine(const Instruction& line) const;

  const ModuleFacts& facts_;
  const ModuleIndex& module_;
  // The OpLine or DebugLine that is in force at each instruction.
  std::unordered_map<const Instruction*, const Instruction*> line_of_;
};

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_REMARKS_EXPLAIN_H_
