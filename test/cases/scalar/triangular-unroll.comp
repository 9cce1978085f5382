// what: an unrolled loop calls a function whose own unrolled loop has a bound that depends on the outer counter; the arrays should become scalars
// env: vulkan1.1
// flags: --direct-O
// expect: no-copy
// lacks: OpLoopMerge
#version 460
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 64) in;
layout(std430, binding = 0) writeonly buffer Results { uint results[]; };
layout(std430, binding = 1) readonly buffer Input { uint words[]; };

void sink(int done, inout uint keys[5], inout uvec2 items[5]) {
  [[unroll]] for (int n = 0; n < 4 - done; n++) {
    if (keys[n] > keys[n + 1]) {
      uint k = keys[n]; keys[n] = keys[n + 1]; keys[n + 1] = k;
      uvec2 t = items[n]; items[n] = items[n + 1]; items[n + 1] = t;
    }
  }
}

void main() {
  uint id = gl_GlobalInvocationID.x;
  uint keys[5];
  uvec2 items[5];
  [[unroll]] for (int n = 0; n < 5; n++) { keys[n] = words[id * 5u + n]; items[n] = uvec2(n, keys[n] * 7u); }
  [[unroll]] for (int done = 0; done < 3; done++) sink(done, keys, items);
  results[id] = items[2].x + items[2].y;
}
