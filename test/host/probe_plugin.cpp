// Passes that show what the host does around them.

#include <iostream>
#include <utility>

#include "source/opt/pass.h"
#include "spirv-direct/plugin.h"

namespace {

using spvdirect::Flag;
using spvdirect::FlagUse;
using spvtools::opt::IRContext;
using spvtools::opt::Pass;

using Body = Pass::Status (*)(IRContext& context, const std::string& argument);

class ProbePass : public Pass {
 public:
  ProbePass(Body body, std::string argument)
      : body_(body), argument_(std::move(argument)) {}

  const char* name() const override { return "probe"; }
  Status Process() override { return body_(*context(), argument_); }

 private:
  Body body_;
  std::string argument_;
};

Flag ProbeFlag(const char* name, const char* argument, Body body) {
  return {Flag::Kind::kPass, name, argument, "For the tests.",
          [body](const FlagUse& use) {
            use.optimizer.RegisterPass(spvtools::Optimizer::PassToken(
                std::make_unique<ProbePass>(body, use.argument)));
            return spvdirect::MaybeError();
          }};
}

Pass::Status Say(IRContext& context, const std::string& label) {
  std::cerr << label << (context.debugs2().empty() ? ":stripped " : ":named ");
  return Pass::Status::SuccessWithoutChange;
}

Pass::Status Fail(IRContext& /*context*/, const std::string& /*argument*/) {
  return Pass::Status::Failure;
}

// Claims to have changed nothing, which the host must not take on trust.
Pass::Status Break(IRContext& context, const std::string& /*argument*/) {
  context.KillInst(&*context.module()->entry_points().begin());
  return Pass::Status::SuccessWithoutChange;
}

}  // namespace

SPIRV_PASS_PLUGIN("probe", registry) {
  registry.flags = {ProbeFlag("say", "=LABEL", Say),
                    ProbeFlag("fail", "", Fail), ProbeFlag("break", "", Break)};
  registry.flags.push_back({Flag::Kind::kOption, "say-preserve", "",
                            "For the tests.", [](const FlagUse& use) {
                              std::cerr << "preserve:" << use.preserve_interface
                                        << " ";
                              return spvdirect::MaybeError();
                            }});
}
