// The passes and pipelines that are checked, and what each one promises.

#ifndef SPIRV_DIRECT_TOOLS_FUZZ_CHECKER_SUBJECT_H_
#define SPIRV_DIRECT_TOOLS_FUZZ_CHECKER_SUBJECT_H_

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "spirv-tools/optimizer.hpp"
#include "tools/fuzz/checker/command.h"

namespace spvdirect::fuzz {

struct Subject {
  enum Trait {
    // Its output is strictly valid, whatever the input's pointers.
    kLegalizes = 1,
    // It runs no stock pass, and so keeps every Volatile access, and adds or
    // changes nothing that the host sees.
    kIsOursAlone = 2,
    kNeverAddsCopies = 4,
    kIsIdempotent = 8,
    kAssumesNoAlias = 16,
    // Its output is sampled on a device, and goes into a corpus.
    kIsPipeline = 32,
    // Remarks are turned on, since they run code of their own.
    kMakesRemarks = 64,
    // It deletes the declarations that nothing uses, so the host may see fewer.
    kDeletesDeclarations = 128,
  };

  std::string flags;  // As spirv-opt takes them.
  // Returns false on an error, which goes to the optimizer's consumer.
  std::function<bool(spvtools::Optimizer&)> add_passes;
  int traits = 0;
  // Someone else's optimizer runs as this, in place of Run(). `flags` is then
  // only its name.
  std::optional<Command> command;

  bool Has(Trait trait) const { return (traits & trait) != 0; }

  // Runs the passes, with no validation. Returns nothing if they fail, and then
  // says why in `messages`.
  std::vector<uint32_t> Run(const std::vector<uint32_t>& module,
                            spv_target_env env, std::string& messages) const;
};

// Each pass alone, and the pipelines.
const std::vector<Subject>& OurSubjects();

// Any mix of our flags and stock flags, with spaces between them.
Subject SubjectFor(const std::string& flags);

// Someone else's optimizer, which promises only valid and right output.
Subject SubjectFor(const std::string& name, const Command& command);

// Why `subject` cannot be checked: it has a bad flag, or no pass. Empty if it
// can be.
std::string FlagError(const Subject& subject);

}  // namespace spvdirect::fuzz

#endif  // SPIRV_DIRECT_TOOLS_FUZZ_CHECKER_SUBJECT_H_
