// what: single stores fill an array of structs with two values and constants, which a loop reads whole and by member
// env: vulkan1.1 vulkan1.3
// expect: no-copy
// debug: -gV
#version 460
layout(local_size_x = 64) in;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) readonly buffer Inputs { uint inputs[]; };
struct Tap { uint weight; vec2 at; bool used; };
void main() {
  uint id = gl_GlobalInvocationID.x, x = inputs[id], y = inputs[id + 64];
  Tap a = Tap(x, vec2(1.0, y), true), b = Tap(y, vec2(x, 0.5), x > y);
  Tap taps[12];
  taps[0] = a; taps[1] = b; taps[2] = b; taps[3] = a; taps[4] = b; taps[5] = a;
  taps[6] = a; taps[7] = b; taps[8] = a; taps[9] = a; taps[10] = b; taps[11] = a;
  taps[7].weight = 9;
  uint sum = taps[3].weight;
  for (uint i = 0; i < (x & 3) + 1; ++i) {
    Tap tap = taps[(id + i) % 12];
    sum = sum * 5 + tap.weight + uint(tap.used) + uint(taps[(y + i) % 12].at[id & 1]);
  }
  results[id] = sum;
}
