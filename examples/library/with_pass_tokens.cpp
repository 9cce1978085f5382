// Optimizes the module on standard input, and writes it to standard output.

#include <cstdio>
#include <vector>

#include "spirv-direct/passes.h"

int main() {
  std::vector<uint32_t> words;
  for (uint32_t word; std::fread(&word, sizeof(word), 1, stdin) == 1;) {
    words.push_back(word);
  }

  spvtools::Optimizer optimizer(SPV_ENV_VULKAN_1_2);
  optimizer.RegisterPass(spvdirect::CreatePropagateArrayCopiesPass());
  optimizer.RegisterPass(spvtools::CreateStripDebugInfoPass());
  if (!optimizer.Run(words.data(), words.size(), &words)) return 1;

  std::fwrite(words.data(), sizeof(uint32_t), words.size(), stdout);
}
