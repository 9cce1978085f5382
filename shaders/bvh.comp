// Finds the nearest sphere along each ray, in a complete four-way bounding
// volume hierarchy with quantized boxes.
#version 460
layout(local_size_x = 64) in;

const uint kWidth = 4u;
const uint kInnerNodes = 21u;  // Three levels. Spheres are numbered after them.
const uint kStackDepth = 16u;
const uint kMiss = 0xffffffffu;

struct Node {
  uvec4 children[kWidth];  // The centre of each box, and its half width in w.
};

struct Ray {
  vec3 origin;
  vec3 direction;
};

struct Hit {
  uint sphere;
  float range;
};

struct Stack {
  uint size;
  uint nodes[kStackDepth];
};

layout(binding = 0) writeonly buffer Hits { Hit hits[]; };
layout(binding = 1) readonly buffer Nodes { Node nodes[]; };
layout(binding = 2) readonly buffer Spheres { uvec4 spheres[]; };
layout(binding = 3) uniform Camera { uvec4 eye; };

void push(inout Stack stack, uint node) {
  stack.nodes[stack.size++] = node;
}

uint pop(inout Stack stack) {
  return stack.nodes[--stack.size];
}

bool is_empty(Stack stack) {
  return stack.size == 0u;
}

vec4 dequantize(uvec4 shape) {
  return vec4(shape) / 1024.0;
}

bool enters_child(Node node, uint child, Ray ray, float limit) {
  vec4 box = dequantize(node.children[child]);
  vec3 low = (box.xyz - box.w - ray.origin) / ray.direction;
  vec3 high = (box.xyz + box.w - ray.origin) / ray.direction;
  vec3 near = min(low, high);
  vec3 far = max(low, high);
  return max(max(near.x, near.y), max(near.z, 0.0)) <= min(min(far.x, far.y), min(far.z, limit));
}

void intersect_sphere(uint sphere, Ray ray, inout Hit hit) {
  vec4 shape = dequantize(spheres[sphere]);
  vec3 to_center = shape.xyz - ray.origin;
  float along = dot(to_center, ray.direction);
  float depth = shape.w * shape.w - dot(to_center, to_center) + along * along;
  if (depth <= 0.0) return;
  float range = along - sqrt(depth);
  if (range > 0.0 && range < hit.range) hit = Hit(sphere, range);
}

void visit(uint index, Ray ray, float limit, inout Stack stack) {
  Node node = nodes[index];
  for (uint child = 0u; child < kWidth; ++child) {
    if (enters_child(node, child, ray, limit)) push(stack, index * kWidth + child + 1u);
  }
}

Hit trace(Ray ray) {
  Hit hit = Hit(kMiss, 100.0);
  Stack stack;
  stack.size = 0u;
  push(stack, 0u);
  while (!is_empty(stack)) {
    uint index = pop(stack);
    if (index < kInnerNodes) {
      visit(index, ray, hit.range, stack);
    } else {
      intersect_sphere(index - kInnerNodes, ray, hit);
    }
  }
  return hit;
}

void main() {
  uint pixel = gl_GlobalInvocationID.x;
  if (pixel >= hits.length()) return;

  vec2 screen = (vec2(pixel % 16u, pixel / 16u % 16u) - 7.5) / 32.0;
  vec3 origin = dequantize(eye).xyz - vec3(0.0, 0.0, 2.0);
  hits[pixel] = trace(Ray(origin, normalize(vec3(screen, 1.0))));
}
