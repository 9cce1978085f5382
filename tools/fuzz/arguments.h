// The options of spirv-direct-fuzz. Faults throw std::runtime_error.

#ifndef SPIRV_DIRECT_TOOLS_FUZZ_ARGUMENTS_H_
#define SPIRV_DIRECT_TOOLS_FUZZ_ARGUMENTS_H_

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace spvdirect::fuzz {

class Arguments {
 public:
  Arguments(char** begin, char** end);

  bool Has(const std::string& option) const { return !All(option).empty(); }
  const std::vector<std::string>& All(const std::string& option) const {
    return values_.at(option);
  }

  // Of several uses of one option, these take the last.
  std::string Text(const std::string& option,
                   const std::string& otherwise = "") const;
  uint32_t Number(const std::string& option, uint32_t otherwise) const;
  uint32_t Positive(const std::string& option, uint32_t otherwise) const;

  uint32_t Seed() const { return Number("--seed", 1); }
  std::string Folder() const { return Text("--out", "fuzz-out"); }

 private:
  std::map<std::string, std::vector<std::string>> values_;
};

}  // namespace spvdirect::fuzz

#endif  // SPIRV_DIRECT_TOOLS_FUZZ_ARGUMENTS_H_
