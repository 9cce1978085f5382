// Command-line flags that stand for passes, or for options of passes.

#ifndef SPIRV_DIRECT_FLAGS_H_
#define SPIRV_DIRECT_FLAGS_H_

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "spirv-tools/optimizer.hpp"

namespace spvdirect {

// Empty on success; otherwise says what went wrong.
using MaybeError = std::optional<std::string>;

// One appearance of a flag.
struct FlagUse {
  spvtools::Optimizer& optimizer;
  std::string argument;     // What follows "=", if anything.
  bool preserve_interface;  // Whether --preserve-interface was given.
};

struct Flag {
  enum class Kind {
    // Applied before every pass, wherever it stands.
    kOption,
    // Applied in order with the stock flags. The output is validated strictly.
    kPass,
    // A kPass that also accepts pointers that the validator would refuse.
    kLegalizingPass,
  };

  Kind kind = Kind::kPass;
  std::string name;      // Without dashes.
  std::string argument;  // For --help: "=N" or "[=N]". Empty if it takes none.
  std::string help;
  std::function<MaybeError(const FlagUse&)> apply;
  // The argument names a file to write, or is "-" for standard output. The host
  // then fails, before `on_success`, if that file has another role in the run.
  bool writes_file = false;
};

// What a plugin adds to the host.
struct FlagRegistry {
  // Adds the flag --`name`, which runs a default-constructed opt::Pass.
  template <typename PassType>
  void AddPass(std::string name, std::string help) {
    flags.push_back(
        {Flag::Kind::kPass, std::move(name), "", std::move(help),
         [](const FlagUse& use) -> MaybeError {
           use.optimizer.RegisterPass(
               spvtools::Optimizer::PassToken(std::make_unique<PassType>()));
           return std::nullopt;
         }});
  }

  std::vector<Flag> flags;

  // Called with the input's name once the output is known to be good, before it
  // is written. An error fails the run.
  std::vector<std::function<MaybeError(const std::string& input)>> on_success;
};

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_FLAGS_H_
