#include "tools/report/remark_output.h"

namespace spvdirect {

std::vector<Flag> RemarkFlags(RemarkOutput* output) {
  const auto set = [](bool* option) {
    return [option](const FlagUse&) {
      *option = true;
      return MaybeError();
    };
  };
  return {
      {Flag::Kind::kOption, "direct-remarks", "[=FILE.json]",
       "List each copy that was removed or kept, and why it was kept: as text "
       "on standard error, or as JSON in a file.",
       [output](const FlagUse& use) {
         if (use.argument.empty()) {
           output->as_text = true;
         } else {
           output->json_path = use.argument;
         }
         return MaybeError();
       },
       /*writes_file=*/true},
      {Flag::Kind::kOption, "direct-warnings", "",
       "List what stays as a compiler would: file:line: warning: text.",
       set(&output->as_warnings)},
      {Flag::Kind::kOption, "direct-sarif", "=FILE",
       "Write those warnings as SARIF 2.1.0.",
       [output](const FlagUse& use) {
         output->sarif_path = use.argument;
         return MaybeError();
       },
       /*writes_file=*/true},
      {Flag::Kind::kOption, "direct-all-remarks", "",
       "Also list the arrays that a driver keeps in registers.",
       set(&output->all)}};
}

}  // namespace spvdirect
