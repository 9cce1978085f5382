// what: a bone array goes by value through two functions
// env: vulkan1.1 vulkan1.2
// expect: no-copy
// min-functions: 3
// debug: -g -gVS
#version 460
layout(binding = 0) uniform Skeleton { mat4 bones[32]; };
layout(location = 0) in vec4 position;
layout(location = 1) in uvec2 joints;

mat4 bone(mat4 all[32], uint joint) { return all[joint]; }
mat4 blend(mat4 all[32]) { return (bone(all, joints.x) + bone(all, joints.y)) * 0.5; }

void main() { gl_Position = blend(bones) * position; }
