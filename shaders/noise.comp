// A terrain height field from several octaves of table-driven gradient noise.
#version 460
layout(local_size_x = 64) in;

const int kOctaves = 4;

layout(binding = 0) writeonly buffer Heights { float heights[]; };
layout(binding = 1) uniform Terrain {
  uvec2 origin;
  uint width;
};

// A shuffle of 0 to 255.
const int kPermutation[256] = int[](
    106, 178, 186, 37, 32, 2, 254, 154, 115, 243, 83, 27, 248, 25, 218, 122, 91, 216, 123, 105,
    184, 173, 64, 200, 255, 66, 28, 219, 44, 59, 49, 247, 99, 240, 85, 96, 227, 41, 94, 251, 190,
    60, 100, 81, 82, 112, 67, 168, 188, 4, 198, 39, 181, 77, 214, 239, 231, 152, 97, 3, 225, 120,
    86, 176, 217, 203, 8, 197, 7, 241, 234, 13, 213, 187, 245, 224, 71, 58, 6, 156, 65, 193, 40,
    196, 207, 47, 68, 159, 167, 0, 229, 128, 175, 75, 177, 1, 139, 84, 103, 102, 238, 145, 157,
    133, 199, 153, 45, 53, 135, 183, 124, 110, 130, 104, 150, 113, 35, 70, 51, 226, 21, 191, 151,
    237, 117, 132, 50, 179, 33, 169, 55, 206, 172, 29, 43, 90, 118, 5, 88, 98, 72, 170, 79, 192,
    194, 121, 69, 233, 235, 195, 202, 189, 89, 162, 185, 201, 215, 19, 10, 164, 125, 253, 171, 42,
    212, 131, 209, 249, 155, 73, 114, 87, 126, 134, 180, 221, 20, 62, 204, 63, 76, 92, 116, 220,
    119, 80, 109, 136, 205, 127, 52, 158, 222, 228, 16, 182, 140, 246, 95, 48, 163, 208, 148, 26,
    46, 174, 143, 78, 146, 30, 138, 36, 236, 74, 34, 142, 11, 56, 250, 252, 223, 147, 230, 244,
    160, 161, 57, 31, 144, 211, 15, 108, 141, 23, 61, 17, 107, 111, 22, 9, 54, 129, 232, 14, 149,
    93, 24, 137, 210, 18, 12, 166, 101, 38, 242, 165);

const vec2 kGradients[8] = vec2[](vec2(1, 0), vec2(-1, 0), vec2(0, 1), vec2(0, -1),
                                  vec2(0.75, 0.75), vec2(-0.75, 0.75), vec2(0.75, -0.75),
                                  vec2(-0.75, -0.75));

int hash(ivec2 cell) {
  return kPermutation[(kPermutation[cell.x & 255] + cell.y) & 255];
}

float corner(ivec2 cell, vec2 offset) {
  return dot(kGradients[hash(cell) & 7], offset);
}

float gradient_noise(vec2 point) {
  ivec2 cell = ivec2(floor(point));
  vec2 inside = fract(point);
  float corners[4];
  for (int i = 0; i < 4; ++i) {
    ivec2 step = ivec2(i & 1, i >> 1);
    corners[i] = corner(cell + step, inside - vec2(step));
  }
  vec2 fade = inside * inside * (3.0 - 2.0 * inside);
  return mix(mix(corners[0], corners[1], fade.x), mix(corners[2], corners[3], fade.x), fade.y);
}

float fractal_noise(vec2 point, float amplitudes[kOctaves]) {
  float sum = 0.0;
  for (int octave = 0; octave < kOctaves; ++octave) {
    sum += amplitudes[octave] * gradient_noise(point);
    point = point * 2.0 + 17.0;
  }
  return sum;
}

void main() {
  uint index = gl_GlobalInvocationID.x;
  if (index >= heights.length()) return;

  uint columns = max(width, 1u);
  vec2 point = vec2(origin + uvec2(index % columns, index / columns)) / 32.0;
  float hills[kOctaves] = float[](1.0, 0.5, 0.25, 0.125);
  float ridges[kOctaves] = float[](0.25, 0.5, 0.5, 0.25);
  heights[index] = fractal_noise(point, hills) - abs(fractal_noise(point.yx, ridges));
}
