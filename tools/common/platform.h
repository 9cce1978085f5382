// The few things that standard C++ cannot ask of the operating system.

#ifndef SPIRV_DIRECT_TOOLS_COMMON_PLATFORM_H_
#define SPIRV_DIRECT_TOOLS_COMMON_PLATFORM_H_

#include <cstddef>
#include <functional>
#include <string>

#include "spirv-direct/flags.h"

namespace spvdirect::tools {

// Calls `work` on a stack that is deep enough for a module of `module_words`
// words, and waits for it. Several of SPIRV-Tools' passes recurse once for each
// block of a function, or for each link in a chain of values.
MaybeError CallOnLargeStack(size_t module_words, std::function<void()> work);

// Calls `work` in a child process, where the system can fork one, so that a
// crash or a lack of memory ends only that. `result` gets what it returned.
// On Linux the child does not outlive this process.
MaybeError CallInIsolation(const std::function<std::string()>& work,
                           std::string* result);

bool StandardErrorIsTerminal();

// For a program's main(). A write past the file size limit then fails as on a
// full disk, and running out of memory exits with a message.
void ReportResourceLimitsAsErrors();

}  // namespace spvdirect::tools

#endif  // SPIRV_DIRECT_TOOLS_COMMON_PLATFORM_H_
