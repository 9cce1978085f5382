// what: a case that runs on into the next keeps its switch, and its deep break
// env: vulkan1.1
// expect: same
// flags: --direct-control-flow
// keeps: OpSwitch
#version 460
layout(local_size_x = 64) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) readonly buffer Inputs { uint inputs[]; };
void main() {
  uint id = gl_GlobalInvocationID.x, x = inputs[id], result = 1u;
  switch (x & 3u) {
    case 0u: if (x > 500u) break; result += inputs[x];
    case 1u: result *= 7u; break;
    case 2u: result = inputs[x + 1u];
  }
  results[id] = result;
}
