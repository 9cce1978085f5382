// what: a clone does not take the name of a function that the author wrote
// env: vulkan1.1
// flags: --direct --rename-conflicts
// expect: same
// CHECK-DAG: "f_S_table{{(\(u1;)?}}"
// CHECK-DAG: "f_S_table_{{[0-9]}}"
#version 460
layout(binding = 0) buffer Data { uint table[64]; uint result; } S;
uint f(uint values[64], uint i) { return values[i]; }
uint f_S_table(uint i) { return i + 1u; }
void main() { S.result = f(S.table, S.table[0] & 63u) + f_S_table(S.table[1]); }
