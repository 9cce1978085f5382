// what: each level hands a part of its argument to the next
// env: vulkan1.1 vulkan1.2
// expect: no-copy
// min-functions: 5
// debug: -g -gV -gVS
#version 460
layout(local_size_x = 8) in;
layout(binding = 0) buffer Results { uint results[]; };
struct Cell { uint tag; uint words[8]; };
struct Row { Cell cells[2]; };
struct Grid { uint size; Row rows[2]; };
layout(binding = 1) readonly buffer In { Grid grids[2]; };

uint of_words(uint words[8], uint at) { return words[at & 7]; }
uint of_cell(Cell cell, uint at) { return cell.tag + of_words(cell.words, at >> 1); }
uint of_row(Row row, uint at) { return of_cell(row.cells[at & 1], at >> 1) * 3; }
uint of_grid(Grid grid, uint at) { return of_row(grid.rows[at & 1], grid.size + at); }

void main() {
  uint id = gl_GlobalInvocationID.x;
  results[id] = of_grid(grids[id & 1], id >> 1);
}
