uint pick(uvec4 entries[32], uint i) { return entries[i % 32u].x; }
