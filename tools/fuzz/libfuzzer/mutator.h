// Changes a module in ways that mostly keep it valid. Changed bytes would
// nearly all stop at the validator.

#ifndef SPIRV_DIRECT_TOOLS_FUZZ_LIBFUZZER_MUTATOR_H_
#define SPIRV_DIRECT_TOOLS_FUZZ_LIBFUZZER_MUTATOR_H_

#include <cstdint>
#include <vector>

namespace spvdirect::fuzz {

// The header's word that names the producer. Any value is valid, so the target
// chooses its passes by it, and its inputs stay plain modules.
constexpr int kGeneratorWord = 2;

// Returns nothing if `module` does not parse.
std::vector<uint32_t> Mutate(const std::vector<uint32_t>& module,
                             uint32_t seed);

}  // namespace spvdirect::fuzz

#endif  // SPIRV_DIRECT_TOOLS_FUZZ_LIBFUZZER_MUTATOR_H_
