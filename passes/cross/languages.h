// What each source language reserves.

#ifndef SPIRV_DIRECT_PASSES_CROSS_LANGUAGES_H_
#define SPIRV_DIRECT_PASSES_CROSS_LANGUAGES_H_

#include <string>
#include <string_view>
#include <unordered_set>

#include "spirv-direct/source_passes.h"

namespace spvdirect {

struct Vocabulary {
  using Words = std::unordered_set<std::string>;

  std::string_view title;  // "GLSL"
  // Keywords, macros and types that the parser knows: no declaration may use
  // them.
  Words keywords;
  // Functions and types that a declaration would hide. Members hide nothing.
  Words built_ins;
  // What SPIRV-Cross declares around the entry point, which no body mentions.
  Words entry_point_names;
};

const Vocabulary& VocabularyOf(SourceLanguage language);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_CROSS_LANGUAGES_H_
