#include "analyzer/probe/reproducer.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <string_view>
#include <vector>

namespace reprlint::probe {
namespace {

struct Program {
  std::string standard_module;  // that the body needs
  std::string body;
};

std::string fill_in(std::string recipe, std::string_view expression) {
  constexpr std::string_view kSlot = "$cls";
  for (std::size_t at = recipe.find(kSlot); at != std::string::npos;
       at = recipe.find(kSlot, at + expression.size())) {
    recipe.replace(at, kSlot.size(), expression);
  }
  return recipe;
}

Program show_growth(const Observation& seen, std::string_view instance) {
  return {"time", fmt::format(R"(for size in ({}, {}):
    value = {}
    start = time.process_time()
    text = repr(value)
    print(size, "items:", len(text), "characters,", time.process_time() - start, "s")
)",
                              seen.costs.front().size, seen.costs.back().size, instance)};
}

Program show_fault(const Observation& seen, const std::string& call, const Settings& settings) {
  const auto commented = [&](std::string_view comment) {
    return fmt::format("{}  # {}\n", call, comment);
  };
  switch (seen.outcome) {
    case Outcome::kHang:
      return {.body = commented("hangs")};
    case Outcome::kCrash:
      return {.body = commented("ends the process: " + seen.detail)};
    case Outcome::kMemory:
      if (kIsWindows) {  // where Python has no way to set a limit
        return {.body = commented(fmt::format("takes more than {} MB", settings.memory >> 20U))};
      }
      return {"resource",
              fmt::format("resource.setrlimit(resource.RLIMIT_DATA, ({0} << 20, {0} << 20))\n{1}",
                          settings.memory >> 20U, commented("MemoryError"))};
    case Outcome::kRecursion:
      if (seen.detail == "RecursionError") break;
      return {"cProfile",
              fmt::format(
                  "cProfile.run(\"{}\", sort=\"ncalls\")  # hides a RecursionError: see ncalls\n",
                  call)};
    case Outcome::kEffect:
      if (seen.audit_event.empty()) return {.body = commented("tries to " + seen.detail)};
      // The reader sees the attempt without suffering it.
      return {"sys", fmt::format("sys.addaudithook(lambda event, args: event == \"{}\" and "
                                 "sys.exit(f\"{{event}} {{args}}\"))\n{}",
                                 seen.audit_event, commented("tries to " + seen.detail))};
    default:
      break;
  }
  return {.body = commented(seen.detail)};
}

}  // namespace

std::string write_reproducer(const Description& description, Trial trial, const Observation& seen,
                             const Settings& settings) {
  const std::string recipe = fill_in(seen.recipe, description.expression);
  Program program;
  if (trial == Trial::kSize) {
    program = show_growth(seen, recipe);
  } else {
    const std::string instance = recipe.empty() ? description.expression : "blank";
    program = show_fault(
        seen, trial == Trial::kRepr ? "repr(blank)" : instance + ".not_an_attribute", settings);
    if (!recipe.empty()) program.body.insert(0, recipe + "  # as on entry to __init__\n");
  }
  std::vector<std::string> head;
  if (!program.standard_module.empty()) head.push_back("import " + program.standard_module);
  if (!settings.setup.empty()) head.push_back(settings.setup);
  head.insert(head.end(), description.imports.begin(), description.imports.end());
  return fmt::format("{}\n\n{}", fmt::join(head, "\n"), program.body);
}

}  // namespace reprlint::probe
