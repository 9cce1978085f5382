// The main function of upstream's spirv-opt, which parses the flags of
// whichever release the host is built against, and hands the work back to the
// host.

#ifndef SPIRV_DIRECT_TOOLS_COMMAND_LINE_UPSTREAM_MAIN_H_
#define SPIRV_DIRECT_TOOLS_COMMAND_LINE_UPSTREAM_MAIN_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "source/spirv_optimizer_options.h"
#include "spirv-direct/flags.h"
#include "spirv-tools/optimizer.hpp"

namespace spvdirect::host {

// The steps of upstream's main, in order. Each reports its own errors, and the
// first to return false is the last to be called.
class MainSteps {
 public:
  virtual ~MainSteps() = default;

  virtual bool AddPasses(spvtools::Optimizer* optimizer,
                         const std::vector<std::string>& flags,
                         bool preserve_interface) = 0;
  virtual bool Read(const std::string& path) = 0;
  virtual bool Optimize(spv_target_env env,
                        const spv_optimizer_options_t& options) = 0;
  virtual bool Write(const std::string& path) = 0;
};

// Whether the word after `flag` is its value, and not an input.
bool TakesNextWord(const std::string& flag);

// DecodeModule, but like stock spirv-opt it also reads hexadecimal text.
MaybeError DecodeInput(std::string_view bytes, std::vector<uint32_t>* module);

// Returns the exit status.
int RunUpstreamMain(const std::string& program,
                    const std::vector<std::string>& arguments,
                    MainSteps* steps);

}  // namespace spvdirect::host

#endif  // SPIRV_DIRECT_TOOLS_COMMAND_LINE_UPSTREAM_MAIN_H_
