#include "tools/fuzz/checker/subject.h"

#include <iterator>
#include <sstream>

#include "spirv-direct/passes.h"
#include "spirv-direct/source_passes.h"

namespace spvdirect::fuzz {

using spvtools::Optimizer;

std::vector<uint32_t> Subject::Run(const std::vector<uint32_t>& module,
                                   spv_target_env env,
                                   std::string& messages) const {
  Optimizer optimizer(env);
  optimizer.SetMessageConsumer(
      [&](spv_message_level_t, const char*, const spv_position_t&,
          const char* message) { messages += message; });
  add_passes(optimizer);
  spvtools::OptimizerOptions options;
  options.set_run_validator(false);
  std::vector<uint32_t> output;
  if (!optimizer.Run(module.data(), module.size(), &output, options)) return {};
  return output;
}

const std::vector<Subject>& OurSubjects() {
  constexpr int kDirect = Subject::kLegalizes | Subject::kIsOursAlone |
                          Subject::kNeverAddsCopies | Subject::kIsIdempotent;
  static const std::vector<Subject> subjects = {
      {"--inline-pointer-lets",
       [](Optimizer& it) { it.RegisterPass(CreateInlinePointerLetsPass()); },
       Subject::kIsOursAlone},
      {"--direct-variable-access",
       [](Optimizer& it) { it.RegisterPass(CreateDirectVariableAccessPass()); },
       Subject::kIsOursAlone | Subject::kLegalizes},
      {"--propagate-array-copies",
       [](Optimizer& it) { it.RegisterPass(CreatePropagateArrayCopiesPass()); },
       Subject::kIsOursAlone},
      {"--direct", [](Optimizer& it) { RegisterDirectPasses(it); },
       kDirect | Subject::kIsSampledOnDevice},
      {"--direct-assume-no-alias --direct",
       [](Optimizer& it) {
         Options options;
         options.assume_no_alias = true;
         // Remarks take code of their own.
         options.remarks = [](const Remark&) {};
         RegisterDirectPasses(it, options);
       },
       kDirect | Subject::kAssumesNoAlias},
      {"--direct-O", [](Optimizer& it) { RegisterDirectPerformancePasses(it); },
       Subject::kLegalizes | Subject::kIsSampledOnDevice},
      {"--value-to-let --rename-conflicts",
       [](Optimizer& it) {
         it.RegisterPass(CreateValueToLetPass());
         it.RegisterPass(CreateRenameConflictsPass(AllSourceLanguages(), {}));
       },
       Subject::kIsOursAlone | Subject::kIsIdempotent},
  };
  return subjects;
}

Subject SubjectFor(const std::string& flags) {
  for (const Subject& subject : OurSubjects()) {
    if (subject.flags == flags) return subject;
  }
  std::istringstream words(flags);
  const std::vector<std::string> list{std::istream_iterator<std::string>(words),
                                      {}};
  return {flags, [list](Optimizer& it) { it.RegisterPassesFromFlags(list); },
          Subject::kIsSampledOnDevice};
}

}  // namespace spvdirect::fuzz
