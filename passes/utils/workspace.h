// What the steps of one pass share.

#ifndef SPIRV_DIRECT_PASSES_UTILS_WORKSPACE_H_
#define SPIRV_DIRECT_PASSES_UTILS_WORKSPACE_H_

#include <string>

#include "passes/analysis/module_facts.h"
#include "passes/ir/cloner.h"
#include "passes/ir/editor.h"
#include "passes/utils/dead_code.h"
#include "passes/utils/redirect.h"

namespace spvdirect {

struct Workspace {
  Workspace(Editor& module_editor, bool assume_no_alias)
      : editor(module_editor),
        facts(editor.module(), assume_no_alias),
        cloner(editor) {}

  const ModuleIndex& module() const { return editor.module(); }
  void RemoveDeadCode() {
    deleted_global |= spvdirect::RemoveDeadCode(editor, facts);
  }
  bool Flatten(Function& function) { return FlattenPointers(editor, function); }
  void Fail(const std::string& message) { editor.Fail(message); }
  bool failed() const { return !editor.error().empty(); }

  Editor& editor;
  ModuleFacts facts;
  Cloner cloner;
  // Set when a Private variable was deleted, with its stores in all functions.
  bool deleted_global = false;
};

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_UTILS_WORKSPACE_H_
