#include "spirv-direct/remark_format.h"

#include <algorithm>

namespace spvdirect {
namespace {

std::string FormatLocation(const SourceLocation& location,
                           const std::string& module) {
  return (location.file.empty() ? module : location.file) + ":" +
         std::to_string(location.line);
}

// Names come from the module, and must not break lines or steer a terminal.
std::string AsLine(std::string text) {
  std::replace_if(
      text.begin(), text.end(),
      [](unsigned char c) { return c < ' ' || c == '\x7f'; }, ' ');
  return text + "\n";
}

std::string Count(uint64_t count, const char* one, const char* many) {
  return std::to_string(count) + " " + (count == 1 ? one : many);
}

std::string Bytes(uint64_t count) {
  return " (" + Count(count, "byte", "bytes") + ")";
}

std::string Headline(const Remark& remark) {
  std::string text = remark.name.empty() ? "a copy" : "`" + remark.name + "`";
  if (remark.kind != Remark::Kind::kNameConflict) text += Bytes(remark.bytes);
  if (!remark.function.empty()) text += " in `" + remark.function + "`";
  if (!remark.reason.empty()) text += ": " + remark.reason;
  if (!remark.reason_id.empty()) text += " [" + remark.reason_id + "]";
  switch (remark.kind) {
    case Remark::Kind::kRemoved:
      return "removed: " + text;
    case Remark::Kind::kKept:
      return "kept: " + text;
    case Remark::Kind::kNameConflict:
      return "name conflict: " + text;
  }
  return text;
}

}  // namespace

void RemarkSummary::Add(const Remark& remark) {
  switch (remark.kind) {
    case Remark::Kind::kRemoved:
      ++removed;
      removed_bytes += remark.bytes;
      break;
    case Remark::Kind::kKept:
      ++kept;
      kept_bytes += remark.bytes;
      break;
    case Remark::Kind::kNameConflict:
      ++name_conflicts;
      break;
  }
}

RemarkSummary Summarize(const std::vector<Remark>& remarks) {
  RemarkSummary summary;
  for (const Remark& remark : remarks) summary.Add(remark);
  return summary;
}

std::string FormatRemark(const Remark& remark, const std::string& module) {
  std::string text =
      AsLine(FormatLocation(remark.location, module) + ": " + Headline(remark));
  if (!remark.blocker.empty()) {
    const std::string place =
        remark.blocker_location.line == 0
            ? ""
            : " at " + FormatLocation(remark.blocker_location, module);
    text += AsLine("  blocked" + place + " by: " + remark.blocker);
  }
  if (!remark.hint.empty()) text += AsLine("  hint: " + remark.hint);
  return text;
}

std::string FormatRemarks(const std::vector<Remark>& remarks,
                          const std::string& module) {
  std::string text;
  for (const Remark& remark : remarks) text += FormatRemark(remark, module);

  const RemarkSummary summary = Summarize(remarks);
  text += Count(summary.removed, "copy", "copies") + " removed" +
          Bytes(summary.removed_bytes) + ", " + std::to_string(summary.kept) +
          " kept" + Bytes(summary.kept_bytes);
  if (summary.name_conflicts != 0) {
    text +=
        ", " + Count(summary.name_conflicts, "name conflict", "name conflicts");
  }
  return text + "\n";
}

}  // namespace spvdirect
