// Someone else's optimizer, which runs as a program of its own.

#ifndef SPIRV_DIRECT_TOOLS_FUZZ_CHECKER_COMMAND_H_
#define SPIRV_DIRECT_TOOLS_FUZZ_CHECKER_COMMAND_H_

#include <cstdint>
#include <string>
#include <vector>

namespace spvdirect::fuzz {

// What one run of an optimizer gave.
struct Outcome {
  static constexpr char kError[] = "an error";
  static constexpr char kHang[] = "a hang";

  std::vector<uint32_t> module;
  std::string fault;  // Why there is no module, such as kHang.
  std::string messages;
};

class Command {
 public:
  // Splits `text` into words as a shell does, but expands nothing. In each
  // word, {in}, {out} and {env} stand for the two files and the target
  // environment. Throws std::runtime_error if it is no such command, or if its
  // program cannot be started.
  static Command Parse(const std::string& text, uint32_t timeout_seconds);

  // The spirv-opt beside this program, with `plugins` loaded. Ours is loaded
  // too if `flags` need it. Throws std::runtime_error if spirv-opt refuses a
  // plugin or a flag.
  static Command ForPlugins(const std::vector<std::string>& plugins,
                            const std::string& flags, uint32_t timeout_seconds);

  Outcome Run(const std::vector<uint32_t>& module,
              const std::string& env) const;

  // The command for these files, to paste into a shell.
  std::string ForShell(const std::string& in, const std::string& out,
                       const std::string& env) const;

  uint32_t timeout_seconds() const { return timeout_seconds_; }

 private:
  std::vector<std::string> Words(const std::string& in, const std::string& out,
                                 const std::string& env) const;
  Outcome RunOnEmptyShader() const;

  // Paths that the user gave to us, in which braces mean nothing.
  std::vector<std::string> literal_words_;
  std::vector<std::string> pattern_words_;  // These follow them.
  uint32_t timeout_seconds_ = 0;
};

}  // namespace spvdirect::fuzz

#endif  // SPIRV_DIRECT_TOOLS_FUZZ_CHECKER_COMMAND_H_
