// A fixture that assembles a small shader, and analyzes its entry point.

#ifndef SPIRV_DIRECT_TEST_UNIT_MODULE_FIXTURE_H_
#define SPIRV_DIRECT_TEST_UNIT_MODULE_FIXTURE_H_

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "gtest/gtest.h"
#include "passes/analysis/function_analysis.h"
#include "passes/ir/editor.h"

namespace spvdirect::test {

// Assembly to add to the shader in module_fixture.cpp, which declares the
// types, constants and variables that most tests need.
struct Shader {
  // Continues the block %entry of %main. An OpReturn follows it.
  std::string body;
  std::string decorations;
  std::string globals;
  std::string functions;
  bool assume_no_alias = false;
};

// A selection, with the blocks %NAME_then, %NAME_else and %NAME_merge.
std::string If(const std::string& name, const std::string& condition,
               const std::string& then_code, const std::string& else_code = "");

// A loop whose counter is the phi %NAME, with the blocks %NAME_pre,
// %NAME_header, %NAME_body, %NAME_latch and %NAME_merge. In the operands, `@`
// stands for the counter.
std::string For(const std::string& name, const std::string& body,
                const std::string& first = "%u0",
                const std::string& test = "OpULessThan %bool @ %u4",
                const std::string& step = "OpIAdd %uint @ %u1");

class ModuleTest : public testing::Test {
 protected:
  // Each replaces the module. Build validates it, and analyzes %main.
  void Build(const Shader& shader);
  void Build(const std::string& body) { Build(Shader{body}); }
  void Assemble(const Shader& shader);

  // Names are those of the assembly, without the %.
  Id IdOf(const std::string& name) const { return ids_.at(name); }
  Instruction* Def(const std::string& name) const {
    return module().Def(IdOf(name));
  }
  Point PointOf(const std::string& name) const {
    return flow().PointOf(Def(name));
  }
  const Block* BlockOf(const std::string& label) const {
    return flow().BlockOf(IdOf(label));
  }
  Place PlaceIn(const std::string& root, const Pattern& pattern = {}) const {
    return {IdOf(root), pattern};
  }
  // The first store through the pointer with that name.
  const Access* StoreTo(const std::string& pointer) const;

  IRContext& context() { return *context_; }
  Editor& editor() { return *editor_; }
  const ModuleIndex& module() const { return editor_->module(); }
  Function& main() const { return *module().FunctionOf(IdOf("main")); }
  ModuleFacts& facts() { return *facts_; }
  FunctionAnalysis& analysis() { return *analysis_; }
  const ControlFlow& flow() const { return analysis_->flow; }

 private:
  std::string NumberIds(const std::string& text);

  std::map<std::string, Id> ids_;
  std::unique_ptr<IRContext> context_;
  std::optional<Editor> editor_;
  std::optional<ModuleFacts> facts_;
  std::optional<FunctionAnalysis> analysis_;
};

}  // namespace spvdirect::test

#endif  // SPIRV_DIRECT_TEST_UNIT_MODULE_FIXTURE_H_
