#include "test/support/files.h"

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <system_error>

namespace spvdirect::test {

std::string ReadFile(const Path& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path.string());
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return bytes.str();
}

Words ReadWords(const Path& path) {
  const std::string bytes = ReadFile(path);
  Words words(bytes.size() / sizeof(uint32_t));
  std::copy_n(bytes.begin(), words.size() * sizeof(uint32_t),
              reinterpret_cast<char*>(words.data()));
  return words;
}

Path WriteFile(const Path& path, std::string_view bytes) {
  std::filesystem::create_directories(
      std::filesystem::absolute(path).parent_path());
  std::ofstream file(path, std::ios::binary);
  if (!(file << bytes << std::flush)) {
    throw std::runtime_error("cannot write " + path.string());
  }
  return path;
}

Path WriteWords(const Path& path, const Words& words) {
  return WriteFile(path, {reinterpret_cast<const char*>(words.data()),
                          words.size() * sizeof(uint32_t)});
}

TempDir::TempDir() {
  std::string name =
      std::filesystem::temp_directory_path() / "spirv-direct-XXXXXX";
  if (!mkdtemp(name.data())) {
    throw std::system_error(errno, std::generic_category(), name);
  }
  path_ = name;
}

TempDir::~TempDir() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace spvdirect::test
