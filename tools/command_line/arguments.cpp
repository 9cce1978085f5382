#include "tools/command_line/arguments.h"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <sstream>
#include <string_view>

#include "tools/common/files.h"

namespace spvdirect::host {
namespace {

// No argument can hold a line break after two dashes by accident.
constexpr std::string_view kGroupMarker = "--\ngroup=";
constexpr size_t kCommandLine = 0;

// Returns what follows `prefix`, if `text` starts with it.
std::optional<std::string> After(std::string_view prefix,
                                 const std::string& text) {
  if (text.compare(0, prefix.size(), prefix) != 0) return std::nullopt;
  return text.substr(prefix.size());
}

std::string Marker(size_t group) {
  return std::string(kGroupMarker) + std::to_string(group);
}

// True for a word of a configuration file that upstream's main would take for
// a second input: a flag with a typographic dash, say. The values that stock
// flags take as a word of their own all start with a digit.
bool IsStrayWord(const std::string& word) {
  std::error_code ignored;
  return word.find_first_of("-0123456789") != 0 &&
         !std::filesystem::exists(word, ignored);
}

// Splits at white space. A word that starts with '#' starts a comment.
MaybeError SplitConfig(std::string text, std::vector<std::string>* words) {
  if (text.find('\0') != std::string::npos) {
    return "it is UTF-16 or binary; save it as UTF-8";
  }
  text = After("\xEF\xBB\xBF", text).value_or(text);
  std::replace(text.begin(), text.end(), '\r', '\n');
  std::istringstream stream(text);
  for (std::string word; stream >> word;) {
    if (word.front() == '#') {
      std::getline(stream, word);
    } else {
      words->push_back(word);
    }
  }
  return std::nullopt;
}

}  // namespace

MaybeError Arguments::Parse(const std::vector<std::string>& arguments) {
  group_preserves_interface_ = {false};
  return ParseGroup(arguments, kCommandLine);
}

MaybeError Arguments::ParseGroup(const std::vector<std::string>& arguments,
                                 size_t group) {
  for (size_t i = 0; i < arguments.size(); ++i) {
    const std::string& argument = arguments[i];
    const bool is_last = i + 1 == arguments.size();
    if (argument == "--load-pass=" || (argument == "--load-pass" && is_last)) {
      return "--load-pass needs the path or the name of a plugin";
    }
    if (argument == "-o" && is_last) return "-o needs the name of a file";

    if (argument == "--load-pass") {
      plugins_.push_back(arguments[++i]);
    } else if (const auto plugin = After("--load-pass=", argument)) {
      plugins_.push_back(*plugin);
    } else if (const auto path = After("-Oconfig=", argument)) {
      if (group != kCommandLine) {
        return "-Oconfig= may not be used inside a configuration file";
      }
      if (auto error = ParseConfigFile(*path)) return error;
    } else if (argument == "--preserve-interface") {
      group_preserves_interface_[group] = true;
    } else if (group != kCommandLine && IsStrayWord(argument)) {
      return "'" + argument +
             "' is neither a flag nor a file; flags start with ASCII dashes, "
             "and there is no quoting";
    } else {
      wants_help_ |= argument == "--help" || argument == "-h";
      for_upstream_.push_back(argument);
      if (argument == "-o") for_upstream_.push_back(arguments[++i]);
    }
  }
  return std::nullopt;
}

MaybeError Arguments::ParseConfigFile(const std::string& path) {
  std::string text;
  if (auto error = tools::ReadFile(path, &text)) return "-Oconfig: " + *error;
  configs_.push_back(path);

  const size_t group = group_preserves_interface_.size();
  group_preserves_interface_.push_back(false);
  for_upstream_.push_back(Marker(group));
  std::vector<std::string> words;
  MaybeError error = SplitConfig(text, &words);
  if (!error) error = ParseGroup(words, group);
  if (error) return "-Oconfig=" + path + ": " + *error;
  for_upstream_.push_back(Marker(kCommandLine));
  return std::nullopt;
}

std::vector<tools::PassFlag> Arguments::OrderPassFlags(
    const std::vector<std::string>& flags, bool preserve_by_default,
    const FlagRegistry& registry) const {
  const std::vector<bool>& preserves = group_preserves_interface_;
  const bool any_preserves =
      std::find(preserves.begin(), preserves.end(), true) != preserves.end();

  std::vector<tools::PassFlag> from_files;
  std::vector<tools::PassFlag> from_command_line;
  size_t group = kCommandLine;
  for (const std::string& flag : flags) {
    if (const auto number = After(kGroupMarker, flag)) {
      group = std::min<size_t>(std::strtoul(number->c_str(), nullptr, 10),
                               preserves.size() - 1);
      continue;
    }
    // A stock pass has its release's default, and hears of --preserve-interface
    // only from its own group.
    const bool preserve = tools::FindFlag(registry, flag) != nullptr
                              ? any_preserves
                              : preserve_by_default || preserves[group];
    (group == kCommandLine ? from_command_line : from_files)
        .push_back({flag, preserve});
  }
  from_files.insert(from_files.end(), from_command_line.begin(),
                    from_command_line.end());
  return from_files;
}

}  // namespace spvdirect::host
