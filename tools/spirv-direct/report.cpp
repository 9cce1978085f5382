#include "tools/spirv-direct/report.h"

#include <algorithm>
#include <iomanip>
#include <iterator>
#include <sstream>

#include "nlohmann/json.hpp"
#include "spirv-direct/remark_format.h"
#include "tools/library/remark_json.h"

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

}  // namespace

std::vector<Remark> CopiesOverLimit(const Item& item, const CommandLine& line) {
  std::vector<Remark> copies;
  if (!line.check_bytes) return copies;
  std::copy_if(item.remarks.begin(), item.remarks.end(),
               std::back_inserter(copies), [&](const Remark& remark) {
                 return remark.kind == Remark::Kind::kKept &&
                        remark.bytes > *line.check_bytes;
               });
  return copies;
}

std::string FormatDiagnostics(const Item& item, const CommandLine& line) {
  const std::string name = item.input.string();
  std::string text = item.messages.empty() ? "" : name + ": " + item.messages;
  const std::vector<Remark> over_limit = CopiesOverLimit(item, line);
  for (const Remark& remark : line.remarks ? item.remarks : over_limit) {
    text += FormatRemark(remark, name);
  }
  if (!over_limit.empty()) {
    text += name + ": error: kept copies over the limit of " +
            std::to_string(*line.check_bytes) +
            " bytes: " + std::to_string(over_limit.size()) + "\n";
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
      PrintRow(out, {"failed", "-", "-", "-", "-", "-"}, item.input.string());
    } else {
      Row row;
      row.Add(item);
      PrintRow(out, row, item.input.string());
    }
  }
  PrintRow(out, total,
           "total: " + std::to_string(items.size() - total.failed) + " done, " +
               std::to_string(total.failed) + " failed");
  return out.str();
}

std::string FormatJson(const std::vector<Item>& items,
                       const CommandLine& line) {
  Json modules = Json::array();
  Row total;
  for (const Item& item : items) {
    total.Add(item);
    Json json = ToJson(item.remarks, item.input.string());
    json["ok"] = !item.failed;
    json["messages"] = item.messages;
    json["output"] = item.output.string();
    json["input_bytes"] = item.input_bytes;
    json["output_bytes"] = item.output_bytes;
    json["over_limit"] = CopiesOverLimit(item, line).size();
    modules.push_back(std::move(json));
  }
  Json summary = ToJson(total.summary);
  summary["modules"] = items.size();
  summary["failed"] = total.failed;
  summary["input_bytes"] = total.input_bytes;
  summary["output_bytes"] = total.output_bytes;
  return ToText({{"modules", std::move(modules)}, {"summary", summary}});
}

}  // namespace spvdirect::batch
