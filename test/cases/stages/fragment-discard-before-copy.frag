// what: a discarded fragment must not have written the buffer
// env: vulkan1.1 vulkan1.2
// expect: same
// keeps: OpDemoteToHelperInvocation.*OpAccessChain [^\n]* %log
// lacks: OpAccessChain [^\n]* %log .*OpDemoteToHelperInvocation
#version 460
#extension GL_EXT_demote_to_helper_invocation : require
layout(binding = 0) restrict writeonly buffer Log { float rows[][16]; } log;
layout(location = 0) in float alpha;

void main() {
  int row = int(gl_FragCoord.y) * 16 + int(gl_FragCoord.x);
  float made[16];
  float value = alpha;
  for (int i = 0; i < 16; ++i) made[i] = value = value * value + 0.25;
  if (alpha < 0.5) demote;
  log.rows[row] = made;
}
