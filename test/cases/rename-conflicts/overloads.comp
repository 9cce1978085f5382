// what: functions that share a name are told apart
// env: vulkan1.1
// flags: --rename-conflicts
// expect: same
// CHECK: "pick(u1;"
// CHECK: "pick_1"
#version 460
layout(binding = 0) buffer Data { uint data[]; };
uint pick(uint x) { return x + 1u; }
uint pick(uvec2 x) { return x.y; }
void main() { data[0] = pick(data[1]) + pick(uvec2(data[2], data[3])); }
