#ifndef SPIRV_DIRECT_TOOLS_LIBRARY_REMARK_JSON_H_
#define SPIRV_DIRECT_TOOLS_LIBRARY_REMARK_JSON_H_

#include <string>
#include <vector>

#include "nlohmann/json_fwd.hpp"
#include "spirv-direct/remark_format.h"

namespace spvdirect {

using Json = nlohmann::ordered_json;

Json ToJson(const RemarkSummary& summary);

// Returns {"module", "remarks", "summary"}.
Json ToJson(const std::vector<Remark>& remarks, const std::string& module);

// Bytes in a name that are not UTF-8 become U+FFFD.
std::string ToText(const Json& json);

}  // namespace spvdirect

#endif  // SPIRV_DIRECT_TOOLS_LIBRARY_REMARK_JSON_H_
