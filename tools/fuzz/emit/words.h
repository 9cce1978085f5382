// Encodes instructions.

#ifndef SPIRV_DIRECT_TOOLS_FUZZ_EMIT_WORDS_H_
#define SPIRV_DIRECT_TOOLS_FUZZ_EMIT_WORDS_H_

#include <cstddef>
#include <cstdint>
#include <string>

#include "source/util/string_utils.h"
#include "tools/vulkan/instructions.h"
#include "tools/vulkan/job.h"

namespace spvdirect::fuzz {

constexpr std::ptrdiff_t kVersionWord = 1;
constexpr std::ptrdiff_t kBoundWord = 3;
constexpr std::ptrdiff_t kHeaderWords = 5;

template <typename Enum>
constexpr uint32_t Word(Enum value) {
  return static_cast<uint32_t>(value);
}

inline void Append(vulkan::Words& words, const vulkan::Words& more) {
  words.insert(words.end(), more.begin(), more.end());
}

inline void Append(vulkan::Words& words,
                   const vulkan::Instruction& instruction) {
  const size_t start = words.size();
  words.push_back(Word(instruction.opcode));
  if (instruction.type != 0) words.push_back(instruction.type);
  if (instruction.result != 0) words.push_back(instruction.result);
  Append(words, instruction.operands);
  words[start] |= Word(words.size() - start) << spv::WordCountShift;
}

inline void AppendString(vulkan::Words& words, const std::string& text) {
  spvtools::utils::AppendToVector(text, &words);
}

}  // namespace spvdirect::fuzz

#endif  // SPIRV_DIRECT_TOOLS_FUZZ_EMIT_WORDS_H_
