#include "tools/common/module_check.h"

#include <algorithm>
#include <cstring>
#include <string>

#include "tools/common/limits.h"
#include "tools/common/too_new.h"

namespace spvdirect::tools {
namespace {

uint32_t SwapBytes(uint32_t word) {
  return word << 24 | (word & 0xff00) << 8 | (word >> 8 & 0xff00) | word >> 24;
}

bool LooksLikeText(std::string_view bytes) {
  const std::string_view start = bytes.substr(0, 256);
  return std::none_of(start.begin(), start.end(),
                      [](unsigned char c) { return c < '\t'; });
}

MaybeError CheckVersion(uint32_t version) {
  if ((version & 0xff0000ff) != 0 || version < 0x10000) {
    return "the module is damaged: its header has no valid version";
  }
  return std::nullopt;
}

MaybeError CheckLengths(const std::vector<uint32_t>& words) {
  for (size_t at = kHeaderWords; at < words.size();) {
    const uint32_t size = words[at] >> spv::WordCountShift;
    if (size == 0) {
      return "the module is damaged: the instruction at word " +
             std::to_string(at) + " has no length";
    }
    if (size > words.size() - at) {
      return "the module is truncated or damaged: it ends inside the "
             "instruction at word " +
             std::to_string(at);
    }
    at += size;
  }
  return std::nullopt;
}

}  // namespace

bool HasSpirvMagic(std::string_view bytes) {
  uint32_t first = 0;
  if (bytes.size() < sizeof(first)) return false;
  std::memcpy(&first, bytes.data(), sizeof(first));
  return first == spv::MagicNumber || SwapBytes(first) == spv::MagicNumber;
}

MaybeError DecodeModule(std::string_view bytes, std::vector<uint32_t>* words) {
  if (bytes.empty()) return "the input is empty";
  if (!HasSpirvMagic(bytes)) {
    return LooksLikeText(bytes)
               ? "the input is text, not a SPIR-V binary; compile it with "
                 "glslang, or assemble it with spirv-as"
               : "the input is not SPIR-V: it lacks the magic number";
  }
  if (bytes.size() % sizeof(uint32_t) != 0) {
    return "the module is truncated or damaged: its size, " +
           std::to_string(bytes.size()) + " bytes, is no multiple of 4";
  }
  words->resize(bytes.size() / sizeof(uint32_t));
  if (words->size() <= kHeaderWords) {
    return "the module is truncated: it ends before its first instruction";
  }
  std::memcpy(words->data(), bytes.data(), bytes.size());
  // SPIRV-Tools reads the other byte order too, but garbles its strings.
  if (words->front() != spv::MagicNumber) {
    std::transform(words->begin(), words->end(), words->begin(), SwapBytes);
  }
  if (auto error = CheckVersion((*words)[1])) return error;
  if (auto error = CheckLengths(*words)) return error;
  if (auto error = CheckModuleIsNotTooNew(*words)) return error;
  return CheckLimits(*words);
}

}  // namespace spvdirect::tools
