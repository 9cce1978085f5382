// what: after inlining, the DebugValue of a parameter lies in the callee's scope (one with a DebugInlinedAt), not the caller's
// env: vulkan1.2
// flags: --direct-O
// compile: -gV
// expect: same
// keeps: (%\d+) = OpExtInst %void %\d+ DebugLocalVariable [^\n]* %uint_4 %uint_1\n.*DebugScope %\d+ %\d+\n(?:(?!DebugScope|DebugNoScope).)*DebugValue \1\s
#version 460
layout(local_size_x = 64) in;
layout(std430, binding = 0) writeonly buffer Results { uint results[]; };
layout(std430, binding = 1) readonly buffer Input { uint words[]; };

uint stretch(uint amount) { return amount * words[amount] + 1u; }

void main() {
  uint id = gl_GlobalInvocationID.x;
  results[id] = stretch(words[id]);
}
