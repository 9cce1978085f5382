// The base classes of our passes.

#ifndef SPIRV_DIRECT_PASSES_UTILS_EDITING_PASS_H_
#define SPIRV_DIRECT_PASSES_UTILS_EDITING_PASS_H_

#include <functional>
#include <utility>

#include "passes/utils/workspace.h"
#include "source/opt/pass.h"

namespace spvdirect {

// Whether the rules of logical pointers in shaders apply.
bool IsLogicalShader(IRContext& context);

// Rejects malformed input, provides an editor, and reports its error.
class EditingPass : public spvtools::opt::Pass {
 protected:
  // Returns whether it changed the module.
  virtual bool Edit(Editor& editor) = 0;

 private:
  Status Process() final;
};

// A pass that needs the analyses of memory. Kernels pass through unchanged.
class ShaderPass : public EditingPass {
 protected:
  explicit ShaderPass(bool assume_no_alias = false)
      : assume_no_alias_(assume_no_alias) {}

  // Returns whether it changed the module.
  virtual bool Transform(Workspace& workspace) = 0;

 private:
  bool Edit(Editor& editor) final;

  bool assume_no_alias_;
};

// A ShaderPass made of a function.
class CallbackShaderPass : public ShaderPass {
 public:
  using Body = std::function<bool(Workspace&)>;

  CallbackShaderPass(const char* name, Body body, bool assume_no_alias = false)
      : ShaderPass(assume_no_alias), name_(name), body_(std::move(body)) {}

  const char* name() const override { return name_; }

 private:
  bool Transform(Workspace& workspace) override { return body_(workspace); }

  const char* name_;
  Body body_;
};

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_UTILS_EDITING_PASS_H_
