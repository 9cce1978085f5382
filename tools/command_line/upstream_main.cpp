// Compiles upstream's tools/opt/opt.cpp unchanged, with four of its names bound
// to stand-ins that call MainSteps.

#include "tools/command_line/upstream_main.h"

#include "tools/common/files.h"
#include "tools/common/module_check.h"
#include "tools/io.h"

namespace {

// Upstream's calls carry no context.
thread_local spvdirect::host::MainSteps* g_steps = nullptr;
thread_local bool g_optimized = false;

bool HostRead(const char* path, std::vector<uint32_t>* /*words*/) {
  return g_steps->Read(path == nullptr ? "-" : path);
}

// Upstream's main writes even after a failure.
template <typename Word>
bool HostWrite(const char* path, const char* /*mode*/, const Word* /*words*/,
               size_t /*count*/) {
  return g_optimized && g_steps->Write(path);
}

}  // namespace

namespace spvtools {

// Hides the methods that matter. They are not virtual, but upstream calls
// them through this type.
class HostOptimizer : public Optimizer {
 public:
  explicit HostOptimizer(spv_target_env env) : Optimizer(env), env_(env) {}

  void SetTargetEnv(spv_target_env env) {
    env_ = env;
    Optimizer::SetTargetEnv(env);
  }

  bool RegisterPassesFromFlags(const std::vector<std::string>& flags,
                               bool preserve_interface) {
    return g_steps->AddPasses(this, flags, preserve_interface);
  }

  bool Run(const uint32_t* /*words*/, size_t /*count*/,
           std::vector<uint32_t>* /*output*/,
           spv_optimizer_options options) const {
    g_optimized = g_steps->Optimize(env_, *options);
    return g_optimized;
  }

 private:
  spv_target_env env_;
};

}  // namespace spvtools

#define Optimizer HostOptimizer
#define ReadBinaryFile HostRead
#define WriteFile HostWrite
#define main UpstreamMain
#include "tools/opt/opt.cpp"
#undef main
#undef WriteFile
#undef ReadBinaryFile
#undef Optimizer

namespace spvdirect::host {

bool TakesNextWord(const std::string& flag) {
  std::vector<const char*> words = {flag.c_str(), "value"};
  int at = 0;
  CanonicalizeFlag(words.data(), 2, &at);
  return at != 0;
}

MaybeError DecodeInput(std::string_view bytes, std::vector<uint32_t>* module) {
  const size_t first = bytes.find_first_not_of(" \t\r\n,");
  const bool is_hex_dump =
      first != std::string_view::npos &&
      std::string_view("0xX").find(bytes[first]) != std::string_view::npos;
  if (!is_hex_dump) return tools::DecodeModule(bytes, module);
  std::vector<uint32_t> words;
  if (!ConvertHexToBinary({bytes.begin(), bytes.end()}, &words)) {
    return "the input is not SPIR-V";
  }
  return tools::DecodeModule(tools::AsBytes(words), module);
}

int RunUpstreamMain(const std::string& program,
                    const std::vector<std::string>& arguments,
                    MainSteps* steps) {
  std::vector<const char*> argv = {program.c_str()};
  for (const std::string& argument : arguments) {
    argv.push_back(argument.c_str());
  }
  g_steps = steps;
  const int status = UpstreamMain(static_cast<int>(argv.size()), argv.data());
  g_steps = nullptr;
  return status;
}

}  // namespace spvdirect::host
