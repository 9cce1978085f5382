// Rebuilds each use of an encoded resource from its variable, in a branch for
// each resource that it may be.
//
//                         switch (p.selector) {
//   x = p->words[i]  =>     case 0:  x = left.words[i]; break;
//                           default: x = all[p.slot].words[i]; }

#ifndef SPIRV_DIRECT_PASSES_RESOURCES_DECODING_H_
#define SPIRV_DIRECT_PASSES_RESOURCES_DECODING_H_

#include <vector>

#include "passes/resources/use_plan.h"

namespace spvdirect {

void DecodeResources(Editor& editor, const ResourceCodes& codes,
                     const EncodedResources& encoded,
                     const std::vector<UsePlan>& plans);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_PASSES_RESOURCES_DECODING_H_
