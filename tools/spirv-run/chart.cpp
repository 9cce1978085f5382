// The report as an SVG bar chart: for each metric, the change of its total and
// of the modules that change most.

#include <algorithm>
#include <cmath>
#include <sstream>

#include "tools/spirv-run/report.h"
#include "tools/spirv-run/summary.h"
#include "tools/spirv-run/text.h"

namespace spvdirect::run {
namespace {

constexpr int kWidth = 1000;
constexpr int kRowHeight = 18;
constexpr int kMargin = 12;
constexpr int kNamesEnd = 400;
constexpr int kAxis = 580;
constexpr int kFullBar = 170;  // For a change of 100% or more.
constexpr size_t kLongestName = 56;
constexpr const char* kHelpedColor = "#2a78b5";
constexpr const char* kHurtColor = "#c9502b";
constexpr const char* kBold = R"( font-weight="bold")";

std::string Escaped(const std::string& bytes) {
  std::string text;
  for (const char c : Printable(bytes)) {
    if (c == '&' || c == '<' || c == '>') {
      text += "&#" + std::to_string(c) + ";";
    } else {
      text += c;
    }
  }
  return text;
}

// The end of a path tells more than its start.
std::string Shortened(const std::string& name) {
  if (name.size() <= kLongestName) return name;
  size_t start = name.size() - kLongestName;
  const auto continues_character = [](char c) { return (c & 0xc0) == 0x80; };
  while (continues_character(name[start])) ++start;
  return "..." + name.substr(start);
}

class Chart {
 public:
  void AddLine(const std::string& text, const char* attributes = "") {
    AddText(kMargin, text, attributes);
    top_ += kRowHeight;
  }

  void AddBar(const std::string& name, Metric metric, const Change& change) {
    const double difference = std::abs(change.after - change.before);
    const double length =
        difference == 0
            ? 0
            : kFullBar * difference / std::max(change.before, difference);
    AddText(kNamesEnd, Shortened(name), R"( text-anchor="end")");
    AddRectangle(change.after < change.before ? kAxis - length : kAxis, 3,
                 length, Gain(metric, change) > 0 ? kHelpedColor : kHurtColor);
    AddRectangle(kAxis, 0, 1, "#777777");
    AddText(kAxis + kFullBar + kMargin, Percentage(change) + " (" +
                                            WithCommas(change.before) + " to " +
                                            WithCommas(change.after) + ")");
    top_ += kRowHeight;
  }

  void AddGap() { top_ += kRowHeight / 2; }

  std::string Finish() const {
    std::ostringstream svg;
    svg << R"(<svg xmlns="http://www.w3.org/2000/svg" width=")" << kWidth
        << R"(" height=")" << top_ + kMargin
        << R"(" font-family="sans-serif" font-size="12">)" << '\n'
        << R"(<rect width="100%" height="100%" fill="white"/>)" << '\n'
        << body_.str() << "</svg>\n";
    return svg.str();
  }

 private:
  void AddText(int x, const std::string& text, const char* attributes = "") {
    body_ << R"(<text x=")" << x << R"(" y=")" << top_ + 13 << '"' << attributes
          << '>' << Escaped(text) << "</text>\n";
  }

  // It leaves `inset` free at the top and at the bottom of the row.
  void AddRectangle(double x, int inset, double width, const char* color) {
    body_ << R"(<rect x=")" << x << R"(" y=")" << top_ + inset << R"(" width=")"
          << width << R"(" height=")" << kRowHeight - 2 * inset << R"(" fill=")"
          << color << "\"/>\n";
  }

  std::ostringstream body_;
  int top_ = kMargin;
};

}  // namespace

std::string FormatChart(const Comparison& comparison, size_t top) {
  Chart chart;
  chart.AddLine("Change from before to after: blue helps, and red hurts",
                kBold);
  if (comparison.compiler.exists()) {
    chart.AddLine("Compiled for " + comparison.compiler.description);
  }
  const Summary all = Summarize(comparison.modules);
  for (const auto& [metric, total] : all.totals) {
    chart.AddGap();
    chart.AddLine(std::string(LabelOf(metric)) + ": " +
                      WithCommas(total.helped) + " helped and " +
                      WithCommas(total.hurt) + " hurt, of " +
                      WithCommas(total.modules),
                  kBold);
    chart.AddBar("total", metric, total.sum);
    for (const auto& [module, change] :
         LargestChanges(metric, top, comparison.modules)) {
      chart.AddBar(module->name, metric, change);
    }
  }
  return chart.Finish();
}

}  // namespace spvdirect::run
