// The entry point of libspirv-direct.so.

#include "spirv-direct/plugin.h"

#include <iostream>
#include <memory>
#include <string>
#include <vector>

#include "spirv-direct/remark_format.h"
#include "tools/common/files.h"
#include "tools/library/flag_table.h"

namespace spvdirect {
namespace {

// The remarks of a run, and where --direct-remarks asked for them.
struct RemarkReport {
  MaybeError Write(const std::string& input) const {
    if ((as_text || !json_path.empty()) && !looks_for_copies) {
      std::cerr << "note: no pass looked for copies; --direct, --direct-O and "
                   "--direct-Os do\n";
    }
    if (as_text && !(std::cerr << FormatRemarks(remarks, input))) {
      return "cannot write the remarks";
    }
    if (json_path.empty()) return std::nullopt;
    return tools::WriteReport(json_path, FormatRemarksAsJson(remarks, input));
  }

  std::vector<Remark> remarks;
  bool looks_for_copies = false;
  bool as_text = false;
  std::string json_path;
};

void AddRemarksFlag(FlagRegistry& registry,
                    const std::shared_ptr<Options>& options) {
  const auto report = std::make_shared<RemarkReport>();
  for (Flag& flag : registry.flags) {
    if (!RemovesCopies(flag)) continue;
    flag.apply = [report, apply = flag.apply](const FlagUse& use) {
      report->looks_for_copies = true;
      return apply(use);
    };
  }
  registry.flags.push_back(
      {Flag::Kind::kOption, "direct-remarks", "[=FILE.json]",
       "List each copy that was removed or kept, and why it was kept: as text "
       "on standard error, or as JSON in a file.",
       [options, report](const FlagUse& use) {
         if (use.argument.empty()) {
           report->as_text = true;
         } else {
           report->json_path = use.argument;
         }
         options->remarks = [report](const Remark& remark) {
           report->remarks.push_back(remark);
         };
         return MaybeError();
       },
       /*writes_file=*/true});
  registry.on_success.emplace_back(
      [report](const std::string& input) { return report->Write(input); });
}

}  // namespace
}  // namespace spvdirect

SPIRV_PASS_PLUGIN("spirv-direct", registry) {
  const auto options = std::make_shared<spvdirect::Options>();
  spvdirect::AddDirectFlags(registry, options);
  spvdirect::AddRemarksFlag(registry, options);
}
