// what: a table of structs that hold arrays, of which a row is passed on
// env: vulkan1.1 vulkan1.2
// expect: no-copy
// min-functions: 2
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
struct Entry { uint scale; uint taps[4]; };
const Entry kEntries[3] =
    Entry[](Entry(2, uint[](1, 2, 3, 4)), Entry(3, uint[](8, 7, 6, 5)), Entry(5, uint[](9, 0, 9, 1)));

uint tap(uint taps[4], uint at) { return taps[at & 3]; }

void main() {
  uint id = gl_GlobalInvocationID.x;
  Entry entry = kEntries[id % 3];
  results[id] = entry.scale * tap(entry.taps, id >> 1);
}
