#include "tools/spirv-direct/command_line.h"

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <map>
#include <memory>

#include "source/spirv_target_env.h"
#include "tools/common/pipeline.h"
#include "tools/library/flag_table.h"

namespace spvdirect::batch {

const char* const kUsage =
    R"(spirv-direct - Optimize many SPIR-V modules, on all cores.

USAGE: spirv-direct [options] <file or folder>... -o <folder>
       spirv-direct [options] <file or folder>... --in-place
       spirv-direct [options] <file or folder>... --check[=<bytes>]

A folder stands for every .spv file under it. Links to folders are not
followed.

  -o <folder>          Write the results there, keeping subfolders.
  --in-place           Replace each file with its result.
  --check[=<bytes>]    Write no module, and fail if a copy larger than <bytes>
                       is kept. The default is 0: any copy.
  --json=<file>        Write the table and the remarks as JSON; - is standard
                       output, in place of the table.
  --direct-remarks     List each copy that was removed or kept.
  -j <n>, --jobs=<n>   Work on <n> modules at once.
  -O, -Os              Optimize for speed or for size: --direct-O, --direct-Os.
  --quiet              Print no table and no progress bar.
  -h, --help           Print this help.
  --version            Print the version.

These are as in spirv-opt:
  --target-env=<env>  --preserve-bindings  --preserve-spec-constants
  --preserve-interface  --skip-validation  --relax-block-layout
  --scalar-block-layout  --workgroup-scalar-block-layout  --skip-block-layout
  --relax-struct-store  --max-id-bound=<n>

Any other flag names a pass or an option of one, ours or stock's; see
`spirv-opt --load-pass=spirv-direct --help`. Unless there is a pass of ours
among them, --direct-O runs first.

The exit status is 0 on success, 1 if a module failed or --check found a copy,
and 2 if the command line is wrong.
)";

namespace {

template <typename Number>
MaybeError ParseNumber(const std::string& flag, const std::string& text,
                       Number* number) {
  const char* end = text.data() + text.size();
  const auto [rest, error] = std::from_chars(text.data(), end, *number);
  if (error == std::errc() && rest == end) return std::nullopt;
  return flag + " needs a whole number, not '" + text + "'";
}

MaybeError ParseValue(const std::string& flag, const std::string& value,
                      CommandLine* line) {
  if (value.empty()) return flag + " needs a value";
  if (flag == "-o") {
    if (value == "-") return "-o takes a folder, not standard output";
    if (std::filesystem::path(value).extension() == ".spv") {
      return "-o takes a folder; if that is one, write '" + value + "/'";
    }
    line->output_folder = value;
  } else if (flag == "--json" || flag == "--direct-remarks") {
    line->json_path = value;
  } else if (flag == "--check") {
    return ParseNumber(flag, value, &line->check_bytes.emplace());
  } else if (flag == "--max-id-bound") {
    uint32_t& bound = line->options.max_id_bound_;
    if (auto error = ParseNumber(flag, value, &bound)) return error;
    if (bound < kDefaultMaxIdBound) {
      return flag + " must be at least " + std::to_string(kDefaultMaxIdBound);
    }
    line->options.val_options_.universal_limits_.max_id_bound = bound;
  } else if (flag == "--target-env") {
    if (!spvParseTargetEnv(value.c_str(), &line->env)) {
      return "unknown target environment '" + value + "'";
    }
  } else {
    return ParseNumber(flag, value, &line->jobs);
  }
  return std::nullopt;
}

bool TakesValue(const std::string& flag) {
  return flag == "-o" || flag == "-j" || flag == "--jobs" || flag == "--json" ||
         flag == "--check" || flag == "--target-env" ||
         flag == "--max-id-bound" || flag == "--direct-remarks";
}

// Returns false if `flag` is none of the flags that take no value.
bool ParseSwitch(const std::string& flag, CommandLine* line) {
  spv_validator_options_t& validator = line->options.val_options_;
  const std::map<std::string, bool*> switches = {
      {"-h", &line->help},
      {"--help", &line->help},
      {"--version", &line->version},
      {"--quiet", &line->quiet},
      {"--in-place", &line->in_place},
      {"--direct-remarks", &line->remarks},
      {"--preserve-bindings", &line->options.preserve_bindings_},
      {"--preserve-spec-constants", &line->options.preserve_spec_constants_},
      {"--relax-block-layout", &validator.relax_block_layout},
      {"--relax-struct-store", &validator.relax_struct_store},
      {"--scalar-block-layout", &validator.scalar_block_layout},
      {"--skip-block-layout", &validator.skip_block_layout},
      {"--workgroup-scalar-block-layout",
       &validator.workgroup_scalar_block_layout}};
  if (const auto found = switches.find(flag); found != switches.end()) {
    *found->second = true;
  } else if (flag == "--skip-validation") {
    line->options.run_validator_ = false;
  } else if (flag == "--check") {
    line->check_bytes = 0;
  } else {
    return false;
  }
  return true;
}

// Whether one of `flags` is ours, and `matches`.
bool HasFlag(const std::vector<std::string>& flags,
             bool (*matches)(const Flag&)) {
  FlagRegistry registry;
  AddDirectFlags(registry, std::make_shared<Options>());
  return std::any_of(flags.begin(), flags.end(), [&](const std::string& text) {
    const Flag* flag = tools::FindFlag(registry, text);
    return flag != nullptr && matches(*flag);
  });
}

bool IsPass(const Flag& flag) { return flag.kind != Flag::Kind::kOption; }

}  // namespace

MaybeError ParseCommandLine(const std::vector<std::string>& arguments,
                            CommandLine* line) {
  for (size_t i = 0; i < arguments.size(); ++i) {
    const std::string& argument = arguments[i];
    const size_t equals = argument.find('=');
    const std::string flag = argument.substr(0, equals);
    MaybeError error;
    if (argument.rfind('-', 0) != 0) {
      line->inputs.push_back(argument);
    } else if (ParseSwitch(argument, line)) {
      continue;
    } else if (TakesValue(flag) && equals != std::string::npos) {
      error = ParseValue(flag, argument.substr(equals + 1), line);
    } else if (flag == "--json") {
      // A report must not replace the input that happens to follow.
      error = "write --json=<file>";
    } else if (TakesValue(flag)) {
      const bool has_value =
          ++i < arguments.size() && arguments[i].rfind("--", 0) != 0;
      error = ParseValue(flag, has_value ? arguments[i] : "", line);
    } else if (argument.rfind("-j", 0) == 0) {
      error = ParseValue("-j", argument.substr(2), line);
    } else if (argument == "-O" || argument == "-Os") {
      line->pass_flags.push_back("--direct" + argument);
    } else {
      line->pass_flags.push_back(argument);
    }
    if (error) return error;
  }
  if (!HasFlag(line->pass_flags, IsPass)) {
    line->pass_flags.insert(line->pass_flags.begin(), "--direct-O");
  }
  return std::nullopt;
}

MaybeError CheckTask(const CommandLine& line) {
  if (line.inputs.empty()) return "name a file or a folder; see --help";
  const int modes = int{!line.output_folder.empty()} + int{line.in_place} +
                    int{line.check_bytes.has_value()};
  if (modes != 1) return "give exactly one of -o, --in-place and --check";
  if (line.check_bytes && !HasFlag(line.pass_flags, RemovesCopies)) {
    return "--check needs a pass that looks for copies; add --direct-O";
  }
  return std::nullopt;
}

}  // namespace spvdirect::batch
