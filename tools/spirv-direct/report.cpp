#include "tools/spirv-direct/report.h"

#include <algorithm>
#include <iomanip>
#include <sstream>

#include "nlohmann/json.hpp"
#include "spirv-direct/remark_format.h"
#include "tools/library/remark_json.h"
#include "tools/report/sarif.h"

namespace spvdirect::batch {
namespace {

// The figures of one module, or of all that did not fail.
struct Row {
  void Add(const Item& item) {
    if (item.failed) {
      ++failed;
      return;
    }
    for (const Remark& remark : item.remarks) summary.Add(remark);
    input_bytes += item.input_bytes;
    output_bytes += item.output_bytes;
  }

  RemarkSummary summary;
  uint64_t input_bytes = 0;
  uint64_t output_bytes = 0;
  uint64_t failed = 0;
};

// The name comes last, so that no length or script can upset the columns.
template <typename Cell>
void PrintRow(std::ostream& out, std::initializer_list<Cell> cells,
              const std::string& name) {
  for (const Cell& cell : cells) out << std::setw(10) << cell << " ";
  out << " " << name << "\n";
}

void PrintRow(std::ostream& out, const Row& row, const std::string& name) {
  PrintRow(out,
           {row.summary.removed, row.summary.removed_bytes, row.summary.kept,
            row.summary.kept_bytes, row.input_bytes, row.output_bytes},
           name);
}

size_t CountOverLimit(const Item& item) {
  return std::count(item.fails_check.begin(), item.fails_check.end(), true);
}

}  // namespace

std::string FormatDiagnostics(const Item& item, const CommandLine& line) {
  const RemarkOutput& output = line.remarks;
  const std::string name = item.Label();
  std::string text = item.messages.empty() ? "" : name + ": " + item.messages;
  for (size_t i = 0; i < item.remarks.size(); ++i) {
    const Remark& remark = item.remarks[i];
    const bool fails = item.fails_check[i];
    if (output.as_warnings && (fails || output.WarnsOf(remark))) {
      text += FormatWarning(remark, name);
    } else if (fails || (output.as_text && output.Lists(remark))) {
      text += FormatRemark(remark, name);
    }
  }
  if (const size_t count = CountOverLimit(item)) {
    text += name + ": error: kept copies over the limit of " +
            std::to_string(*line.check_bytes) + " bytes" +
            (line.baseline_path.empty() ? "" : ", and not in the baseline") +
            ": " + std::to_string(count) + "\n";
  }
  return text;
}

std::string FormatProgress(size_t done, size_t total) {
  constexpr size_t kWidth = 40;
  const size_t filled = kWidth * done / total;
  return "[" + std::string(filled, '#') + std::string(kWidth - filled, '.') +
         "] " + std::to_string(done) + "/" + std::to_string(total);
}

std::string FormatTable(const std::vector<Item>& items) {
  std::ostringstream out;
  PrintRow(out,
           {"removed", "(bytes)", "kept", "(bytes)", "size in", "size out"},
           "module");
  Row total;
  for (const Item& item : items) {
    total.Add(item);
    if (item.failed) {
      PrintRow(out, {"failed", "-", "-", "-", "-", "-"}, item.Label());
    } else {
      Row row;
      row.Add(item);
      PrintRow(out, row, item.Label());
    }
  }
  PrintRow(out, total,
           "total: " + std::to_string(items.size() - total.failed) + " done, " +
               std::to_string(total.failed) + " failed");
  return out.str();
}

std::string FormatJson(const std::vector<Item>& items) {
  Json modules = Json::array();
  Row total;
  for (const Item& item : items) {
    total.Add(item);
    Json json = ToJson(item.remarks, item.Label());
    json["ok"] = !item.failed;
    json["messages"] = item.messages;
    json["output"] = item.output.string();
    json["input_bytes"] = item.input_bytes;
    json["output_bytes"] = item.output_bytes;
    json["over_limit"] = CountOverLimit(item);
    modules.push_back(std::move(json));
  }
  Json summary = ToJson(total.summary);
  summary["modules"] = items.size();
  summary["failed"] = total.failed;
  summary["input_bytes"] = total.input_bytes;
  summary["output_bytes"] = total.output_bytes;
  return ToText({{"modules", std::move(modules)}, {"summary", summary}});
}

std::string FormatSarif(const std::vector<Item>& items,
                        const CommandLine& line) {
  std::vector<Finding> findings;
  std::vector<std::string> errors;
  for (const Item& item : items) {
    if (item.failed) errors.push_back(item.Label() + ": " + item.messages);
    for (size_t i = 0; i < item.remarks.size(); ++i) {
      if (item.fails_check[i] || line.remarks.WarnsOf(item.remarks[i])) {
        findings.push_back(
            {item.remarks[i], item.Label(), item.fails_check[i]});
      }
    }
  }
  return spvdirect::FormatSarif(findings, errors);
}

}  // namespace spvdirect::batch
