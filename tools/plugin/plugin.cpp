// The entry point of libspirv-direct.so.

#include "spirv-direct/plugin.h"

#include <iostream>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "spirv-direct/remark_format.h"
#include "tools/common/files.h"
#include "tools/library/flag_table.h"
#include "tools/report/remark_output.h"
#include "tools/report/sarif.h"

namespace spvdirect {
namespace {

// The remarks of a run, and where the flags asked for them.
struct RemarkReport {
  MaybeError Write(const std::string& input) const {
    if (is_wanted && !looks_for_copies) {
      std::cerr << "note: no pass looked for copies; --direct, --direct-O and "
                   "--direct-Os do\n";
    }
    std::string text =
        output.as_text ? FormatRemarks(remarks, input, output.all) : "";
    std::vector<Finding> findings;
    for (const Remark& remark : remarks) {
      if (!output.WarnsOf(remark)) continue;
      findings.push_back({remark, input});
      if (output.as_warnings) text += FormatWarning(remark, input);
    }
    if (!text.empty() && !(std::cerr << text))
      return "cannot write the remarks";
    if (!output.sarif_path.empty()) {
      if (auto error =
              tools::WriteReport(output.sarif_path, FormatSarif(findings))) {
        return error;
      }
    }
    if (output.json_path.empty()) return std::nullopt;
    return tools::WriteReport(output.json_path,
                              FormatRemarksAsJson(remarks, input));
  }

  std::vector<Remark> remarks;
  RemarkOutput output;
  bool is_wanted = false;
  bool looks_for_copies = false;
};

void AddRemarkFlags(FlagRegistry& registry,
                    const std::shared_ptr<Options>& options) {
  const auto report = std::make_shared<RemarkReport>();
  for (Flag& flag : registry.flags) {
    if (!RemovesCopies(flag)) continue;
    flag.apply = [report, apply = flag.apply](const FlagUse& use) {
      report->looks_for_copies = true;
      return apply(use);
    };
  }
  for (Flag& flag : RemarkFlags(&report->output)) {
    flag.apply = [options, report, apply = flag.apply](const FlagUse& use) {
      report->is_wanted = true;
      options->remarks = [report](const Remark& remark) {
        report->remarks.push_back(remark);
      };
      return apply(use);
    };
    registry.flags.push_back(std::move(flag));
  }
  registry.on_success.emplace_back(
      [report](const std::string& input) { return report->Write(input); });
}

}  // namespace
}  // namespace spvdirect

SPIRV_PASS_PLUGIN("spirv-direct", registry) {
  const auto options = std::make_shared<spvdirect::Options>();
  spvdirect::AddDirectFlags(registry, options);
  spvdirect::AddRemarkFlags(registry, options);
}
