// Finds a copy whose source depends on the way taken, through branches or
// around loops, though each of its sources stays unchanged while it is read.

#ifndef SPIRV_DIRECT_PASSES_COPIES_SOURCE_CHOICE_H_
#define SPIRV_DIRECT_PASSES_COPIES_SOURCE_CHOICE_H_

#include <optional>
#include <vector>

#include "passes/copies/copy_analysis.h"

namespace spvdirect {

struct SourceChoice {
  // At the end of `block`, the variable is a copy of `origin`.
  struct Way {
    const Block* block;
    const Origin* origin;
    size_t source;
  };

  Id variable = 0;
  // Constants, or else places with kAnyIndex for each index into an array.
  OriginList tables;
  std::vector<Place> places;
  std::vector<Way> ways;
  AccessList reads;  // That see a meeting of those ways.
  std::vector<const Block*> meetings;
};

std::optional<SourceChoice> FindSourceChoice(CopyAnalysis& analysis,
                                             const Web& web);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_COPIES_SOURCE_CHOICE_H_
