#include "tools/common/files.h"

#include <array>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <system_error>

#include "tools/common/module_check.h"
#include "tools/common/replace_file.h"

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

std::error_code WriteDirectly(const fs::path& path, std::string_view bytes) {
  std::FILE* file = std::fopen(path.string().c_str(), "wb");
  if (file == nullptr) return LastError();
  const std::error_code error = WriteAndFlush(file, bytes);
  return std::fclose(file) != 0 && !error ? LastError() : error;
}

// Returns the file to replace in order to write `path`. Returns nothing for a
// device, a pipe or an open descriptor such as /dev/stdout, and for a path that
// cannot be followed, where opening it will say why.
std::optional<fs::path> FindReplaceableFile(fs::path path) {
  std::error_code error;
  const fs::file_type type = fs::status(path, error).type();
  if (type != fs::file_type::regular && type != fs::file_type::not_found) {
    return std::nullopt;
  }
  for (;;) {
    const fs::path folder =
        fs::canonical(fs::absolute(path, error).parent_path(), error);
    if (error || !path.has_filename() ||
        folder.string().rfind("/proc/", 0) == 0) {
      return std::nullopt;
    }
    path = folder / path.filename();
    std::error_code not_a_link;
    const fs::path target = fs::read_symlink(path, not_a_link);
    if (not_a_link) return path;
    path = folder / target;
  }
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
    error = ReplaceFile(*file, bytes);
  } else {
    error = WriteDirectly(path, bytes);
  }
  if (error) return "cannot write '" + path + "': " + error.message();
  return std::nullopt;
}

MaybeError UpdateFile(const std::string& path, std::string_view bytes) {
  std::error_code ignored;
  std::string old;
  const bool is_unchanged = path != "-" && FindReplaceableFile(path) &&
                            fs::file_size(path, ignored) == bytes.size() &&
                            !ReadFile(path, &old) && old == bytes;
  return is_unchanged ? std::nullopt : WriteFile(path, bytes);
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
