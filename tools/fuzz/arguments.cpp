#include "tools/fuzz/arguments.h"

#include <charconv>
#include <stdexcept>

namespace spvdirect::fuzz {

Arguments::Arguments(char** begin, char** end) {
  for (const char* option :
       {"--seed", "--count", "--minutes", "--flags", "--load-pass", "--command",
        "--timeout", "--device", "--shrink", "--out", "--module"}) {
    values_[option] = {};
  }
  for (; begin != end; ++begin) {
    const std::string argument = *begin;
    const size_t equals = argument.find('=');
    const auto option = values_.find(argument.substr(0, equals));
    if (option == values_.end()) {
      throw std::runtime_error("unknown option " + argument);
    }
    if (equals == std::string::npos) {
      throw std::runtime_error("write " + argument + "=VALUE");
    }
    option->second.push_back(argument.substr(equals + 1));
  }
}

std::string Arguments::Text(const std::string& option,
                            const std::string& otherwise) const {
  return Has(option) ? All(option).back() : otherwise;
}

uint32_t Arguments::Number(const std::string& option,
                           uint32_t otherwise) const {
  if (!Has(option)) return otherwise;
  const std::string text = Text(option);
  const char* end = text.data() + text.size();
  uint32_t number = 0;
  const auto [stop, error] = std::from_chars(text.data(), end, number);
  if (error != std::errc() || stop != end) {
    throw std::runtime_error(option + " needs a number, not '" + text + "'");
  }
  return number;
}

uint32_t Arguments::Positive(const std::string& option,
                             uint32_t otherwise) const {
  const uint32_t number = Number(option, otherwise);
  if (number == 0) throw std::runtime_error(option + " must be above 0");
  return number;
}

}  // namespace spvdirect::fuzz
