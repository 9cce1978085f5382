#include "test/support/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <iterator>
#include <sstream>
#include <stdexcept>
#include <system_error>

namespace spvdirect::test {

std::ostream& operator<<(std::ostream& stream, const ProcessResult& result) {
  return stream << "exit status " << result.status << '\n'
                << result.out << result.err;
}

ProcessResult RunProcess(const Command& command,
                         const ProcessOptions& options) {
  Command words = {"timeout", std::to_string(options.timeout_seconds), "env"};
  if (!options.directory.empty()) {
    words.push_back("--chdir=" + options.directory.string());
  }
  words.insert(words.end(), options.environment.begin(),
               options.environment.end());
  words.insert(words.end(), command.begin(), command.end());
  std::vector<char*> argv;
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);

  // Files, unlike pipes, cannot fill up and block the child.
  const TempDir streams;
  const Path in = WriteFile(streams / "in", options.input);
  const Path out = WriteFile(streams / "out", "");
  const Path err = WriteFile(streams / "err", "");
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, 0, in.c_str(), O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, 1, out.c_str(), O_WRONLY, 0);
  posix_spawn_file_actions_addopen(&actions, 2, err.c_str(), O_WRONLY, 0);
  pid_t child = 0;
  const int error =
      posix_spawnp(&child, argv[0], &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error) throw std::system_error(error, std::generic_category(), words[0]);

  int status = 0;
  waitpid(child, &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
          ReadFile(out), ReadFile(err)};
}

std::string RunOrThrow(const Command& command, const ProcessOptions& options) {
  const ProcessResult result = RunProcess(command, options);
  if (result.ok()) return result.out;
  std::ostringstream message;
  for (const std::string& word : command) message << word << ' ';
  message << "ended with " << result;
  throw std::runtime_error(message.str());
}

Command SplitWords(const std::string& text) {
  std::istringstream stream(text);
  return {std::istream_iterator<std::string>(stream), {}};
}

}  // namespace spvdirect::test
