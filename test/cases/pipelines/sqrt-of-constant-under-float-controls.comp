// what: with float controls, a square root of a constant, which the folder declines, still reaches the phi after its branch
// env: vulkan1.2
// expect: same
#version 460
#extension GL_EXT_spirv_intrinsics : require

// SignedZeroInfNanPreserve for 32 bits.
spirv_execution_mode(extensions = ["SPV_KHR_float_controls"],
                     capabilities = [4466], 4461, 32);

layout(local_size_x = 1) in;
layout(binding = 0) buffer Data {
  uint inputs[8];
  uint results[8];
};

void main() {
  float area = 4.0;
  float side = 9.0;
  if (inputs[0] < 2000u) side = sqrt(area);
  results[0] = uint(side);
}
