#include "tools/spirv-run/text.h"

#include <cmath>
#include <iomanip>
#include <sstream>
#include <string_view>

#include "nlohmann/json.hpp"

namespace spvdirect::run {
namespace {

std::string AsUtf8(const std::string& bytes) {
  using nlohmann::json;
  return json::parse(
             json(bytes).dump(-1, ' ', false, json::error_handler_t::replace))
      .get<std::string>();
}

// The length of the unprintable character that `text` starts with, or 0.
size_t UnprintableBytes(std::string_view text) {
  const auto first = static_cast<unsigned char>(text[0]);
  if (first < ' ' || first == 0x7f) return 1;
  // The second range of control characters, from U+0080 to U+009F.
  if (first == 0xc2 && static_cast<unsigned char>(text[1]) < 0xa0) return 2;
  const std::string_view three = text.substr(0, 3);
  return three == "\xef\xbf\xbe" || three == "\xef\xbf\xbf" ? 3 : 0;
}

}  // namespace

std::string Printable(const std::string& bytes) {
  const std::string text = AsUtf8(bytes);
  std::string printable;
  for (std::string_view rest = text; !rest.empty();) {
    const size_t length = UnprintableBytes(rest);
    printable += length == 0 ? rest.substr(0, 1) : "\xef\xbf\xbd";
    rest.remove_prefix(length == 0 ? 1 : length);
  }
  return printable;
}

std::string WithCommas(double count) {
  std::string digits = std::to_string(std::llround(count));
  for (size_t end = digits.size(); end > 3; end -= 3) {
    digits.insert(end - 3, ",");
  }
  return digits;
}

std::string Percentage(const Change& change) {
  if (change.after == change.before) return "0.00%";
  if (change.before == 0) return "from 0";
  std::ostringstream text;
  text << std::showpos << std::fixed << std::setprecision(2)
       << 100 * (change.after / change.before - 1) << '%';
  return text.str();
}

}  // namespace spvdirect::run
