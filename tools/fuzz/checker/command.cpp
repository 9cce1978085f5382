#include "tools/fuzz/checker/command.h"

#include <algorithm>
#include <cctype>
#include <chrono>
#include <csignal>
#include <cstring>
#include <stdexcept>
#include <string_view>
#include <utility>

#include "test/support/process.h"
#include "test/support/spirv.h"
#include "tools/common/module_check.h"

namespace spvdirect::fuzz {
namespace {

// Exit statuses, as a shell has them.
constexpr int kCannotExecute = 126;
constexpr int kNotFound = 127;
constexpr int kSignalBase = 128;

constexpr char kCannotStart[] = "a failure to start";
constexpr size_t kMaxMessageBytes = 4096;

constexpr char kEmptyShader[] = R"(
OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main "main"
OpExecutionMode %main LocalSize 1 1 1
%void = OpTypeVoid
%signature = OpTypeFunction %void
%main = OpFunction %void None %signature
%entry = OpLabel
OpReturn
OpFunctionEnd
)";

std::vector<std::string> SplitQuoted(const std::string& text) {
  std::vector<std::string> words;
  bool in_word = false;
  char quote = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (quote == 0 && std::isspace(static_cast<unsigned char>(c)) != 0) {
      in_word = false;
      continue;
    }
    if (!std::exchange(in_word, true)) words.emplace_back();
    const char next = i + 1 < text.size() ? text[i + 1] : '\0';
    const bool escapes =
        c == '\\' && next != 0 &&
        (quote == 0 || (quote == '"' && (next == '"' || next == '\\')));
    if (escapes) {
      words.back() += text[++i];
    } else if (quote == 0 && (c == '\'' || c == '"')) {
      quote = c;
    } else if (c == quote) {
      quote = 0;
    } else {
      words.back() += c;
    }
  }
  if (quote != 0) throw std::runtime_error("a quote is left open in: " + text);
  return words;
}

std::string Quoted(const std::string& word) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || std::strchr("-_=./,:+", c) != nullptr;
  };
  if (!word.empty() && std::all_of(word.begin(), word.end(), is_plain)) {
    return word;
  }
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? "'\\''" : std::string(1, c);
  return quoted + "'";
}

}  // namespace

Command Command::Parse(const std::string& text, uint32_t timeout_seconds) {
  if (text.find("{in}") == std::string::npos ||
      text.find("{out}") == std::string::npos) {
    throw std::runtime_error(
        "--command needs {in} and {out}, as in 'PROGRAM {in} -o {out}'");
  }
  Command command;
  command.pattern_words_ = SplitQuoted(text);
  command.timeout_seconds_ = timeout_seconds;
  const Outcome trial = command.RunOnEmptyShader();
  if (trial.fault == kCannotStart) {
    throw std::runtime_error("cannot start '" + command.pattern_words_[0] +
                             "': " + trial.messages);
  }
  return command;
}

Command Command::ForPlugins(const std::vector<std::string>& plugins,
                            const std::string& flags,
                            uint32_t timeout_seconds) {
  Command command;
  command.timeout_seconds_ = timeout_seconds;
  command.literal_words_ = {std::filesystem::canonical("/proc/self/exe")
                                .replace_filename("spirv-opt")};
  for (const std::string& plugin : plugins) {
    command.literal_words_.push_back("--load-pass=" + plugin);
  }
  const std::vector<std::string> flag_words = SplitQuoted(flags);
  if (flag_words.empty()) {
    throw std::runtime_error("--load-pass needs --flags to name its passes");
  }
  command.literal_words_.insert(command.literal_words_.end(),
                                flag_words.begin(), flag_words.end());
  command.pattern_words_ = {"--target-env={env}", "{in}", "-o", "{out}"};

  Outcome trial = command.RunOnEmptyShader();
  // Not from the start, since a fork of our plugin has the same flags.
  if (trial.messages.find("Unknown flag") != std::string::npos) {
    command.literal_words_.emplace_back("--load-pass=spirv-direct");
    trial = command.RunOnEmptyShader();
  }
  if (trial.fault == kCannotStart || trial.fault == Outcome::kError) {
    throw std::runtime_error("spirv-opt fails even on an empty shader: " +
                             trial.messages);
  }
  return command;
}

Outcome Command::Run(const std::vector<uint32_t>& module,
                     const std::string& env) const {
  const test::TempDir folder;
  const test::Path out = folder / "out.spv";
  test::Command words =
      Words(test::WriteWords(folder / "in.spv", module), out, env);
  // RunProcess only asks a program to end. This also ends one that will not
  // listen, and what it has started.
  words.insert(words.begin(),
               {"timeout", "--signal=KILL", std::to_string(timeout_seconds_)});
  test::ProcessOptions options;
  options.timeout_seconds = 0;  // None.
  const auto start = std::chrono::steady_clock::now();
  const test::ProcessResult result = test::RunProcess(words, options);
  const bool is_late = std::chrono::steady_clock::now() - start >=
                       std::chrono::seconds(timeout_seconds_);

  std::string log = (result.err + result.out).substr(0, kMaxMessageBytes);
  log.erase(log.find_last_not_of('\n') + 1);
  const auto failed = [&](const char* fault, const std::string& how) {
    return Outcome{{}, fault, log.empty() ? how : how + ": " + log};
  };
  const int signal = result.status - kSignalBase;
  if (signal == SIGKILL && is_late) {
    return failed(Outcome::kHang,
                  "no result in " + std::to_string(timeout_seconds_) + " s");
  }
  if (signal > 0 && signal < NSIG) return failed("a crash", strsignal(signal));
  if (!result.ok()) {
    const bool started =
        result.status != kCannotExecute && result.status != kNotFound;
    return failed(started ? Outcome::kError : kCannotStart,
                  "exit status " + std::to_string(result.status));
  }
  if (!std::filesystem::is_regular_file(out)) {
    return failed("no output", "exit status 0");
  }
  Outcome outcome;
  if (auto error = tools::DecodeModule(test::ReadFile(out), &outcome.module)) {
    return failed("invalid output", *error);
  }
  return outcome;
}

std::string Command::ForShell(const std::string& in, const std::string& out,
                              const std::string& env) const {
  std::string text;
  for (const std::string& word : Words(in, out, env)) {
    text += (text.empty() ? "" : " ") + Quoted(word);
  }
  return text;
}

std::vector<std::string> Command::Words(const std::string& in,
                                        const std::string& out,
                                        const std::string& env) const {
  const std::pair<std::string_view, std::string_view> values[] = {
      {"{in}", in}, {"{out}", out}, {"{env}", env}};
  std::vector<std::string> words = literal_words_;
  for (std::string word : pattern_words_) {
    // What was put in is not scanned again: a path may hold braces.
    for (size_t at = 0; at < word.size(); ++at) {
      for (const auto& [name, value] : values) {
        if (word.compare(at, name.size(), name) != 0) continue;
        word.replace(at, name.size(), value);
        at += value.size() - 1;
        break;
      }
    }
    words.push_back(word);
  }
  return words;
}

Outcome Command::RunOnEmptyShader() const {
  return Run(test::Assemble(kEmptyShader, "vulkan1.0"), "vulkan1.0");
}

}  // namespace spvdirect::fuzz
