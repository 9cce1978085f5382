// What the steps of one pass share.

#ifndef SPIRV_DIRECT_PASSES_UTILS_WORKSPACE_H_
#define SPIRV_DIRECT_PASSES_UTILS_WORKSPACE_H_

#include <string>

#include "passes/ir/cloner.h"
#include "passes/utils/dead_code.h"
#include "passes/utils/redirect.h"

namespace spvdirect {

struct Workspace {
  Workspace(IRContext* context, bool assume_no_alias)
      : editor(context),
        facts(editor.module(), assume_no_alias),
        cloner(editor) {}

  const ModuleIndex& module() const { return editor.module(); }
  void RemoveDeadCode() { spvdirect::RemoveDeadCode(editor, facts); }
  bool Flatten(Function& function) { return FlattenPointers(editor, function); }
  void Fail(const std::string& message) {
    if (error.empty()) error = message;
  }

  Editor editor;
  ModuleFacts facts;
  Cloner cloner;
  std::string error;
};

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_UTILS_WORKSPACE_H_
