// Finds a copy whose source depends on the path taken, through branches or
// around loops, where no source is written while the copy is live.

#ifndef SPIRV_DIRECT_PASSES_COPIES_SOURCE_CHOICE_H_
#define SPIRV_DIRECT_PASSES_COPIES_SOURCE_CHOICE_H_

#include <optional>
#include <vector>

#include "passes/copies/copy_analysis.h"

namespace spvdirect {

struct SourceChoice {
  // An input of a memory phi: at the end of the predecessor `block`, the
  // variable is a copy of `origin`.
  struct Incoming {
    const Block* block;
    const Origin* origin;
    size_t source;  // Indexes `tables` or `places`.
  };

  Id variable = 0;
  // Constants, or else places with kAnyIndex for each index into an array.
  OriginList tables;
  std::vector<Place> places;
  std::vector<Incoming> incoming;
  AccessList reads;                 // The reads that come after the paths join.
  std::vector<const Block*> joins;  // The blocks of the phis that they read.
};

std::optional<SourceChoice> FindSourceChoice(CopyAnalysis& analysis,
                                             const Web& web);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_COPIES_SOURCE_CHOICE_H_
