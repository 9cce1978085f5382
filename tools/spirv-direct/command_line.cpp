#include "tools/spirv-direct/command_line.h"

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <map>
#include <memory>

#include "tools/command_line/upstream_main.h"
#include "tools/common/pipeline.h"
#include "tools/library/flag_table.h"

namespace spvdirect::batch {

const char* const kUsage =
    R"(spirv-direct - Optimize one SPIR-V module, or many on all cores.

USAGE: spirv-direct [options] [<input>] -o <output.spv>
       spirv-direct [options] <file or folder>... -o <folder>/
       spirv-direct [options] <file or folder>... --in-place
       spirv-direct [options] <file or folder>... --check[=<bytes>]

A folder stands for every .spv file under it. Links to folders are not
followed. No input, or -, is standard input. An output that would not change is
left alone.

  -o <file>            Write the one result there; - is standard output.
  -o <folder>/         Write the results there, keeping subfolders. A name with
                       no extension is a folder too.
  --in-place           Replace each file with its result.
  -O, -Os              Optimize for speed or for size: --direct-O, --direct-Os.
  -j <n>, --jobs=<n>   Work on <n> modules at once.
  --quiet              Print no table and no progress bar.
  -h, --help           Print this help.
  --version            Print the version.

Remarks:
  --direct-remarks     List the copies that were kept or removed.
  --direct-warnings    List what stays as file:line: warning: text.
  --direct-sarif=<file>
                       Write those warnings as SARIF 2.1.0.
  --direct-all-remarks Also list the arrays that a driver keeps in registers.
  --json=<file>        Write the table and the remarks as JSON; - is standard
                       output, in place of the table.
  --check[=<bytes>]    Fail if a copy larger than <bytes> is kept. The default
                       is 0: any copy. Alone, it writes no module.
  --baseline=<file>    With --check, accept the copies that the file lists.
  --write-baseline=<file>
                       List there the copies on which --check would fail.

Any other flag is as in spirv-opt, such as --target-env=<env>, -Oconfig=<file>
or a pass; see `spirv-opt --load-pass=spirv-direct --help`. Unless there is a
pass of ours among them, --direct-O runs first.

The exit status is 0 on success, 1 if a module failed or --check found a copy,
and 2 if the command line is wrong.
)";

namespace {

namespace fs = std::filesystem;

MaybeError ParseNumber(const std::string& flag, const std::string& text,
                       uint64_t* number) {
  const char* end = text.data() + text.size();
  const auto [rest, error] = std::from_chars(text.data(), end, *number);
  if (error == std::errc() && rest == end) return std::nullopt;
  return flag + " needs a whole number, not '" + text + "'";
}

class Parser {
 public:
  explicit Parser(CommandLine* line) : line_(*line) {
    AddDirectFlags(passes_, std::make_shared<Options>());
    remark_flags_.flags = RemarkFlags(&line->remarks);
  }

  MaybeError Parse(const std::vector<std::string>& words) {
    for (size_t i = 0; i < words.size(); ++i) {
      std::string word = words[i];
      const bool has_next = i + 1 < words.size();
      if (word == "-o" || word == "-j" || word == "--jobs") {
        const bool has_value = has_next && words[i + 1].rfind("--", 0) != 0;
        word += "=" + (has_value ? words[++i] : "");
      } else if (has_next && host::TakesNextWord(word)) {
        word += "=" + words[++i];
      }
      if (auto error = ParseWord(word)) return error;
    }
    line_.looks_for_copies = !line_.has_own_pass || removes_copies_;
    if (!line_.new_baseline_path.empty() && !line_.check_bytes) {
      line_.check_bytes = 0;
    }
    return output_.empty() ? std::nullopt : ChooseOutput();
  }

