// A pass made of a function, for steps that share state across other passes.

#ifndef SPIRV_DIRECT_PASSES_IR_CALLBACK_PASS_H_
#define SPIRV_DIRECT_PASSES_IR_CALLBACK_PASS_H_

#include <functional>
#include <memory>
#include <string>
#include <utility>

#include "source/opt/pass.h"
#include "spirv-tools/optimizer.hpp"

namespace spvdirect {

class CallbackPass : public spvtools::opt::Pass {
 public:
  using Body = std::function<Status(spvtools::opt::IRContext&)>;

  static spvtools::Optimizer::PassToken Create(const char* name, Body body) {
    return {std::make_unique<CallbackPass>(name, std::move(body))};
  }
  static Status Changed(bool changed) {
    return changed ? Status::SuccessWithChange : Status::SuccessWithoutChange;
  }

  CallbackPass(const char* name, Body body)
      : name_(name), body_(std::move(body)) {}
  const char* name() const override { return name_; }
  Status Process() override { return body_(*context()); }

 private:
  const char* name_;
  Body body_;
};

inline void Say(spvtools::opt::IRContext& context, spv_message_level_t level,
                const std::string& message) {
  if (context.consumer()) context.consumer()(level, "", {}, message.c_str());
}

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_IR_CALLBACK_PASS_H_
