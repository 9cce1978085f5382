// Names places and instructions as the shader's source would, and finds their
// lines.

#ifndef SPIRV_DIRECT_PASSES_REMARKS_SOURCE_TERMS_H_
#define SPIRV_DIRECT_PASSES_REMARKS_SOURCE_TERMS_H_

#include <string>
#include <unordered_map>

#include "passes/remarks/provenance.h"

namespace spvdirect {

// What follows the root's name: ".rows[i].cells[...]".
std::string PartName(const ModuleIndex& module, const AccessPath& path);

class SourceTerms {
 public:
  SourceTerms(const ModuleIndex& module, const Provenance& provenance);

  SourceLocation Locate(const Instruction* inst) const;
  // Empty where the module has no name for it.
  std::string Name(const AccessPath& path) const;
  // The name in backquotes, or else the kind of memory: "a buffer".
  std::string Quoted(const AccessPath& path) const;
  // "a write to `dst[i]`", "the call of `sort`", "a barrier".
  std::string Describe(const Instruction& inst) const;
  // For the compiler's temporary, such as glslang's `param`, this names what
  // the author wrote: the variable that it copies, or the parameter it is for.
  Subject SubjectOf(Id id, const Function& function,
                    const Instruction* at) const;

 private:
  SourceLocation ReadLine(const Instruction& line) const;
  std::string RootName(Id root) const;
  std::string ValueName(Id value) const;

  const ModuleIndex& module_;
  const Provenance& provenance_;
  // The OpLine or DebugLine that is in force at each instruction.
  std::unordered_map<const Instruction*, const Instruction*> line_of_;
};

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_REMARKS_SOURCE_TERMS_H_
