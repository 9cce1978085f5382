#include "tools/common/files.h"

#include <array>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <random>
#include <system_error>

#include "tools/common/module_check.h"

namespace spvdirect::tools {
namespace {

namespace fs = std::filesystem;

std::error_code LastError() { return {errno, std::generic_category()}; }

// A full disk may show only when the last buffer is flushed.
std::error_code WriteAndFlush(std::FILE* file, std::string_view bytes) {
  const bool written =
      std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size() &&
      std::fflush(file) == 0;
  return written ? std::error_code() : LastError();
}

std::error_code WriteDirectly(const fs::path& path, const char* mode,
                              std::string_view bytes) {
  std::FILE* file = std::fopen(path.string().c_str(), mode);
  if (file == nullptr) return LastError();
  const std::error_code error = WriteAndFlush(file, bytes);
  return std::fclose(file) != 0 && !error ? LastError() : error;
}

// Returns the file to rename over in order to write `path`, or nothing for a
// device, a pipe or an open descriptor such as /dev/stdout.
std::optional<fs::path> FindReplaceableFile(fs::path path) {
  std::error_code error;
  const fs::file_type type = fs::status(path, error).type();
  if (type != fs::file_type::regular && type != fs::file_type::not_found) {
    return std::nullopt;
  }
  while (fs::is_symlink(path, error)) {
    const fs::path folder =
        fs::canonical(fs::absolute(path, error).parent_path(), error);
    if (folder.string().rfind("/proc/", 0) == 0) return std::nullopt;
    path = folder / fs::read_symlink(path, error);
  }
  return path;
}

std::error_code Replace(const fs::path& path, std::string_view bytes) {
  std::error_code ignored;
  const fs::file_status old = fs::status(path, ignored);
  // Renaming would get past a read-only file's protection.
  if (fs::exists(old)) {
    if (auto error = WriteDirectly(path, "ab", "")) return error;
  }
  const fs::path temporary =
      path.parent_path() /
      (".spirv-direct-" + std::to_string(std::random_device()()) + ".tmp");
  std::error_code error = WriteDirectly(temporary, "wbx", bytes);
  if (!error && fs::exists(old)) {
    fs::permissions(temporary, old.permissions(), ignored);
  }
  if (!error) fs::rename(temporary, path, error);
  if (error) fs::remove(temporary, ignored);
  return error;
}

}  // namespace

MaybeError ReadFile(const std::string& path, std::string* bytes) {
  std::FILE* file = path == "-" ? stdin : std::fopen(path.c_str(), "rb");
  std::error_code error = file == nullptr ? LastError() : std::error_code();
  if (file != nullptr) {
    bytes->clear();
    std::array<char, 1 << 14> buffer;
    while (size_t size = std::fread(buffer.data(), 1, buffer.size(), file)) {
      bytes->append(buffer.data(), size);
    }
    if (std::ferror(file) != 0) error = LastError();
    if (file != stdin) std::fclose(file);
  }
  if (error) return "cannot read '" + path + "': " + error.message();
  return std::nullopt;
}

MaybeError WriteFile(const std::string& path, std::string_view bytes) {
  std::error_code error;
  if (path == "-") {
    error = WriteAndFlush(stdout, bytes);
  } else if (const auto file = FindReplaceableFile(path)) {
    error = Replace(*file, bytes);
  } else {
    error = WriteDirectly(path, "wb", bytes);
  }
  if (error) return "cannot write '" + path + "': " + error.message();
  return std::nullopt;
}

MaybeError WriteReport(const std::string& path, std::string_view text) {
  std::error_code ignored;
  std::string old;
  if (path != "-" && fs::is_regular_file(path, ignored) &&
      !ReadFile(path, &old) && HasSpirvMagic(old)) {
    return "'" + path +
           "' is a SPIR-V module; name another file for the report";
  }
  return WriteFile(path, text);
}

}  // namespace spvdirect::tools
