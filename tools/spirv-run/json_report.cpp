// The report for programs.

#include <cmath>

#include "nlohmann/json.hpp"
#include "tools/spirv-run/report.h"
#include "tools/spirv-run/summary.h"

namespace spvdirect::run {
namespace {

using Json = nlohmann::ordered_json;

// It goes up when a key is removed or changes its meaning.
constexpr int kVersion = 1;

// Drivers report counts and the odd fraction. Counts are written as integers.
Json Number(double value) {
  constexpr double kLargestExact = 0x1p53;
  if (value != std::floor(value) || std::abs(value) > kLargestExact)
    return value;
  return static_cast<int64_t>(value);
}

Json TextOrNull(const std::string& text) {
  return text.empty() ? Json() : Json(text);
}

Json ToJson(const Change& change) {
  return {{"before", Number(change.before)}, {"after", Number(change.after)}};
}

Json ToJson(const Summary& summary) {
  Json json = {{"modules", summary.modules},
               {"better", summary.better},
               {"worse", summary.worse}};
  for (size_t i = 0; i < kStatusNames.size(); ++i) {
    json["statuses"][kStatusNames[i]] = summary.Count(static_cast<Status>(i));
  }
  for (size_t i = 0; i < kResultNames.size(); ++i) {
    json["results"][kResultNames[i]] = summary.Count(static_cast<Result>(i));
  }
  json["metrics"] = Json::object();
  for (const auto& [metric, total] : summary.totals) {
    json["metrics"][KeyOf(metric)] = {{"modules", total.modules},
                                      {"helped", total.helped},
                                      {"hurt", total.hurt},
                                      {"sum", ToJson(total.sum)},
                                      {"affected", ToJson(total.affected)},
                                      {"nonzero", ToJson(total.nonzero)}};
  }
  return json;
}

Json ToJson(const std::map<std::string, Summary>& summaries) {
  Json json = Json::object();
  for (const auto& [name, summary] : summaries) json[name] = ToJson(summary);
  return json;
}

Json StatisticsOf(const Version& version) {
  Json json = Json::object();
  for (const auto& [name, value] : version.statistics)
    json[name] = Number(value);
  return json;
}

Json ToJson(const Module& module) {
  Json metrics = Json::object();
  for (const Metric metric : kMetrics) {
    if (const auto change = ChangeOf(metric, module)) {
      metrics[KeyOf(metric)] = ToJson(*change);
    }
  }
  return {{"name", module.name},
          {"stage", TextOrNull(module.stage)},
          {"status", NameOf(module.status)},
          {"problem", TextOrNull(module.problem)},
          {"result", NameOf(module.result)},
          {"result_detail", TextOrNull(module.result_detail)},
          {"float_distance",
           module.float_distance ? Json(*module.float_distance) : Json()},
          {"better", IsWorse(module.before, module.after)},
          {"worse", IsWorse(module.after, module.before)},
          {"metrics", metrics},
          {"statistics",
           {{"before", StatisticsOf(module.before)},
            {"after", StatisticsOf(module.after)}}}};
}

}  // namespace

std::string FormatJson(const Comparison& comparison) {
  const std::vector<Module>& modules = comparison.modules;
  Json json = {{"version", kVersion},
               {"compiler", TextOrNull(comparison.compiler.description)},
               {"runner", TextOrNull(comparison.runner.description)},
               {"all", ToJson(Summarize(modules))},
               {"stages", ToJson(SummarizeBy(&Module::stage, modules))},
               {"folders", ToJson(SummarizeBy(&Module::folder, modules))},
               {"modules", Json::array()}};
  for (const Module& module : modules)
    json["modules"].push_back(ToJson(module));
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace spvdirect::run
