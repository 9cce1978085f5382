// Colours each pixel from a palette. The palette is passed by value, so the
// compiler copies all of it, for each pixel, to read two entries.
#version 460
layout(local_size_x = 64) in;

layout(binding = 0) writeonly buffer Pixels { uint pixels[]; };
layout(binding = 1) readonly buffer Levels { uint levels[]; };
layout(binding = 2) uniform Theme { uvec4 palette[32]; };

uvec4 blend(uvec4 colors[32], uint level) {
  uint entry = min(level / 32u, 30u);
  uint fraction = level % 32u;
  return (colors[entry] * (32u - fraction) + colors[entry + 1u] * fraction) / 32u;
}

void main() {
  uint pixel = gl_GlobalInvocationID.x;
  uvec4 color = blend(palette, levels[pixel]) & 255u;
  pixels[pixel] = color.r | color.g << 8 | color.b << 16 | color.a << 24;
}
