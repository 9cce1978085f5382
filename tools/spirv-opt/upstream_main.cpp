// Compiles upstream's tools/opt/opt.cpp unchanged, with four of its names bound
// to stand-ins that call MainSteps.

#include "tools/spirv-opt/upstream_main.h"

#include "tools/io.h"

namespace {

// Upstream's calls carry no context.
spvdirect::host::MainSteps* g_steps = nullptr;
bool g_optimized = false;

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
