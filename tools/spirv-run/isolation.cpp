#include "tools/spirv-run/isolation.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <chrono>
#include <cstdlib>
#include <future>
#include <string>
#include <thread>

#include "tools/common/platform.h"
#include "tools/vulkan/error.h"

namespace spvdirect::run {
namespace {

using nlohmann::json;

// Drivers print warnings for each module, and fill caches and core files.
void LeaveNoTraces() {
  const int nowhere = open("/dev/null", O_WRONLY);
  dup2(nowhere, STDOUT_FILENO);
  dup2(nowhere, STDERR_FILENO);
  const rlimit none{0, 0};
  setrlimit(RLIMIT_CORE, &none);
  setenv("MESA_SHADER_CACHE_DISABLE", "true", 1);
  setenv("__GL_SHADER_DISK_CACHE", "0", 1);
}

// A thread that is still at work ends with the child process.
json CallWithin(uint64_t seconds, const std::function<json()>& work) {
  try {
    std::packaged_task<json()> task(work);
    std::future<json> answer = task.get_future();
    std::thread(std::move(task)).detach();
    if (answer.wait_for(std::chrono::seconds(seconds)) ==
        std::future_status::timeout) {
      return {{"error", "no answer in " + std::to_string(seconds) + " s"}};
    }
    return {{"value", answer.get()}};
  } catch (const std::exception& error) {
    return {{"error", error.what()}};
  }
}

// CallInIsolation() takes its child for an optimizer.
std::string AboutTheProcess(std::string message) {
  const std::string subject = "the optimizer";
  const size_t at = message.find(subject);
  if (at != std::string::npos) {
    message.replace(at, subject.size(), "the process");
  }
  return message;
}

}  // namespace

json Isolated(uint64_t seconds, const std::function<json()>& work) {
  const auto in_child = [&] {
    LeaveNoTraces();
    std::string bytes;
    json::to_msgpack(CallWithin(seconds, work), bytes);
    return bytes;
  };
  std::string bytes;
  if (const MaybeError error = tools::CallInIsolation(in_child, &bytes)) {
    throw vulkan::Error(AboutTheProcess(*error));
  }
  json answer = json::from_msgpack(bytes);
  if (answer.contains("error")) {
    throw vulkan::Error(answer["error"].get<std::string>());
  }
  return std::move(answer["value"]);
}

}  // namespace spvdirect::run
