#include "spirv-direct/remark_format.h"

#include <algorithm>
#include <functional>
#include <tuple>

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

const char* Label(Remark::Kind kind) {
  switch (kind) {
    case Remark::Kind::kRemoved:
      return "removed";
    case Remark::Kind::kKept:
      return "kept";
    case Remark::Kind::kNameConflict:
      return "name conflict";
    case Remark::Kind::kWorkingArray:
      return "working array";
  }
  return "";
}

std::string WithId(const Remark& remark) {
  return FormatHeadline(remark) +
         (remark.reason_id.empty() ? "" : " [" + remark.reason_id + "]");
}

const char* BlockerVerb(const Remark& remark) {
  return remark.kind == Remark::Kind::kWorkingArray ? "indexed" : "blocked";
}

}  // namespace

void SortRemarks(std::vector<Remark>& remarks) {
  const auto key = [](const Remark& remark) {
    return std::make_tuple(remark.kind == Remark::Kind::kRemoved,
                           remark.in_registers, UINT64_MAX - remark.bytes,
                           std::cref(remark.location.file),
                           remark.location.line);
  };
  std::stable_sort(
      remarks.begin(), remarks.end(),
      [&](const Remark& a, const Remark& b) { return key(a) < key(b); });
}

std::string FormatHeadline(const Remark& remark) {
  std::string text = std::string(Label(remark.kind)) + ": ";
  text += remark.name.empty() ? "an unnamed array" : "`" + remark.name + "`";
  if (!remark.passed_to.empty())
    text += " passed to `" + remark.passed_to + "`";
  if (remark.kind != Remark::Kind::kNameConflict) text += Bytes(remark.bytes);
  if (!remark.function.empty()) text += " in `" + remark.function + "`";
  if (!remark.reason.empty()) text += ": " + remark.reason;
  return text;
}

void RemarkSummary::Add(const Remark& remark) {
  in_registers += remark.in_registers ? 1 : 0;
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
    case Remark::Kind::kWorkingArray:
      ++working_arrays;
      working_bytes += remark.bytes;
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
      AsLine(FormatLocation(remark.location, module) + ": " + WithId(remark));
  if (!remark.blocker.empty()) {
    const std::string place =
        remark.blocker_location.line == 0
            ? ""
            : " at " + FormatLocation(remark.blocker_location, module);
    text += AsLine(std::string("  ") + BlockerVerb(remark) + place +
                   " by: " + remark.blocker);
  }
  if (!remark.hint.empty()) text += AsLine("  hint: " + remark.hint);
  return text;
}

std::string FormatWarning(const Remark& remark, const std::string& module) {
  const std::string at = FormatLocation(remark.location, module);
  std::string text = AsLine(at + ": warning: " + WithId(remark));
  if (!remark.blocker.empty()) {
    const SourceLocation& blocker = remark.blocker_location;
    text += AsLine((blocker.line == 0 ? at : FormatLocation(blocker, module)) +
                   ": note: " + BlockerVerb(remark) + " by " + remark.blocker);
  }
  if (!remark.hint.empty()) text += AsLine(at + ": note: " + remark.hint);
  return text;
}

std::string FormatRemarks(const std::vector<Remark>& remarks,
                          const std::string& module, bool all) {
  std::string text;
  for (const Remark& remark : remarks) {
    if (all || !remark.in_registers) text += FormatRemark(remark, module);
  }

  const RemarkSummary summary = Summarize(remarks);
  text += Count(summary.removed, "copy", "copies") + " removed" +
          Bytes(summary.removed_bytes) + ", " + std::to_string(summary.kept) +
          " kept" + Bytes(summary.kept_bytes);
  if (summary.working_arrays != 0) {
    text += ", " +
            Count(summary.working_arrays, "working array", "working arrays") +
            Bytes(summary.working_bytes);
  }
  if (summary.name_conflicts != 0) {
    text +=
        ", " + Count(summary.name_conflicts, "name conflict", "name conflicts");
  }
  if (!all && summary.in_registers != 0) {
    text += "; not listed: " + std::to_string(summary.in_registers) +
            " that a driver keeps in registers";
  }
  return text + "\n";
}

}  // namespace spvdirect
