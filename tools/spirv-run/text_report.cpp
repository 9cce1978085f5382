// The report for a terminal. It ends with what matters most.

#include <algorithm>
#include <iomanip>
#include <sstream>

#include "tools/spirv-run/report.h"
#include "tools/spirv-run/summary.h"
#include "tools/spirv-run/text.h"

namespace spvdirect::run {
namespace {

using std::setw;

constexpr int kLabelWidth = 24;
constexpr int kSumWidth = 13;
constexpr int kWidth = 10;

void PrintLargestChanges(std::ostream& out, Metric metric,
                         const std::vector<ModuleChange>& changes) {
  if (changes.empty()) return;
  out << "Largest changes in " << LabelOf(metric) << '\n';
  for (const auto& [module, change] : changes) {
    out << (Gain(metric, change) > 0 ? "  helped" : "  hurt  ") << setw(kWidth)
        << WithCommas(change.before) << " ->" << setw(kWidth)
        << WithCommas(change.after) << setw(kWidth) << Percentage(change)
        << "  " << Printable(module->name) << " (" << module->stage << ")\n";
  }
  out << '\n';
}

void PrintTotals(std::ostream& out, const std::string& title,
                 const Summary& summary) {
  if (summary.totals.empty()) return;
  const auto row = [&](const std::string& label,
                       const std::vector<std::string>& cells) {
    out << std::left << setw(kLabelWidth) << label << std::right;
    for (size_t i = 0; i < cells.size(); ++i) {
      out << ' ' << setw((i < 2 ? kSumWidth : kWidth) - 1) << cells[i];
    }
    out << '\n';
  };
  row(title,
      {"before", "after", "change", "affected", "helped", "hurt", "modules"});
  for (const auto& [metric, total] : summary.totals) {
    row(std::string("  ") + LabelOf(metric),
        {WithCommas(total.sum.before), WithCommas(total.sum.after),
         Percentage(total.sum), Percentage(total.affected),
         WithCommas(total.helped), WithCommas(total.hurt),
         WithCommas(total.modules)});
  }
  out << '\n';
}

// There can be hundreds, for a few reasons.
void PrintWhyNotRun(std::ostream& out, const std::vector<Module>& modules) {
  std::map<std::string, std::vector<const Module*>> by_reason;
  for (const Module& module : modules) {
    if (module.result == Result::kNotRun && !module.result_detail.empty()) {
      by_reason[module.result_detail].push_back(&module);
    }
  }
  for (const auto& [reason, some] : by_reason) {
    out << "not run: " << Printable(some[0]->name);
    if (some.size() > 1) out << " and " << some.size() - 1 << " more";
    out << ": " << Printable(reason) << '\n';
  }
}

void PrintProblems(std::ostream& out, const std::vector<Module>& modules) {
  const auto print = [&](const char* what, const Module& module,
                         const std::string& why) {
    out << what << ": " << Printable(module.name) << ": " << Printable(why)
        << '\n';
  };
  const auto start = out.tellp();
  PrintWhyNotRun(out, modules);
  for (const Status status : {Status::kUnpaired, Status::kInvalid,
                              Status::kNotCompiled, Status::kFailed}) {
    for (const Module& module : modules) {
      if (module.status == status)
        print(NameOf(status), module, module.problem);
    }
  }
  for (const Result result :
       {Result::kVaries, Result::kClose, Result::kDifferent}) {
    for (const Module& module : modules) {
      if (module.result != result) continue;
      print(NameOf(result), module, module.result_detail);
    }
  }
  if (out.tellp() != start) out << '\n';
}

std::string Describe(const DeviceChoice& device) {
  return Printable(device.exists() ? device.description
                                   : "none, as " + device.why_none);
}

void PrintVerdict(std::ostream& out, const Comparison& comparison,
                  const Summary& all) {
  out << "Counts:  " << Describe(comparison.compiler) << '\n'
      << "Runs:    " << Describe(comparison.runner) << '\n'
      << "Modules: " << all.Count(Status::kCompared) << " compared";
  for (const auto& [status, count] : all.statuses) {
    if (status != Status::kCompared)
      out << ", " << count << ' ' << NameOf(status);
  }
  if (comparison.compiler.exists()) {
    out << "\nCost:    " << all.better << " better, " << all.worse << " worse";
  }
  out << "\nResults: " << all.Count(Result::kSame) << " same, ";
  if (const size_t close = all.Count(Result::kClose))
    out << close << " close, ";
  out << all.Count(Result::kDifferent) << " different, "
      << all.Count(Result::kVaries) << " varying by themselves, "
      << all.Count(Result::kNotRun) << " not run\n";
}

// Optimizers and drivers round differently, so this is common and mostly
// benign.
void PrintFloatHint(std::ostream& out, const std::vector<Module>& modules) {
  size_t count = 0;
  double largest = 0;
  for (const Module& module : modules) {
    if (module.result != Result::kDifferent || !module.float_distance) continue;
    ++count;
    largest = std::max(largest, *module.float_distance);
  }
  if (count == 0) return;
  out << "         In " << count
      << " of the different ones, only floats differ, by up to "
      << std::setprecision(2) << largest << " of their size: see --tolerance\n";
}

}  // namespace

std::string FormatText(const Comparison& comparison, size_t top) {
  const std::vector<Module>& modules = comparison.modules;
  std::ostringstream out;
  // For one module, the totals say it all.
  if (modules.size() > 1) {
    for (const Metric metric : kMetrics) {
      PrintLargestChanges(out, metric, LargestChanges(metric, top, modules));
    }
  }
  const auto stages = SummarizeBy(&Module::stage, modules);
  for (const auto& [stage, summary] : stages) {
    PrintTotals(out, "Totals, " + stage, summary);
  }
  const Summary all = Summarize(modules);
  if (stages.size() > 1) PrintTotals(out, "Totals, all stages", all);
  PrintProblems(out, modules);
  PrintVerdict(out, comparison, all);
  PrintFloatHint(out, modules);
  return out.str();
}

}  // namespace spvdirect::run
