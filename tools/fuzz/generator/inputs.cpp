#include "tools/fuzz/generator/inputs.h"

#include "tools/fuzz/generator/random.h"
#include "tools/fuzz/generator/scalars.h"

namespace spvdirect::fuzz {
namespace {

using vulkan::Words;

vulkan::Slot NameOf(const Variable& buffer, uint32_t element) {
  if (buffer.storage == Storage::kAddressed) return {vulkan::Slot::kAddressed};
  return {0, buffer.binding, element};
}

Words RandomBlock(const Program& program, const Variable& variable,
                  Random& random) {
  const Region block{variable.BlockType(), variable.layout};
  Words words(SizeOf(block.type, block.layout));
  for (uint32_t& word : words) word = random.Below(1024);
  // glslang makes a true word 1 in some copies and not in others.
  const uint32_t truth = program.language == Language::kGlsl ? 1 : 7;
  block.ForEachScalar([&](const Region& scalar) {
    uint32_t& word = words[scalar.offset];
    word = scalar.type->kind == Type::Kind::kBool
               ? word % 2 * truth
               : static_cast<uint32_t>(ScalarBits(scalar.type, word));
  });
  return words;
}

}  // namespace

vulkan::Slot MemoryOf(const Variable& buffer, uint32_t element) {
  if (buffer.memory == buffer.binding) return NameOf(buffer, element);
  return {0, buffer.memory, element};
}

vulkan::Job RandomJob(const Program& program, uint32_t run) {
  vulkan::Job job;
  job.spec_constants[0] = program.spec_value;
  for (const uint32_t global : program.globals) {
    const Variable& variable = program.variables[global];
    // A variable keeps its contents when the shrinker removes another.
    Random random((program.seed * kRuns + run) * 64 + global);
    if (variable.storage == Storage::kPushConstant) {
      job.push_constants = RandomBlock(program, variable, random);
    }
    if (!variable.IsBuffer()) continue;
    if (variable.storage == Storage::kAddressed) job.addresses = 1;
    const uint32_t count = variable.type->IsArray() ? variable.type->length : 1;
    for (uint32_t element = 0; element < count; ++element) {
      const vulkan::Slot slot = MemoryOf(variable, element);
      job.buffers[slot] = RandomBlock(program, variable, random);
      if (variable.memory != variable.binding) {
        job.aliases[NameOf(variable, element)] = slot;
      }
    }
  }
  return job;
}

}  // namespace spvdirect::fuzz
