// what: an address that was not set may be passed to a function that stays
// env: vulkan1.2
// expect: legal
// flags: --direct-O
// run: none
// keeps: OpFunctionCall
#version 460
#extension GL_EXT_buffer_reference : require
layout(local_size_x = 1) in;
layout(buffer_reference, std430) buffer Counter { uint value; };
layout(binding = 0) buffer Data { uint words[]; };
uint next(volatile const Counter counter, uint word) {
  if (word > 5000u) return counter.value;
  return word + 1u;
}
void main() {
  Counter unset;
  words[1] = next(unset, words[0]);
}
