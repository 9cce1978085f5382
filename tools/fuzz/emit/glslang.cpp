#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

#include "tools/fuzz/emit/glsl.h"

namespace spvdirect::fuzz {

vulkan::Words CompileGlsl(const Program& program, const std::string& source,
                          std::string& log) {
  [[maybe_unused]] static const bool initialized = glslang::InitializeProcess();
  const uint32_t minor = program.minor_version;
  const auto client = minor < 3    ? glslang::EShTargetVulkan_1_0
                      : minor < 5  ? glslang::EShTargetVulkan_1_1
                      : minor == 5 ? glslang::EShTargetVulkan_1_2
                                   : glslang::EShTargetVulkan_1_3;
  const auto messages =
      static_cast<EShMessages>(EShMsgSpvRules | EShMsgVulkanRules);
  const char* text = source.c_str();

  glslang::TShader shader(EShLangCompute);
  shader.setStrings(&text, 1);
  shader.setEnvInput(glslang::EShSourceGlsl, EShLangCompute,
                     glslang::EShClientVulkan, 100);
  shader.setEnvClient(glslang::EShClientVulkan, client);
  shader.setEnvTarget(
      glslang::EShTargetSpv,
      static_cast<glslang::EShTargetLanguageVersion>(0x10000 | minor << 8));
  glslang::TProgram linked;
  linked.addShader(&shader);
  if (!shader.parse(GetDefaultResources(), 450, false, messages) ||
      !linked.link(messages)) {
    log = std::string(shader.getInfoLog()) + linked.getInfoLog();
    return {};
  }

  glslang::SpvOptions options;
  options.generateDebugInfo = program.has_line_information;
  vulkan::Words module;
  glslang::GlslangToSpv(*linked.getIntermediate(EShLangCompute), module,
                        &options);
  return module;
}

}  // namespace spvdirect::fuzz
