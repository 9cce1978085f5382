#include "passes/utils/known_debug_version.h"

#include <utility>

#include "passes/ir/callback_pass.h"
#include "passes/ir/debug_version.h"

namespace spvdirect {

std::unique_ptr<spvtools::opt::Pass> WithKnownDebugVersion(
    std::shared_ptr<spvtools::opt::Pass> pass) {
  using Status = spvtools::opt::Pass::Status;
  const char* name = pass->name();
  return std::make_unique<CallbackPass>(
      name, [pass = std::move(pass)](spvtools::opt::IRContext& context) {
        DebugVersion version;
        const Status hidden = version.Hide(context);
        if (hidden == Status::Failure) return hidden;
        pass->SetMessageConsumer(context.consumer());
        const Status status = pass->Run(&context);
        return status == Status::Failure ||
                       hidden == Status::SuccessWithoutChange
                   ? status
                   : version.Restore(context);
      });
}

}  // namespace spvdirect
