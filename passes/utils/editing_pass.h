// The base of the passes that rewrite pointers and copies.

#ifndef SPIRV_DIRECT_PASSES_UTILS_EDITING_PASS_H_
#define SPIRV_DIRECT_PASSES_UTILS_EDITING_PASS_H_

#include <functional>
#include <utility>

#include "passes/utils/workspace.h"
#include "source/opt/pass.h"

namespace spvdirect {

// Whether the rules of logical pointers in shaders apply. Kernels pass through.
bool IsLogicalShader(IRContext& context);

class EditingPass : public spvtools::opt::Pass {
 protected:
  explicit EditingPass(bool assume_no_alias = false)
      : assume_no_alias_(assume_no_alias) {}

  // Returns whether it changed the module.
  virtual bool Edit(Workspace& workspace) = 0;

 private:
  Status Process() final;

  bool assume_no_alias_;
};

// An EditingPass made of a function.
class CallbackEditingPass : public EditingPass {
 public:
  using Body = std::function<bool(Workspace&)>;

  CallbackEditingPass(const char* name, Body body)
      : name_(name), body_(std::move(body)) {}
  const char* name() const override { return name_; }

 private:
  bool Edit(Workspace& workspace) override { return body_(workspace); }

  const char* name_;
  Body body_;
};

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_UTILS_EDITING_PASS_H_
