// Morph targets, then linear blend skinning with four bones for each vertex.
#version 460
layout(local_size_x = 64) in;

const uint kMaxBones = 32u;
const uint kMorphTargets = 4u;

struct Vertex {
  vec4 position;
  vec4 normal;
  vec4 tangent;
};

struct Influence {
  uvec4 joints;
  uvec4 weights;
};

struct Morph {
  vec4 offsets[kMorphTargets];
};

layout(binding = 0) writeonly buffer Skinned { Vertex skinned[]; };
layout(binding = 1) readonly buffer BindPose { Vertex bind_pose[]; };
layout(binding = 2) readonly buffer Influences { Influence influences[]; };
layout(binding = 3) readonly buffer Morphs { Morph morphs[]; };
layout(binding = 4) uniform Skeleton {
  mat4 model;
  float morph_weights[kMorphTargets];
  mat4 bones[kMaxBones];
} skeleton;

vec3 morph_offset(Morph morph, float weights[kMorphTargets]) {
  vec3 offset = vec3(0.0);
  for (uint i = 0u; i < kMorphTargets; ++i) {
    offset += morph.offsets[i].xyz * weights[i];
  }
  return offset;
}

mat4 bone_matrix(mat4 bones[kMaxBones], uint joint) {
  return bones[joint % kMaxBones];
}

mat4 skin_matrix(mat4 bones[kMaxBones], Influence influence) {
  vec4 weights = vec4(influence.weights);
  weights /= max(weights.x + weights.y + weights.z + weights.w, 1.0);
  mat4 skin = mat4(0.0);
  for (int i = 0; i < 4; ++i) {
    skin += bone_matrix(bones, influence.joints[i]) * weights[i];
  }
  return skin;
}

vec3 safe_normalize(vec3 v) {
  return v * inversesqrt(max(dot(v, v), 1e-8));
}

Vertex transform(Vertex vertex, mat4 matrix) {
  Vertex result;
  result.position = matrix * vec4(vertex.position.xyz, 1.0);
  result.normal = vec4(safe_normalize(mat3(matrix) * vertex.normal.xyz), 0.0);
  result.tangent = vec4(safe_normalize(mat3(matrix) * vertex.tangent.xyz), vertex.tangent.w);
  return result;
}

void main() {
  uint index = gl_GlobalInvocationID.x;
  if (index >= skinned.length() || index >= morphs.length()) return;

  Vertex vertex = bind_pose[index];
  vertex.position.xyz += morph_offset(morphs[index], skeleton.morph_weights);
  mat4 skin = skin_matrix(skeleton.bones, influences[index]);
  skinned[index] = transform(vertex, skeleton.model * skin);
}
