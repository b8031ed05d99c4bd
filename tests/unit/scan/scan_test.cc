// Runs every stage in this process, so that the sanitizers see them. tests/analysis checks the
// verdicts themselves. The working folder is the repository's root.
#include "analyzer/scan/scan.h"

#include <gmock/gmock.h>

#include <set>
#include <string>

namespace reprlint::scan {
namespace {

TEST(ScanTest, EveryStaticRuleReportsSomethingWithATrail) {
  Options options{.threads = 4};
  std::set<std::string_view> expected;
  for (const rules::Rule& rule : rules::all_rules()) {
    options.rules.push_back(&rule);
    if (rule.check != nullptr) expected.insert(rule.code);
  }
  const auto project =
      workspace::find_project({}, {.paths = {"tests/analysis/examples", "tests/cases"}});

  std::set<std::string_view> reported;
  for (const rules::Finding& finding : run(project, options).findings) {
    reported.insert(finding.rule->code);
    EXPECT_THAT(finding.trail, testing::Not(testing::IsEmpty())) << finding.type;
  }
  EXPECT_EQ(reported, expected);
}

TEST(ScanTest, LineageFollowsAReExport) {
  const auto project = workspace::find_project({}, {.paths = {"tests/analysis/examples/package"}});
  std::vector<std::string> names;
  for (const Definition& each : lineage(project, "package.Renamed")) names.push_back(each.type);
  EXPECT_THAT(names, testing::ElementsAre("package.base.Proxy", "builtins.object"));
  EXPECT_THAT(lineage(project, "package.Nothing"), testing::IsEmpty());
}

}  // namespace
}  // namespace reprlint::scan
