#include "tools/library/remark_json.h"

#include "nlohmann/json.hpp"

namespace spvdirect {
namespace {

const char* KindName(Remark::Kind kind) {
  switch (kind) {
    case Remark::Kind::kRemoved:
      return "removed";
    case Remark::Kind::kKept:
      return "kept";
    case Remark::Kind::kNameConflict:
      return "name-conflict";
    case Remark::Kind::kWorkingArray:
      return "working-array";
  }
  return "";
}

Json ToJson(const Remark& remark) {
  Json json = {
      {"kind", KindName(remark.kind)}, {"file", remark.location.file},
      {"line", remark.location.line},  {"function", remark.function},
      {"name", remark.name},           {"bytes", remark.bytes},
      {"passed_to", remark.passed_to}, {"in_registers", remark.in_registers}};
  if (remark.kind == Remark::Kind::kRemoved) return json;
  json["reason_id"] = remark.reason_id;
  json["reason"] = remark.reason;
  json["blocker"] = {{"text", remark.blocker},
                     {"instruction", remark.blocker_instruction},
                     {"file", remark.blocker_location.file},
                     {"line", remark.blocker_location.line}};
  json["hint"] = remark.hint;
  return json;
}

}  // namespace

Json ToJson(const RemarkSummary& summary) {
  return {{"removed", summary.removed},
          {"removed_bytes", summary.removed_bytes},
          {"kept", summary.kept},
          {"kept_bytes", summary.kept_bytes},
          {"name_conflicts", summary.name_conflicts},
          {"working_arrays", summary.working_arrays},
          {"working_bytes", summary.working_bytes},
          {"in_registers", summary.in_registers}};
}

Json ToJson(const std::vector<Remark>& remarks, const std::string& module) {
  Json list = Json::array();
  for (const Remark& remark : remarks) list.push_back(ToJson(remark));
  return {{"module", module},
          {"remarks", std::move(list)},
          {"summary", ToJson(Summarize(remarks))}};
}

std::string ToText(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::string FormatRemarksAsJson(const std::vector<Remark>& remarks,
                                const std::string& module) {
  return ToText(ToJson(remarks, module));
}

}  // namespace spvdirect
