// Prepares the command line for upstream's main: takes out --load-pass, and
// expands -Oconfig files, which it reads too strictly.

#ifndef SPIRV_DIRECT_TOOLS_COMMAND_LINE_ARGUMENTS_H_
#define SPIRV_DIRECT_TOOLS_COMMAND_LINE_ARGUMENTS_H_

#include <string>
#include <vector>

#include "spirv-direct/flags.h"
#include "tools/common/pipeline.h"

namespace spvdirect::host {

class Arguments {
 public:
  // `arguments` does not include the program's name.
  MaybeError Parse(const std::vector<std::string>& arguments);

  // The values of --load-pass and of -Oconfig.
  const std::vector<std::string>& plugins() const { return plugins_; }
  const std::vector<std::string>& configs() const { return configs_; }
  bool wants_help() const { return wants_help_; }

  // What upstream's main should parse. Markers, which it takes for pass
  // flags, tell the flags of each file from those of the command line.
  const std::vector<std::string>& for_upstream() const { return for_upstream_; }

  // Takes the pass flags that upstream's main found in for_upstream(), and
  // its default for --preserve-interface. Returns them in the order in which it
  // would have run them: each file's, then the command line's.
  std::vector<tools::PassFlag> OrderPassFlags(
      const std::vector<std::string>& flags, bool preserve_by_default,
      const FlagRegistry& registry) const;

 private:
  // A group is the command line (0) or one file.
  MaybeError ParseGroup(const std::vector<std::string>& arguments,
                        size_t group);
  MaybeError ParseConfigFile(const std::string& path);

  std::vector<std::string> plugins_;
  std::vector<std::string> configs_;
  std::vector<std::string> for_upstream_;
  std::vector<bool> group_preserves_interface_;
  bool wants_help_ = false;
};

}  // namespace spvdirect::host

#endif  // SPIRV_DIRECT_TOOLS_COMMAND_LINE_ARGUMENTS_H_
