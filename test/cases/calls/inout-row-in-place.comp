// what: an inout argument is a row with a run-time index, in a member
// env: vulkan1.1 vulkan1.2
// expect: no-copy
// allow-bytes: 132
// min-functions: 2
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
struct Board { uint turn; uint rows[2][16]; };

void bump(inout uint a[16], uint at) { a[at & 15] += a[(at + 1) & 15]; }

void main() {
  uint id = gl_GlobalInvocationID.x;
  Board board;
  board.turn = results[id];
  for (uint i = 0; i < 32; ++i) board.rows[i >> 4][i & 15] = board.turn = board.turn * 5 + 1;
  bump(board.rows[id & 1], id);
  results[id] = board.rows[0][id] * 3 + board.rows[1][id];
}