 private:
  MaybeError ParseWord(const std::string& word) {
    const std::map<std::string, bool*> switches = {
        {"-h", &line_.help},
        {"--help", &line_.help},
        {"--version", &line_.version},
        {"--quiet", &line_.quiet},
        {"--in-place", &line_.in_place}};
    const std::map<std::string, std::string*> paths = {
        {"-o", &output_},
        {"--json", &line_.remarks.json_path},
        {"--baseline", &line_.baseline_path},
        {"--write-baseline", &line_.new_baseline_path}};
    const size_t equals = std::min(word.find('='), word.size());
    const std::string flag = word.substr(0, equals);
    const std::string value = word.substr(std::min(equals + 1, word.size()));

    if (word == "-" || word.rfind('-', 0) != 0) {
      line_.inputs.push_back(word);
    } else if (const auto on = switches.find(word); on != switches.end()) {
      *on->second = true;
    } else if (const auto path = paths.find(flag); path != paths.end()) {
      // A report must not replace the input that happens to follow.
      if (value.empty()) {
        return flag == "-o" ? "-o needs a value" : "write " + flag + "=<file>";
      }
      *path->second = value;
    } else if (flag == "--check") {
      return ParseNumber(flag, word == flag ? "0" : value,
                         &line_.check_bytes.emplace());
    } else if (flag == "-j" || flag == "--jobs") {
      return ParseNumber(flag, value, &line_.jobs);
    } else if (word.rfind("-j", 0) == 0) {
      return ParseNumber("-j", word.substr(2), &line_.jobs);
    } else if (tools::FindFlag(remark_flags_, word) != nullptr) {
      return ApplyRemarkFlag(word);
    } else {
      PassOn(word == "-O" || word == "-Os" ? "--direct" + word : word);
    }
    return std::nullopt;
  }

  MaybeError ApplyRemarkFlag(const std::string& word) const {
    MaybeError error;
    spvtools::Optimizer unused(SPV_ENV_UNIVERSAL_1_0);
    unused.SetMessageConsumer([&](spv_message_level_t, const char*,
                                  const spv_position_t&,
                                  const char* text) { error = text; });
    tools::Pipeline(&unused).AddFlags(remark_flags_, {{word}});
    return error;
  }

  void PassOn(const std::string& word) {
    line_.for_upstream.push_back(word);
    if (const Flag* flag = tools::FindFlag(passes_, word)) {
      line_.has_own_pass |= flag->kind != Flag::Kind::kOption;
      removes_copies_ |= RemovesCopies(*flag);
    }
  }

  // Tells an output file from an output folder.
  MaybeError ChooseOutput() {
    std::error_code ignored;
    const fs::path path = output_;
    std::vector<std::string>& inputs = line_.inputs;
    const bool is_folder = output_ != "-" && (!path.has_filename() ||
                                              fs::is_directory(path, ignored));
    if (inputs.empty() && !is_folder) inputs = {"-"};
    const bool has_one_module =
        inputs.size() == 1 &&
        (inputs[0] == "-" || !fs::is_directory(inputs[0], ignored));
    if (!is_folder && has_one_module &&
        (output_ == "-" || inputs[0] == "-" || path.has_extension() ||
         fs::exists(path, ignored))) {
      line_.output_file = output_;
    } else if (output_ == "-") {
      return "standard output takes only one module";
    } else if (!is_folder && path.extension() == ".spv") {
      return "several modules need a folder; if that is one, write '" +
             output_ + "/'";
    } else {
      line_.output_folder = output_;
    }
    return std::nullopt;
  }

  CommandLine& line_;
  FlagRegistry passes_;
  FlagRegistry remark_flags_;
  std::string output_;
  bool removes_copies_ = false;
};

}  // namespace

MaybeError ParseCommandLine(const std::vector<std::string>& arguments,
                            CommandLine* line) {
  if (auto error = line->arguments.Parse(arguments)) return error;
  // So that one configuration file serves both programs.
  for (const std::string& plugin : line->arguments.plugins()) {
    if (plugin != "spirv-direct" &&
        fs::path(plugin).stem() != "libspirv-direct") {
      return "only spirv-opt can load the plugin '" + plugin + "'";
    }
  }
  return Parser(line).Parse(line->arguments.for_upstream());
}

MaybeError CheckTask(const CommandLine& line) {
  if (line.inputs.empty()) return "name a file or a folder; see --help";
  const bool has_output =
      !line.output_folder.empty() || !line.output_file.empty();
  if (has_output && line.in_place) return "give -o or --in-place, not both";
  if (!has_output && !line.in_place && !line.check_bytes) {
    return "give -o, --in-place or --check";
  }
  if (std::count(line.inputs.begin(), line.inputs.end(), "-") != 0 &&
      (line.inputs.size() > 1 || line.in_place ||
       !line.output_folder.empty())) {
    return "standard input must be the only input, and its result needs a file";
  }
  if (!line.baseline_path.empty() && !line.check_bytes) {
    return "--baseline needs --check";
  }
  if (line.check_bytes && !line.looks_for_copies) {
    return "--check needs a pass that looks for copies; add --direct-O";
  }
  return std::nullopt;
}

}  // namespace spvdirect::batch
